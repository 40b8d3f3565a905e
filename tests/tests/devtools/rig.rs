//! A small game whose bodies are switches, under the debugger.

use std::cell::Cell;
use std::time::Duration;

use braingraph::blackboard;
use braingraph::crowd::{Agent, Crowd, Game, Mailbox, Tier};
use braingraph::devtools::ops::{self, Operation};
use braingraph::devtools::{Config, CrowdView, Devtools, Error, Role, Tour};
use braingraph::prelude::*;
use braingraph::record::Boards;
use serde::{Deserialize, Serialize};

pub const DT: Duration = Duration::from_millis(125);
pub const FIRST: &str = "0v1";

#[derive(Debug, Clone, Default)]
pub struct Body {
    pub sees: bool,
    pub hurt: bool,
    pub stunned: bool,
    pub distance: f32,
    pub tier: u8,
    pub looks: Cell<u32>,
}

#[derive(Debug, Clone, Deserialize)]
pub enum Signal {
    Hit { amount: u32 },
    Rest,
    Wave,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Swing;

brain! {
    #[brain(serde)]
    pub Dozer(c: &mut Body);
    params p { deep: bool }
    initial Light;
    state Light { when p.deep => Deep; }
    final state Deep;
}

brain! {
    #[brain(serde, id = "fighter/v1")]
    #[allow(unreachable_state)]
    pub Fighter(c: &mut Body);
    signals Signal;
    commands Swing;
    params p {
        /// How near it comes.
        melee: f32 = 2.0,
        forget: Duration = 1s,
        dozer: DozerParams,
    }
    blackboard bb { hits: u32, notes: String }
    random 0;

    gate !c.stunned;
    initial Idle;
    on Signal::Hit { amount } if amount > 0 => { bb.hits += amount; }
    on Signal::Rest => Sleep;

    state Idle { when c.look() => Chase; }
    state Chase {
        when c.sees && c.distance < p.melee => Attack { bb.hits += 100; }
        when !c.sees for p.forget => Idle;
    }
    state Attack { sequence { run Swing; } done => Chase; }
    state Sleep { embed Dozer(p.dozer); }
    state Pick {
        sequence {
            loop {
                choose no_repeat { 1 if c.sees && c.hurt => {} 0 => {} 2 => {} 3 => {} }
                wait until c.hurt;
            }
        }
    }
    state Select {
        initial Calm;
        when c.hurt => Flee;
        when c.sees => Calm;
        state Calm;
        state Flee;
        committed state Busy { after 10s => Calm; }
    }
    state Tick { when c.distance > 0.0 => Tock; }
    state Tock { when c.distance > 1.0 => Tick; }
}

brain! {
    /// Has no `#[brain(serde)]`.
    pub Statue(c: &mut Body);
    params p { height: f32 = 2.0 }
    blackboard bb { pigeons: u32 }
    #[allow(dead_end)]
    state Still;
}

blackboard! {
    #[brain(serde)]
    pub Squad { alarmed: bool }
}

impl Body {
    fn look(&self) -> bool {
        self.looks.set(self.looks.get() + 1);
        self.sees
    }
}

impl Execute<Swing> for Body {
    fn start(&mut self, _: &Swing) -> Status {
        Status::Running
    }

    fn poll(&mut self, _: &Swing) -> Status {
        Status::Running
    }

    fn cancel(&mut self, _: &Swing) {}
}

pub struct Level;

impl Game for Level {
    type World<'a> = Vec<Body>;
    type Body = usize;
    type Context<'a> = Body;
    type Signal<'a> = Signal;

    fn lend(
        bodies: &mut Vec<Body>,
        body: usize,
        _: &mut Mailbox<Signal>,
        think: impl FnOnce(&mut Body),
    ) {
        think(&mut bodies[body]);
    }

