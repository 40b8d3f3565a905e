//! A brain as flat tables, with its names resolved.
//!
//! The tables are those of `braingraph::graph::Graph`, index for index.

mod build;
mod condition;
mod query;

use std::ops::Range;

pub use build::build;
pub use condition::{Condition, Logic};
use proc_macro2::{Ident, Span};

use crate::diagnostics::Levels;
pub use crate::syntax::{
    Action, Choice, Code, Context, Declarations, Duration, Embed, Field, Fields, Header, History,
    Notes, Tick, Trigger,
};

pub type StateId = usize;
pub type RuleId = usize;
pub type StepId = usize;
pub type ConditionId = usize;
pub type StepKind = crate::syntax::StepKind<StepId, ConditionId, Reference>;
pub type Arm = crate::syntax::Arm<StepId, ConditionId>;

pub const ROOT: StateId = 0;

pub struct Model {
    pub header: Header,
    pub declarations: Declarations,
    /// The root, then every state in written order. So a state's descendants follow it.
    pub states: Vec<State>,
    pub rules: Vec<Rule>,
    pub steps: Vec<Step>,
    pub conditions: Vec<Condition>,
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
    /// A reaction has none.
    pub target: Option<Reference>,
    pub history: Option<History>,
    pub effect: Option<Code>,
}

pub struct Step {
    pub state: StateId,
    pub span: Span,
    pub label: String,
    pub levels: Levels,
    pub kind: StepKind,
}

/// What a step needs of its brain.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Command,
    Timer,
    RandomTimer,
    RandomArm,
}
