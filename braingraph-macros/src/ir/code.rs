//! What a program does: functions, made of operations and expressions.

use std::ops::Range;

use super::{FragmentId, GuestId, PlaceId, SlotId, Tag};
use crate::model::{RoutineId, RuleId, StateId, StepId, VariableId};

ids! {
    FunctionId
    BlockId
}

pub struct Function {
    /// Such as `enter_chase_5`. The state's name is there to make a backtrace readable.
    pub name: String,
    pub inputs: Vec<(Local, Type)>,
    pub output: Type,
    /// Whether its caller says which [`Steps`] of a tick it takes.
    pub takes_steps: bool,
    /// The region whose whole turn it is, in a tick or for a signal.
    pub region: Option<StateId>,
    pub heat: Heat,
    /// The pass `inline` decides it.
    pub inlining: Inlining,
    pub body: Vec<Op>,
}

/// How often a function runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Heat {
    /// On a tick in which nothing changes.
    EachTick,
    /// When a state is left or a sequence goes on.
    OnChange,
    /// For a signal, or a `force`.
    OnRequest,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Inlining {
    Always,
    InRelease,
    /// Left to the optimiser.
    Allowed,
    /// Its body has been moved into its only caller, and it is no longer called.
    Done,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Type {
    Unit,
    Bool,
    /// An index in the brain's tables.
    Index,
    Nanos,
    Count,
    Weight,
    Draw,
    Command,
    Status,
    Pattern,
    /// An embedded brain's params.
    Params,
    /// The states that entry goes on to.
    Route,
    /// A signal on its way through the rules.
    Delivery,
    Variable(VariableId),
    /// An `Option` or a `Result` of a variable's type.
    Tried(VariableId),
    /// The item at a position, if there is one. The position is an input.
    Item(VariableId),
    /// The arguments of a `call`, as a tuple.
    Arguments(StepId),
    /// So many of a state's arguments, as a tuple.
    Given(StateId, usize),
    /// A rule's condition that binds. If it is true, it gives the bindings that the effect uses, and
    /// the target's arguments if its last input asks for them.
    Bound(RuleId),
    /// The result of a routine, or else of this `routine!`.
    Output(Option<RoutineId>),
    Swept,
    Flow,
}

/// A local variable. The number tells apart those of one name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Local(pub &'static str, pub usize);

#[derive(Clone)]
pub enum Op {
    Do(Expr),
    Let(Local, Expr),
    /// Changes a local, a slot or a field.
    Set(Expr, Expr),
    /// Puts a tag in a place.
    Go(Tag, PlaceId),
    If(Expr, Vec<Op>, Vec<Op>),
    /// Branches on an option, whose value the local gets.
    IfSome(Local, Expr, Vec<Op>, Vec<Op>),
    /// Branches on a number. The last list is for all others.
    Switch(Expr, Vec<(Range<usize>, Vec<Op>)>, Vec<Op>),
    /// Branches on a tag's place, in the same way.
    Dispatch(Tag, Vec<(Range<PlaceId>, Vec<Op>)>, Vec<Op>),
    /// What is done only if the function's caller asked for these steps of a tick.
    During(Steps, Vec<Op>),
    /// A state's `tick` block. A brain that skips frames sets `dt` first, and leaves it out if that is nothing.
    Tick(StateId, Vec<Op>),
    /// Evaluates a rule's [`Type::Bound`] condition. If it is true, the first list follows with the
    /// arguments, or the second without.
    Bind(RuleId, Expr, Vec<Op>, Vec<Op>),
    /// Matches the signal against a pattern and a guard.
    Hear(FragmentId, Expr, Vec<Op>),
    /// Takes each repair that a loaded save is owed, by its kind, with the local `state`.
    Repair(Vec<(&'static str, Vec<Op>)>),
    /// A sequence, which begins at the block that the expression gives.
    Blocks(Expr, Vec<Block>),
    Jump(BlockId),
    Return(Expr),
    /// Tells the observer, in a build of the brain that has one.
    Report(Event, Vec<Expr>),
}

/// Steps that run straight through. Each way out is a jump or a return.
#[derive(Clone)]
pub struct Block {
    pub id: BlockId,
    pub body: Vec<Op>,
}

#[derive(Clone)]
pub enum Expr {
    Unit,
    Bool(bool),
    Number(u64),
    Constant(Constant),
    Local(Local),
    Slot(SlotId),
    /// The field of the blackboard that a step stores into.
    Field(StepId),
    /// Runs a fragment, on the slots of its variables and then any other input.
    Rust(FragmentId, Vec<Expr>),
    /// Takes what a step stores, as an option.
    Take(StepId, Origin),
    /// One part of a tuple.
    Part(Local, usize),
    Call(FunctionId, Vec<Expr>),
    /// Calls a function that takes steps of a tick: these, or else the caller's own.
    Sweep(FunctionId, Option<Steps>),
    Builtin(Builtin, Vec<Expr>),
    /// Whether a tag is in one of these places.
    At(Tag, Range<PlaceId>),
    /// The value for the range that a tag's place lies in, or else the last.
    ByPlace(Tag, Vec<(Range<PlaceId>, Expr)>, Box<Expr>),
    Guest(GuestId, Request),
    Not(Box<Expr>),
    All(Vec<Expr>),
    Any(Vec<Expr>),
    /// Whether the value is the constant.
    Is(Box<Expr>, Constant),
    /// `if`, with a value.
    Select(Box<[Expr; 3]>),
    /// Operations, and then a value.
    After(Vec<Op>, Box<Expr>),
}

/// Where the value that a step stores comes from.
#[derive(Debug, Clone, Copy)]
pub enum Origin {
    /// The context's answer to the command in this slot.
    Answer(SlotId),
    Routine(SlotId),
    Guest(GuestId),
}

/// Which of steps 2 to 4 of a tick are meant: see `runtime::Steps`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Steps {
    Advance,
    Search,
    Act,
    /// All three in one go, after the root's gate.
    Whole,
}

/// A value of the runtime's, by its type and its name there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Constant(pub &'static str, pub &'static str);

/// What a host asks of a guest. Each gives `runtime::Progress`, but for the questions, which give
/// a `bool`, and those that are for a `routine!`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Request {
    Enter,
    Leave,
    Mend,
    Advance,
    Search,
    Act,
    Hear,
    Settle,
    Finish,
    /// Gives a routine the local `arguments`.
    Begin,
    /// Gives `Flow`. It reads the local `finishing`, and reads and changes `left_over`.
    Turn,
    /// Forgets which of a routine's loops have begun a pass in this tick.
    Forget,
    Cool,
    IsFinished,
    IsCommitted,
    MayBeIdle,
    /// Whether it is in the final state that this `done` rule names.
    EndedAs(RuleId),
}

/// An operation of the runtime's. `emit/builtins.rs` has the Rust of each.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Builtin {
    Equal,
    Some,
    None,
    IsSome,
    OrDefault,
    List,
    Decrement,
    Increment,
    Least,
    Add,
    /// A score of nothing.
    Zero,
    AtMost,
    /// The clock of a cooldown that begins now.
    Cooldown,
    Cool,
    IsCooling,
    /// Notes that a rule has taken the signal.
    Handled,
    /// The clock of a state that is entered now.
    NewClock,
    Advance,
    Sample,
    IsIdle,
    HasReached,
    Countdown,
    /// Lets this tick's time pass in a wait, and gives what is left over if the wait ends.
    CountDown,
    Between,
    Choose,
    Best,
    /// The arm of a choice, or a number past all arms.
    PickedArm,
    LastPick,
    Start,
    Poll,
    /// Like `Start` and `Poll`, but a command that is done stays in its slot, to be answered.
    StartQuery,
    PollQuery,
    Cancel,
    /// Cancels a command that an edited sequence was running.
    Abandon,
    HasQueue,
    HasRaised,
    IsWaiting,
    ClearEntered,
    /// The index of a region's innermost state.
    Innermost,
    /// Puts a region in the first place of the state with this index.
    GoToState,
    StateAt,
    RouteTo,
    RouteIn,
    ShallowRoute,
    DeepRoute,
    /// The parent of the state with this index.
    Parent,
    /// Leaves the place that stands for owed repairs, and gives whether the brain was in it.
    TakeOwed,
    /// Stores the arguments that a debugger has staged for a state. Gives their count, or else its last input.
    TakeArguments,
    DropArguments,
    /// Marks a place that only the middle of a call sees.
    NoTickBegins,
}

