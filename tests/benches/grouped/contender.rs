//! The ways to play the workload.

use std::time::{Duration, Instant};

use crate::crowd_workload::{self, Shard};
use crate::workload::{self, Frame};
use crate::{by_hand, by_macro};

#[derive(Clone, Copy)]
pub enum Contender {
    ByHand,
    ByMacro,
    Plain,
    Grouped,
    PlainOnThreads,
    GroupedOnThreads,
}

impl Contender {
    pub const ALL: [Self; 6] = [
        Self::ByHand,
        Self::ByMacro,
        Self::Plain,
        Self::Grouped,
        Self::PlainOnThreads,
        Self::GroupedOnThreads,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::ByHand => "Loop, by hand",
            Self::ByMacro => "Loop, brain!",
            Self::Plain => "Crowd",
            Self::Grouped => "Crowd, grouped",
            Self::PlainOnThreads => "A crowd a thread",
            Self::GroupedOnThreads => "A crowd a thread, grouped",
        }
    }

    pub fn uses_threads(self) -> bool {
        matches!(self, Self::PlainOnThreads | Self::GroupedOnThreads)
    }

    /// Gives the checksum, and the time of all the frames. Spawning a crowd is not timed.
    pub fn play(self, frames: &[Frame]) -> (u32, Duration) {
        let is_grouped = matches!(self, Self::Grouped | Self::GroupedOnThreads);
        let count = match self {
            Self::ByHand | Self::ByMacro => 0,
            Self::Plain | Self::Grouped => 1,
            Self::PlainOnThreads | Self::GroupedOnThreads => rayon::current_num_threads(),
        };
        let shards = Shard::spawn(frames[0].senses.len(), count, is_grouped);
        let mut shards = shards.expect("the kind is registered");

        let start = Instant::now();
        let sum = match self {
            Self::ByHand => Ok(workload::play::<by_hand::Grunt>(frames)),
            Self::ByMacro => Ok(workload::play::<by_macro::Grunt>(frames)),
            Self::Plain | Self::Grouped => crowd_workload::play(&mut shards, frames),
            Self::PlainOnThreads | Self::GroupedOnThreads => {
                crowd_workload::on_threads(&mut shards, frames)
            }
        };
        (sum.expect("no agent is despawned"), start.elapsed())
    }
}
