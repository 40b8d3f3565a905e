use alloc::vec;
use alloc::vec::Vec;

use super::Item;
use crate::graph::{Graph, Rule, Step};

/// The counts for one `brain!` or `routine!` block, indexed like its tables.
#[derive(Debug, Clone)]
pub(super) struct Hits {
    pub graph: &'static Graph,
    pub states: Vec<u64>,
    pub rules: Vec<u64>,
    /// By rule, and then by arm.
    pub best_arms: Vec<Vec<u64>>,
    pub steps: Vec<u64>,
    /// By step, and then by arm.
    pub arms: Vec<Vec<u64>>,
}

impl Hits {
    #[inline]
    pub fn new(graph: &'static Graph) -> Self {
        let arms = |step: &Step| vec![0; step.kind.arms().len()];
        let best_arms = |rule: &Rule| vec![0; rule.arms.len()];
        Self {
            graph,
            states: vec![0; graph.states.len()],
            rules: vec![0; graph.rules.len()],
            best_arms: graph.rules.iter().map(best_arms).collect(),
            steps: vec![0; graph.steps.len()],
            arms: graph.steps.iter().map(arms).collect(),
        }
    }

    #[inline]
    pub fn add(&mut self, other: &Self) {
        let own = [&mut self.states, &mut self.rules, &mut self.steps];
        let others = [&other.states, &other.rules, &other.steps];
        let counts = own
            .into_iter()
            .chain(&mut self.arms)
            .chain(&mut self.best_arms);
        let more = others
            .into_iter()
            .chain(&other.arms)
            .chain(&other.best_arms);
        for (count, more) in counts.flatten().zip(more.flatten()) {
            *count += more;
        }
    }

    /// Each state before its rules, and each rule before its arms.
    #[inline]
    pub fn states_and_rules(&self) -> impl Iterator<Item = Item> {
        let graph = self.graph;
        // The state of a `routine!` only holds its steps, and is never entered.
        let states = graph.states.iter().filter(|_| graph.exported.is_none());
        states.flat_map(move |state| {
            let item = move |rule, best_arm, count| Item {
                graph,
                state,
                rule,
                best_arm,
                step: None,
                arm: None,
                count,
            };
            let own = state
                .parent
                .map(|_| item(None, None, self.states[state.index]));
            let rules = graph.rules_of(state).iter().flat_map(move |rule| {
                let arms = rule.arms.iter().zip(&self.best_arms[rule.index]);
                core::iter::once(item(Some(rule), None, self.rules[rule.index]))
                    .chain(arms.map(move |(arm, &count)| item(Some(rule), Some(arm), count)))
            });
            own.into_iter().chain(rules)
        })
    }

    /// Each step before its arms.
    #[inline]
    pub fn steps_and_arms(&self) -> impl Iterator<Item = Item> {
        let graph = self.graph;
        graph.steps.iter().flat_map(move |step| {
            let item = move |arm, count| Item {
                graph,
                state: &graph.states[step.state],
                rule: None,
                best_arm: None,
                step: Some(step),
                arm,
                count,
            };
            let arms = step.kind.arms().iter().zip(&self.arms[step.index]);
            core::iter::once(item(None, self.steps[step.index]))
                .chain(arms.map(move |(arm, &count)| item(Some(arm), count)))
        })
    }
}
