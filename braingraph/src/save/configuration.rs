//! From the names in a save to a set of states that can be active together.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;

use crate::graph::{Graph, State, StateKind};
use crate::suggest;

/// Refuses a save that names another brain.
pub fn check_brain(graph: &Graph, name: &str) -> Result<(), String> {
    if name == graph.id || name == graph.name || graph.was.contains(&name) {
        return Ok(());
    }
    let (name, id) = (name.escape_debug(), graph.id);
    Err(format!(
        "this is a save of `{name}`, not of `{id}`: if the brain was renamed, put `#[brain(was = \"{name}\")]` on its header"
    ))
}

/// The state that has this name, or else the one that had it.
pub fn lookup(graph: &Graph, name: &str) -> Option<&'static State> {
    let renamed = || {
        graph.states[1..]
            .iter()
            .find(|state| state.was.contains(&name))
    };
    graph.state_named(name).or_else(renamed)
}

pub fn find(graph: &Graph, name: &str) -> Result<&'static State, String> {
    lookup(graph, name).ok_or_else(|| {
        format!(
            "its state `{}` no longer exists{}",
            name.escape_debug(),
            nearest_hint(graph, name)
        )
    })
}

pub fn nearest_hint(graph: &Graph, name: &str) -> String {
    let nearest = suggest::nearest(name, graph.states[1..].iter().map(|state| state.name));
    nearest.map_or_else(String::new, |nearest| {
        format!(" (the nearest is `{nearest}`)")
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
