//! `review::compare`: what it reads, says and writes. `tests/e2e` checks how a change is drawn.

#![allow(
    dead_code,
    missing_docs,
    reason = "the brains here are compared and never run"
)]

#[allow(unused_imports, reason = "the tests of diagrams use the rest")]
#[path = "../diagrams/brains/mod.rs"]
mod brains;
mod data;
mod examples;
mod markdown;
mod reading;
mod rules;
mod states;
mod summary;

use braingraph::graph::Graph;
use braingraph::review::{self, Change};

pub struct World {
    a: bool,
    b: bool,
    reach: f32,
}

#[derive(Debug, Clone)]
pub enum Signal {
    Hit,
    Died,
}

/// The tables of a brain with this body. Many are unsound on purpose.
macro_rules! graph {
    ($c:ident; $($body:tt)*) => {{
        #[allow(deprecated, unused_variables)]
        mod scope {
            #[allow(unused_imports)]
            use super::*;
            braingraph::brain! { pub Subject($c: &mut crate::World); signals crate::Signal; $($body)* }
        }
        <scope::Subject as braingraph::Brain>::GRAPH
    }};
}
use graph;

fn change(old: &Graph, new: &Graph) -> Change {
    review::compare(new, &old.mermaid().to_string()).unwrap()
}

#[track_caller]
fn assert_says(old: &Graph, new: &Graph, sentences: &[&str]) {
    let change = change(old, new);
    assert_eq!(change.sentences(), sentences);
    assert_eq!(change.markdown().matches("\n```mermaid\n").count(), 1);
}

fn page_of(graph: &Graph) -> String {
    let dir = tempfile::tempdir().unwrap();
    review::update(graph, &dir).unwrap();
    std::fs::read_to_string(review::path(graph, &dir)).unwrap()
}
