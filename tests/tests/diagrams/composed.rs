//! Variables, branches and routines, in diagrams and in coverage.

use braingraph::coverage::Coverage;
use braingraph::prelude::*;

use crate::brains::{Move, Signal, World};
use crate::coverage::play;
use crate::{assert_has_line, lines};

routine! {
    Pause(c: &mut World, long: bool);
    sequence { if long { wait 9s; } }
}

routine! {
    Breathe(c: &mut World);
    sequence { call Pause(false); }
}

brain! {
    Duellist(c: &mut World);
    signals Signal;
    commands Move;
    initial Strike;

    routine Strike(times: u8) -> u8 {
        if times == 0 { fail; }
        repeat times { run Move::Claw; }
        return times;
    }

    state Strike {
        sequence {
            let hits: u8 = call Strike(2);
            call Strike(hits) else {}
            call Breathe();
            call Breathe();
        }
        done => Dance;
    }
    state Dance {
        sequence {
            let pace: u8 = [1].first().copied()? else { goto Strike; }
            defer { c.facts.clear(); }
            for beat: u8 in [1, pace] { repeat beat { wait 1s; } }
            race { run Move::Claw; { wait 1s; run Move::Slam; } } else { fail; }
            join {
                timeout 2s { wait on Signal::Hit { damage } if damage > 1; } else {}
                { wait 100ms; run Move::Claw; wait 200ms; run Move::Slam; wait 300ms; run Move::Claw; }
                { wait 1s; run Move::Slam; }
            }
        }
        done => Strike;
    }
}

/// The lines of a box in the DOT text, which escapes less than Mermaid's.
fn box_lines(id: &str) -> Vec<String> {
    let opening = format!("\"{id}\" [label=\"");
    let mut found = lines(&Duellist::GRAPH.dot());
    found.retain(|line| line.starts_with(&opening));
    assert_eq!(found.len(), 1, "boxes called {id}");
    let (label, _) = found[0][opening.len()..].rsplit_once("\\l").unwrap();
    let label = label.replace("\\n", "\\l");
    label.split("\\l").map(String::from).collect()
}

#[test]
fn every_step_is_drawn() {
    assert_eq!(
        box_lines("Dance"),
        [
            "Dance",
            "let pace: u8 = [1].first().copied()? else { goto Strike }",
            "defer { c.facts.clear(); }",
            "for beat: u8 in [1, pace] { repeat beat { wait 1s } }",
            "race { run Move::Claw; { wait 1s; run Move::Slam } } else { fail }",
            "join",
            "· timeout 2s { wait on Signal::Hit { damage } if damage > 1 } else {}",
            "· branch",
            "· · wait 100ms",
            "· · run Move::Claw",
            "· · wait 200ms",
            "· · run Move::Slam",
            "· · wait 300ms",
            "· · run Move::Claw",
            "· { wait 1s; run Move::Slam }",
        ]
    );
}

#[test]
fn a_call_is_one_line_and_a_routine_one_box() {
    assert_eq!(
        box_lines("Strike"),
        [
            "Strike",
            "let hits: u8 = call Strike(2)",
            "call Strike(hits) else {}",
            "call Breathe()",
            "call Breathe()",
        ]
    );
    assert_eq!(
        box_lines("brain.routine.Strike"),
        [
            "routine Strike(times: u8) -> u8",
            "if times == 0 { fail }",
            "repeat times { run Move::Claw }",
            "return times",
        ]
    );
    assert_has_line(
        &Duellist::GRAPH.mermaid(),
        r#"state "return times" as brain.routine.Strike"#,
    );
}

#[test]
fn each_shared_routine_is_in_the_comments_once() {
    let mut comments = lines(&Duellist::GRAPH.mermaid());
    comments.retain(|line| line.starts_with("%% routine") || line.starts_with("%% ·"));
    assert_eq!(
        comments,
        [
            "%% routine Breathe(c: &mut World)",
            "%% · call Pause(false)",
            "%% routine Pause(c: &mut World, long: bool)",
            "%% · if long { wait 9s }",
        ]
    );
}

#[test]
fn the_steps_of_a_routine_are_counted_once_for_all_its_calls() {
    let mut coverage = Coverage::new(Duellist::GRAPH);
    play::<Duellist>(&mut coverage, &[&[]]);
    assert_eq!(coverage.states().to_string(), "2 of 2");

    let counts: Vec<_> = (coverage.items())
        .filter_map(|item| {
            let text = item.to_string();
            let (_, step) = text.split_once(": in routine ")?;
            Some(format!("{step}: {}", item.count))
        })
        .collect();
    assert_eq!(
        counts,
        [
            "Strike, if times == 0: 2",
            "Strike, fail: 0",
            "Strike, repeat times: 2",
            "Strike, run Move::Claw: 4",
            "Strike, return times: 2",
            "Breathe, call Pause(false): 2",
            "Pause, if long: 2",
            "Pause, wait 9s: 0",
        ]
    );
    assert_has_line(
        &coverage.mermaid(),
        r#"state "if times == 0 { ✗ fail }" as brain.routine.Strike"#,
    );
}
