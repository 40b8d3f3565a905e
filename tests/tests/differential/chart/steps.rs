//! Steps, variables and routines.

use std::ops::RangeInclusive;

use super::{Block, Condition, Header, StateId, Tag, Target, Time};

pub type RoutineId = usize;

pub struct Step {
    pub tag: Tag,
    pub kind: StepKind,
    /// Whether the command of a `run`, the count of a `repeat` or the list of a `for` mentions the
    /// params.
    pub mentions_params: bool,
    /// Where a `let`, a `run` or a `call` puts its value.
    pub sink: Option<Sink>,
    /// The `else` that takes its failure.
    pub otherwise: Option<Vec<Step>>,
}

pub enum StepKind {
    Rust(Block),
    Run,
    Wait(Time),
    WaitBetween(Time, Time),
    WaitUntil(Condition),
    WaitOn(Listener),
    If(Condition, Vec<Step>, Vec<Step>),
    Repeat(i32, Vec<Step>),
    Loop(Option<Condition>, Vec<Step>),
    For(Variable, Vec<Step>),
    Break,
    Pick(Picker, Vec<Arm>),
    Goto(Target),
    Let(Value),
    /// A `let` that ends in `?`.
    Try(Value),
    Race(Vec<Vec<Step>>),
    Join(Vec<Vec<Step>>),
    Timeout(Time, Vec<Step>),
    Defer(Block),
    Call(RoutineId, Vec<Value>),
    Return(Option<Value>),
    Fail,
}

/// What follows `wait on`.
pub struct Listener {
    pub signals: RangeInclusive<u8>,
    pub condition: Option<Condition>,
    pub effect: Option<Block>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Picker {
    Choose,
    NoRepeat,
    Best,
}

pub struct Arm {
    pub tag: Tag,
    pub weight: f32,
    /// Whether the weight mentions the params.
    pub mentions_params: bool,
    pub condition: Option<Condition>,
    pub cooldown: Option<Time>,
    pub steps: Vec<Step>,
}

/// Every value fits a byte. There are two types so that variables differ in size.
#[derive(Clone, Copy, PartialEq)]
pub enum Type {
    U8,
    U64,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Variable {
    pub tag: Tag,
    /// There are few names, so that variables often hide each other.
    pub name: u8,
    pub ty: Type,
    pub is_mut: bool,
}

#[derive(Clone, Copy)]
pub enum Sink {
    Let(Variable),
    Variable(Variable),
    /// The blackboard's field.
    Count,
}

/// A traced expression, which the world works out from a variable or from zero.
#[derive(Clone, Copy, PartialEq)]
pub struct Value {
    pub ty: Type,
    pub from: Option<Variable>,
    pub mentions_params: bool,
}

pub struct Routine {
    pub signature: Signature,
    pub arguments: Vec<Variable>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy)]
pub struct Signature {
    /// The root that it is written in. A `routine!` has none.
    pub owner: Option<StateId>,
    /// What its Rust can name.
    pub header: Header,
    pub output: Option<Type>,
}
