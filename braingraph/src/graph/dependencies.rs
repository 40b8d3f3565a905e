use alloc::vec::Vec;

use super::{Callee, Graph, State, StepKind};

impl Graph {
    /// Every brain that this one embeds and every `routine!` that it calls, at any depth, once each.
    ///
    /// Its diagram only names them, so each needs a snapshot of its own.
    #[inline]
    pub fn dependencies(&self) -> Vec<&'static Self> {
        let mut found = Vec::new();
        self.add_dependencies(&mut found);
        found
    }

    #[inline]
    fn add_dependencies(&self, found: &mut Vec<&'static Self>) {
        let called = self.steps.iter().filter_map(|step| match step.kind {
            StepKind::Call {
                callee: Callee::External(graph),
                ..
            } => Some(graph),
            _ => None,
        });
        for graph in self.states.iter().filter_map(State::embedded).chain(called) {
            if !found.iter().any(|it| it.is_same(graph)) {
                found.push(graph);
                graph.add_dependencies(found);
            }
        }
    }
}
