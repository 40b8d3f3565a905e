//! Where boxes and arrows are written, which decides whether Mermaid draws them as meant.

use crate::brains::{Frames, Keeper, Labels, Oversized, Twins};
use crate::{assert_has_line, lines};

/// The lines inside the frame that `opening` begins.
fn inside(text: &str, opening: &str) -> Vec<String> {
    let mut rest = text.lines().skip_while(|line| line.trim() != opening);
    let closing = rest.next().expect("no such frame").replace(opening, "}");
    let body = rest.take_while(|&line| line != closing);
    body.map(|line| line.trim().to_owned()).collect()
}

#[test]
fn an_embedded_brain_is_a_line_with_its_endings() {
    let diagram = Keeper::GRAPH.mermaid();
    assert_has_line(&diagram, r#"state "embed Lookout(p.lookout)" as Guard"#);
    assert_has_line(&diagram, r#"state "ends in Gone" as Guard"#);
    assert!(!format!("{diagram}{}", Keeper::GRAPH.dot()).contains("Peer"));
}

#[test]
fn an_expanded_diagram_has_it_inside_its_host() {
    let diagram = Keeper::GRAPH.mermaid().expanded().to_string();
    let guard = inside(&diagram, r#"state "Guard" as Guard.frame {"#);
    assert!(guard.contains(&r#"state "embed Lookout" as Guard.any.frame {"#.into()));
    assert!(guard.contains(&r#"state "Peer" as Guard.Peer"#.into()));

    let diagram = Keeper::GRAPH.dot().expanded().to_string();
    let guard = inside(
        &diagram,
        r#"subgraph "cluster Guard.frame" { label="Guard""#,
    );
    assert!(guard.contains(&r#""Guard.Peer" [label="Peer\n""#.into()));
}

#[test]
fn a_brain_that_is_embedded_twice_shares_no_id() {
    assert_eq!(Twins::GRAPH.dependencies().len(), 1);
    let diagram = Twins::GRAPH.mermaid().expanded().to_string();
    for (host, other) in [("Day", "Night"), ("Night", "Day")] {
        let frame = inside(&diagram, &format!("state \"{host}\" as {host}.frame {{"));
        assert!(frame.contains(&format!("state \"Watch\" as {host}.Watch")));
        assert!(!frame.concat().contains(&format!("{other}.")));
        assert_has_line(&diagram, &format!("{host}.Peer --> {host}.Watch"));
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
fn no_arrow_ends_at_a_frame() {
    let diagram = Frames::GRAPH.mermaid().expanded();
    assert_has_line(&diagram, "Outer --> Deep");
    assert_has_line(&diagram, "Deep --> Inner");
    let touches_frame = |line: &String| line.contains("-->") && line.contains(".frame");
    assert!(!lines(&diagram).iter().any(touches_frame));
}

#[test]
fn loops_on_one_state_share_an_arrow() {
    let mut loops = lines(&Labels::GRAPH.mermaid());
    loops.retain(|line| line.starts_with("Loops --> Loops"));
    assert_eq!(loops, ["Loops --> Loops"]);
}

#[test]
fn a_brain_too_large_for_mermaid_is_a_notice_and_comments() {
    let diagram = Oversized::GRAPH.mermaid().expanded();
    assert_eq!(
        lines(&diagram.without_comments()),
        [
            "stateDiagram-v2",
            r#"state "Too large for Mermaid. Draw GRAPH.dot() instead." as notice"#
        ]
    );
    assert_has_line(&diagram, "%%  West --> North");
}
