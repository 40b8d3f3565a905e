//! The arena's horde, with and without a recorder.

use std::hint::black_box;
use std::io;
use std::time::Duration;

use braingraph::recording::Recorder;
use enemies::arena::Arena;
use enemies::horde::{Detail, Horde};
use enemies::record::Recorded;

const AGENTS: u32 = 10_000;
/// A second, which has four scenes in it, and a tick of each agent.
pub const FRAMES: u32 = 50;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Load {
    Without,
    Stream,
    /// So short that it notes how all agents stand once in these frames. One of 30 s does so in 375.
    Ring,
}

pub struct Workload {
    arena: Arena,
    game: Recorded<()>,
}

impl Workload {
    pub fn new(load: Load) -> Self {
        let recorder = match load {
            Load::Without => None,
            Load::Stream => Some(Recorder::stream(io::sink())),
            Load::Ring => Some(Recorder::ring(Duration::from_secs(4), 64 << 20).0),
        };
        let mut workload = Self {
            arena: Horde::new(AGENTS, 1, Detail::Tiered).into_arena(),
            game: Recorded {
                spectator: (),
                recorder,
            },
        };
        // Every agent has ticked after the period of the slowest tier.
        workload.step(62);
        workload
    }

    fn step(&mut self, frames: u32) {
        for _ in 0..frames {
            self.game.step(&mut self.arena);
        }
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.game.finish(&mut self.arena)
    }
}

/// Callgrind counts the instructions in here.
#[inline(never)]
pub fn play(workload: &mut Workload) {
    black_box(workload).step(FRAMES);
    black_box(());
}
