//! A game whose crowd uses all that a save holds. The fixtures are its saves, so do not edit its brains.

use std::time::Duration;

use braingraph::crowd::{Agent, AgentId, Crowd, CrowdReport, Game, Mailbox, Tier};
use braingraph::prelude::*;
use serde::{Deserialize, Serialize};

pub const FRAME: Duration = Duration::from_millis(16);
pub const PERIODS: [u16; 5] = [1, 3, 10, 60, Tier::NEVER];
pub const KINDS: [&str; 3] = ["Guard", "Sleeper", "Drip"];

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Signal {
    Died,
    Alarm { from: Option<AgentId> },
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Camp {
    pub bodies: Vec<Body>,
    /// All that the brains have done, in order.
    pub log: Vec<(usize, &'static str, Duration)>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Body {
    pub tier: u8,
    pub is_gone: bool,
    pub is_stunned: bool,
    pub friend: Option<AgentId>,
}

pub struct Ctx<'a> {
    index: usize,
    pub body: &'a Body,
    log: &'a mut Vec<(usize, &'static str, Duration)>,
    mail: &'a mut Mailbox<Signal>,
}

impl Ctx<'_> {
    pub fn say(&mut self, what: &'static str) {
        self.act(what, Duration::ZERO);
    }

    fn act(&mut self, what: &'static str, dt: Duration) {
        self.log.push((self.index, what, dt));
    }

    fn shout(&mut self) {
        if let Some(friend) = self.body.friend {
            self.mail.post(friend, Signal::Alarm { from: None });
        }
    }
}

impl Game for Camp {
    type World<'a> = Self;
    type Body = usize;
    type Context<'a> = Ctx<'a>;
    type Signal<'a> = Signal;

