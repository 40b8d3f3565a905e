//! The page of a large brain: an overview, and a diagram for each large top state.

use braingraph::graph::Graph;
use enemies::brains::{Elite, Grunt, Guard, Hero};

use crate::brains::{Frames, Keeper, World};
use crate::{YES, assert_has_line, graph, lines, page_of};

fn headings(graph: &Graph) -> Vec<String> {
    let mut lines = lines(&page_of(graph));
    lines.retain(|line| line.starts_with("## "));
    lines
}

#[test]
fn a_brain_of_nine_states_is_cut_and_one_of_eight_is_not() {
    assert_eq!(Grunt::GRAPH.states[1..].len(), 8);
    assert_eq!(headings(Grunt::GRAPH), [""; 0]);
    assert_eq!(Frames::GRAPH.states[1..].len(), 8);
    let nine = graph! {
        #[allow(unreachable_state, dead_end)]
        Subject(c: &mut World);
        initial B2;
        state A { state A1 { when YES => B2; } }
        state B { initial B1; state B1 { when YES => A1; } state B2; }
        state C; state D; state E; state F;
    };
    assert_eq!(headings(nine), ["## `B`"]);

    let page = page_of(nine);
    let (overview, inside) = page.split_once("## ").unwrap();
    for line in [
        "[*] --> B",
        r#"state "initial B2" as any"#,
        "A1 --> B",
        "B --> A1",
    ] {
        assert_has_line(&overview, line);
    }
    assert!(!inside.contains("--> A1"));
}

#[test]
fn routines_come_last() {
    let expected = ["## `Calm`", "## `Combat`", "## Routines"];
    assert_eq!(headings(Guard::GRAPH), expected);
}

#[test]
fn each_line_of_a_box_or_a_comment_stands_once_as_in_the_snapshot() {
    let texts = |text: &str| {
        let mut lines = lines(&text);
        lines.retain(|line| line.contains('"') || line.starts_with("%%"));
        lines.retain(|line| !line.ends_with(".frame {") && !line.contains("(see below)"));
        lines.sort();
        lines
    };
    for graph in [Guard::GRAPH, Elite::GRAPH, Hero::GRAPH, Keeper::GRAPH] {
        assert_eq!(texts(&page_of(graph)), texts(&graph.mermaid().to_string()));
    }
}
