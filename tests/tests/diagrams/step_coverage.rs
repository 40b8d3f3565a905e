//! Coverage of steps and arms.

use std::time::Duration;

use braingraph::coverage::Coverage;
use braingraph::prelude::*;

use crate::brains::{Move, World};
use crate::coverage::play;
use crate::{assert_has_line, lines};

const FIRST_LINE: u32 = line!();
brain! {
    Brawler(c: &mut World);
    commands Move;
    #[allow(unhandled_failure)]
    state Fight {
        sequence {
            loop {
                best {
                    2 if c.is("near") => run Move::Claw;
                    1 if c.is("far") => {}
                } else { c.note("idle"); }
            }
        }
    }
}

fn covered(ticks: &[&[&'static str]]) -> Coverage {
    let mut coverage = Coverage::new(Brawler::GRAPH);
    play::<Brawler>(&mut coverage, ticks);
    coverage
}

#[test]
fn missed_steps_and_arms_are_listed_and_marked() {
    let coverage = covered(&[&["near"]]);
    let at = |offset| format!("missed {}:{}:", file!(), FIRST_LINE + offset);
    assert_eq!(
        lines(&coverage),
        [
            "Brawler: reached 1 of 1 states, 0 of 0 rules, 3 of 4 steps and 1 of 2 arms".into(),
            at(8) + r#" in Fight, arm 1 if c.is("far") of best"#,
            at(11) + r#" in Fight, c.note("idle")"#,
        ]
    );
    for line in [
        r#"Fight : › · · 2 if c.is("near") =>"#,
        r#"state "› · · · run Move::Claw" as Fight"#,
        r#"Fight : › · · ✗ 1 if c.is("far") =>"#,
        r#"Fight : › · · ✗ c.note("idle")"#,
    ] {
        assert_has_line(&coverage.mermaid(), line);
    }
}

#[test]
fn without_steps_only_states_and_rules_count() {
    let coverage = covered(&[&["near"]]);
    assert!(!coverage.is_complete());
    let coverage = coverage.without_steps();
    assert!(coverage.is_complete());
    assert_eq!(lines(&coverage.dot()), lines(&Brawler::GRAPH.dot()));
}

#[test]
fn runs_add_up() {
    let mut coverage = covered(&[&["near"], &[]]);
    coverage.merge(&covered(&[&["near"], &["far"]]));
    assert!(coverage.is_complete(), "{coverage}");
    let counts: Vec<_> = coverage.items().map(|item| item.count).collect();
    // The state, `loop`, `best`, its two arms, `run` and the `else`.
    assert_eq!(counts, [2, 2, 4, 2, 1, 2, 1]);
}

#[test]
fn counting_them_allocates_nothing() {
    let (mut coverage, mut brawler) = (Coverage::new(Brawler::GRAPH), Brawler::new());
    let mut world = World {
        facts: vec!["near"],
    };
    let allocations = allocation_counter::measure(|| {
        brawler
            .observe(&mut coverage)
            .tick(&mut world, Duration::ZERO);
    });
    assert_eq!((allocations.count_total, coverage.arms().reached), (0, 1));
}
