//! The Markdown for a pull request.

use std::fmt::Write;

use crate::{change, examples, graph};

#[test]
fn the_guard() {
    insta::assert_snapshot!(examples::guard_with_many_edits().markdown());
}

#[test]
fn no_change_is_no_text() {
    let change = change(
        graph! { c; state A; },
        graph! { c; /** Waits. */ state A {} },
    );
    assert!(change.is_empty());
    assert_eq!(change.markdown(), "");
}

#[test]
fn users_text_stays_in_its_span_and_its_fence() {
    let markdown = examples::awkward_text().markdown();
    let fences: Vec<_> = markdown
        .lines()
        .filter(|line| line.trim().starts_with("``"))
        .collect();
    assert_eq!(fences, ["```mermaid", "```"]);
    assert!(markdown.contains("```` when c == \"`a` ``` | <b>x</b>\" => style ````"));
    for text in examples::AWKWARD {
        assert!(markdown.contains(text), "{text} is not in:\n{markdown}");
    }
}

#[test]
fn a_change_too_large_for_mermaid_keeps_its_sentences() {
    let graph = graph! { c; state A { after 1s => A; } };
    let mut old = graph.mermaid().to_string();
    for n in 0..300 {
        writeln!(old, "state \"when c.reach > {n}.0 => A\" as A").unwrap();
    }
    let change = braingraph::review::compare(graph, &old).unwrap();
    assert_eq!(change.sentences().len(), 300);
    assert!(
        change
            .markdown()
            .ends_with("\n\nThe change is too large to draw.\n\n")
    );
}

#[test]
fn the_manual_shows_a_real_change() {
    let manual = std::fs::read_to_string("../docs/review.md").unwrap();
    let markdown = examples::every_mark().markdown();
    let (_, below_heading) = markdown.split_once("\n\n").unwrap();
    assert!(
        manual.replace("\r\n", "\n").contains(below_heading),
        "{below_heading}"
    );
}
