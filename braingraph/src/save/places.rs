//! An instance's arrays, and the macro's key to them.

use super::{Repairs, Saved};
use crate::runtime::Clock;

/// An instance's arrays. One that it lacks is empty.
#[expect(missing_docs, reason = "each is the field of that name")]
pub struct Parts<'a, B: Saved> {
    pub slots: &'a mut [Option<B::State>],
    pub clocks: &'a mut [Clock],
    pub flags: &'a mut [bool],
    pub cursors: &'a mut [u32],
    pub commands: &'a mut [Option<B::Command>],
    pub counters: &'a mut [u32],
    pub picks: &'a mut [u8],
    pub records: &'a mut [Option<B::State>],
    pub repairs: &'a mut Repairs<B::Command>,
}

/// Pairs of an owner and its place, in the order of the owners.
type Pairs = &'static [(usize, usize)];

/// Which state, rule or step owns each place in the arrays.
pub struct Places {
    /// A state's age, in `clocks`.
    pub ages: Pairs,
    /// A rule's span, in `clocks`.
    pub spans: Pairs,
    /// What is left of a state's `wait`, in `clocks`.
    pub waits: Pairs,
    /// Whether a rule has fired, in `flags`.
    pub fired: Pairs,
    /// A state's cursor.
    pub cursors: Pairs,
    /// A state's running command.
    pub commands: Pairs,
    /// A `repeat` step's counter.
    pub counters: Pairs,
    /// A `choose` step's last arm plus one, or zero.
    pub picks: Pairs,
    /// The value of the cursor while a step pauses.
    pub points: Pairs,
    /// For each place in `records`: the state with the history, and the region.
    pub records: &'static [(usize, usize)],
}

/// The values that every cursor can have.
pub mod point {
    pub const DONE: u32 = 0;
    pub const FAILED: u32 = 1;
    pub const START: u32 = 2;
}

pub fn place(pairs: Pairs, owner: usize) -> Option<usize> {
    let found = pairs.binary_search_by_key(&owner, |pair| pair.0);
    found.ok().map(|at| pairs[at].1)
}
