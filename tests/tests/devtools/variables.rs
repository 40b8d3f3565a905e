//! Editing a variable, and forcing a state with its arguments.

use braingraph::crowd::CrowdError;
use braingraph::devtools::ErrorCode;
use braingraph::devtools::ops::{ForceState, GetAgent, SetVariable};
use braingraph::prelude::*;
use serde_json::{Value, json};

use crate::prison::Prison;
use crate::rig::{Body, Rig, force};

brain! {
    #[brain(serde)]
    #[allow(dead_end)]
    Napper(c: &mut Body);
    initial Nap;
    state Nap { let mut span: std::time::Duration = 1s; }
}

brain! {
    #[brain(serde)]
    #[allow(unreachable_state, dead_end)]
    Hunter(c: &mut Body);
    initial Camp;
    state Camp { embed Napper; }
    state Hunt(mut prey: u32) { state Track; }
}

brain! {
    /// Has no `#[brain(serde)]`.
    #[allow(unreachable_state, dead_end)]
    Beater(c: &mut Body);
    initial Camp;
    state Camp { let mut logs: u32 = 0; }
    state Hunt(prey: u32);
}

fn with(state: &str, arguments: Value) -> ForceState {
    force("warden", state).arguments(arguments)
}

fn set(state: &str, name: &str, value: impl Into<Value>) -> SetVariable {
    SetVariable::new("warden", state, name, value)
}

fn crowd() -> (Rig, String, String) {
    let mut rig = Rig::new(0);
    rig.game.crowd.register_as::<Hunter>("hunter", ()).unwrap();
    rig.game.crowd.register_as::<Beater>("beater", ()).unwrap();
    let (hunter, beater) = (rig.spawn("hunter"), rig.spawn("beater"));
    rig.run(1);
    (rig, hunter, beater)
}

#[test]
fn a_state_is_forced_with_its_arguments() {
    let mut prison = Prison::new();
    assert_eq!(
        prison.ask(with("Lunge", json!({"foe": 7}))).states,
        ["Combat", "Lunge"]
    );
    prison.says("Combat has `foe = 7`, `range = 1.5`, `hits = 0`.");
    prison.ask(with("Combat", json!({"Combat.foe": "8", "range": 3})));
    prison.says("Combat has `foe = 8`, `range = 3.0`, `hits = 0`.");
    prison.ask(force("warden", "Combat"));
    prison.says("Combat has `foe = 8`");
}

#[test]
fn a_force_with_wrong_arguments_names_the_cause_and_changes_nothing() {
    let mut prison = Prison::new();
    let before = format!("{:?}", prison.warden);
    for (arguments, cause) in [
        (Value::Null, "without the argument `foe` of `Combat`"),
        (json!({"range": 2}), "needs its argument `foe: u32`"),
        (json!({"foe": -1}), "`foe` is a `u32`"),
        (json!({"foe": 1, "fo": 2}), "`fo` is no argument"),
        (json!([1]), "must be an object"),
    ] {
        let error = prison.try_ask(with("Chase", arguments)).unwrap_err();
        assert_eq!(error.code, ErrorCode::Invalid);
        assert!(error.message.contains(cause), "{error}");
        assert_eq!(format!("{:?}", prison.warden), before);
    }
}

#[test]
fn an_edited_variable_is_what_the_brain_then_reads() {
    let mut prison = Prison::new();
    prison.ask(with("Combat", json!({"foe": 7})));
    let change = prison.ask(set("Combat", "hits", "9"));
    assert_eq!((&*change.before, &*change.after), ("0", "9"));
    prison.run(1);
    prison.says("In Work");
}

#[test]
fn a_wrong_edit_names_the_cause_and_changes_nothing() {
    let mut prison = Prison::new();
    prison.ask(force("warden", "Search"));
    prison.run(1);
    let before = prison.explain().variables;
    for (edit, cause) in [
        (set("Search", "rooms", 1), "`rooms` is not `mut`"),
        (set("Search", "knocks#1", true), "`knocks` is a `u32`"),
        (set("Search", "knocks", 1), "from `knocks#1` to `knocks#2`"),
        (set("Search", "roms", 1), "did you mean `rooms`?"),
        (set("Serch", "rooms", 1), "did you mean `Search`?"),
        (set("Combat", "hits", 1), "`Combat` is not active"),
    ] {
        let error = prison.try_ask(edit).unwrap_err();
        assert!(error.message.contains(cause), "{error}");
        assert_eq!(prison.explain().variables, before);
    }
    prison.ask(set("Search", "knocks#1", 5));
    prison.ask(set("Search", "knocks#2", 6));
    prison.says("`knocks = 5`, `turns = 3`, `knocks = 6`");
}

#[test]
fn both_reach_a_crowd_and_an_edit_reaches_an_embedded_brain() {
    let (mut rig, hunter, _) = crowd();
    let change = rig.ask(SetVariable::new(&hunter, "Camp/Nap", "span", "400ms"));
    assert_eq!((&*change.before, &*change.after), ("1s", "400ms"));
    rig.ask(force(&hunter, "Track").arguments(json!({"prey": 4})));
    assert_eq!(rig.ask(GetAgent::new(&hunter)).variables[0].value, "4");
}

#[test]
fn both_need_serde() {
    let (mut rig, _, beater) = crowd();
    let edit = rig.try_ask(SetVariable::new(&beater, "Camp", "logs", 1));
    let forced = rig.try_ask(force(&beater, "Hunt").arguments(json!({"prey": 4})));
    for error in [edit.unwrap_err(), forced.unwrap_err()] {
        assert_eq!(error.code, ErrorCode::Unsupported);
        assert!(error.message.contains("`#[brain(serde)]`"), "{error}");
    }
}

#[test]
fn a_crowd_refuses_a_force_that_lacks_an_argument_even_after_one_that_failed_with_it() {
    let (mut rig, hunter, _) = crowd();
    let id = rig
        .game
        .crowd
        .agents()
        .find(|it| it.kind() == "hunter")
        .unwrap()
        .id();
    rig.game.crowd.with(&mut rig.game.bodies).stop(id).unwrap();
    let error = rig.try_ask(force(&hunter, "Track").arguments(json!({"prey": 4})));
    assert!(error.unwrap_err().message.ends_with("is stopped"));

    let mut call = rig.game.crowd.with(&mut rig.game.bodies);
    call.restart(id).unwrap();
    let error = call.force(id, "Track").unwrap_err();
    assert!(matches!(error, CrowdError::MissingArgument { .. }));
    assert_eq!(
        error.to_string(),
        "`Track` cannot be forced, as the argument `prey` of `Hunt` has no default"
    );
}
