//! A change to a brain shows in review twice: in its snapshot, and in its page in the manual.

use braingraph::graph::Graph;
use braingraph::review;
use enemies::brains::GRAPHS;

/// Every brain, and the routines that they call.
fn graphs() -> Vec<&'static Graph> {
    let mut graphs = Vec::from(GRAPHS);
    graphs.extend(GRAPHS.iter().flat_map(|graph| graph.dependencies()));
    graphs.sort_by_key(|graph| graph.name);
    graphs.dedup_by_key(|graph| graph.name);
    graphs
}

#[test]
fn each_brain_matches_its_snapshot() {
    for graph in graphs() {
        insta::assert_snapshot!(graph.name.to_lowercase(), graph.mermaid());
    }
}

#[test]
fn each_brain_matches_its_page() {
    for graph in graphs() {
        review::assert_current(graph, "../docs/enemies");
    }
}
