//! A game for the tests of time and sleep, whose bodies note when things happen to them.

use std::time::Duration;

use braingraph::crowd::{
    Agent, AgentId, Crowd, CrowdCall, CrowdReport, Game, Mailbox, Member, Tier,
};
use braingraph::prelude::*;

pub use crate::rig::DT;

pub const PERIODS: [u16; 6] = [1, 3, 10, 30, 60, Tier::NEVER];
pub const FAR: u8 = 4;
pub const NEVER: u8 = 5;

pub const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

#[derive(Debug, Clone)]
pub struct Poke;

/// A command that runs until the game says that it has arrived.
#[derive(Debug, Clone)]
pub struct Walk;

#[derive(Debug, Clone, Default)]
#[expect(clippy::struct_excessive_bools, reason = "the facts are independent")]
pub struct Plot {
    pub tier: u8,
    /// What conditions and gates read.
    pub is_on: bool,
    pub is_walking: bool,
    pub is_gone: bool,
    pub span: Duration,
    /// What a `tick` block has been given.
    pub given: Vec<Duration>,
    /// The end of the frame in which each `note` was made.
    pub notes: Vec<Duration>,
    pub lent: u32,
    pub panics_in_tier: bool,
    pub now: Duration,
}

impl Plot {
    pub fn note(&mut self) {
        self.notes.push(self.now);
    }

    pub fn total(&self) -> Duration {
        self.given.iter().sum()
    }
}

impl Execute<Walk> for Plot {
    fn start(&mut self, _: &Walk) -> Status {
        self.is_walking = true;
        Status::Running
    }

    fn poll(&mut self, _: &Walk) -> Status {
        if self.is_walking {
            Status::Running
        } else {
            Status::Done
        }
    }

    fn cancel(&mut self, _: &Walk) {}
}

#[derive(Default)]
pub struct Land {
    pub plots: Vec<Plot>,
    pub now: Duration,
    /// The body of each agent that was lost, and its brain's `Debug`.
    pub lost: Vec<(usize, String)>,
}

impl Game for Land {
    type World<'a> = Self;
    type Body = usize;
    type Context<'a> = Plot;
    type Signal<'a> = Poke;

    fn lend(land: &mut Self, at: usize, _: &mut Mailbox<Poke>, think: impl FnOnce(&mut Plot)) {
        let plot = &mut land.plots[at];
        (plot.lent, plot.now) = (plot.lent + 1, land.now);
        if !plot.is_gone {
            think(plot);
        }
    }

    fn tier(land: &Self, agent: Agent<'_, Self>) -> Tier {
        let plot = &land.plots[agent.body()];
        assert!(!plot.panics_in_tier);
        Tier(plot.tier)
    }

    fn lost(land: &mut Self, agent: Agent<'_, Self>) {
        land.lost.push((agent.body(), format!("{agent:?}")));
    }
}

pub struct Field {
    pub land: Land,
    pub crowd: Crowd<Land>,
    pub agents: Vec<AgentId>,
}

impl Field {
    /// An agent of the kind `"it"` for each of `tiers`.
    pub fn of<B: Member<Land>>(tiers: &[u8]) -> Self {
        let mut crowd = Crowd::with_tiers(&PERIODS).unwrap();
        crowd.register_as::<B>("it", B::Params::default()).unwrap();
        let (land, agents) = Default::default();
        let mut field = Self {
            land,
            crowd,
            agents,
        };
        for &tier in tiers {
            field.spawn(tier);
        }
        field
    }

    pub fn spawn(&mut self, tier: u8) {
        self.agents
            .push(self.crowd.spawn("it", self.agents.len()).unwrap());
        self.land.plots.push(Plot {
            tier,
            ..Plot::default()
        });
    }

    pub fn call(&mut self) -> CrowdCall<'_, 'static, Land> {
        self.crowd.with(&mut self.land)
    }

    pub fn frame(&mut self, dt: Duration) -> CrowdReport {
        self.land.now += dt;
        self.call().frame(dt)
    }

    /// Gives the number of visits.
    pub fn frames(&mut self, count: u32) -> usize {
        (0..count).map(|_| self.frame(DT).ticked).sum()
    }

    /// Plays until the first agent has been visited.
    pub fn next_visit(&mut self) {
        assert!((0..1000).any(|_| self.frame(DT).ticked > 0));
    }

    /// The first agent. So are the next three.
    pub fn agent(&self) -> Agent<'_, Land> {
        self.crowd.agent(self.agents[0]).unwrap()
    }

    pub fn plot(&mut self) -> &mut Plot {
        &mut self.land.plots[0]
    }

    pub fn poke(&mut self) {
        self.crowd
            .with(&mut self.land)
            .signal(self.agents[0], Poke)
            .unwrap();
    }

    pub fn wake(&mut self) {
        self.crowd.wake(self.agents[0]).unwrap();
    }
}
