//! Levels of detail, and the rules that every scheduler of them keeps.

use super::CrowdError;

/// A level of detail: a place in a list of periods. One past the last counts as the last.
///
/// | `Tier` | 0 | 1 | 2 | 3 | 4 |
/// |---|---|---|---|---|---|
/// | Frames from tick to tick, by default | 1 | 3 | 10 | 30 | 60 |
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tier(pub u8);

pub(crate) const DEFAULT_PERIODS: [u16; 5] = [1, 3, 10, 30, 60];

pub(crate) fn check_periods(periods: &[u16]) -> Result<(), CrowdError> {
    let is_valid = (1..=256).contains(&periods.len()) && !periods.contains(&0);
    is_valid.then_some(()).ok_or(CrowdError::InvalidTiers)
}

/// The most agents that a bucket may hold, and take another. Some bucket always holds no more.
#[inline]
pub(crate) fn most_to_join(agents: usize, buckets: usize) -> usize {
    with_slack(agents / buckets)
}

/// The most agents that a bucket may hold, and keep them all.
#[inline]
pub(crate) fn most_to_stay(agents: usize, buckets: usize) -> usize {
    with_slack(agents.div_ceil(buckets))
}

/// A bucket may run a little over the mean, so that agents which join together, and so lie side by
/// side in memory, share a frame. Dealt out one by one, each would cost its own cache misses.
#[inline]
fn with_slack(mean: usize) -> usize {
    mean + mean / 32
}
