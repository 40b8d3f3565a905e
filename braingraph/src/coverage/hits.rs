use alloc::vec;
use alloc::vec::Vec;

use super::Item;
use crate::graph::Graph;

/// The counts for one `brain!` block, indexed like its tables.
#[derive(Debug, Clone)]
pub(super) struct Hits {
    pub graph: &'static Graph,
    pub states: Vec<u64>,
    pub rules: Vec<u64>,
}

impl Hits {
    #[inline]
    pub fn new(graph: &'static Graph) -> Self {
        Self {
            graph,
            states: vec![0; graph.states.len()],
            rules: vec![0; graph.rules.len()],
        }
    }

    #[inline]
    pub fn add(&mut self, other: &Self) {
        let counts = self.states.iter_mut().chain(&mut self.rules);
        for (count, more) in counts.zip(other.states.iter().chain(&other.rules)) {
            *count += more;
        }
    }

    #[inline]
    pub fn items(&self) -> impl Iterator<Item = Item> {
        let graph = self.graph;
        graph.states.iter().flat_map(move |state| {
            let item = move |rule, count| Item {
                graph,
                state,
                rule,
                count,
            };
            let own = state.parent.map(|_| item(None, self.states[state.index]));
            let rules = graph.rules_of(state).iter();
            own.into_iter()
                .chain(rules.map(move |rule| item(Some(rule), self.rules[rule.index])))
        })
    }
}
