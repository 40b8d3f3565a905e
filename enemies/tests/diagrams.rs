//! A change to a brain shows in review twice: in its snapshot, and in its page in the manual.

use braingraph::review;
use enemies::brains::GRAPHS;

#[test]
fn each_brain_matches_its_snapshot() {
    for graph in GRAPHS {
        insta::assert_snapshot!(graph.name.to_lowercase(), graph.mermaid());
    }
}

#[test]
fn each_brain_matches_its_page() {
    for graph in GRAPHS {
        review::assert_current(graph, "../docs/enemies");
    }
}
