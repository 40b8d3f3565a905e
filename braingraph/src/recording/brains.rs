//! The numbers by which a record names brains, and the states in them.

use serde::{Deserialize, Serialize};

use crate::graph::Graph;
use crate::std_prelude::*;
use crate::view::place::{Path, Place};

/// Each brain and `routine!` that has been met, after those that it embeds or calls.
#[derive(Debug, Default)]
pub struct Brains {
    pub graphs: Vec<&'static Graph>,
    /// For each, whether it or one inside it has a `cooldown`.
    cooldowns: Vec<bool>,
}

/// A [`Place`] in an agent's brain, in numbers.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Address {
    pub hosts: Path,
    pub state: usize,
    /// The `routine!` whose steps and conditions are meant.
    pub routine: Option<usize>,
}

impl Brains {
    #[inline]
    pub fn number(&mut self, graph: &'static Graph) -> usize {
        let known = self.graphs.iter().position(|it| it.is_same(graph));
        known.unwrap_or_else(|| self.add(graph))
    }

    #[cold]
    fn add(&mut self, graph: &'static Graph) -> usize {
        let mut arms = graph.steps.iter().flat_map(|it| it.kind.arms());
        let mut has_cooldowns = graph.states.iter().any(|it| it.cooldown.is_some())
            || arms.any(|it| it.cooldown.is_some());
        for dependency in graph.dependencies() {
            has_cooldowns |= self.has_cooldowns(dependency);
        }
        self.graphs.push(graph);
        self.cooldowns.push(has_cooldowns);
        self.graphs.len() - 1
    }

    pub fn has_cooldowns(&mut self, graph: &'static Graph) -> bool {
        let number = self.number(graph);
        self.cooldowns[number]
    }

    pub fn address(&mut self, place: &Place) -> Address {
        Address {
            hosts: place.hosts(),
            state: place.state.index,
            routine: place.routine.map(|it| self.number(it)),
        }
    }
}
