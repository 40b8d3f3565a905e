//! Steps, variables and routines, as they were written.

use proc_macro2::{Ident, Span};
use syn::{LitStr, Path, Type};

use super::body::StatePath;
use super::code::{Code, Duration, Value};
use super::notes::Notes;
use crate::diagnostics::Levels;

#[derive(Clone)]
pub struct Step {
    pub span: Span,
    /// The step without the steps nested in it.
    pub label: String,
    pub levels: Levels,
    pub kind: StepKind,
}

/// A step with its label.
pub type Labelled = (String, StepKind);

#[derive(Clone)]
pub enum StepKind {
    Action(Action),
    Run {
        command: Code,
        sink: Option<Sink>,
        otherwise: Option<Vec<Step>>,
    },
    Let {
        variable: Variable,
        value: Value,
        is_tried: bool,
        otherwise: Option<Vec<Step>>,
    },
    For {
        variable: Variable,
        items: Code,
        body: Vec<Step>,
    },
    Fork {
        kind: Fork,
        branches: Vec<Vec<Step>>,
        otherwise: Option<Vec<Step>>,
    },
    Timeout {
        time: Duration,
        body: Vec<Step>,
        otherwise: Option<Vec<Step>>,
    },
    WaitOn {
        pattern: Code,
        condition: Option<Code>,
        effect: Option<Code>,
    },
    Call(Call),
    WaitUntil(Code),
    If {
        condition: Code,
        then: Vec<Step>,
        otherwise: Option<Vec<Step>>,
    },
    Repeat {
        count: Code,
        body: Vec<Step>,
    },
    Loop {
        condition: Option<Code>,
        body: Vec<Step>,
    },
    Choice {
        kind: Choice,
        arms: Vec<Arm<Step, Code>>,
        otherwise: Option<Vec<Step>>,
    },
    Goto(StatePath),
}

/// A step that refers to no other step, condition, variable or state.
#[derive(Clone)]
pub enum Action {
    Rust(Code),
    Wait(Duration),
    WaitBetween(Duration, Duration),
    Break,
    /// With its braces.
    Defer(Code),
    Return(Option<Value>),
    Fail,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    Weighted,
    NoRepeat,
    Best,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fork {
    Race,
    Join,
}

/// The tree nests its steps and condition, and the model refers to them by index.
#[derive(Clone)]
pub struct Arm<S, C> {
    /// All that stands before `=>`.
    pub label: String,
    pub weight: Code,
    pub condition: Option<C>,
    pub cooldown: Option<Duration>,
    pub steps: Vec<S>,
}

#[derive(Clone)]
pub struct Call {
    /// `None` if it has a mistake that is already reported.
    pub path: Option<Path>,
    pub arguments: Arguments,
    pub sink: Option<Sink>,
    pub otherwise: Option<Vec<Step>>,
}

#[derive(Clone)]
pub struct Arguments {
    /// The parentheses, raw, for spans and scanning only.
    pub written: Code,
    pub values: Vec<Value>,
}

/// Where the result of a `run` or a `call` goes.
#[derive(Clone)]
pub enum Sink {
    Let(Box<Variable>),
    /// What stands before `=`.
    Place(Code),
}

#[derive(Clone)]
pub struct Variable {
    pub name: Ident,
    pub ty: Type,
    pub is_mut: bool,
    pub was: Vec<LitStr>,
    /// The default of a state's argument, or the value of a state's `let`.
    pub value: Option<Value>,
}

#[derive(Clone)]
pub struct Routine {
    pub notes: Notes,
    pub name: Ident,
    pub signature: Signature,
    pub steps: Vec<Step>,
}

#[derive(Clone, Default)]
pub struct Signature {
    pub arguments: Vec<Variable>,
    pub output: Option<Type>,
    /// Whether a mistake that is already reported may have hidden a part of it.
    pub is_doubtful: bool,
}

impl Arguments {
    /// With the parentheses.
    pub fn label(&self) -> String {
        let labels: Vec<_> = self.values.iter().map(|it| &*it.code.label).collect();
        format!("({})", labels.join(", "))
    }
}