    fn lend(
        camp: &mut Self,
        index: usize,
        mail: &mut Mailbox<Signal>,
        think: impl FnOnce(&mut Ctx<'_>),
    ) {
        if let Some(body) = camp.bodies.get(index).filter(|body| !body.is_gone) {
            think(&mut Ctx {
                index,
                body,
                log: &mut camp.log,
                mail,
            });
        }
    }

    fn tier(camp: &Self, agent: Agent<'_, Self>) -> Tier {
        Tier(camp.bodies[agent.body()].tier)
    }
}

brain! {
    #[brain(serde)]
    pub Guard(c: &mut Ctx<'_>);
    signals Signal;
    blackboard bb { caller: Option<AgentId> = None }

    on Signal::Died => Dead;
    initial Alive;
    state Alive {
        initial Patrol;
        on Signal::Alarm { from } => Fight { bb.caller = from; }
        state Patrol {
            gate !c.body.is_stunned;
            tick(dt) { c.act("patrol", dt); }
            after 700ms => Rest { c.shout(); }
        }
        state Rest { after 450ms => Patrol; }
        state Fight {
            tick(dt) { c.act("fight", dt); }
            sequence { repeat 3 { wait 110ms; c.say("swing"); } }
            done => Rest;
        }
    }
    final state Dead { enter { c.say("died"); } }
}

brain! {
    #[brain(serde)]
    pub Sleeper(c: &mut Ctx<'_>);
    signals Signal;
    params p { nap: Duration = Duration::from_secs(2) }

    on Signal::Alarm { .. } => Up;
    initial Nap;
    state Nap { after p.nap => Up; }
    state Up { enter { c.say("up"); c.shout(); } after 100ms => Nap; }
}

brain! {
    #[brain(serde)]
    pub Drip(c: &mut Ctx<'_>);
    signals Signal;
    state Drip { sequence { loop { wait 250ms; c.say("drip"); } } }
}

/// An empty crowd with the three kinds.
pub fn crowd(periods: &[u16], order: [&str; 3]) -> Crowd<Camp> {
    let mut crowd = Crowd::<Camp>::with_tiers(periods).unwrap();
    for kind in order {
        match kind {
            "Guard" => crowd.register::<Guard>(()),
            "Sleeper" => crowd.register::<Sleeper>(SleeperParams::default()),
            _ => crowd.register::<Drip>(()),
        }
        .unwrap();
    }
    crowd
}

#[derive(Clone)]
pub struct Run {
    pub crowd: Crowd<Camp>,
    pub camp: Camp,
    /// Every handle that has been given, by body.
    pub agents: Vec<AgentId>,
}

impl Run {
    pub fn new(crowd: Crowd<Camp>) -> Self {
        Self {
            crowd,
            camp: Camp::default(),
            agents: Vec::new(),
        }
    }

    /// Agents of each kind in each tier.
    pub fn mixed(count: usize) -> Self {
        let mut run = Self::new(crowd(&PERIODS, KINDS));
        for (kind, tier) in KINDS.into_iter().cycle().zip((0..5).cycle()).take(count) {
            run.spawn(kind, tier);
        }
        run
    }

    pub fn spawn(&mut self, kind: &str, tier: u8) -> AgentId {
        let friend = self
            .agents
            .last()
            .copied()
            .filter(|_| self.agents.len() % 4 == 1);
        let agent = self.crowd.spawn(kind, self.agents.len()).unwrap();
        self.camp.bodies.push(Body {
            tier,
            friend,
            ..Body::default()
        });
        self.agents.push(agent);
        agent
    }

    pub fn play(&mut self, frames: usize) -> Vec<CrowdReport> {
        (0..frames)
            .map(|_| self.crowd.with(&mut self.camp).frame(FRAME))
            .collect()
    }

    /// The same game, with another crowd.
    pub fn with(&self, crowd: Crowd<Camp>) -> Self {
        Self {
            crowd,
            ..self.clone()
        }
    }

    pub fn json(&self) -> String {
        serde_json::to_string(&self.crowd.save()).unwrap()
    }

    pub fn count(&self, what: &str) -> usize {
        self.camp.log.iter().filter(|entry| entry.1 == what).count()
    }

    /// Does one thing that a game may do between frames. Some handles are stale, so errors are usual.
    pub fn meddle(&mut self, random: &mut fastrand::Rng) {
        let index = random.usize(..self.agents.len());
        let (agent, kind, tier) = (self.agents[index], KINDS[random.usize(..3)], random.u8(..5));
        let (crowd, camp) = (&mut self.crowd, &mut self.camp);
        match random.u8(..24) {
            0..=2 => _ = self.spawn(kind, tier),
            3 => _ = crowd.with(camp).despawn(agent),
            4 => camp.bodies[index].is_gone = true,
            5 | 6 => camp.bodies[index].tier = tier,
            7 => camp.bodies[index].is_stunned ^= true,
            8 => _ = crowd.with(camp).stop(agent),
            9 => _ = crowd.with(camp).restart(agent),
            10 => _ = crowd.with(camp).change_kind(agent, kind),
            11 | 12 => _ = crowd.set_agent_paused(agent, random.bool()),
            13 => _ = crowd.step_agent(agent),
            14 => _ = crowd.set_tier(agent, Tier(tier)),
            15 => _ = crowd.wake(agent),
            16 => crowd.set_cap(random.bool().then(|| random.usize(1..6))),
            17 => crowd.set_sleep(random.u8(..4) > 0),
            18 if random.u8(..4) == 0 => crowd.step(),
            18 | 19 => crowd.set_paused(false),
            20 | 21 => {
                _ = crowd
                    .with(camp)
                    .signal(agent, Signal::Alarm { from: Some(agent) });
            }
            _ => crowd
                .mailbox()
                .post(agent, Signal::Alarm { from: Some(agent) }),
        }
    }
}

/// A moment with agents asleep, far, paused, stopped, despawned, new, in line, with marks and with mail.
pub fn busy() -> Run {
    let mut run = Run::mixed(15);
    run.play(70);
    run.crowd.set_cap(Some(1));
    let (agents, crowd) = (run.agents.clone(), &mut run.crowd);
    crowd.set_agent_paused(agents[2], true).unwrap();
    crowd.with(&mut run.camp).stop(agents[5]).unwrap();
    crowd.with(&mut run.camp).despawn(agents[7]).unwrap();
    run.play(12);
    run.spawn("Drip", 2);
    let (crowd, alarm) = (
        &mut run.crowd,
        Signal::Alarm {
            from: Some(agents[0]),
        },
    );
    crowd
        .with(&mut run.camp)
        .signal(agents[3], alarm.clone())
        .unwrap();
    crowd.wake(agents[11]).unwrap();
    crowd.with(&mut run.camp).despawn(agents[11]).unwrap();
    crowd.step_agent(agents[2]).unwrap();
    crowd.post(agents[12], Signal::Died).unwrap();
    crowd.post(agents[4], alarm).unwrap();
    run
}

pub fn load(crowd: &mut Crowd<Camp>, json: &str) -> Result<(), braingraph::crowd::CrowdError> {
    crowd.load(&mut serde_json::Deserializer::from_str(json))
}

/// Both play on with the same reports, the same acts in the same order, and the same new handle.
#[track_caller]
pub fn assert_same_future(mut one: Run, mut other: Run, frames: usize, case: &str) {
    assert_eq!(one.spawn("Guard", 2), other.spawn("Guard", 2), "{case}");
    assert_eq!(one.play(frames), other.play(frames), "{case}");
    assert!(one.camp == other.camp, "{case}");
    assert!(one.json() == other.json(), "{case}");
}
