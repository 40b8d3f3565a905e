//! The arena's horde, with more or less of the debugger on it.

use std::error::Error;
use std::hint::black_box;

use braingraph::devtools::{Config, Devtools, ops};
use enemies::arena::{Arena, FRAME, Spectator};
use enemies::horde::{Detail, Horde};
use enemies::show::show;

const AGENTS: u32 = 10_000;
pub const FRAMES: u32 = 10;
/// In the middle of the floor, beside the hero, so that it ticks in every frame.
const WATCHED: &str = "5001v1";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Load {
    /// No debugger: the code of a build without the feature.
    Without,
    /// A server that nobody talks to.
    NoClient,
    /// One agent is watched, and explained once in the ten frames.
    Watched,
    /// A breakpoint that is never hit, for which every agent is observed.
    Breakpoint,
    /// All the agents are listed and counted once in the ten frames.
    Listed,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Frame,
    /// Without the bodies, which take most of a frame and would hide the debugger's cost.
    Brains,
}

pub struct Workload {
    arena: Arena,
    devtools: Devtools,
    load: Load,
    part: Part,
}

impl Workload {
    pub fn new(load: Load, part: Part) -> Result<Self, Box<dyn Error>> {
        let mut arena = Horde::new(AGENTS, 1, Detail::Tiered).into_arena();
        let mut devtools = Devtools::start(Config::port(0))?;
        // Every agent has started after the period of the slowest tier.
        for _ in 0..60 {
            arena.minds.think(&mut arena.world, &mut ());
        }
        arena.step(&mut ());
        if load == Load::Breakpoint {
            let breakpoint = ops::SetBreakpoint::new("grunt", "Dead");
            devtools.ask(breakpoint, |game| show(&mut arena, game))?;
        }
        Ok(Self {
            arena,
            devtools,
            load,
            part,
        })
    }
}

/// Callgrind toggles its count at each function whose name has this one's in it. A closure in here
/// would be one, and all that it calls would go uncounted.
#[inline(never)]
pub fn play(workload: &mut Workload) -> Result<(), Box<dyn Error>> {
    black_box(frames(workload))
}

fn frames(
    Workload {
        arena,
        devtools,
        load,
        part,
    }: &mut Workload,
) -> Result<(), Box<dyn Error>> {
    let explain = || ops::Explain::new(WATCHED);
    let client = devtools.client();
    let why = (*load == Load::Watched)
        .then(|| client.send(explain()))
        .transpose()?;
    let list = (*load == Load::Listed)
        .then(|| client.send(ops::ListAgents::default()))
        .transpose()?;

    for _ in 0..FRAMES {
        if *load == Load::Without {
            step(arena, *part, &mut ());
        } else if devtools.frame(FRAME, |game| show(arena, game)) {
            step(arena, *part, devtools);
        } else {
            return Err("the game was paused".into());
        }
    }
    if let Some(why) = why {
        let why = why.try_take().ok_or("the watched agent did not tick")??;
        black_box(why);
    }
    if let Some(list) = list {
        black_box(list.try_take().ok_or("the list did not come")??);
    }
    Ok(())
}

fn step(arena: &mut Arena, part: Part, spectator: &mut impl Spectator) {
    match part {
        Part::Frame => arena.step(spectator),
        Part::Brains => drop(black_box(arena.minds.think(&mut arena.world, spectator))),
    }
}
