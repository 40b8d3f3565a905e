//! What a program works on: the user's Rust, and the instance's memory.

use super::Type;
use crate::model::{ConditionId, RoutineId, RuleId, StateId, StepId, VariableId};

ids! {
    FragmentId
    SlotId
    LifetimeId
    PlaceId
    SiteId
    ThreadId
    GuestId
}

/// A step at one place that it runs from. A routine's steps have a site for each chain of calls.
#[derive(Clone, Copy)]
pub struct Site {
    pub step: StepId,
    pub thread: ThreadId,
    /// The `call` whose routine holds the step.
    pub caller: Option<SiteId>,
    /// The nearest site whose effect lasts while this one runs: a `let` or a `defer` before it, or a
    /// `repeat`, `for` or `call` around it. Following these gives all that is alive here.
    pub holder: Option<SiteId>,
    /// An arm with a cooldown has a site of its own, which holds its steps as a `defer` would.
    pub arm: Option<usize>,
}

/// Steps that are taken one after another: a state's sequence, or a branch in it.
#[derive(Clone, Copy)]
pub struct Thread {
    pub state: StateId,
    /// The step whose branch it is, and which of its branches.
    pub fork: Option<(SiteId, usize)>,
    pub tag: Tag,
}

/// What holds a thread's place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tag {
    /// The root's region, or that of a child of a parallel state. Its states share it.
    Region(usize),
    /// It is in the first place, "not active", unless the branch has started and not ended.
    Branch(SlotId),
}

/// An instance of another type that runs inside this one.
#[derive(Clone, Copy)]
pub struct Guest {
    /// That of an embedded brain is its state's index. Those of calls lie past all states.
    pub id: GuestId,
    pub state: StateId,
    pub call: Option<SiteId>,
}

/// A piece of the user's Rust.
pub struct Fragment {
    pub piece: Piece,
    pub ty: Type,
    pub access: Access,
    /// Whether it names the params. An embedded brain asks its host for them only then.
    pub uses_params: bool,
    /// The variables in scope that it names. It is given copies, and gives back those it may change.
    pub variables: Vec<VariableId>,
    /// The pattern or the condition whose bindings it sees. It is then written where it is used, and not as a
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
    /// A step's statement, block, command, value, arguments, pattern, count or duration.
    Step(StepId),
    /// The end of a range that a `wait` draws from, or the block of a `wait on`.
    StepEnd(StepId),
    /// The weight or the score of a step's arm.
    Weight(StepId, usize),
    ArmCooldown(StepId, usize),
    Cooldown(StateId),
    /// The default of a state's argument, or the value of its `let`.
    Variable(VariableId),
    /// The arguments that a target gives to one state.
    Given(Referrer, StateId),
    /// The score of an arm of a `best` rule.
    Score(RuleId, usize),
    Margin(RuleId),
}

/// What names a target.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Referrer {
    Rule(RuleId),
    /// An arm of a `best` rule.
    Arm(RuleId, usize),
    Goto(StepId),
    /// One of a state's `initial` lines.
    Initial(StateId, usize),
}

/// How a fragment sees the context and the blackboard.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
}

/// A thread, and how far it has come.
#[derive(Clone, Copy)]
pub struct Place {
    pub thread: ThreadId,
    pub point: Point,
}

/// A thread's places are numbered in this order, so that each kind of pause is one range.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Point {
    /// In a state with no sequence, or before the first step. The root's means "not active".
    Start,
    /// At a `wait until`, or at the head of a loop.
    Testing(SiteId),
    /// At a `goto`, or before a step that an `after` did not let begin. No call ends there.
    Before(SiteId),
    /// At a `wait on` that has its signal.
    Heard(SiteId),
    /// At a `race`, a `join` or a `timeout`.
    Forked(SiteId),
    /// In a `routine!`.
    Calling(SiteId),
    Running(SiteId),
    Waiting(SiteId),
    /// At a `wait on`.
    Hearing(SiteId),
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
    /// What is left of a thread's `wait`.
    Wait(ThreadId),
    /// The command that a thread is running.
    Command(ThreadId),
    /// The passes left of a `repeat`, or those made of a `for`.
    Passes(SiteId),
    /// The last arm of a `choose no_repeat` plus one, or zero.
    Pick(SiteId),
    /// What was innermost in a region when a state was last left.
    History(StateId, usize),
    /// What is left of a `timeout`.
    Timeout(SiteId),
    /// The place of a branch.
    Branch(ThreadId),
    /// A variable, for the call whose routine declares it.
    Variable(Option<SiteId>, VariableId),
    /// What is left of a state's cooldown.
    Cooldown(StateId),
    /// What is left of the cooldown of the arm that has this site.
    ArmCooldown(SiteId),
    /// An argument as it was when its state was last left, for `history`.
    Remembered(VariableId),
    /// Whether a loop has begun a pass in this tick.
    Began(SiteId),
    /// The time left over in the branch that has just ended.
    LeftOver,
    /// What a routine, or else this `routine!`, has just returned.
    Output(Option<RoutineId>),
    /// How many of its arguments a state has been given, for its next entry.
    Given(StateId),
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
    Branches,
    /// Each element is a field of its own: an enum of the variables that share it.
    Variables,
    /// Each element is a field of its own, of its routine's type.
    Outputs,
    Began,
    Carried,
    Given,
    Gates,
    Entered,
    Pending,
}

impl Role {
    /// The variable whose value it holds.
    pub fn variable(self) -> Option<VariableId> {
        let (Self::Variable(_, id) | Self::Remembered(id)) = self else {
            return None;
        };
        Some(id)
    }

    pub fn storage(self) -> Storage {
        match self {
            Self::Age(_)
            | Self::Span(_)
            | Self::Wait(_)
            | Self::Timeout(_)
            | Self::Cooldown(_)
            | Self::ArmCooldown(_) => Storage::Clocks,
            Self::Branch(_) => Storage::Branches,
            Self::Variable(..) | Self::Remembered(_) => Storage::Variables,
            Self::Given(_) => Storage::Given,
            Self::Began(_) => Storage::Began,
            Self::LeftOver => Storage::Carried,
            Self::Output(_) => Storage::Outputs,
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
    pub const COUNT: usize = Self::Pending as usize + 1;

    /// The arrays of an instance whose elements have the same types in every brain.
    pub const KEPT: [Self; 6] = [
        Self::Clocks,
        Self::Flags,
        Self::Commands,
        Self::Counters,
        Self::Picks,
        Self::Histories,
    ];

    /// The arrays that last for one call.
    pub const SCRATCH: [Self; 6] = [
        Self::Began,
        Self::Carried,
        Self::Given,
        Self::Gates,
        Self::Entered,
        Self::Pending,
    ];
}

/// A stretch of time: the brain's life, a state's stay, or a step's run.
#[derive(Default)]
pub struct Lifetime {
    /// The shorter ones within it.
    pub inner: Vec<LifetimeId>,
    /// Whether those go on together, as regions do. Otherwise one does at a time.
    pub is_parallel: bool,
}
