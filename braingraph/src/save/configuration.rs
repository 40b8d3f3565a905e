//! From the names in a save to a set of states that can be active together.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;

use crate::graph::{Graph, State, StateKind};
use crate::suggest;

pub fn find(graph: &Graph, name: &str) -> Result<&'static State, String> {
    graph.state_named(name).ok_or_else(|| {
        let nearest = suggest::nearest(name, graph.states[1..].iter().map(|state| state.name));
        let hint = nearest.map(|nearest| format!(" (the nearest is `{nearest}`)"));
        format!(
            "its state `{}` no longer exists{}",
            name.escape_debug(),
            hint.unwrap_or_default()
        )
    })
}

/// Some states with all their ancestors, of which no two exclude each other.
#[derive(Default)]
pub struct Configuration(BTreeSet<usize>);

impl Configuration {
    pub fn new(
        graph: &Graph,
        states: impl IntoIterator<Item = &'static State>,
    ) -> Result<Self, String> {
        let mut all = Self::default();
        for state in states {
            all.0.extend(
                [state]
                    .into_iter()
                    .chain(graph.ancestors(state))
                    .map(|state| state.index),
            );
        }
        for parent in all
            .states(graph)
            .filter(|state| !matches!(state.kind, StateKind::Parallel))
        {
            let mut children = graph.children(parent).filter(|child| all.contains(child));
            if let (Some(one), Some(other)) = (children.next(), children.next()) {
                return Err(format!(
                    "`{}` and `{}` cannot be active together",
                    one.name, other.name
                ));
            }
        }
        Ok(all)
    }

    pub fn contains(&self, state: &State) -> bool {
        self.0.contains(&state.index)
    }

    /// In written order, and so each before its descendants.
    pub fn states(&self, graph: &Graph) -> impl Iterator<Item = &'static State> {
        let states = graph.states;
        self.0.iter().map(|&index| &states[index])
    }

    /// The index of the innermost state in a region, or zero.
    pub fn innermost(&self, graph: &Graph, region: usize) -> usize {
        let states = self.states(graph).filter(|state| state.region == region);
        states.last().map_or(0, |state| state.index)
    }
}
