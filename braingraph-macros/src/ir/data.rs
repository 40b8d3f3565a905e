//! What a program works on: the user's Rust, and the instance's memory.

use super::Type;
use crate::model::{ConditionId, RuleId, StateId, StepId};

ids! {
    FragmentId
    SlotId
    LifetimeId
    PlaceId
    /// The root's, or a child of a parallel state's. Each has one place at a time.
    Region
}

/// A piece of the user's Rust.
pub struct Fragment {
    pub piece: Piece,
    pub ty: Type,
    pub access: Access,
    /// Whether it names the params. An embedded brain asks its host for them only then.
    pub uses_params: bool,
    /// The `on` rule whose bindings it sees. It is then written where it is used, and not as a
    /// method of its own.
    pub pattern: Option<FragmentId>,
}

/// Where a fragment is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Piece {
    Random,
    Condition(ConditionId),
    Enter(StateId),
    Exit(StateId),
    Tick(StateId),
    /// The argument of `embed`.
    Argument(StateId),
    Pattern(RuleId),
    /// The duration of `after` or `for`.
    Time(RuleId),
    Effect(RuleId),
    /// A step's statement, command, count or duration.
    Step(StepId),
    /// The end of a range that a `wait` draws from.
    StepEnd(StepId),
    /// The weight or the score of a step's arm.
    Weight(StepId, usize),
}

/// How a fragment sees the context and the blackboard.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
}

/// A state, together with the point in its sequence.
#[derive(Clone, Copy)]
pub struct Place {
    pub state: StateId,
    pub point: Point,
}

/// A sequence's places are numbered in this order, so that each kind of pause is one range.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Point {
    /// In a state with no sequence, or before the first step. The root's means "not active".
    Start,
    /// At a `wait until`, or at the head of a loop.
    Testing(StepId),
    /// Before a step that an `after` did not let begin. The same tick goes on from it, or leaves.
    Before(StepId),
    Running(StepId),
    Waiting(StepId),
    Done,
    Failed,
    /// The real place is kept with the repairs that a loaded save is owed.
    Owed,
}

/// One thing that is remembered.
pub struct Slot {
    pub role: Role,
    pub lifetime: LifetimeId,
    /// Its element in the array of its role's storage. The pass `share` decides it.
    pub index: usize,
}

/// What a slot is for, and whose it is. That is also its key in a save.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// How long a state has been active.
    Age(StateId),
    /// How long the condition of a `for` has been true.
    Span(RuleId),
    /// Whether a rule that fires once has done so.
    Fired(RuleId),
    /// What is left of a state's `wait`.
    Wait(StateId),
    /// The command that a state's sequence is running.
    Command(StateId),
    /// The passes left of a `repeat`.
    Passes(StepId),
    /// The last arm of a `choose no_repeat` plus one, or zero.
    Pick(StepId),
    /// What was innermost in a region when a state was last left.
    History(StateId, usize),
    /// What a state's gate said in this tick.
    Gate(StateId),
    /// Whether a state was entered while its parallel state's regions were taken in turn.
    Entered(StateId),
    /// The state of a region that became done while raised signals waited, or zero.
    Pending(usize),
}

/// An array that slots of one type share.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Storage {
    Clocks,
    Flags,
    Commands,
    Counters,
    Picks,
    Histories,
    Gates,
    Entered,
    Pending,
}

impl Role {
    pub fn storage(self) -> Storage {
        match self {
            Self::Age(_) | Self::Span(_) | Self::Wait(_) => Storage::Clocks,
            Self::Fired(_) => Storage::Flags,
            Self::Command(_) => Storage::Commands,
            Self::Passes(_) => Storage::Counters,
            Self::Pick(_) => Storage::Picks,
            Self::History(..) => Storage::Histories,
            Self::Gate(_) => Storage::Gates,
            Self::Entered(_) => Storage::Entered,
            Self::Pending(_) => Storage::Pending,
        }
    }
}

impl Storage {
    /// The arrays of an instance.
    pub const KEPT: [Self; 6] = [
        Self::Clocks,
        Self::Flags,
        Self::Commands,
        Self::Counters,
        Self::Picks,
        Self::Histories,
    ];

    /// The arrays that last for one call.
    pub const SCRATCH: [Self; 3] = [Self::Gates, Self::Entered, Self::Pending];
}

/// A stretch of time: the brain's life, a state's stay, or a step's run.
#[derive(Default)]
pub struct Lifetime {
    /// The shorter ones within it.
    pub inner: Vec<LifetimeId>,
    /// Whether those go on together, as regions do. Otherwise one does at a time.
    pub is_parallel: bool,
}
