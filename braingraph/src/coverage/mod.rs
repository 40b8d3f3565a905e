//! Which states, rules, steps and arms a test or a playtest reached.
//!
//! Give a [`Coverage`] to each call as its observer. Afterwards, print it for a list of what was
//! not reached, or draw it.
//!
//! ```
//! use braingraph::coverage::Coverage;
//! # use std::time::Duration;
//! # use braingraph::prelude::*;
//!
//! brain! {
//!     Door(pushed: &mut bool);
//!     initial Shut;
//!     state Shut { when *pushed => Open; }
//!     state Open { after 2s => Shut; }
//! }
//!
//! let mut coverage = Coverage::new(Door::GRAPH);
//! Door::new().observe(&mut coverage).tick(&mut true, Duration::ZERO);
//!
//! assert_eq!(coverage.states().to_string(), "2 of 2");
//! let missed: Vec<_> = coverage.missed().filter_map(|item| item.rule).collect();
//! assert_eq!(missed[0].label, "after 2s");
//! ```

// As in `diagram`, `#[inline]` leaves a function to be compiled by the crates that call it.
mod hits;
mod item;
mod tally;

use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

pub use item::Item;
pub use tally::Tally;

use self::hits::Hits;
use crate::diagram::{Dot, Mermaid, Reached};
use crate::graph::{Callee, Graph, Rule, State, Step, StepKind};
use crate::observer::{Cause, Event, EventKind, Observer};

/// An observer that counts how often each state, rule, step and arm was reached.
///
/// It covers one brain, those embedded in it, and the routines that they call. Like line coverage
/// it counts source, so all instances add up, and so do all the places where a brain is embedded or
/// a routine is called. Events from any other brain are ignored.
#[derive(Debug, Clone)]
pub struct Coverage {
    graph: &'static Graph,
    brains: Vec<Hits>,
    has_steps: bool,
}

impl Coverage {
    /// Coverage of `graph`, with nothing reached yet. Observing allocates nothing more.
    #[inline]
    pub fn new(graph: &'static Graph) -> Self {
        let mut coverage = Self {
            graph,
            brains: Vec::new(),
            has_steps: true,
        };
        coverage.include(graph);
        coverage
    }

    /// Leaves steps and arms out of every list, tally and diagram, so that only states and rules count.
    #[inline]
    #[must_use]
    pub fn without_steps(mut self) -> Self {
        self.has_steps = false;
        self
    }

    /// Adds the counts of `other`, for the brains that both cover.
    #[inline]
    pub fn merge(&mut self, other: &Self) {
        for hits in &mut self.brains {
            if let Some(more) = other.hits(hits.graph) {
                hits.add(more);
            }
        }
    }

    /// Every item with its count, brain by brain: each state before its rules, and then the steps.
    /// Arms follow their rule or step.
    #[inline]
    pub fn items(&self) -> impl Iterator<Item = Item> {
        self.brains.iter().flat_map(|hits| {
            let items = hits.states_and_rules().chain(hits.steps_and_arms());
            items.filter(|item| self.has_steps || (item.step.is_none() && !item.is_arm()))
        })
    }

    /// The items that were never reached.
    #[inline]
    pub fn missed(&self) -> impl Iterator<Item = Item> {
        self.items().filter(|item| item.count == 0)
    }

    /// Whether every state, rule, step and arm was reached.
    #[inline]
    pub fn is_complete(&self) -> bool {
        self.missed().next().is_none()
    }

    /// How many states were entered. A brain's root is not counted.
    #[inline]
    pub fn states(&self) -> Tally {
        Tally::of(self.items().filter(Item::is_state))
    }

    /// How many rules fired. A `when` or `best` that only held has not fired.
    #[inline]
    pub fn rules(&self) -> Tally {
        Tally::of(
            self.items()
                .filter(|item| item.rule.is_some() && !item.is_arm()),
        )
    }

    /// How many steps began. A `defer` counts where it is written, before its block runs.
    #[inline]
    pub fn steps(&self) -> Tally {
        Tally::of(
            self.items()
                .filter(|item| item.step.is_some() && item.arm.is_none()),
        )
    }

