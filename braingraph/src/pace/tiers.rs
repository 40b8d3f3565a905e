//! Levels of detail, and spreading the agents of each over the frames of its period.

use alloc::vec;
use alloc::vec::Vec;

/// A level of detail: a place in a list of periods. One past the last counts as the last.
///
/// | `Tier` | 0 | 1 | 2 | 3 | 4 |
/// |---|---|---|---|---|---|
/// | Frames from tick to tick, by default | 1 | 3 | 10 | 30 | 60 |
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tier(pub u8);

impl Tier {
    /// The period of a tier that never polls. Its agents tick only when they are woken or
    /// signalled, or a timer of theirs runs out.
    pub const NEVER: u16 = u16::MAX;
}

pub(crate) const DEFAULT_PERIODS: [u16; 5] = [1, 3, 10, 30, 60];

pub(crate) fn are_valid(periods: &[u16]) -> bool {
    (1..=256).contains(&periods.len()) && !periods.contains(&0)
}

/// How many agents of one tier have each *phase*: the frame of the period in which they tick.
#[derive(Debug, Clone)]
pub(crate) struct Phases {
    pub period: u16,
    loads: Vec<usize>,
    total: usize,
    /// Where the search for a light phase goes on.
    pub filling: u16,
}

impl Phases {
    pub fn new(period: u16) -> Self {
        let count = if period == Tier::NEVER { 1 } else { period };
        Self {
            period,
            loads: vec![0; count.into()],
            total: 0,
            filling: 0,
        }
    }

    /// A tier that never polls has one phase, whose turn never comes.
    pub fn count(&self) -> usize {
        self.loads.len()
    }

    /// The phase of the frame with this number.
    #[inline]
    pub fn of_frame(&self, frame: u64) -> Option<u16> {
        let phase = u16::try_from(frame % u64::from(self.period)).ok();
        phase.filter(|_| self.period != Tier::NEVER)
    }

    /// Adds an agent to a phase that holds no more than the mean, give or take the slack.
    #[inline]
    pub fn join(&mut self) -> u16 {
        if self.count() > 1 {
            let most = most_to_join(self.total, self.count());
            while self.loads[usize::from(self.filling)] > most {
                self.filling = (self.filling + 1) % self.period;
            }
        }
        self.add(self.filling);
        self.filling
    }

    #[inline]
    pub fn add(&mut self, phase: u16) {
        self.loads[usize::from(phase)] += 1;
        self.total += 1;
    }

    #[inline]
    pub fn leave(&mut self, phase: u16) {
        self.loads[usize::from(phase)] -= 1;
        self.total -= 1;
    }

    /// Whether a phase is too far above the mean, as when others have emptied.
    #[inline]
    pub fn is_crowded(&self, phase: u16) -> bool {
        self.loads[usize::from(phase)] > most_to_stay(self.total, self.count())
    }
}

/// The most agents that a phase may hold, and take another. Some phase always holds no more.
#[inline]
fn most_to_join(agents: usize, phases: usize) -> usize {
    with_slack(agents / phases)
}

/// The most agents that a phase may hold, and keep them all.
#[inline]
fn most_to_stay(agents: usize, phases: usize) -> usize {
    with_slack(agents.div_ceil(phases))
}

/// A phase may run a little over the mean, so that agents which join together, and so lie side by
/// side in memory, share a frame. Dealt out one by one, each would cost its own cache misses.
#[inline]
fn with_slack(mean: usize) -> usize {
    mean + mean / 32
}
