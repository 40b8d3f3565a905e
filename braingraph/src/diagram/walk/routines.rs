//! Routines. A `call` is one line, so the steps of each routine are written once, apart from it.

use alloc::format;
use alloc::vec::Vec;

use super::Brain;
use super::text::declarations;
use crate::diagram::chart::{Line, Node, Role};
use crate::diagram::outline::Outline;
use crate::graph::{Callee, Graph, Routine, StateKind, StepKind};

impl Brain<'_> {
    #[inline]
    pub(super) fn routine(&self, routine: &Routine) -> Node {
        let title = format!("routine {}", routine.label);
        Node {
            lines: self.outline().lines(routine.steps),
            ..Node::new(self.host.routine(routine.name), title, Role::Pseudo)
        }
    }

    /// The text of each `routine!` that the brain calls, so that a change to one shows in the diff.
    #[inline]
    pub(super) fn external_routines(&self) -> Vec<Line> {
        let mut graphs = Vec::new();
        add_callees(self.graph, &mut graphs);

        let mut lines = Vec::new();
        for graph in graphs {
            let outline = Outline {
                graph,
                ..self.outline()
            };
            let bodies = graph.states.iter().filter_map(|state| match state.kind {
                StateKind::Sequence(steps) => Some(steps),
                _ => None,
            });
            let texts = declarations(graph).chain(bodies.flat_map(|steps| outline.texts(steps)));
            for (number, text) in texts.enumerate() {
                let indent = if number == 0 { "" } else { "· " };
                lines.push(Line::Detail(format!("{indent}{text}")));
            }
        }
        lines
    }
}

#[inline]
fn add_callees(caller: &Graph, found: &mut Vec<&'static Graph>) {
    for step in caller.steps {
        if let StepKind::Call {
            callee: Callee::External(graph),
            ..
        } = step.kind
            && !found.iter().any(|it| it.is_same(graph))
        {
            found.push(graph);
            add_callees(graph, found);
        }
    }
}
