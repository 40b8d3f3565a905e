//! What the debugger does through a saved brain: changing a variable, and forcing a state with arguments.

use braingraph::inspect::View;
use braingraph::prelude::*;
use braingraph::save::{set_variable, stage_arguments};
use serde_json::{Value, json};

use crate::game::{Game, reload};
use crate::sentry::{Sentry, SentryState, played};

fn index(name: &str) -> usize {
    Sentry::GRAPH.state_named(name).unwrap().index
}

fn variables(brain: &Sentry, state: &str) -> String {
    format!(
        "{:?}",
        View::of(brain).variables(&Sentry::GRAPH.states[index(state)])
    )
}

fn stage(brain: &mut Sentry, target: &str, arguments: &Value) -> Result<(), String> {
    stage_arguments(brain, index(target), arguments.as_object().unwrap())
}

#[test]
fn a_mut_variable_changes_in_a_state_a_routine_and_an_embedded_brain() {
    let (mut brain, mut game) = played(1);
    set_variable(&mut brain, &[index("Watch")], 1, 0, &json!(40)).unwrap();
    assert!(format!("{brain:?}").contains("ticks: 40"), "{brain:?}");

    while !variables(&brain, "Strike").contains("side") {
        game.tick(&mut brain);
    }
    set_variable(&mut brain, &[], index("Fight"), 2, &json!(70)).unwrap();
    set_variable(&mut brain, &[], index("Strike"), 1, &json!(null)).unwrap();
    assert_eq!(variables(&brain, "Fight"), "[foe: 0, zeal: 0.1, blows: 70]");
    assert!(game.tick(&mut brain).starts_with("None"));
}

#[test]
fn a_refused_change_names_the_cause_and_changes_nothing() {
    let (mut brain, _) = played(15);
    let before = format!("{brain:?}");
    for (hosts, state, position, cause) in [
        (&[][..], index("Fight"), 0, "`foe` is not `mut`"),
        (&[], index("Fight"), 2, "`blows` is a `u32`: "),
        (&[], index("Fight"), 3, "no such variable"),
        (&[], 99, 0, "no such variable"),
        (&[index("Watch")], 1, 0, "no such variable"),
    ] {
        let error = set_variable(&mut brain, hosts, state, position, &json!(-1)).unwrap_err();
        assert!(error.starts_with(cause), "{error}");
    }
    assert_eq!(format!("{brain:?}"), before);
}

#[test]
fn force_takes_staged_arguments_once_and_enters_their_states_afresh() {
    let (mut brain, mut game) = (Sentry::new(), Game::default());
    stage(&mut brain, "Strike", &json!({ "foe": 4, "began": 5 })).unwrap();
    assert!(!brain.force(&mut game, SentryState::Strike).refused);
    assert_eq!(game.take(), "+Strike:4:5");

    stage(&mut brain, "Strike", &json!({ "began": 6 })).unwrap();
    brain.force(&mut game, SentryState::Strike);
    assert_eq!(game.take(), "+Strike:4:6");

    stage(&mut brain, "Close", &json!({ "Fight.foe": 8, "zeal": 0.3 })).unwrap();
    brain.force(&mut game, SentryState::Close);
    assert_eq!(game.take(), "-Fight:4:0.1:5");
    assert_eq!(variables(&brain, "Fight"), "[foe: 8, zeal: 0.3, blows: 9]");

    stage(&mut brain, "Fight", &json!({ "foe": 1 })).unwrap();
    brain.force(&mut game, SentryState::Fight);
    assert_eq!(variables(&brain, "Fight"), "[foe: 1, zeal: 0.1, blows: 2]");

    stage(&mut brain, "Fight", &json!({ "foe": 2 })).unwrap();
    brain.force(&mut game, SentryState::Watch);
    assert!(brain.force(&mut game, SentryState::Fight).refused);
}

#[test]
fn wrong_arguments_are_named() {
    let (mut brain, mut game) = played(1);
    for (arguments, cause) in [
        (json!({}), "`Strike` needs its argument `began: u32`"),
        (
            json!({ "began": 1 }),
            "`Fight` needs its argument `foe: u32`",
        ),
        (json!({ "began": "x" }), "`began` is a `u32`: "),
        (json!({ "blows": 1 }), "`blows` is no argument of `Strike`"),
        (json!({ "foe": 1, "Fight.foe": 1 }), "is given twice"),
    ] {
        let error = stage(&mut brain, "Strike", &arguments).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert!(brain.force(&mut game, SentryState::Strike).refused);
}

#[test]
fn staged_arguments_outlast_the_repairs_of_a_load() {
    brain! { #[brain(serde)] Old(c: &mut Game); state A { tick {} } }
    brain! {
        #[brain(serde, was = "Old")]
        Patched(c: &mut Game);
        initial A;
        state A { let n: u8 = 3; exit { c.say(n); } after 1s => B(1); }
        state B(m: u8) { enter { c.say(m); } after 1s => A; }
    }
    let (mut old, mut game) = (Old::new(), Game::default());
    old.start(&mut game);
    let mut new: Patched = reload(&old);
    stage_arguments(&mut new, 2, [("m", 7)]).unwrap();
    new.force(&mut game, PatchedState::B);
    assert_eq!(game.take(), "3 7");
}
