//! Where boxes and arrows are written, which decides whether Mermaid draws them as meant.

use crate::brains::{Frames, Keeper, Labels, Oversized, Twins};
use crate::{assert_has_line, lines};

/// The lines inside the frame that `opening` begins.
fn inside(text: &str, opening: &str) -> Vec<String> {
    let mut rest = text.lines().skip_while(|line| line.trim() != opening);
    let indent = rest.next().expect("no such frame").replace(opening, " ");
    let body = rest.take_while(|line| line.starts_with(&indent));
    body.map(|line| line.trim().to_owned()).collect()
}

#[test]
fn an_embedded_brain_is_drawn_inside_its_host() {
    let guard = inside(
        &Keeper::GRAPH.mermaid().to_string(),
        r#"state "Guard" as Guard {"#,
    );
    assert_eq!(
        guard[0],
        r#"state "embed Lookout(p.lookout)" as Guard.brain {"#
    );
    assert!(guard.contains(&r#"state "Peer" as Guard.Peer"#.into()));

    let guard = inside(
        &Keeper::GRAPH.dot().to_string(),
        r#"subgraph "cluster Guard" {"#,
    );
    assert!(guard.contains(&r#""Guard.Peer" [label="Peer\n"]"#.into()));
}

#[test]
fn a_brain_that_is_embedded_twice_shares_no_id() {
    let diagram = Twins::GRAPH.mermaid().to_string();
    for (host, other) in [("Day", "Night"), ("Night", "Day")] {
        let frame = inside(&diagram, &format!("state \"{host}\" as {host} {{"));
        assert!(frame.contains(&format!("state \"Watch\" as {host}.Watch")));
        assert!(!frame.concat().contains(other));
        assert_has_line(
            &diagram,
            &format!("{host}.Peer --> {host}.Watch : 1. after p.patience"),
        );
    }
}

#[test]
fn arrows_between_states_are_written_outside_all_frames() {
    let diagram = Frames::GRAPH.mermaid().to_string();
    let (frames, rest) = diagram.rsplit_once("\n  }\n").unwrap();
    assert!(rest.contains("Step --> Deep"));
    for line in frames.lines().filter(|line| line.contains("-->")) {
        assert!(line.contains("[*]"), "{line}");
    }
}

#[test]
fn no_arrow_joins_a_frame_to_its_own_contents() {
    let diagram = Frames::GRAPH.mermaid();
    assert_has_line(
        &diagram,
        r#"Outer.any --> Deep : 2. when c.is("pulled in")"#,
    );
    assert_has_line(
        &diagram,
        r#"Deep --> Inner.restart : 1. when c.is("leaf to parent")"#,
    );

    let outer = inside(&diagram.to_string(), r#"state "Outer" as Outer {"#);
    assert!(outer.contains(&r#"state "any state" as Outer.any"#.into()));
}

#[test]
fn loops_on_one_state_share_an_arrow() {
    let mut loops = lines(&Labels::GRAPH.mermaid());
    loops.retain(|line| line.starts_with("Loops --> Loops"));
    assert_eq!(loops.len(), 1);
    assert_eq!(loops[0].split("<br>").count(), 3);
}

#[test]
fn a_brain_too_large_for_mermaid_is_a_notice_and_comments() {
    let diagram = Oversized::GRAPH.mermaid();
    assert_eq!(
        lines(&diagram.without_comments()),
        [
            "stateDiagram-v2",
            r#"state "Too large for Mermaid. Draw GRAPH.dot() instead." as notice"#
        ]
    );
    assert_has_line(&diagram, "%%  West --> North : 1. after 1s");
}
