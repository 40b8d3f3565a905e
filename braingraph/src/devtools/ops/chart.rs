//! A brain's tables as one tree, for the page to lay out.

use super::chart_steps::{ChartRoutine, ChartStep, list_steps, routines};
use super::operation::Operation;
use super::variables::ChartVariable;
use crate::devtools::error::Result;
use crate::devtools::session::Session;
use crate::graph::{History, Rule, StateKind, Trigger};
use crate::std_prelude::*;
use crate::view::place::Place;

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
        /// The source file of it and its lines.
        pub file: &'static str,
        /// Its source line.
        pub line: u32,
        /// `plain`, `composite`, `parallel`, `final`, `sequence` or `embed`.
        pub kind: &'static str,
        /// Whether it is `committed`.
        pub committed: bool,
        /// Its arguments.
        pub arguments: Vec<ChartVariable>,
        /// Its `let`s.
        pub lets: Vec<ChartVariable>,
        /// What follows `cooldown`.
        pub cooldown: Option<&'static str>,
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
        /// For a root, the routines that its brain declares or calls.
        pub routines: Vec<ChartRoutine>,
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
        /// `on`, `when`, `after`, `done`, `failed` or `best`.
        pub trigger: &'static str,
        /// Its condition.
        pub condition: Option<ChartCondition>,
        /// The id of its target. A reaction has none.
        pub target: Option<String>,
        /// Its target as written, if that has arguments.
        pub target_label: Option<&'static str>,
        /// The arms of a `best`.
        pub arms: Vec<ChartArm>,
        /// `shallow` or `deep`.
        pub history: Option<&'static str>,
        /// Its block.
        pub effect: Option<&'static str>,
    }

    /// An arm of a `best` rule.
    pub struct ChartArm {
        /// All that stands before `=>`.
        pub label: &'static str,
        /// The id of its target.
        pub target: String,
        /// Its target as written, if that has arguments.
        pub target_label: Option<&'static str>,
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
        file: graph.file,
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
        arguments: ChartVariable::all(graph, it.arguments),
        lets: ChartVariable::all(graph, it.lets),
        cooldown: it.cooldown,
        routines: if place.is_root() {
            routines(place)
        } else {
            Vec::new()
        },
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
    let arms = rule.arms.iter().map(|arm| ChartArm {
        label: arm.label,
        target: place.at_index(arm.target.state).id(),
        target_label: written(arm.target.label),
    });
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
        target_label: rule.target.and_then(|target| written(target.label)),
        arms: arms.collect(),
        history: rule.target.and_then(|it| it.history).map(|it| match it {
            History::Shallow => "shallow",
            History::Deep => "deep",
        }),
        effect: rule.effect,
    }
}

fn written(label: &'static str) -> Option<&'static str> {
    (!label.is_empty()).then_some(label)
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
