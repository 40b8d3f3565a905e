//! The numbers by which a record names brains, and the states in them.

use serde::{Deserialize, Serialize};

use crate::graph::Graph;
use crate::std_prelude::*;
use crate::view::place::{Path, Place};

/// Each brain and `routine!` that has been met, after those that it embeds or calls.
#[derive(Debug, Default)]
pub struct Brains(pub Vec<&'static Graph>);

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
        let known = self.0.iter().position(|it| it.is_same(graph));
        known.unwrap_or_else(|| self.add(graph))
    }

    #[cold]
    fn add(&mut self, graph: &'static Graph) -> usize {
        for dependency in graph.dependencies() {
            self.number(dependency);
        }
        self.0.push(graph);
        self.0.len() - 1
    }

    pub fn address(&mut self, place: &Place) -> Address {
        Address {
            hosts: place.hosts(),
            state: place.state.index,
            routine: place.routine.map(|it| self.number(it)),
        }
    }
}
