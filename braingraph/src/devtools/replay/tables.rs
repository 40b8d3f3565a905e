//! Makes a [`Graph`] of stored tables.
//!
//! A `Graph` is `'static`, as the macro's are. So each distinct one is made once, and is kept until
//! the process ends: opening a game's recordings again and again takes no more memory.

use alloc::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

use super::check::{Extent, check, dependencies};
use crate::devtools::history::rows::only;
use crate::graph::{self, Callee, Graph, History};
use crate::recording::tables::{self, StateKind, StepKind, Tables, Trigger};
use crate::std_prelude::*;

/// The brains of one recording, by number.
#[derive(Debug, Default)]
pub struct LoadedBrains {
    pub graphs: Vec<&'static Graph>,
    pub diagrams: Vec<&'static str>,
    extents: Vec<Extent>,
}

/// The stored tables, and the addresses of the graphs that their numbers stand for.
type Recipe = (&'static [u8], Vec<usize>);

impl LoadedBrains {
    /// `None` if the tables are damaged. Nothing is kept of those.
    pub fn add(&mut self, stored: &[u8]) -> Option<()> {
        static MADE: Mutex<BTreeMap<Recipe, &'static Graph>> = Mutex::new(BTreeMap::new());

        let (extent, parents) = check(&only(stored)?, &self.extents)?;
        let stored = keep(stored);
        let tables: Tables<'static> = only(stored)?;
        let others = dependencies(&tables)
            .map(|(number, _)| core::ptr::from_ref(self.graphs[number]).addr());
        let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
        let graph = made.entry((stored, others.collect()));
        let graph =
            *graph.or_insert_with(|| Box::leak(Box::new(make(&tables, &parents, &self.graphs))));
        self.graphs.push(graph);
        self.diagrams.push(tables.mermaid);
        self.extents.push(extent);
        Some(())
    }
}

/// The one copy of these bytes that lasts as long as the process.
pub fn keep(bytes: &[u8]) -> &'static [u8] {
    static KEPT: Mutex<BTreeSet<&'static [u8]>> = Mutex::new(BTreeSet::new());

    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    kept.get(bytes).copied().unwrap_or_else(|| {
        let bytes = &*bytes.to_vec().leak();
        kept.insert(bytes);
        bytes
    })
}

fn rows<S, T>(stored: &[S], make: impl Fn(usize, &S) -> T) -> &'static [T] {
    let rows = stored.iter().enumerate().map(|(index, it)| make(index, it));
    rows.collect::<Vec<_>>().leak()
}

fn list<T: Copy>(stored: &[T]) -> &'static [T] {
    stored.to_vec().leak()
}

fn make(tables: &Tables<'static>, parents: &[Option<usize>], others: &[&'static Graph]) -> Graph {
    let first_rule = |state| tables.rules.partition_point(|it| it.state < state);
    Graph {
        name: tables.name,
        id: tables.id,
        was: &[],
        file: tables.file,
        header: tables.header,
        signals: tables.signals,
        commands: None,
        random: None,
        blackboard_name: None,
        params: rows(&tables.params, |_, it| field(it)),
        blackboard: rows(&tables.blackboard, |_, it| field(it)),
        states: rows(&tables.states, |index, it| graph::State {
            parent: parents[index],
            rules: first_rule(index)..first_rule(index + 1),
            ..state(index, it, others)
        }),
        rules: rows(&tables.rules, rule),
        steps: rows(&tables.steps, |index, it| graph::Step {
            index,
            state: it.state,
            routine: it.routine,
            label: it.label,
            line: it.line,
            kind: step_kind(it, others),
            __non_exhaustive: (),
        }),
        conditions: rows(&tables.conditions, |index, it| graph::Condition {
            index,
            label: it.label,
            line: it.line,
            __operands: list(&it.operands),
        }),
        variables: rows(&tables.variables, |index, it| graph::Variable {
            index,
            name: it.name,
            ty: it.ty,
            value: it.value,
            is_mut: it.is_mut,
            was: &[],
            __non_exhaustive: (),
        }),
        routines: rows(&tables.routines, routine),
        exported: tables.exported.as_ref().map(|it| routine(0, it)),
        __non_exhaustive: (),
    }
}

pub fn field(it: &tables::Field<'static>) -> graph::Field {
    graph::Field {
        name: it.name,
        was: &[],
        doc: it.doc,
        ty: it.ty,
        default: it.default,
        __non_exhaustive: (),
    }
}

