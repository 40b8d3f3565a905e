//! A small game whose bodies write down what their brains do to them.

use std::ops::Range;
use std::time::Duration;

use braingraph::crowd::{Agent, AgentId, Crowd, CrowdCall, CrowdReport, Game, Mailbox, Tier};
use braingraph::prelude::*;

pub const DT: Duration = Duration::from_millis(10);
/// The periods of the default tiers.
pub const PERIODS: [(u8, u32); 5] = [(0, 1), (1, 3), (2, 10), (3, 30), (4, 60)];

#[derive(Debug, Clone, PartialEq)]
pub enum Signal<'a> {
    Number(u32),
    Word(&'a str),
    /// Pass it on to the body's friend, less one, until it is zero.
    Relay(u32),
    Alarm,
    Die,
    Ignored,
}

#[derive(Debug, Clone)]
pub struct Swing;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Body {
    pub is_gone: bool,
    pub is_stunned: bool,
    /// The tier that the game picks, if it picks one.
    pub tier: Option<u8>,
    pub friend: Option<AgentId>,
    /// Posted to the friend at the next tick.
    pub gossip: Option<u32>,
    /// The visits in which its `tick` block ran, once or more.
    pub ticks: u32,
    pub lived: Duration,
    /// What [`Town::lent`] came to when its context was last asked for.
    pub last_lent: usize,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Town {
    pub bodies: Vec<Body>,
    /// `None` keeps no log, and so never allocates.
    pub log: Option<Vec<String>>,
    /// How many contexts have been asked for.
    pub lent: usize,
    /// Whether a guard that is fighting is put in the first tier.
    pub favours_fights: bool,
    /// Whether a guard that is in any other state than `Watch`, or in none, is put there.
    pub favours_the_unwatchful: bool,
}

pub struct Ctx<'a> {
    index: usize,
    has_ticked: bool,
    body: &'a mut Body,
    log: Option<&'a mut Vec<String>>,
    mail: &'a mut Mailbox<Signal<'static>>,
}

impl Ctx<'_> {
    fn say(&mut self, what: impl std::fmt::Display) {
        if let Some(log) = &mut self.log {
            log.push(format!("{} {what}", self.index));
        }
    }

    fn live(&mut self, dt: Duration) {
        self.body.ticks += u32::from(!std::mem::replace(&mut self.has_ticked, true));
        self.body.lived += dt;
        if let Some(number) = self.body.gossip.take() {
            self.tell(Signal::Number(number));
        }
    }

    fn tell(&mut self, signal: Signal<'static>) {
        self.mail.post(self.body.friend.unwrap(), signal);
    }
}

impl Execute<Swing> for Ctx<'_> {
    fn start(&mut self, _: &Swing) -> Status {
        self.say("swings");
        Status::Running
    }

    fn poll(&mut self, _: &Swing) -> Status {
        Status::Running
    }

    fn cancel(&mut self, _: &Swing) {
        self.say("cancels");
    }
}

