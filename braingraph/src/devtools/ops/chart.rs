//! A brain's tables as one tree, for the page to lay out.

use super::Operation;
use crate::devtools::error::Result;
use crate::devtools::place::Place;
use crate::devtools::prelude::*;
use crate::devtools::session::Session;
use crate::graph::{History, Rule, StateKind, StepKind, Trigger};

requests! {
    /// Gives a brain's structure, with embedded brains inside their hosts.
    pub struct GetChart {
        /// The brain's name or id, or a kind of agent that has it.
        pub brain: String,
    }
}

answers! {
    /// A brain's structure.
    pub struct Chart {
        /// Its name.
        pub brain: &'static str,
        /// Its id.
        pub id: &'static str,
        /// Its source file.
        pub file: &'static str,
        /// Its signal type.
        pub signals: Option<&'static str>,
        /// The block's body.
        pub root: ChartState,
    }

    /// A state, with all that is in it.
    pub struct ChartState {
        /// Its id.
        pub id: String,
        /// Its name. A root has its brain's.
        pub name: &'static str,
        /// Its doc comment.
        pub doc: &'static str,
        /// Its source line.
        pub line: u32,
        /// `plain`, `composite`, `parallel`, `final`, `sequence` or `embed`.
        pub kind: &'static str,
        /// Whether it is `committed`.
        pub committed: bool,
        /// Its gate.
        pub gate: Option<ChartCondition>,
        /// Its `initial` lines.
        pub initial: Vec<ChartInitial>,
        /// Its `enter` block.
        pub enter: Option<&'static str>,
        /// Its `exit` block.
        pub exit: Option<&'static str>,
        /// Its `tick` block.
        pub tick: Option<&'static str>,
        /// Its rules.
        pub rules: Vec<ChartRule>,
        /// The lines of its sequence.
        pub steps: Vec<ChartStep>,
        /// Its children, or the root of the brain that it embeds.
        pub children: Vec<ChartState>,
    }

    /// A condition.
    pub struct ChartCondition {
        /// As written.
        pub label: &'static str,
        /// Its operands, without any `!`.
        pub operands: &'static [&'static str],
    }

    /// An `initial` line.
    pub struct ChartInitial {
        /// The id of its target.
        pub target: String,
        /// What follows `if`.
        pub condition: Option<&'static str>,
    }

    /// A rule.
    pub struct ChartRule {
        /// Its id.
        pub id: String,
        /// All that stands before `=>`.
        pub label: &'static str,
        /// Its doc comment.
        pub doc: &'static str,
        /// Its source line.
        pub line: u32,
        /// `on`, `when`, `after`, `done` or `failed`.
        pub trigger: &'static str,
        /// Its condition.
        pub condition: Option<ChartCondition>,
        /// The id of its target. A reaction has none.
        pub target: Option<String>,
        /// `shallow` or `deep`.
        pub history: Option<&'static str>,
        /// Its block.
        pub effect: Option<&'static str>,
    }

    /// A line of a sequence.
    pub struct ChartStep {
        /// The step's id. An arm or an `else` has none.
        pub id: Option<String>,
        /// As written.
        pub label: &'static str,
        /// The source line of the step.
        pub line: u32,
        /// How far it is indented.
        pub depth: usize,
        /// The id of a `goto`'s target.
        pub target: Option<String>,
    }
}

fn state(place: &Place) -> ChartState {
    let Place {
        graph, state: it, ..
    } = *place;
    let mut steps = Vec::new();
    if let StateKind::Sequence(outermost) = it.kind {
        list_steps(place, outermost, 0, &mut steps);
    }
    let initial = it.initial.iter().map(|initial| ChartInitial {
        target: place.at_index(initial.target).id(),
        condition: initial.condition.map(|index| graph.conditions[index].label),
    });
    ChartState {
        id: place.id(),
        name: it.name,
        doc: it.doc,
        line: it.line,
        kind: match it.kind {
            StateKind::Plain => "plain",
            StateKind::Composite => "composite",
            StateKind::Parallel => "parallel",
            StateKind::Final => "final",
            StateKind::Sequence(_) => "sequence",
            StateKind::Embed(_) => "embed",
        },
        committed: it.committed,
        gate: it.gate.map(|index| condition(place, index)),
        initial: initial.collect(),
        enter: it.enter,
        exit: it.exit,
        tick: it.tick,
        rules: graph
            .rules_of(it)
            .iter()
            .map(|it| rule(place, it))
            .collect(),
        steps,
        children: place.children().map(|child| state(&child)).collect(),
    }
}

fn condition(place: &Place, index: usize) -> ChartCondition {
    let condition = &place.graph.conditions[index];
    ChartCondition {
        label: condition.label,
        operands: condition.operands(),
    }
}

fn rule(place: &Place, rule: &Rule) -> ChartRule {
    ChartRule {
        id: place.rule_id(rule),
        label: rule.label,
        doc: rule.doc,
        line: rule.line,
        trigger: match rule.trigger {
            Trigger::On(_) => "on",
            Trigger::When(_) => "when",
            Trigger::After(_) => "after",
            Trigger::Done(_) => "done",
            Trigger::Failed => "failed",
            Trigger::Best(_) => "best",
        },
        condition: rule.condition.map(|index| condition(place, index)),
        target: rule.target.map(|target| place.at_index(target.state).id()),
        history: rule.target.and_then(|it| it.history).map(|it| match it {
            History::Shallow => "shallow",
            History::Deep => "deep",
        }),
        effect: rule.effect,
    }
}

fn list_steps(place: &Place, steps: &[usize], depth: usize, lines: &mut Vec<ChartStep>) {
    for step in steps.iter().map(|&index| &place.graph.steps[index]) {
        let heading = |label, depth| ChartStep {
            id: None,
            label,
            line: step.line,
            depth,
            target: None,
        };
        lines.push(ChartStep {
            id: Some(place.step_id(step)),
            target: match step.kind {
                StepKind::Goto(target) => Some(place.at_index(target).id()),
                _ => None,
            },
            ..heading(step.label, depth)
        });
        list_steps(
            place,
            step.kind.body().unwrap_or_default(),
            depth + 1,
            lines,
        );
        for arm in step.kind.arms() {
            lines.push(heading(arm.label, depth + 1));
            list_steps(place, arm.steps, depth + 2, lines);
        }
        if let Some(otherwise) = step.kind.otherwise().filter(|steps| !steps.is_empty()) {
            lines.push(heading("else", depth));
            list_steps(place, otherwise, depth + 1, lines);
        }
    }
}

impl Operation for GetChart {
    type Answer = Chart;

    fn answer(self, session: &mut Session<'_>) -> Result<Chart> {
        let graph = session.brain(&self.brain)?;
        Ok(Chart {
            brain: graph.name,
            id: graph.id,
            file: graph.file,
            signals: graph.signals,
            root: state(&Place::root(graph)),
        })
    }
}
