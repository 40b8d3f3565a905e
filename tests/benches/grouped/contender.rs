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
    PlainWithTier,
    GroupedWithTier,
    PlainOnThreads,
    GroupedOnThreads,
}

impl Contender {
    pub const ALL: [Self; 8] = [
        Self::ByHand,
        Self::ByMacro,
        Self::Plain,
        Self::Grouped,
        Self::PlainWithTier,
        Self::GroupedWithTier,
        Self::PlainOnThreads,
        Self::GroupedOnThreads,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::ByHand => "Loop, by hand",
            Self::ByMacro => "Loop, brain!",
            Self::Plain => "Crowd",
            Self::Grouped => "Crowd, grouped",
            Self::PlainWithTier => "Crowd, tier read from the world",
            Self::GroupedWithTier => "The same, grouped",
            Self::PlainOnThreads => "A crowd a thread",
            Self::GroupedOnThreads => "A crowd a thread, grouped",
        }
    }

    /// Gives the checksum, and the time of all the frames.
    pub fn play(self, frames: &[Frame]) -> (u32, Duration) {
        let (start, threads) = (Instant::now(), rayon::current_num_threads());
        match self {
            Self::ByHand => (workload::play::<by_hand::Grunt>(frames), start.elapsed()),
            Self::ByMacro => (workload::play::<by_macro::Grunt>(frames), start.elapsed()),
            Self::Plain => in_crowds::<false>(frames, 1, false),
            Self::Grouped => in_crowds::<false>(frames, 1, true),
            Self::PlainWithTier => in_crowds::<true>(frames, 1, false),
            Self::GroupedWithTier => in_crowds::<true>(frames, 1, true),
            Self::PlainOnThreads => in_crowds::<false>(frames, threads, false),
            Self::GroupedOnThreads => in_crowds::<false>(frames, threads, true),
        }
    }
}

/// Spawning is not timed.
fn in_crowds<const READS_TIER: bool>(
    frames: &[Frame],
    count: usize,
    is_grouped: bool,
) -> (u32, Duration) {
    let shards = Shard::<READS_TIER>::spawn(frames[0].senses.len(), count, is_grouped);
    let mut shards = shards.expect("the kind is registered");
    let start = Instant::now();
    let sum = match count {
        1 => crowd_workload::play(&mut shards, frames),
        _ => crowd_workload::on_threads(&mut shards, frames),
    };
    (sum.expect("no agent is despawned"), start.elapsed())
}
