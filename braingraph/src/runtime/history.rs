//! Turning a history record into a route.
//!
//! A *record* is what was innermost in each region when a state was last left, or zero. A *route*
//! names, for each region, a state for entry to go on to; below that, `initial` decides.

use crate::BrainState;
use crate::graph::Graph;

/// The route to the child of `state` that holds `record`.
pub fn shallow<const REGIONS: usize>(
    graph: &Graph,
    state: usize,
    record: usize,
) -> [usize; REGIONS] {
    let child = graph
        .children(&graph.states[state])
        .find(|child| child.contains(record) && !child.is_final());
    [child.map_or(state, |child| child.index); REGIONS]
}

/// The route to the leaves in `records`.
pub fn deep<const REGIONS: usize>(
    graph: &Graph,
    state: usize,
    records: impl IntoIterator<Item = Option<impl BrainState>>,
) -> [usize; REGIONS] {
    let mut route = [state; REGIONS];
    for record in records.into_iter().flatten().map(BrainState::index) {
        let leaf = &graph.states[record];
        route[leaf.region] = match leaf.parent {
            Some(parent) if leaf.is_final() => parent,
            _ => record,
        };
    }
    route
}