    fn tier(bodies: &Vec<Body>, agent: Agent<'_, Self>) -> Tier {
        Tier(bodies[agent.body()].tier)
    }
}

pub struct Parts {
    pub crowd: Crowd<Level>,
    pub bodies: Vec<Body>,
    pub boards: Boards,
}

pub struct Rig {
    pub devtools: Devtools,
    pub game: Parts,
}

impl Parts {
    pub fn show(&mut self, game: &mut Tour<'_>) {
        let view = CrowdView::new(&mut self.crowd, &mut self.bodies).signals();
        game.crowd(view.details(|bodies, agent, details| {
            details.add("distance", bodies[agent.body()].distance);
        }));
        game.boards(&mut self.boards);
        game.scene(|scene| {
            for agent in self.crowd.agents() {
                let x = self.bodies[agent.body()].distance;
                scene.circle(Role::Body, [x, 0.0], 1.0).agent(agent.id());
            }
        });
    }
}

impl Rig {
    /// So many fighters, which have not ticked yet.
    pub fn new(fighters: usize) -> Self {
        Self::with(Devtools::without_server(&Config::default()), fighters)
    }

    pub fn with(devtools: Devtools, fighters: usize) -> Self {
        let (mut crowd, mut boards) = (Crowd::<Level>::new(), Boards::new());
        for kind in ["fighter", "captain"] {
            crowd
                .register_as::<Fighter>(kind, FighterParams::default())
                .unwrap();
        }
        crowd
            .register_as::<Statue>("statue", StatueParams::default())
            .unwrap();
        boards.insert("east", Squad::default()).unwrap();
        let game = Parts {
            crowd,
            bodies: Vec::new(),
            boards,
        };
        let mut rig = Self { devtools, game };
        for _ in 0..fighters {
            rig.spawn("fighter");
        }
        rig
    }

    pub fn spawn(&mut self, kind: &str) -> String {
        let Parts { crowd, bodies, .. } = &mut self.game;
        bodies.push(Body {
            distance: 5.0,
            ..Body::default()
        });
        crowd.spawn(kind, bodies.len() - 1).unwrap().to_string()
    }

    /// The first agent's.
    pub fn body(&mut self) -> &mut Body {
        &mut self.game.bodies[0]
    }

    /// Goes round the game's loop so many times, and gives how many frames were played.
    pub fn run(&mut self, rounds: usize) -> usize {
        let Self { devtools, game } = self;
        let mut played = 0;
        for _ in 0..rounds {
            if devtools.frame(DT, |tour| game.show(tour)) {
                game.crowd
                    .with(&mut game.bodies)
                    .observe(devtools)
                    .frame(DT);
                played += 1;
            }
        }
        played
    }

    pub fn try_ask<O: Operation>(&mut self, operation: O) -> Result<O::Answer, Error> {
        self.devtools.ask(operation, |tour| self.game.show(tour))
    }

    pub fn ask<O: Operation>(&mut self, operation: O) -> O::Answer {
        self.try_ask(operation).unwrap()
    }

    pub fn report(&mut self) -> ops::AgentReport {
        self.ask(ops::GetAgent::new(FIRST))
    }

    pub fn explain(&mut self) -> ops::Explanation {
        self.ask(explain(FIRST))
    }

    /// The first agent's rule with this label.
    pub fn rule(&mut self, label: &str) -> ops::RuleWhy {
        rule(&self.explain(), label)
    }

    pub fn force(&mut self, state: &str) -> ops::Outcome {
        self.ask(force(FIRST, state))
    }
}

pub fn explain(agent: &str) -> ops::Explain {
    ops::Explain::new(agent)
}

pub fn force(agent: &str, state: &str) -> ops::ForceState {
    ops::ForceState::new(agent, state)
}

pub fn set_param(kind: &str, name: &str, value: impl Into<serde_json::Value>) -> ops::SetParam {
    ops::SetParam::new(name, value).kind(kind)
}

pub fn rule(why: &ops::Explanation, label: &str) -> ops::RuleWhy {
    let mut rules = why.states.iter().flat_map(|state| &state.rules);
    let found = rules.find(|rule| rule.label == label);
    found
        .unwrap_or_else(|| panic!("no `{label}` in {why:#?}"))
        .clone()
}

pub fn operands(condition: Option<&ops::ConditionWhy>) -> Vec<Option<bool>> {
    condition
        .unwrap()
        .operands
        .iter()
        .map(|operand| operand.value)
        .collect()
}
