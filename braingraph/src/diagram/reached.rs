use crate::graph::{Graph, Rule, State};

/// Tells a diagram what to draw as usual. The rest is drawn as missed.
pub(crate) trait Reached {
    fn state(&self, graph: &Graph, state: &State) -> bool;
    fn rule(&self, graph: &Graph, rule: &Rule) -> bool;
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
}
