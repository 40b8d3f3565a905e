//! A patch never repeats what happens once.

use braingraph::prelude::*;

use crate::fixtures::fixture;
use crate::game::{Game, Move, reload};

/// What the new block says in ten ticks, after the old one has had five.
macro_rules! after_patch {
    ($c:ident, { $($old:tt)* }, { $($new:tt)* }) => {{
        brain! { #[brain(serde)] Old($c: &mut Game); commands Move; state Open { $($old)* } }
        brain! { #[brain(serde, was = "Old")] Patched($c: &mut Game); commands Move; state Open { $($new)* } }
        let (mut old, mut game) = (Old::new(), Game::default());
        said(&mut old, &mut game, 5);
        said(&mut reload::<Patched>(&old), &mut game, 10)
    }};
}

/// Each word with the tick that it came in.
fn said(brain: &mut impl Think<Game>, game: &mut Game, ticks: u32) -> String {
    let lines = (1..=ticks)
        .map(|tick| (tick, game.tick(brain)))
        .filter(|line| !line.1.is_empty());
    lines
        .map(|(tick, line)| format!("{tick}:{line}"))
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn a_rule_stays_fired_among_new_twins() {
    let said = after_patch!(c,
        { after 100ms => { c.say("loot"); } },
        { after 100ms => { c.say("creak"); } after 100ms => { c.say("loot"); } });
    assert_eq!(said, "1:creak");
}

#[test]
fn rules_that_swap_their_times_keep_what_they_remember() {
    let said = after_patch!(c,
        { after 100ms => { c.say("loot"); } after 900ms => { c.say("trap"); } },
        { after 100ms => { c.say("trap"); } after 900ms => { c.say("loot"); } });
    assert_eq!(said, "1:trap");
}

#[test]
fn a_rule_stays_fired_when_its_result_or_both_its_sides_are_rewritten() {
    let said = after_patch!(c,
        { after 900ms => { c.say("trap"); } after 100ms => { c.say("loot"); } after 200ms => { c.say("key"); } },
        { after 900ms => { c.say("snare"); } after 100ms => { c.say("gold"); } after 250ms => { c.say("keys"); } });
    assert_eq!(said, "5:snare");
}

#[test]
fn a_sequence_that_has_ended_stays_so_and_its_done_stays_fired() {
    let said = after_patch!(c,
        { sequence { c.say("loot"); } done => { c.say("empty"); } },
        { sequence { c.say("gold"); wait 100ms; } done if !c.stunned => { c.say("bare"); } #[allow(starved)] failed => { c.say("jam"); } });
    assert_eq!(said, "");
}

#[test]
fn a_sequence_that_has_failed_stays_so() {
    brain! { #[brain(serde)] Old(c: &mut Game); commands Move; state Open { sequence { run Move::Swing; } failed => { c.say("jam"); } } }
    brain! {
        #[brain(serde, was = "Old")] Patched(c: &mut Game);
        commands Move;
        state Open { sequence { c.say("anew"); run Move::Swing; } failed => { c.say("jam"); } failed => { c.say("still"); } }
    }
    let (mut old, mut game) = (Old::new(), Game::default());
    game.time = 27;
    assert_eq!(
        said(&mut old, &mut game, 2),
        "1:start:Swing 2:poll:Swing jam"
    );
    assert_eq!(said(&mut reload::<Patched>(&old), &mut game, 3), "1:still");
}

#[test]
fn a_for_keeps_its_time_when_it_is_retimed_and_a_new_one_starts_at_zero() {
    let said = after_patch!(c,
        { when c.time < 8 for 900ms => { c.say("old"); } },
        { when c.time == 9 || c.time == 10 for 100ms => { c.say("new"); } when c.time < 8 for 600ms => { c.say("old"); } });
    assert_eq!(said, "2:old 5:new");
}

#[test]
fn a_retimed_rule_stays_fired_in_a_save_of_format_1() {
    brain! {
        #[brain(serde)]
        Retimed(c: &mut Game);
        commands Move;
        state Watch {
            after 150ms => { c.say("yawn"); }
            sequence { run Move::Throw { range: 9 } else {} c.say("thrown"); }
        }
    }
    let mut brain: Retimed = serde_json::from_slice(&fixture(1, "keeper", "json")).unwrap();
    assert_eq!(Game::default().tick(&mut brain), "poll:Throw { range: 9 }");
}

#[test]
fn a_rule_stays_fired_under_another_keyword() {
    let said = after_patch!(c,
        { sequence { wait 100ms; } after 100ms => { c.say("loot"); } },
        { sequence { wait 100ms; } done => { c.say("loot"); } done => { c.say("new"); } });
    assert_eq!(said, "1:new");
}

#[test]
fn a_fired_rule_that_becomes_a_transition_is_taken() {
    let said = after_patch!(c,
        { after 100ms => { c.say("loot"); } },
        { enter { c.say("anew"); } after 500ms => Open; });
    assert!(said.starts_with("1:anew"), "{said}");
}
