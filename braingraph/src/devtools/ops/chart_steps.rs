//! Sequences and routines as indented lines, for the chart.

use crate::graph::{Routine, StateKind, StepKind};
use crate::std_prelude::*;
use crate::view::place::{Place, called_routines};

answers! {
    /// A line of a sequence.
    pub struct ChartStep {
        /// The step's id. An arm, an `else` or the heading of a branch has none.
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

    /// A routine of either kind.
    pub struct ChartRoutine {
        /// Its signature.
        pub label: &'static str,
        /// Its doc comment.
        pub doc: &'static str,
        /// The source file of its steps.
        pub file: &'static str,
        /// Its lines.
        pub steps: Vec<ChartStep>,
    }
}

/// The routines of the brain whose root is `root`, and then each `routine!` that it calls.
pub(super) fn routines(root: &Place) -> Vec<ChartRoutine> {
    let draw = |place: &Place, routine: &Routine, outermost| {
        let mut steps = Vec::new();
        list_steps(place, outermost, 0, &mut steps);
        ChartRoutine {
            label: routine.label,
            doc: routine.doc,
            file: place.tables().file,
            steps,
        }
    };
    let own = root
        .graph
        .routines
        .iter()
        .map(|it| draw(root, it, it.steps));
    let called = called_routines(root.graph).into_iter().filter_map(|graph| {
        let StateKind::Sequence(steps) = graph.children(graph.root()).next()?.kind else {
            return None;
        };
        Some(draw(&root.reading(graph), graph.exported.as_ref()?, steps))
    });
    own.chain(called).collect()
}

pub(super) fn list_steps(place: &Place, steps: &[usize], depth: usize, lines: &mut Vec<ChartStep>) {
    for step in steps.iter().map(|&index| &place.tables().steps[index]) {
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
        for branch in step.kind.branches() {
            // As in the source, a single step is a branch by itself.
            let has_heading = branch.len() != 1;
            lines.extend(has_heading.then(|| heading("branch", depth + 1)));
            list_steps(place, branch, depth + 1 + usize::from(has_heading), lines);
        }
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
