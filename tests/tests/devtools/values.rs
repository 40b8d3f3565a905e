//! Typing values as the debugger shows them, and the signals that it offers.

use braingraph::devtools::ops::{
    ForceState, GetAgent, ListSignals, SendSignal, SetBlackboard, SetParam, SetVariable,
};
use serde_json::json;

use crate::rig::{FIRST, Rig};
use crate::studio::{KIND, Studio};

const NEAR: &str = "Near { spot: Vec2 { x: 4.0, y: -0.5 }, within: Some(1e-7) }";

#[test]
fn a_param_takes_the_text_that_is_shown_for_it() {
    let mut studio = Studio::new();
    for (name, text) in [
        ("speed", "inf"),
        ("rest", "1.5s"),
        ("rest", "250µs"),
        ("leash", "Some(3)"),
        ("leash", "None"),
        ("title", r#"Some("a \"b\"\n\u{7f}")"#),
        ("title", "None"),
        ("aim", "At(Id(7))"),
        ("aim", NEAR),
        ("route", "[Vec2 { x: 1.0, y: 2.0 }]"),
        ("gaps", "[Some(1), None]"),
        ("pair", "(3, true)"),
        ("seed", "18446744073709551615"),
        ("loot", r#"{"gold": 3}"#),
        ("moods", "{4}"),
        ("moods", "{}"),
        ("eyes", "EyesParams { sight: 1.0, blink: 20ms }"),
    ] {
        assert_eq!(studio.set(name, text), text);
    }
    assert_eq!(studio.set("speed", ".5"), "0.5");
    assert_eq!(studio.set("aim", "game::Aim::Ahead"), "Ahead");
    assert_eq!(studio.set("aim", json!({ "At": 2 })), "At(Id(2))");
    assert_eq!(studio.set("aim", r#"{"At": 3}"#), "At(Id(3))");
    assert_eq!(studio.set("title", "12"), r#"Some("12")"#);
}

#[test]
fn a_value_that_is_malformed_or_too_deep_is_refused_with_the_cause() {
    let mut studio = Studio::new();
    for (text, cause) in [
        ("At(Id(7)", "expected `,` or `)`, but the text ends"),
        ("Naer { within: None }", "did you mean `Near`?"),
        ("At(Id(7)) 8", "expected the end before `8`"),
        (&"[".repeat(100_000), "32 levels deep at most"),
        (&"Some(".repeat(100_000), "32 levels deep at most"),
    ] {
        let error = studio.try_ask(SetParam::new("aim", text).kind(KIND));
        let message = error.unwrap_err().message;
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(studio.param("aim").value, "Ahead");
}

#[test]
fn variables_and_arguments_take_the_same_text() {
    let mut studio = Studio::new();
    for (name, text) in [("aim", NEAR), ("aim", "At(Id(7))"), ("lull", "1.5s")] {
        assert_eq!(
            studio.ask(SetVariable::new(KIND, "Idle", name, text)).after,
            text
        );
    }
    let arguments = json!({ "foe": "Id(3)", "aim": NEAR, "mark": "'x'" });
    studio.ask(ForceState::new(KIND, "Hunt").arguments(arguments));
    let variables = studio.ask(GetAgent::new(KIND)).variables;
    let values: Vec<_> = variables.iter().map(|it| &it.value).collect();
    assert_eq!(values, ["Id(3)", NEAR, "'x'"]);
}

#[test]
fn dots_reach_into_a_field_and_leave_its_other_parts() {
    let mut studio = Studio::new();
    let mut set = |name: &str, value: &str| {
        let change = studio.try_ask(SetBlackboard::new(name, value).agent(KIND));
        change.map_or_else(|error| error.message, |change| change.after)
    };
    set("seen", "Vec2 { x: 1.0, y: 0.1 }");
    assert_eq!(set("seen.x", ".5"), "Vec2 { x: 0.5, y: 0.1 }");
    assert_eq!(
        set("seen.height", "1"),
        "there is no part `height`; there are `x`, `y`"
    );
    assert_eq!(set("seen.x.y", "1"), "this value has no part `y`");
    set("aim", NEAR);
    let moved = NEAR.replace("4.0", "6.0");
    assert_eq!(set("aim.Near.spot.x", "6"), format!("Some({moved})"));
    set("route", "[(1, 2), (3, 4)]");
    assert_eq!(
        set("route.1.y", "9"),
        "[Vec2 { x: 1.0, y: 2.0 }, Vec2 { x: 3.0, y: 9.0 }]"
    );
}

#[test]
fn each_signal_is_offered_as_text_that_can_be_sent() {
    let mut studio = Studio::new();
    let signals = studio.ask(ListSignals::new(KIND)).signals;
    assert!(studio.heard.is_empty());
    let texts: Vec<_> = signals.iter().filter_map(|it| it.text.as_deref()).collect();
    let mut expected = [
        "Parried",
        "Spotted { at: Vec2 { x: 0.0, y: 0.0 } }",
        "Order(Id(0), Ahead)",
        "Stun { time: 0s, stacks: 1, by: None, tags: [] }",
        "back_off",
    ];
    assert_eq!(texts, expected);
    assert_eq!(
        (signals[5].name, &signals[5].text),
        (Some("Address"), &None)
    );

    for text in texts {
        studio.ask(SendSignal::new(KIND, text));
    }
    expected[3..].copy_from_slice(&[
        "Stun { time: 0ns, stacks: 1, by: None, tags: [] }",
        "BackOff",
    ]);
    assert_eq!(studio.heard, expected);
    studio.ask(SendSignal::new(KIND, "Signal::BackOff"));
    assert_eq!(studio.heard.len(), 6);

    let in_crowd = Rig::new(1).ask(ListSignals::new(FIRST)).signals;
    assert_eq!(in_crowd[0].text.as_deref(), Some("Hit { amount: 0 }"));
}