brain! {
    pub Guard(c: &mut Ctx<'_>);
    signals Signal<'_>;
    commands Swing;
    params p { watch: Duration = 1s }
    blackboard bb { sum: u32 }

    gate !c.body.is_stunned;
    initial Watch;
    tick(dt) { c.live(dt); }
    on Signal::Number(number) => { bb.sum += number; c.say(number); }
    on Signal::Word(word) => { c.say(word); }
    on Signal::Relay(left) => { c.say(left); if left > 0 { c.tell(Signal::Relay(left - 1)); } }
    on Signal::Alarm => Fight;
    on Signal::Die => Dead;

    state Watch {
        enter { c.say("watches"); }
        after p.watch => Doze;
    }
    state Doze;
    state Fight {
        exit { c.say("leaves Fight"); }
        state Strike {
            exit { c.say("leaves Strike"); }
            sequence { run Swing else {} }
            after 1s => Doze;
        }
    }
    final state Dead;
}

brain! {
    /// Declares no signals.
    #[brain(id = "critter.hen")]
    pub Hen(c: &mut Ctx<'_>);
    tick(dt) { c.live(dt); }
    initial Peck;
    state Peck {
        enter { c.say("pecks"); }
        sequence { wait 1s; }
        done => Roost;
    }
    state Roost;
}

impl Game for Town {
    type World<'a> = Self;
    type Body = usize;
    type Context<'a> = Ctx<'a>;
    type Signal<'a> = Signal<'a>;

    fn lend(
        town: &mut Self,
        index: usize,
        mail: &mut Mailbox<Signal<'static>>,
        think: impl FnOnce(&mut Ctx<'_>),
    ) {
        town.lent += 1;
        let (body, log) = (&mut town.bodies[index], town.log.as_mut());
        body.last_lent = town.lent;
        if !body.is_gone {
            think(&mut Ctx {
                index,
                has_ticked: false,
                body,
                log,
                mail,
            });
        }
    }

    fn tier(town: &Self, agent: Agent<'_, Self>) -> Tier {
        assert!(!town.bodies[agent.body()].is_gone);
        if town.favours_fights && agent.is_in(GuardState::Fight)
            || town.favours_the_unwatchful && !agent.is_in(GuardState::Watch)
        {
            return Tier(0);
        }
        town.bodies[agent.body()].tier.map_or(agent.tier(), Tier)
    }
}

#[derive(Debug, Clone)]
pub struct Rig {
    pub town: Town,
    pub crowd: Crowd<Town>,
}

impl Rig {
    pub fn new() -> Self {
        Self::around(Crowd::new())
    }

    pub fn around(mut crowd: Crowd<Town>) -> Self {
        crowd.register::<Guard>(GuardParams::default()).unwrap();
        crowd.register::<Hen>(()).unwrap();
        let town = Town {
            log: Some(Vec::new()),
            ..Town::default()
        };
        Self { town, crowd }
    }

    pub fn set_grouped(&mut self, grouped: bool) {
        self.crowd.set_grouped::<Guard>("Guard", grouped).unwrap();
        self.crowd
            .set_grouped::<Hen>("critter.hen", grouped)
            .unwrap();
    }

    /// A new body, and an agent for it that the game keeps in `tier`.
    pub fn spawn(&mut self, kind: &str, tier: u8) -> AgentId {
        self.town.bodies.push(Body {
            tier: Some(tier),
            ..Body::default()
        });
        self.crowd.spawn(kind, self.town.bodies.len() - 1).unwrap()
    }

    pub fn guards(&mut self, count: usize, tier: u8) -> Vec<AgentId> {
        (0..count).map(|_| self.spawn("Guard", tier)).collect()
    }

    /// A guard of the last tier that has just had its turn, and an empty log.
    pub fn sleeper(&mut self) -> AgentId {
        let guard = self.spawn("Guard", 4);
        let body = self.agent(guard).body();
        self.frames_until(|rig| rig.town.bodies[body].ticks > 0);
        self.log();
        guard
    }

    /// A guard in the middle of a command, and an empty log.
    pub fn fighter(&mut self) -> AgentId {
        let guard = self.spawn("Guard", 0);
        self.call().signal(guard, Signal::Alarm).unwrap();
        self.frame();
        assert!(self.log().last().unwrap().ends_with("swings"));
        guard
    }

    pub fn call(&mut self) -> CrowdCall<'_, 'static, Town> {
        self.crowd.with(&mut self.town)
    }

    pub fn frame(&mut self) -> CrowdReport {
        self.call().frame(DT)
    }

    /// Gives the ticks of each frame.
    pub fn frames(&mut self, count: u32) -> Vec<usize> {
        (0..count).map(|_| self.frame().ticked).collect()
    }

    #[track_caller]
    pub fn frames_until(&mut self, goal: impl Fn(&Self) -> bool) -> u32 {
        let frames = (1..=1000).find(|_| {
            self.frame();
            goal(self)
        });
        frames.expect("the goal was never reached")
    }

    pub fn agent(&self, agent: AgentId) -> Agent<'_, Town> {
        self.crowd.agent(agent).unwrap()
    }

    pub fn body(&mut self, agent: AgentId) -> &mut Body {
        let index = self.agent(agent).body();
        &mut self.town.bodies[index]
    }

    pub fn ticks(&self, bodies: Range<usize>) -> Vec<u32> {
        let bodies = self.town.bodies[bodies].iter();
        bodies.map(|body| body.ticks).collect()
    }

    /// Takes what has been said since the last call.
    pub fn log(&mut self) -> Vec<String> {
        self.town.log.replace(Vec::new()).unwrap()
    }
}
