//! Diagrams as text, the pages that hold them, and coverage. `tests/e2e` checks how they are drawn.

#![allow(dead_code, reason = "most brains here are drawn and never run")]

mod best_coverage;
mod brains;
mod changes;
mod composed;
mod coverage;
mod edits;
mod escaping;
mod layout;
mod new_rule;
mod pages;
mod sections;
mod snapshots;
mod step_coverage;
mod structure;

/// The tables of a block that declares `Subject`, so that many brains can have the same name.
macro_rules! graph {
    ($($body:tt)*) => {{
        braingraph::brain! { $($body)* }
        <Subject as braingraph::Brain>::GRAPH
    }};
}
use graph;

// Stand-ins for a game's conditions and effects.
const YES: bool = true;
const NO: bool = false;
fn f<T>(_: T) {}

/// The lines of `text`, without their indentation.
fn lines(text: &impl ToString) -> Vec<String> {
    let text = text.to_string();
    text.lines().map(|line| line.trim().to_owned()).collect()
}

/// The page that `review` writes.
fn page_of(graph: &braingraph::graph::Graph) -> String {
    let dir = tempfile::tempdir().unwrap();
    braingraph::review::update(graph, &dir).unwrap();
    std::fs::read_to_string(braingraph::review::path(graph, &dir)).unwrap()
}

/// The lines that a diff adds and removes.
fn changed_lines(before: &str, after: &str) -> Vec<String> {
    let diff = similar::TextDiff::from_lines(before, after);
    let lines = diff.iter_all_changes();
    let changed = lines.filter(|line| line.tag() != similar::ChangeTag::Equal);
    changed.map(|line| line.value().trim().to_owned()).collect()
}

#[track_caller]
fn assert_has_line(text: &impl ToString, line: &str) {
    let found = lines(text).iter().any(|found| found == line);
    assert!(found, "no line `{line}` in:\n{}", text.to_string());
}
