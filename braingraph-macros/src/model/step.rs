//! Steps, variables and routines, with their names resolved.

use proc_macro2::{Ident, Span};
use syn::{Path, Type};

use super::{
    Action, Arguments, Choice, Code, ConditionId, Duration, Fork, Notes, Reference, RoutineId,
    StateId, StepId, Value, VariableId,
};
use crate::diagnostics::Levels;

pub type Arm = crate::syntax::Arm<StepId, ConditionId>;

pub struct Step {
    /// The root, for a step of a routine.
    pub state: StateId,
    pub routine: Option<RoutineId>,
    pub span: Span,
    pub label: String,
    pub levels: Levels,
    pub kind: StepKind,
}

pub enum StepKind {
    Action(Action),
    Run {
        command: Code,
        sink: Option<Sink>,
        otherwise: Option<Vec<StepId>>,
    },
    Let {
        variable: VariableId,
        /// Without the final `?`.
        value: Value,
        is_tried: bool,
        otherwise: Option<Vec<StepId>>,
    },
    For {
        variable: VariableId,
        items: Code,
        body: Vec<StepId>,
    },
    Fork {
        kind: Fork,
        branches: Vec<Vec<StepId>>,
        otherwise: Option<Vec<StepId>>,
    },
    Timeout {
        time: Duration,
        body: Vec<StepId>,
        otherwise: Option<Vec<StepId>>,
    },
    WaitOn {
        pattern: Code,
        condition: Option<ConditionId>,
        effect: Option<Code>,
    },
    Call {
        callee: Callee,
        /// The last segment of its path, as written.
        name: Ident,
        /// For a routine of the brain there is one value an argument, even after a mistake.
        arguments: Arguments,
        sink: Option<Sink>,
        otherwise: Option<Vec<StepId>>,
    },
    WaitUntil(ConditionId),
    If {
        condition: ConditionId,
        then: Vec<StepId>,
        otherwise: Option<Vec<StepId>>,
    },
    Repeat {
        count: Code,
        body: Vec<StepId>,
    },
    Loop {
        condition: Option<ConditionId>,
        body: Vec<StepId>,
    },
    Choice {
        kind: Choice,
        arms: Vec<Arm>,
        otherwise: Option<Vec<StepId>>,
    },
    Goto(Reference),
}

/// Where the result of a `run` or a `call` goes.
#[expect(clippy::large_enum_variant, reason = "few steps have one")]
pub enum Sink {
    Let(VariableId),
    Variable(VariableId),
    /// A field of the blackboard, as written at the step, and its type.
    Field(Ident, Type),
}

pub enum Callee {
    Routine(RoutineId),
    /// A `routine!`.
    External(Path),
}

pub struct Variable {
    pub name: Ident,
    pub ty: Type,
    pub is_mut: bool,
    pub was: Vec<String>,
    /// The default of a state's argument, or the value of a state's `let`.
    pub value: Option<Value>,
}

pub struct Routine {
    pub notes: Notes,
    pub name: Ident,
    pub arguments: Vec<VariableId>,
    pub output: Option<Type>,
    /// Its outermost steps.
    pub steps: Vec<StepId>,
}

/// What a step needs of its brain.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Command,
    Signal,
    Timer,
    RandomTimer,
    RandomArm,
}

impl Callee {
    /// The path of a `routine!`.
    pub fn path(&self) -> Option<&syn::Path> {
        match self {
            Self::Routine(_) => None,
            Self::External(path) => Some(path),
        }
    }
}

impl StepKind {
    /// Where it stores an answer or a result.
    pub fn sink(&self) -> Option<&Sink> {
        let (Self::Run { sink, .. } | Self::Call { sink, .. }) = self else {
            return None;
        };
        sink.as_ref()
    }

    pub fn callee(&self) -> Option<&Callee> {
        let Self::Call { callee, .. } = self else {
            return None;
        };
        Some(callee)
    }

    pub fn calls_external(&self) -> bool {
        matches!(self.callee(), Some(Callee::External(_)))
    }

    /// Whether it may have a clock, or holds steps of another type that may.
    pub fn may_count_time(&self) -> bool {
        let waits = matches!(
            self,
            Self::Action(Action::Wait(_) | Action::WaitBetween(..))
        );
        waits || matches!(self, Self::Timeout { .. }) || self.calls_external()
    }

    pub fn is_statement(&self) -> bool {
        matches!(self, Self::Action(Action::Rust(_)))
    }

    /// The lists of steps that are nested in it, in written order. A routine's body is not.
    pub fn bodies(&self) -> Vec<&[StepId]> {
        let mut bodies: Vec<&[StepId]> = match self {
            Self::Action(_)
            | Self::WaitUntil(_)
            | Self::WaitOn { .. }
            | Self::Goto(_)
            | Self::Run { .. }
            | Self::Let { .. }
            | Self::Call { .. } => Vec::new(),
            Self::If { then: body, .. }
            | Self::Repeat { body, .. }
            | Self::Loop { body, .. }
            | Self::For { body, .. }
            | Self::Timeout { body, .. } => vec![body],
            Self::Fork { branches, .. } => branches.iter().map(Vec::as_slice).collect(),
            Self::Choice { arms, .. } => arms.iter().map(|arm| &*arm.steps).collect(),
        };
        bodies.extend(self.otherwise());
        bodies
    }

    /// The steps after its `else`.
    pub fn otherwise(&self) -> Option<&[StepId]> {
        match self {
            Self::Run { otherwise, .. }
            | Self::Let { otherwise, .. }
            | Self::Fork { otherwise, .. }
            | Self::Timeout { otherwise, .. }
            | Self::Call { otherwise, .. }
            | Self::If { otherwise, .. }
            | Self::Choice { otherwise, .. } => otherwise.as_deref(),
            Self::Action(_)
            | Self::For { .. }
            | Self::WaitOn { .. }
            | Self::WaitUntil(_)
            | Self::Repeat { .. }
            | Self::Loop { .. }
            | Self::Goto(_) => None,
        }
    }

    /// The variable that it declares.
    pub fn declared(&self) -> Option<VariableId> {
        match *self {
            Self::Let { variable, .. }
            | Self::For { variable, .. }
            | Self::Run {
                sink: Some(Sink::Let(variable)),
                ..
            }
            | Self::Call {
                sink: Some(Sink::Let(variable)),
                ..
            } => Some(variable),
            _ => None,
        }
    }
}

impl Step {
    pub fn target(&self) -> Option<&Reference> {
        match &self.kind {
            StepKind::Goto(target) => Some(target),
            _ => None,
        }
    }

    /// What it needs beside the user's Rust. The timer of a `timeout` is no step's.
    pub fn need(&self) -> Option<Need> {
        match &self.kind {
            StepKind::Run { .. } => Some(Need::Command),
            StepKind::WaitOn { .. } => Some(Need::Signal),
            StepKind::Action(Action::Wait(_)) => Some(Need::Timer),
            StepKind::Action(Action::WaitBetween(..)) => Some(Need::RandomTimer),
            StepKind::Choice {
                kind: Choice::Weighted | Choice::NoRepeat,
                ..
            } => Some(Need::RandomArm),
            _ => None,
        }
    }

    pub fn is_run(&self) -> bool {
        self.need() == Some(Need::Command)
    }
}
