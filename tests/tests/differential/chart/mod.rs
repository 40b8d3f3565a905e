//! A brain as plain data: what the generator makes, the printer writes and the reference runs.
//!
//! An embedded brain lies in the same tree, with its root as the embedding state's only child.

mod steps;
mod targets;

use std::iter::successors;
use std::ops::RangeInclusive;

pub use steps::{
    Arm, Listener, Picker, Routine, RoutineId, Signature, Sink, Step, StepKind, Type, Value,
    Variable,
};
pub use targets::{Best, BestArm, History, Target};

pub type StateId = usize;

/// Tells the rules, steps and blocks of a chart apart.
pub type Tag = u32;

pub const ROOT: StateId = 0;

/// States in written order.
#[derive(Default)]
pub struct Chart {
    pub states: Vec<State>,
    pub routines: Vec<Routine>,
    /// Whether the outermost brain is written as a base and a variant. The chart is the variant.
    pub is_variant: bool,
    /// The state that the variant replaces.
    pub replaced: Option<StateId>,
}

#[derive(Default)]
pub struct State {
    pub parent: Option<StateId>,
    pub children: Vec<StateId>,
    pub kind: Kind,
    /// Present on the root of each brain.
    pub header: Option<Header>,
    pub committed: bool,
    /// Each with its default.
    pub arguments: Vec<(Variable, Option<Value>)>,
    pub lets: Vec<(Variable, Value)>,
    pub cooldown: Option<Time>,
    /// Empty if its first `best` rule picks at entry.
    pub initial: Vec<(Target, Option<Condition>)>,
    pub gate: Option<Condition>,
    pub enter: Option<Block>,
    pub exit: Option<Block>,
    pub tick: Option<Block>,
    pub rules: Vec<Rule>,
    pub sequence: Vec<Step>,
    /// Whether the variant adds this state.
    pub is_added: bool,
    /// How many of the first rules the variant adds.
    pub added_rules: usize,
    pub added_let: Option<(Variable, Value)>,
    /// The variable that the argument of its `embed` shows.
    pub embed_variable: Option<Variable>,
}

#[derive(Default, Clone, Copy, PartialEq)]
pub enum Kind {
    #[default]
    Plain,
    Composite,
    Parallel,
    Final,
    Sequence,
    Embed,
}

#[derive(Clone, Copy)]
pub struct Header {
    pub hears: bool,
    pub raises: bool,
    /// Whether it has a blackboard, with the field `count`.
    pub counts: bool,
    /// The default of its param `pause`, in milliseconds.
    pub pause: Option<u64>,
    /// What its `embed` passes, if it is embedded and has params.
    pub argument: Option<Argument>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Argument {
    /// A field of the host's params.
    Field,
    /// A copy of that field, by a call that is traced.
    Copied,
    /// The defaults, by a call that is traced and does not mention the host's params.
    Built,
}

pub struct Rule {
    pub tag: Tag,
    pub trigger: Trigger,
    pub condition: Option<Condition>,
    pub target: Option<Target>,
    pub effect: Option<Block>,
}

pub enum Trigger {
    On(RangeInclusive<u8>),
    When(Option<Time>),
    After(Time),
    Done(Option<StateId>),
    Failed,
    Best(Best),
}

pub enum Condition {
    Flag(u8),
    CountBelow(u8),
    IsEven(Variable),
    PauseIsZero,
    In(StateId),
    Ready(StateId),
    /// Binds a value while the flag is set.
    Let(Variable, u8, Value),
    /// A whole condition whose operands, joined by `&&`, include a `Let`.
    Binding(Vec<Self>),
    Not(Box<Self>),
    And(Box<Self>, Box<Self>),
    Or(Box<Self>, Box<Self>),
}

#[derive(Clone, Copy)]
pub enum Time {
    Millis(u64),
    Param,
    /// Asked of the world, whose answer changes.
    Asked(u64),
    /// The same, from a variable.
    Variable(Variable),
}

pub struct Block {
    pub tag: Tag,
    pub actions: Vec<Action>,
}

pub enum Action {
    Flip(u8),
    Count,
    ReadPause,
    Raise(u8),
    ReturnIf(Condition),
    Show(Variable),
    Change(Variable),
    /// Shows the signal that a `wait on` has bound, and may store it.
    KeepSignal(Option<Variable>),
}

impl Condition {
    pub fn mentions_params(&self) -> bool {
        match self {
            Self::PauseIsZero => true,
            Self::Flag(_)
            | Self::CountBelow(_)
            | Self::IsEven(_)
            | Self::In(_)
            | Self::Ready(_) => false,
            Self::Let(_, _, value) => value.mentions_params,
            Self::Binding(operands) => operands.iter().any(Self::mentions_params),
            Self::Not(inner) => inner.mentions_params(),
            Self::And(left, right) | Self::Or(left, right) => {
                left.mentions_params() || right.mentions_params()
            }
        }
    }
}

impl Rule {
    pub const fn binds(&self) -> bool {
        matches!(self.condition, Some(Condition::Binding(_)))
    }
}

impl Block {
    pub fn mentions_params(&self) -> bool {
        self.actions.iter().any(|action| match action {
            Action::ReadPause => true,
            Action::ReturnIf(condition) => condition.mentions_params(),
            _ => false,
        })
    }
}

impl Chart {
    /// `state`, then the states around it, from the inside out.
    pub fn lineage(&self, state: StateId) -> impl Iterator<Item = StateId> {
        successors(Some(state), |&state| self.states[state].parent)
    }

    /// The states of its own brain that lead to `state`, from below the root to itself.
    pub fn path(&self, state: StateId) -> Vec<StateId> {
        let is_below_root = |&outer: &StateId| self.states[outer].header.is_none();
        let mut path: Vec<_> = self.lineage(state).take_while(is_below_root).collect();
        path.reverse();
        path
    }

    /// Whether only the variant has this state.
    pub fn is_added(&self, state: StateId) -> bool {
        self.path(state)
            .into_iter()
            .any(|outer| self.states[outer].is_added)
    }

    /// Whether `inner` is `outer` or lies inside it.
    pub fn contains(&self, outer: StateId, inner: StateId) -> bool {
        self.lineage(inner).any(|state| state == outer)
    }

    pub fn descendants(&self, state: StateId) -> impl Iterator<Item = StateId> {
        (state + 1..self.states.len()).take_while(move |&inner| self.contains(state, inner))
    }

    /// The root of the brain that `state` is written in.
    pub fn root_of(&self, state: StateId) -> StateId {
        self.lineage(state)
            .find(|&state| self.states[state].header.is_some())
            .unwrap()
    }

    pub fn header_of(&self, state: StateId) -> Header {
        self.states[self.root_of(state)].header.unwrap()
    }

    /// The descendants that are written in the same brain.
    pub fn own_descendants(&self, state: StateId) -> impl Iterator<Item = StateId> {
        let root = self.root_of(state);
        self.descendants(state)
            .filter(move |&inner| self.root_of(inner) == root)
    }

    pub fn is_parallel(&self, state: StateId) -> bool {
        self.states[state].kind == Kind::Parallel
    }

    pub fn is_final(&self, state: StateId) -> bool {
        self.states[state].kind == Kind::Final
    }
}

/// What a run can reach, and a warning can be about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Item {
    State(StateId),
    Rule(Tag),
    Step(Tag),
    /// An arm of a step.
    Arm(Tag),
    /// An arm of a `best` rule, by its target and the bits of its score.
    BestArm(StateId, u32),
}

impl Item {
    /// How the item's line of source ends.
    pub fn comment(self) -> String {
        format!(" // {self:?}")
    }
}
