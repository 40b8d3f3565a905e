//! Forcing, signalling and editing.

use braingraph::devtools::ErrorCode;
use braingraph::devtools::ops::{GetBlackboard, SendSignal, SetBlackboard};
use serde_json::{Value, json};

use crate::rig::{FIRST, Fighter, Rig, Squad, force, set_param};

fn signal(signal: Value) -> SendSignal {
    SendSignal::new(FIRST, signal)
}

fn set_field(agent: &str, name: &str, value: impl Into<Value>) -> SetBlackboard {
    SetBlackboard::new(name, value).agent(agent)
}

#[test]
fn a_param_changes_for_its_kind_alone() {
    let mut rig = Rig::new(1);
    let change = rig.ask(set_param("fighter", "forget", "250ms"));
    assert_eq!((&*change.before, &*change.after), ("1s", "250ms"));
    let forget = |kind| {
        rig.game
            .crowd
            .params::<Fighter>(kind)
            .unwrap()
            .forget
            .as_millis()
    };
    assert_eq!((forget("fighter"), forget("captain")), (250, 1000));
}

#[test]
fn text_is_read_as_json_only_where_it_does_not_fit() {
    let mut rig = Rig::new(1);
    assert_eq!(rig.ask(set_field(FIRST, "hits", "7")).after, "7");
    assert_eq!(rig.ask(set_field(FIRST, "notes", "7")).after, r#""7""#);
    rig.ask(signal(r#"{"Hit": {"amount": 2}}"#.into()));
    assert_eq!(rig.report().blackboard.fields[0].value, "9");
}

#[test]
fn a_bad_value_changes_nothing() {
    let mut rig = Rig::new(1);
    let before = rig.report();
    let deep = format!("dozer{}", ".deep".repeat(100_000));
    for error in [
        rig.try_ask(set_field(FIRST, "hits", -1)).unwrap_err(),
        rig.try_ask(set_param("fighter", "melee", Value::Null))
            .unwrap_err(),
        rig.try_ask(set_param("fighter", &deep, true)).unwrap_err(),
        rig.try_ask(signal(json!({ "Hit": {} }))).unwrap_err(),
        rig.try_ask(SetBlackboard::default()).unwrap_err(),
    ] {
        assert_eq!(error.code, ErrorCode::Invalid, "{error}");
    }
    assert_eq!(rig.report(), before);
}

#[test]
fn a_brain_without_serde_says_what_it_lacks() {
    let mut rig = Rig::new(0);
    rig.spawn("statue");
    assert!(!rig.report().params.editable);
    for error in [
        rig.try_ask(set_param("statue", "height", 3)).unwrap_err(),
        rig.try_ask(set_field(FIRST, "pigeons", 3)).unwrap_err(),
    ] {
        assert_eq!(error.code, ErrorCode::Unsupported);
        assert!(error.message.contains("#[brain(serde)]"));
    }
    assert!(Rig::new(1).report().params.editable);
}

#[test]
fn shared_boards_are_read_and_written() {
    let mut rig = Rig::new(0);
    assert_eq!(rig.ask(GetBlackboard::default()).boards, ["east"]);
    let alarm = |board: &str| SetBlackboard::new("alarmed", true).board(board);
    rig.ask(alarm("east"));
    assert!(rig.game.boards.get::<Squad>("east").unwrap().alarmed);
    let read = rig.ask(GetBlackboard::new().board("east"));
    assert_eq!(read.blackboard.unwrap().fields[0].value, "true");
    assert_eq!(
        rig.try_ask(alarm("eats")).unwrap_err().nearest.unwrap(),
        "east"
    );
}

#[test]
fn a_signal_tells_whether_it_was_handled() {
    let mut rig = Rig::new(1);
    assert!(rig.ask(signal("Wave".into())).unhandled);
    let outcome = rig.ask(signal("Rest".into()));
    assert!(outcome.changed && !outcome.unhandled);
    assert_eq!(outcome.states, ["Sleep", "Sleep/Light"]);
    assert_eq!(
        rig.try_ask(signal("Rets".into()))
            .unwrap_err()
            .nearest
            .unwrap(),
        "Rest"
    );
}

#[test]
fn an_embedded_state_cannot_be_forced() {
    let error = Rig::new(1).try_ask(force(FIRST, "Sleep/Deep")).unwrap_err();
    assert_eq!(error.code, ErrorCode::Unsupported);
    assert!(error.message.ends_with("force `Sleep`"));
}

#[test]
fn a_huge_value_is_clipped() {
    let change = Rig::new(1).ask(set_field(FIRST, "notes", "é".repeat(100_000)));
    assert!(change.after.len() < 2010 && change.after.ends_with("é…"));
}
