use core::fmt::{self, Display, Formatter};

use super::Item;

/// How many states, rules, steps or arms were reached.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Tally {
    /// Those that were reached at least once.
    pub reached: usize,
    /// All that are written.
    pub total: usize,
}

impl Tally {
    pub(super) fn of(items: impl Iterator<Item = Item>) -> Self {
        items.fold(
            Self {
                reached: 0,
                total: 0,
            },
            |tally, item| Self {
                reached: tally.reached + usize::from(item.count > 0),
                total: tally.total + 1,
            },
        )
    }
}

/// Such as `3 of 5`.
impl Display for Tally {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.reached, self.total)
    }
}
