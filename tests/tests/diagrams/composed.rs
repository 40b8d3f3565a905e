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
    let opening = format!("\"{id}\" [");
    let text = lines(&Duellist::GRAPH.dot());
    let found = text.iter().skip_while(|line| !line.starts_with(&opening));
    let quoted = found.take_while(|line| *line != "]");
    let texts = quoted.map(|line| line.rsplit('"').nth(1).unwrap());
    texts
        .map(|text| text[..text.len() - 2].replace("› ", ""))
        .collect()
}

#[test]
fn every_step_is_drawn() {
    assert_eq!(
        box_lines("Dance"),
        [
            "Dance",
            "let pace: u8 = [1].first().copied()?",
            "else",
            "· goto Strike",
            "defer",
            "· c.facts.clear();",
            "for beat: u8 in [1, pace]",
            "· repeat beat",
            "· · wait 1s",
            "race",
            "· run Move::Claw",
            "· branch",
            "· · wait 1s",
            "· · run Move::Slam",
            "else",
            "· fail",
            "join",
            "· timeout 2s",
            "· · wait on Signal::Hit { damage } if damage > 1",
            "· else {}",
            "· branch",
            "· · wait 100ms",
            "· · run Move::Claw",
            "· · wait 200ms",
            "· · run Move::Slam",
            "· · wait 300ms",
            "· · run Move::Claw",
            "· branch",
            "· · wait 1s",
            "· · run Move::Slam",
            "done => Strike",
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
            "done => Dance",
        ]
    );
    assert_eq!(
        box_lines("brain.routine.Strike"),
        [
            "routine Strike(times: u8) -> u8",
            "if times == 0",
            "· fail",
            "repeat times",
            "· run Move::Claw",
            "return times",
        ]
    );
    assert_has_line(
        &Duellist::GRAPH.mermaid(),
        r#"state "› return times" as brain.routine.Strike"#,
    );
}

#[test]
fn a_shared_routine_has_a_diagram_of_its_own() {
    let names = Duellist::GRAPH.dependencies().into_iter().map(|it| it.name);
    assert_eq!(names.collect::<Vec<_>>(), ["Breathe", "Pause"]);
    assert!(!Duellist::GRAPH.mermaid().to_string().contains("Pause"));
    let own = lines(&Pause::GRAPH.mermaid());
    assert_eq!(
        own,
        [
            "stateDiagram-v2",
            "%% routine Pause(c: &mut World, long: bool)",
            r#"state "routine Pause" as brain.routine.Pause"#,
            r#"state "› if long" as brain.routine.Pause"#,
            r#"state "› · wait 9s" as brain.routine.Pause"#,
        ]
    );
    let expanded = lines(&Duellist::GRAPH.mermaid().expanded());
    for line in &own {
        assert_eq!(
            expanded.iter().filter(|it| *it == line).count(),
            1,
            "{line}"
        );
    }
}

#[test]
fn routines_of_one_name_get_a_box_each() {
    mod other {
        braingraph::routine! { pub Pause(c: &mut super::World); sequence { wait 1s; } }
    }
    let graph = crate::graph! {
        Subject(c: &mut World);
        state A { sequence { call Pause(true); call other::Pause(); } done => A; }
    };
    let mut titles = lines(&graph.mermaid().expanded());
    titles.retain(|line| line.starts_with(r#"state "routine Pause""#));
    assert!(
        matches!(&titles[..], [one, other] if one != other),
        "{titles:?}"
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
        r#"state "› · ✗ fail" as brain.routine.Strike"#,
    );
    assert_has_line(
        &coverage.mermaid(),
        r#"state "› · ✗ wait 9s" as brain.routine.Pause"#,
    );
}