/// Without its parent and its rules.
fn state(index: usize, it: &tables::State<'static>, others: &[&'static Graph]) -> graph::State {
    graph::State {
        index,
        name: it.name,
        was: &[],
        doc: it.doc,
        line: it.line,
        kind: match &it.kind {
            StateKind::Plain => graph::StateKind::Plain,
            StateKind::Composite => graph::StateKind::Composite,
            StateKind::Parallel => graph::StateKind::Parallel,
            StateKind::Final => graph::StateKind::Final,
            StateKind::Sequence(steps) => graph::StateKind::Sequence(list(steps)),
            StateKind::Embed(number) => graph::StateKind::Embed(graph::Embed {
                graph: others[*number],
                params: None,
                __non_exhaustive: (),
            }),
        },
        committed: it.committed,
        parent: None,
        descendants: index + 1..index + 1 + it.descendants,
        region: it.region,
        arguments: list(&it.arguments),
        lets: list(&it.lets),
        cooldown: it.cooldown,
        initial: rows(&it.initial, |_, &(target, condition)| graph::Initial {
            target: target.state,
            label: target.label,
            condition,
            __non_exhaustive: (),
        }),
        gate: it.gate,
        enter: it.enter,
        exit: it.exit,
        tick: it.tick,
        rules: 0..0,
        __non_exhaustive: (),
    }
}

fn rule(index: usize, it: &tables::Rule<'static>) -> graph::Rule {
    let target = |it: tables::Target<'static>| graph::Target {
        state: it.state,
        label: it.label,
        history: (it.history).map(|is_deep| {
            if is_deep {
                History::Deep
            } else {
                History::Shallow
            }
        }),
        __non_exhaustive: (),
    };
    graph::Rule {
        index,
        state: it.state,
        label: it.label,
        doc: it.doc,
        line: it.line,
        trigger: match it.trigger {
            Trigger::On(pattern) => graph::Trigger::On(pattern),
            Trigger::When(span) => graph::Trigger::When(span),
            Trigger::After(time) => graph::Trigger::After(time),
            Trigger::Done(ending) => graph::Trigger::Done(ending),
            Trigger::Failed => graph::Trigger::Failed,
            Trigger::Best(margin) => graph::Trigger::Best(margin),
        },
        condition: it.condition,
        target: it.target.map(target),
        arms: rows(&it.arms, |_, &(label, condition, to)| graph::BestArm {
            label,
            condition,
            target: target(to),
            __non_exhaustive: (),
        }),
        effect: it.effect,
        __non_exhaustive: (),
    }
}

fn step_kind(it: &tables::Step<'static>, others: &[&'static Graph]) -> graph::StepKind {
    use graph::StepKind as Kind;

    let (body, otherwise) = (list(&it.body), it.otherwise.as_deref().map(list));
    let branches = rows(&it.branches, |_, it| list(it));
    let arms = rows(&it.arms, |_, it| graph::Arm {
        label: it.label,
        condition: it.condition,
        cooldown: it.cooldown,
        steps: list(&it.steps),
        __non_exhaustive: (),
    });
    let call = |callee, variable| Kind::Call {
        callee,
        variable,
        otherwise,
        __non_exhaustive: (),
    };
    match it.kind {
        StepKind::Rust => Kind::Rust,
        StepKind::Run { variable } => Kind::Run {
            variable,
            otherwise,
            __non_exhaustive: (),
        },
        StepKind::Wait => Kind::Wait,
        StepKind::WaitUntil { condition } => Kind::WaitUntil(condition),
        StepKind::If { condition } => Kind::If {
            condition,
            then: body,
            otherwise,
            __non_exhaustive: (),
        },
        StepKind::Repeat => Kind::Repeat(body),
        StepKind::Loop { condition } => Kind::Loop {
            condition,
            body,
            __non_exhaustive: (),
        },
        StepKind::Break => Kind::Break,
        StepKind::Choose => Kind::Choose {
            arms,
            otherwise,
            __non_exhaustive: (),
        },
        StepKind::Best => Kind::Best {
            arms,
            otherwise,
            __non_exhaustive: (),
        },
        StepKind::Goto { state } => Kind::Goto(state),
        StepKind::Let { variable } => Kind::Let {
            variable,
            otherwise,
            __non_exhaustive: (),
        },
        StepKind::For { variable } => Kind::For {
            variable,
            body,
            __non_exhaustive: (),
        },
        StepKind::Race => Kind::Race {
            branches,
            otherwise,
            __non_exhaustive: (),
        },
        StepKind::Join => Kind::Join {
            branches,
            otherwise,
            __non_exhaustive: (),
        },
        StepKind::Timeout => Kind::Timeout {
            body,
            otherwise,
            __non_exhaustive: (),
        },
        StepKind::Defer => Kind::Defer,
        StepKind::WaitOn { condition } => Kind::WaitOn {
            condition,
            __non_exhaustive: (),
        },
        StepKind::CallOwn { routine, variable } => call(Callee::Routine(routine), variable),
        StepKind::CallExported { brain, variable } => {
            call(Callee::External(others[brain]), variable)
        }
        StepKind::Return => Kind::Return,
        StepKind::Fail => Kind::Fail,
    }
}

fn routine(index: usize, it: &tables::Routine<'static>) -> graph::Routine {
    graph::Routine {
        index,
        name: it.name,
        doc: it.doc,
        line: it.line,
        label: it.label,
        was: &[],
        arguments: list(&it.arguments),
        steps: list(&it.steps),
        __non_exhaustive: (),
    }
}
