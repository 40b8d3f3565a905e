//! A brain as flat tables, with its names resolved.
//!
//! The tables are those of `braingraph::graph::Graph`, index for index.

mod build;
pub mod complements;
mod condition;
mod flow;
mod query;
mod step;
mod transition;

use std::ops::Range;

pub use build::build;
pub use condition::{Condition, Logic, Query};
pub use flow::Flows;
use proc_macro2::{Ident, Span};
pub use step::{Arm, Callee, Need, Routine, Sink, Step, StepKind, Variable};

pub use crate::syntax::{
    Action, Arguments, Choice, Code, Context, Declarations, Duration, Embed, Field, Fields, Fork,
    Header, History, Notes, Tick, Trigger, Value,
};

pub type StateId = usize;
pub type RuleId = usize;
pub type StepId = usize;
pub type ConditionId = usize;
pub type VariableId = usize;
pub type RoutineId = usize;

pub const ROOT: StateId = 0;

pub struct Model {
    pub header: Header,
    pub declarations: Declarations,
    /// The root, then every state in written order. So a state's descendants follow it.
    pub states: Vec<State>,
    pub rules: Vec<Rule>,
    /// Those of the routines come first.
    pub steps: Vec<Step>,
    pub conditions: Vec<Condition>,
    pub variables: Vec<Variable>,
    pub routines: Vec<Routine>,
    /// The signature of a `routine!`. Its steps are the sequence of the root's only child.
    pub exported: Option<Routine>,
    /// The names of states in queries, and before the `.` of a path, for an editor to follow.
    pub other_mentions: Vec<Ident>,
    /// Each region has one active leaf. The root's is the first.
    pub regions: usize,
    /// False after a mistake that leaves the user's Rust with nothing to compile against.
    pub is_sound: bool,
}

pub struct State {
    pub notes: Notes,
    pub name: Ident,
    pub kind: Kind,
    pub committed: bool,
    pub parent: Option<StateId>,
    pub children: Vec<StateId>,
    pub descendants: Range<StateId>,
    pub region: usize,
    pub arguments: Vec<VariableId>,
    pub lets: Vec<VariableId>,
    pub cooldown: Option<Duration>,
    /// Empty if a `best` picks at entry.
    pub initial: Vec<Initial>,
    pub gate: Option<ConditionId>,
    pub enter: Option<Code>,
    pub exit: Option<Code>,
    pub tick: Option<Tick>,
    pub rules: Range<RuleId>,
    /// All the steps of its sequence, nested ones included.
    pub steps: Range<StepId>,
}

pub enum Kind {
    Plain,
    Composite,
    Parallel,
    Final,
    /// With its outermost steps.
    Sequence(Vec<StepId>),
    Embed(Embed),
}

/// A state, and the token that names it in this place.
pub struct Reference {
    pub state: StateId,
    pub name: Ident,
    /// The states that are given arguments, outermost first. Each is at or above `state`, and has
    /// no fewer arguments than it is given.
    pub given: Vec<(StateId, Arguments)>,
}

pub struct Initial {
    pub target: Reference,
    pub condition: Option<ConditionId>,
}

pub struct Rule {
    pub state: StateId,
    pub notes: Notes,
    pub keyword: Span,
    pub label: String,
    pub trigger: Trigger,
    pub condition: Option<ConditionId>,
    /// A reaction and a `best` have none.
    pub target: Option<Reference>,
    pub history: Option<History>,
    pub effect: Option<Code>,
    pub margin: Option<Code>,
    pub arms: Vec<BestArm>,
}

pub struct BestArm {
    /// All that stands before `=>`.
    pub label: String,
    pub score: Code,
    pub condition: Option<ConditionId>,
    pub target: Reference,
}
