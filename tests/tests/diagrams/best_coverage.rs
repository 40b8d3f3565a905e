//! Coverage of a `best` rule and its arms.

use braingraph::coverage::Coverage;
use braingraph::prelude::*;

use crate::brains::World;
use crate::coverage::play;
use crate::{assert_has_line, lines};

const FIRST_LINE: u32 = line!();
brain! {
    Farmer(c: &mut World);
    best { 1 => Work; 2 if c.is("hungry") => Eat(3); }
    state Work;
    state Eat(bites: u8) { enter { crate::f(bites); } }
}

fn covered(ticks: &[&[&'static str]]) -> Coverage {
    let mut coverage = Coverage::new(Farmer::GRAPH);
    play::<Farmer>(&mut coverage, ticks);
    coverage
}

#[test]
fn an_arm_that_was_never_picked_is_listed_and_marked() {
    let coverage = covered(&[&[]]);
    let at = |offset| format!("missed {}:{}:", file!(), FIRST_LINE + offset);
    assert_eq!(
        lines(&coverage),
        [
            "Farmer: reached 1 of 2 states, 0 of 1 rules and 1 of 2 arms".into(),
            at(3) + " in Farmer, best",
            at(3) + r#" in Farmer, arm 2 if c.is("hungry") => Eat(3) of best"#,
            at(5) + " state Eat",
        ]
    );
    assert_has_line(&coverage.mermaid(), r#"state "· 1 => Work" as any"#);
    assert_has_line(&coverage.mermaid(), "any --> Work : best");
    assert_has_line(
        &coverage.mermaid(),
        r#"any : · ✗ 2 if c.is("hungry") => Eat(3)"#,
    );
}

#[test]
fn every_pick_counts_for_its_arm_and_only_a_transition_for_the_rule() {
    let mut coverage = covered(&[&[]]);
    coverage.merge(&covered(&[&[], &["hungry"], &["hungry"]]));
    let counts: Vec<_> = coverage.items().map(|item| item.count).collect();
    // The rule, its arms, and the states. Each first tick picks at entry, and then again to hold.
    assert_eq!(counts, [1, 4, 2, 2, 1]);
}

#[test]
fn without_steps_its_arms_do_not_count() {
    let coverage = covered(&[&[], &["hungry"]]).without_steps();
    assert_eq!(
        coverage.to_string(),
        "Farmer: reached 2 of 2 states and 1 of 1 rules"
    );
}
