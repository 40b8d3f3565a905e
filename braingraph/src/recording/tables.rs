//! A brain's tables, as they are stored. They hold what the debugger shows of a [`Graph`].

use serde::{Deserialize, Serialize};

use super::brains::Brains;
use crate::graph::{self, Callee, Graph, History};
use crate::std_prelude::*;

#[derive(Debug, Serialize, Deserialize)]
pub struct Tables<'a> {
    pub name: &'a str,
    pub id: &'a str,
    pub file: &'a str,
    pub header: &'a str,
    pub signals: Option<&'a str>,
    pub params: Vec<Field<'a>>,
    pub blackboard: Vec<Field<'a>>,
    pub states: Vec<State<'a>>,
    pub rules: Vec<Rule<'a>>,
    pub steps: Vec<Step<'a>>,
    pub conditions: Vec<Condition<'a>>,
    pub variables: Vec<Variable<'a>>,
    pub routines: Vec<Routine<'a>>,
    pub exported: Option<Routine<'a>>,
    /// The expanded diagram. Drawing one takes Rust text that only the macro can vouch for.
    pub mermaid: &'a str,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Field<'a> {
    pub name: &'a str,
    pub doc: &'a str,
    pub ty: &'a str,
    pub default: Option<&'a str>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct State<'a> {
    pub name: &'a str,
    pub doc: &'a str,
    pub line: u32,
    pub kind: StateKind,
    pub committed: bool,
    /// How many of the states after it lie inside it.
    pub descendants: usize,
    pub region: usize,
    pub arguments: Vec<usize>,
    pub lets: Vec<usize>,
    pub cooldown: Option<&'a str>,
    /// Each with its condition.
    pub initial: Vec<(Target<'a>, Option<usize>)>,
    pub gate: Option<usize>,
    pub enter: Option<&'a str>,
    pub exit: Option<&'a str>,
    pub tick: Option<&'a str>,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum StateKind {
    Plain,
    Composite,
    Parallel,
    Final,
    Sequence(Vec<usize>),
    /// With the brain's number.
    Embed(usize),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Rule<'a> {
    pub state: usize,
    pub label: &'a str,
    pub doc: &'a str,
    pub line: u32,
    pub trigger: Trigger<'a>,
    pub condition: Option<usize>,
    pub target: Option<Target<'a>>,
    /// Each with its label and its condition.
    pub arms: Vec<(&'a str, Option<usize>, Target<'a>)>,
    pub effect: Option<&'a str>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub enum Trigger<'a> {
    On(&'a str),
    When(Option<&'a str>),
    After(&'a str),
    Done(Option<&'a str>),
    Failed,
    Best(Option<&'a str>),
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Target<'a> {
    pub state: usize,
    pub label: &'a str,
    /// For a `history`, whether it is deep.
    pub history: Option<bool>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Step<'a> {
    pub state: usize,
    pub routine: Option<usize>,
    pub label: &'a str,
    pub line: u32,
    pub kind: StepKind,
    pub body: Vec<usize>,
    pub branches: Vec<Vec<usize>>,
    pub arms: Vec<Arm<'a>>,
    pub otherwise: Option<Vec<usize>>,
}

/// What [`graph::StepKind`] holds, but for the steps inside it.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub enum StepKind {
    Rust,
    Run {
        variable: Option<usize>,
    },
    Wait,
    WaitUntil {
        condition: usize,
    },
    If {
        condition: usize,
    },
    Repeat,
    Loop {
        condition: Option<usize>,
    },
    Break,
    Choose,
    Best,
    Goto {
        state: usize,
    },
    Let {
        variable: usize,
    },
    For {
        variable: usize,
    },
    Race,
    Join,
    Timeout,
    Defer,
    WaitOn {
        condition: Option<usize>,
    },
    CallOwn {
        routine: usize,
        variable: Option<usize>,
    },
    CallExported {
        brain: usize,
        variable: Option<usize>,
    },
    Return,
    Fail,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Arm<'a> {
    pub label: &'a str,
    pub condition: Option<usize>,
    pub cooldown: Option<&'a str>,
    pub steps: Vec<usize>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Condition<'a> {
    pub label: &'a str,
    pub line: u32,
    pub operands: Vec<&'a str>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Variable<'a> {
    pub name: &'a str,
    pub ty: &'a str,
    pub value: Option<&'a str>,
    pub is_mut: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Routine<'a> {
    pub name: &'a str,
    pub doc: &'a str,
    pub line: u32,
    pub label: &'a str,
    pub arguments: Vec<usize>,
    pub steps: Vec<usize>,
}

impl<'a> Tables<'a> {
    pub fn of(graph: &'static Graph, mermaid: &'a str, brains: &mut Brains) -> Self {
        let conditions = graph.conditions.iter().map(|it| Condition {
            label: it.label,
            line: it.line,
            operands: it.__operands.into(),
        });
        let variables = graph.variables.iter().map(|it| Variable {
            name: it.name,
            ty: it.ty,
            value: it.value,
            is_mut: it.is_mut,
        });
        Self {
            name: graph.name,
            id: graph.id,
            file: graph.file,
            header: graph.header,
            signals: graph.signals,
            params: graph.params.iter().map(field).collect(),
            blackboard: graph.blackboard.iter().map(field).collect(),
            states: graph.states.iter().map(|it| state(it, brains)).collect(),
            rules: graph.rules.iter().map(rule).collect(),
            steps: graph.steps.iter().map(|it| step(it, brains)).collect(),
            conditions: conditions.collect(),
            variables: variables.collect(),
            routines: graph.routines.iter().map(routine).collect(),
            exported: graph.exported.as_ref().map(routine),
            mermaid,
        }
    }
}

pub fn field<'a>(it: &graph::Field) -> Field<'a> {
    Field {
        name: it.name,
        doc: it.doc,
        ty: it.ty,
        default: it.default,
    }
}

fn state<'a>(it: &graph::State, brains: &mut Brains) -> State<'a> {
    let initial = it.initial.iter().map(|it| {
        let target = Target {
            state: it.target,
            label: it.label,
            history: None,
        };
        (target, it.condition)
    });
    State {
        name: it.name,
        doc: it.doc,
        line: it.line,
        kind: match &it.kind {
            graph::StateKind::Plain => StateKind::Plain,
            graph::StateKind::Composite => StateKind::Composite,
            graph::StateKind::Parallel => StateKind::Parallel,
            graph::StateKind::Final => StateKind::Final,
            graph::StateKind::Sequence(steps) => StateKind::Sequence(steps.to_vec()),
            graph::StateKind::Embed(embed) => StateKind::Embed(brains.number(embed.graph)),
        },
        committed: it.committed,
        descendants: it.descendants.len(),
        region: it.region,
        arguments: it.arguments.into(),
        lets: it.lets.into(),
        cooldown: it.cooldown,
        initial: initial.collect(),
        gate: it.gate,
        enter: it.enter,
        exit: it.exit,
        tick: it.tick,
    }
}

fn rule<'a>(it: &graph::Rule) -> Rule<'a> {
    let target = |it: graph::Target| Target {
        state: it.state,
        label: it.label,
        history: it.history.map(|it| it == History::Deep),
    };
    Rule {
        state: it.state,
        label: it.label,
        doc: it.doc,
        line: it.line,
        trigger: match it.trigger {
            graph::Trigger::On(pattern) => Trigger::On(pattern),
            graph::Trigger::When(span) => Trigger::When(span),
            graph::Trigger::After(time) => Trigger::After(time),
            graph::Trigger::Done(ending) => Trigger::Done(ending),
            graph::Trigger::Failed => Trigger::Failed,
            graph::Trigger::Best(margin) => Trigger::Best(margin),
        },
        condition: it.condition,
        target: it.target.map(target),
        arms: (it
            .arms
            .iter()
            .map(|it| (it.label, it.condition, target(it.target))))
        .collect(),
        effect: it.effect,
    }
}

fn step<'a>(it: &graph::Step, brains: &mut Brains) -> Step<'a> {
    use graph::StepKind as Kind;

    let arms = it.kind.arms().iter().map(|it| Arm {
        label: it.label,
        condition: it.condition,
        cooldown: it.cooldown,
        steps: it.steps.into(),
    });
    let kind = match it.kind {
        Kind::Rust => StepKind::Rust,
        Kind::Run { variable, .. } => StepKind::Run { variable },
        Kind::Wait => StepKind::Wait,
        Kind::WaitUntil(condition) => StepKind::WaitUntil { condition },
        Kind::If { condition, .. } => StepKind::If { condition },
        Kind::Repeat(_) => StepKind::Repeat,
        Kind::Loop { condition, .. } => StepKind::Loop { condition },
        Kind::Break => StepKind::Break,
        Kind::Choose { .. } => StepKind::Choose,
        Kind::Best { .. } => StepKind::Best,
        Kind::Goto(state) => StepKind::Goto { state },
        Kind::Let { variable, .. } => StepKind::Let { variable },
        Kind::For { variable, .. } => StepKind::For { variable },
        Kind::Race { .. } => StepKind::Race,
        Kind::Join { .. } => StepKind::Join,
        Kind::Timeout { .. } => StepKind::Timeout,
        Kind::Defer => StepKind::Defer,
        Kind::WaitOn { condition, .. } => StepKind::WaitOn { condition },
        Kind::Call {
            callee, variable, ..
        } => match callee {
            Callee::Routine(routine) => StepKind::CallOwn { routine, variable },
            Callee::External(graph) => StepKind::CallExported {
                brain: brains.number(graph),
                variable,
            },
        },
        Kind::Return => StepKind::Return,
        Kind::Fail => StepKind::Fail,
    };
    Step {
        state: it.state,
        routine: it.routine,
        label: it.label,
        line: it.line,
        kind,
        body: it.kind.body().unwrap_or_default().into(),
        branches: it.kind.branches().iter().map(|it| it.to_vec()).collect(),
        arms: arms.collect(),
        otherwise: it.kind.otherwise().map(Vec::from),
    }
}

fn routine<'a>(it: &graph::Routine) -> Routine<'a> {
    Routine {
        name: it.name,
        doc: it.doc,
        line: it.line,
        label: it.label,
        arguments: it.arguments.into(),
        steps: it.steps.into(),
    }
}
