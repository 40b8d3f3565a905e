//! Saves in mid-race, in routines, at a `wait on` and with `defer`s pending.

use serde_json::{Value, json};

use crate::fixtures::fixture;
use crate::formats::{Format, Way, Wrap};
use crate::scout::{Scout, future, played};

/// Between them, every kind of place.
const TICKS: [u32; 3] = [1, 11, 14];

const PLACES: [&str; 10] = [
    "forked",
    "calling",
    "running",
    "waiting",
    "hearing",
    "\"heard\":{",
    "\"done\"",
    "\"defer\"",
    "\"calls\"",
    "\"arm\"",
];

#[test]
fn a_save_at_any_tick_has_the_same_future() {
    let mut saves = String::new();
    for (ticks, way) in (0..120).zip(Way::all().cycle()) {
        let (brain, game) = played(ticks);
        saves += &serde_json::to_string(&brain).unwrap();
        assert_eq!(
            future(way.pass(&brain), game.clone()),
            future(brain, game),
            "after {ticks} ticks, {way:?}"
        );
    }
    for place in PLACES {
        assert!(saves.contains(place), "no save held {place}");
    }
}

#[test]
fn the_fixtures_load_and_go_on_as_they_would_have() {
    let mut saves = String::new();
    for ticks in TICKS {
        let (brain, game) = played(ticks);
        saves += &serde_json::to_string(&brain).unwrap();
        let expected = future(brain, game.clone());
        for format in Format::ALL {
            let bytes = fixture(2, &format!("scout-{ticks}"), format.extension());
            let loaded = Way(format, Wrap::Bare).read(&bytes).unwrap();
            assert_eq!(
                future(loaded, game.clone()),
                expected,
                "{ticks}, {format:?}"
            );
        }
    }
    for place in PLACES {
        assert!(saves.contains(place), "no fixture holds {place}");
    }
}

#[test]
fn impossible_threads_and_variables_are_refused_with_the_cause() {
    let save = serde_json::to_value(played(1).0).unwrap();
    let lost = "the sequence of `Hunt` cannot be where it says";
    let ended = json!({ "at": "done" });
    for (pointer, value, cause) in [
        (
            "/variables",
            json!([]),
            "the variable `began` of `Hunt` is missing",
        ),
        (
            "/variables/1/name",
            json!("began"),
            "the variable `heard` of `Hunt` is missing",
        ),
        (
            "/variables/1/value",
            json!(-1),
            "the variable `heard` of `Hunt`: ",
        ),
        ("/threads", json!([]), lost),
        ("/threads", json!([ended, ended]), lost),
        ("/threads/0/at", json!("start"), lost),
        ("/threads/1", ended.clone(), lost),
        ("/threads/1/repeats", json!([0]), lost),
        ("/at/forked", json!({ "step": 3, "left": 1 }), lost),
        ("/at", json!("done"), lost),
    ] {
        let mut damaged = save.clone();
        *damaged
            .pointer_mut(&format!("/saved_brain/states/0/sequence{pointer}"))
            .unwrap() = value;
        let message = serde_json::from_value::<Scout>(damaged)
            .unwrap_err()
            .to_string();
        assert!(message.contains(cause), "{pointer}: {message}");
    }
}

/// Each value that differs from `value` in one place.
fn damaged(value: &Value) -> Vec<Value> {
    let mut all = Vec::new();
    match value {
        Value::Number(_) => all.extend((0..16).map(Value::from)),
        Value::String(_) => all.extend([json!("done"), json!("start")]),
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                let replaced = damaged(item).into_iter().map(|it| vec![it]);
                for middle in replaced.chain([vec![], vec![item.clone(); 2]]) {
                    all.push(
                        [&items[..index], &middle, &items[index + 1..]]
                            .concat()
                            .into(),
                    );
                }
            }
        }
        Value::Object(fields) => {
            for (key, field) in fields {
                let mut rest = fields.clone();
                rest.remove(key);
                let kinds = ["before", "testing", "heard", "hearing", "calling", "forked"];
                let kinds = kinds.into_iter().filter(|_| field.get("step").is_some());
                let kinds = kinds.map(|kind| (kind.to_owned(), json!({ "step": field["step"] })));
                for entry in damaged(field)
                    .into_iter()
                    .map(|it| (key.clone(), it))
                    .chain(kinds)
                {
                    all.push(rest.clone().into_iter().chain([entry]).collect());
                }
                all.push(rest.into());
            }
        }
        _ => {}
    }
    all
}

#[test]
fn a_damaged_save_is_refused_or_runs() {
    let (mut refused, mut ran) = (0, 0);
    for (ticks, is_edited) in [(1, false), (11, false), (14, false), (1, true)] {
        let (brain, game) = played(ticks);
        let mut save = serde_json::to_value(brain).unwrap();
        if is_edited {
            save["saved_brain"]["states"][0]["sequence"]["fingerprint"] = json!("other");
        }
        for save in damaged(&save) {
            let Ok(mut brain) = serde_json::from_value::<Scout>(save) else {
                refused += 1;
                continue;
            };
            let mut game = game.clone();
            for _ in 0..12 {
                game.tick(&mut brain);
                serde_json::to_value(&brain).unwrap();
            }
            ran += 1;
        }
    }
    assert!(refused > 100 && ran > 100, "{refused} refused, {ran} ran");
}