/// A function of `runtime::events`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    Entered,
    Exited,
    Rule,
    Goto,
    Reaction,
    Held,
    PassedOver,
    Timer,
    Step,
    Choice,
    Scores,
    Done,
    Pace(Pace),
}

/// What a brain that skips frames tells or asks its `pace::Visit`. An observer hears none of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// Sets `dt` to the time that a state's clocks get.
    ClockTime,
    /// The same for the span of a rule.
    SpanTime,
    /// May lengthen the clock of a `wait` or a `timeout` that begins.
    WaitBegins,
    /// The same for a cooldown.
    CooldownBegins,
    /// A `wait` or a `timeout` is not over.
    Waiting,
    /// A cooldown may be holding back a rule whose turn has come.
    Cooling,
    /// A state's gate is closed.
    Suspended,
}

impl Expr {
    pub fn index(index: usize) -> Self {
        Self::Number(index as u64)
    }

    pub fn is(self, constant: Constant) -> Self {
        Self::Is(Box::new(self), constant)
    }

    /// Gives more inputs to the fragment that this runs.
    pub fn with_inputs(mut self, more: impl IntoIterator<Item = Self>) -> Self {
        if let Self::Rust(_, inputs) = &mut self {
            inputs.extend(more);
        }
        self
    }

    pub fn select(test: Self, yes: Self, no: Self) -> Self {
        Self::Select(Box::new([test, yes, no]))
    }
}

impl std::ops::Not for Expr {
    type Output = Self;

    fn not(self) -> Self {
        Self::Not(Box::new(self))
    }
}

impl From<Local> for Expr {
    fn from(local: Local) -> Self {
        Self::Local(local)
    }
}

impl From<Constant> for Expr {
    fn from(constant: Constant) -> Self {
        Self::Constant(constant)
    }
}

impl Builtin {
    pub fn of<const N: usize>(self, arguments: [Expr; N]) -> Expr {
        Expr::Builtin(self, arguments.into())
    }
}

impl Op {
    pub fn when(test: Expr, then: Vec<Self>) -> Self {
        Self::If(test, then, Vec::new())
    }

    pub fn return_if(test: Expr, value: impl Into<Expr>) -> Self {
        Self::when(test, vec![Self::Return(value.into())])
    }
}
