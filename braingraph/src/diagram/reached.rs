use crate::graph::{Graph, Rule, State, Step};

/// Tells a diagram what to draw as usual. The rest is drawn as missed.
pub(crate) trait Reached {
    fn state(&self, graph: &Graph, state: &State) -> bool;
    fn rule(&self, graph: &Graph, rule: &Rule) -> bool;
    fn best_arm(&self, graph: &Graph, rule: &Rule, arm: usize) -> bool;
    fn step(&self, graph: &Graph, step: &Step) -> bool;
    fn arm(&self, graph: &Graph, step: &Step, arm: usize) -> bool;
}

/// What stands before a rule, a step or an arm.
#[inline]
pub(super) fn mark(is_reached: bool) -> &'static str {
    if is_reached { "" } else { "✗ " }
}

/// For a diagram that shows no coverage.
pub(super) struct Everything;

impl Reached for Everything {
    #[inline]
    fn state(&self, _: &Graph, _: &State) -> bool {
        true
    }

    #[inline]
    fn rule(&self, _: &Graph, _: &Rule) -> bool {
        true
    }

    #[inline]
    fn best_arm(&self, _: &Graph, _: &Rule, _: usize) -> bool {
        true
    }

    #[inline]
    fn step(&self, _: &Graph, _: &Step) -> bool {
        true
    }

    #[inline]
    fn arm(&self, _: &Graph, _: &Step, _: usize) -> bool {
        true
    }
}