    /// How many arms of `choose` and `best` were picked. A `best` rule also picks at entry and to hold.
    #[inline]
    pub fn arms(&self) -> Tally {
        Tally::of(self.items().filter(Item::is_arm))
    }

    /// The brain's Mermaid diagram, with missed states shaded and other missed items marked `✗`.
    #[inline]
    pub fn mermaid(&self) -> Mermaid {
        Mermaid::new(self.graph, self)
    }

    /// The same for Graphviz.
    #[inline]
    pub fn dot(&self) -> Dot {
        Dot::new(self.graph, self)
    }

    #[inline]
    fn include(&mut self, graph: &'static Graph) {
        if self.hits(graph).is_none() {
            self.brains.push(Hits::new(graph));
            for embedded in graph.states.iter().filter_map(State::embedded) {
                self.include(embedded);
            }
            for step in graph.steps {
                if let StepKind::Call {
                    callee: Callee::External(routine),
                    ..
                } = step.kind
                {
                    self.include(routine);
                }
            }
        }
    }

    #[inline]
    fn hits(&self, graph: &Graph) -> Option<&Hits> {
        self.brains.iter().find(|hits| hits.graph.is_same(graph))
    }
}

impl Observer for Coverage {
    #[inline]
    fn event(&mut self, event: Event<'_>) {
        let mut brains = self.brains.iter_mut();
        let mut hits = || brains.find(|hits| hits.graph.is_same(event.scope.graph));
        let count = match event.kind {
            EventKind::Entered(state) => hits().map(|hits| &mut hits.states[state.index]),
            EventKind::Transition {
                cause: Cause::Rule(rule),
                ..
            }
            | EventKind::Reaction(rule) => hits().map(|hits| &mut hits.rules[rule.index]),
            EventKind::Step(step) => hits().map(|hits| &mut hits.steps[step.index]),
            EventKind::Choice {
                step,
                picked: Some(arm),
                ..
            } => hits().map(|hits| &mut hits.arms[step.index][arm]),
            EventKind::Scores {
                rule,
                picked: Some(arm),
                ..
            } => hits().map(|hits| &mut hits.best_arms[rule.index][arm]),
            _ => None,
        };
        if let Some(count) = count {
            *count += 1;
        }
    }
}

impl Reached for Coverage {
    #[inline]
    fn state(&self, graph: &Graph, state: &State) -> bool {
        self.hits(graph)
            .is_some_and(|hits| graph.exported.is_some() || hits.states[state.index] > 0)
    }

    #[inline]
    fn rule(&self, graph: &Graph, rule: &Rule) -> bool {
        self.hits(graph)
            .is_some_and(|hits| hits.rules[rule.index] > 0)
    }

    #[inline]
    fn best_arm(&self, graph: &Graph, rule: &Rule, arm: usize) -> bool {
        !self.has_steps
            || self
                .hits(graph)
                .is_some_and(|hits| hits.best_arms[rule.index][arm] > 0)
    }

    #[inline]
    fn step(&self, graph: &Graph, step: &Step) -> bool {
        !self.has_steps
            || self
                .hits(graph)
                .is_some_and(|hits| hits.steps[step.index] > 0)
    }

    #[inline]
    fn arm(&self, graph: &Graph, step: &Step, arm: usize) -> bool {
        !self.has_steps
            || self
                .hits(graph)
                .is_some_and(|hits| hits.arms[step.index][arm] > 0)
    }
}

/// The tallies, then a line for each missed item.
impl Display for Coverage {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (name, states, rules) = (self.graph.name, self.states(), self.rules());
        let (steps, arms) = (self.steps(), self.arms());
        write!(f, "{name}: reached {states} states")?;
        match (steps.total, arms.total) {
            (0, 0) => write!(f, " and {rules} rules")?,
            (0, _) => write!(f, ", {rules} rules and {arms} arms")?,
            (_, 0) => write!(f, ", {rules} rules and {steps} steps")?,
            _ => write!(f, ", {rules} rules, {steps} steps and {arms} arms")?,
        }
        self.missed()
            .try_for_each(|item| write!(f, "\n  missed {item}"))
    }
}
