//! An instance's places and slots, and the macro's key to them.

use super::{Repairs, Saved};
use crate::runtime::Clock;

/// An instance's arrays. One that it lacks is empty.
#[expect(missing_docs, reason = "each is the field of that name")]
pub struct Slots<'a, B: Saved> {
    pub clocks: &'a [Clock],
    pub flags: &'a [bool],
    pub commands: &'a [Option<B::Command>],
    pub counters: &'a [u32],
    pub picks: &'a [u8],
    pub histories: &'a [Option<B::State>],
    pub repairs: &'a Repairs<B::Command>,
}

/// The same, to change.
#[expect(missing_docs, reason = "each is the field of that name")]
pub struct SlotsMut<'a, B: Saved> {
    pub clocks: &'a mut [Clock],
    pub flags: &'a mut [bool],
    pub commands: &'a mut [Option<B::Command>],
    pub counters: &'a mut [u32],
    pub picks: &'a mut [u8],
    pub histories: &'a mut [Option<B::State>],
    pub repairs: &'a mut Repairs<B::Command>,
}

/// What an instance's numbers mean.
pub struct Layout {
    /// The state and the point of each place. The last stands for owed repairs.
    pub places: &'static [(usize, Point)],
    /// Each slot with its element in its array, in the order of the roles.
    pub slots: &'static [(Role, usize)],
}

/// How far a thread has come: a state's sequence, or a branch in it. The numbers are sites.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Point {
    /// Before its first step, or in a state that has no sequence.
    Start,
    /// At a `wait until`, or at the head of a loop.
    Testing(usize),
    /// At a `goto`, or before a step that an `after` did not let begin. No call ends there.
    Before(usize),
    /// At a `wait on` that has its signal.
    Heard(usize),
    /// At a `race`, a `join` or a `timeout`.
    Forked(usize),
    /// In a `routine!`.
    Calling(usize),
    /// At a command that is running.
    Running(usize),
    /// At a timed `wait`.
    Waiting(usize),
    /// At a `wait on`.
    Hearing(usize),
    /// At its end.
    Done,
    /// At its end, by failing.
    Failed,
    /// The true place is kept with the repairs.
    Owed,
}

/// What a slot is for, with the state, rule or step that owns it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// A state's age, in `clocks`.
    Age(usize),
    /// A rule's span, in `clocks`.
    Span(usize),
    /// Whether a rule has fired, in `flags`.
    Fired(usize),
    /// What is left of a state's `wait`, in `clocks`.
    Wait(usize),
    /// A state's running command, in `commands`.
    Command(usize),
    /// The passes left of a `repeat`, in `counters`.
    Passes(usize),
    /// The last arm of a `choose` plus one, or zero, in `picks`.
    Pick(usize),
    /// What was innermost in a region when a state was last left, in `histories`.
    History(usize, usize),
    /// What is left of a site's `timeout`, in `clocks`.
    Timeout(usize),
    /// The place of a branch.
    Branch(usize),
    /// A variable, for the site of the call whose routine declares it.
    Variable(Option<usize>, usize),
    /// What is left of a state's cooldown, in `clocks`.
    Cooldown(usize),
    /// The same, for the arm that has this site.
    ArmCooldown(usize),
    /// An argument as it was when its state was last left, for `history`.
    Remembered(usize),
}

impl Layout {
    /// The element of a slot, if the brain has it.
    pub(super) fn slot(&self, role: Role) -> Option<usize> {
        let found = self.slots.binary_search_by_key(&role, |slot| slot.0);
        found.ok().map(|at| self.slots[at].1)
    }

    /// The number of a place, if the brain has it.
    pub(super) fn place(&self, state: usize, point: Point) -> Option<usize> {
        self.places
            .iter()
            .position(|&place| place == (state, point))
    }
}
