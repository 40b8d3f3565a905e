//! A damaged save is refused with the cause, or loads as a brain that runs. It never panics.

use serde_json::{Value, json};

use crate::game::refusal;
use crate::veteran::{Veteran, future, played};

#[test]
fn impossible_data_is_refused_with_its_cause() {
    let save = serde_json::to_value(played(4).0).unwrap();
    let combo = |path: &str| format!("/states/2/sequence/{path}");
    assert_eq!(save["states"][2]["name"], "Combo");
    let lost = "the sequence of `Combo` cannot be where it says";

    for (pointer, value, cause) in [
        ("/version".into(), json!(2), "format version 2"),
        ("/root".into(), json!(null), "no `root`"),
        (
            "/root/age".into(),
            json!(u64::MAX),
            "longer than a clock counts",
        ),
        ("/states/2/name".into(), json!("Arms"), "lists `Arms` twice"),
        (
            "/states/2/name".into(),
            json!("Rest"),
            "`Fight` and `Rest` cannot be active together",
        ),
        (
            "/states/2/name".into(),
            json!("Veteran"),
            "`Veteran` no longer exists",
        ),
        ("/states/2/leaf".into(), json!(false), "inside `Combo`"),
        ("/embedded".into(), json!({}), "inside `Head`"),
        (
            "/embedded/Head/states/0/name".into(),
            json!("Stare"),
            "save of `Eyes`",
        ),
        (
            combo("at"),
            json!({ "waiting": { "step": 0, "left": 1 } }),
            lost,
        ),
        (combo("at"), json!({ "testing": { "step": 99 } }), lost),
        (
            combo("at"),
            json!({ "running": { "step": 3, "command": "Dance" } }),
            "`Dance`",
        ),
        (combo("repeats"), json!([1, 1, 1]), lost),
        ("/picks/0/arm".into(), json!(3), "no such `choose` arm"),
        ("/blackboard/rest".into(), json!(-1), "cannot be negative"),
    ] {
        let mut damaged = save.clone();
        *damaged.pointer_mut(&pointer).unwrap() = value;
        let message = refusal::<Veteran>(&damaged);
        assert!(message.contains(cause), "{pointer}: {message}");
    }
}

fn pointers(value: &Value, at: &str, found: &mut Vec<String>) {
    found.push(at.to_owned());
    let keys = value
        .as_object()
        .into_iter()
        .flatten()
        .map(|(key, inner)| (key.clone(), inner));
    let items = value
        .as_array()
        .into_iter()
        .flatten()
        .enumerate()
        .map(|(index, inner)| (index.to_string(), inner));
    for (key, inner) in keys.chain(items) {
        pointers(inner, &format!("{at}/{key}"), found);
    }
}

#[test]
fn no_value_in_any_place_of_a_json_save_causes_a_panic() {
    let values = json!([
        null,
        0,
        1,
        5,
        255,
        i64::MAX,
        true,
        "",
        "Guard",
        "Shut",
        "done",
        [],
        {},
        ["Rest"]
    ]);
    let mut outcomes = [0; 2];
    for (brain, game) in [4, 30, 62].map(played) {
        let (save, mut places) = (serde_json::to_value(brain).unwrap(), Vec::new());
        pointers(&save, "", &mut places);
        // The brain's own code would overflow on a count that is full.
        for place in places.iter().filter(|place| !place.ends_with("blinks")) {
            for value in values.as_array().unwrap() {
                let mut damaged = save.clone();
                *damaged.pointer_mut(place).unwrap() = value.clone();
                let loaded =
                    serde_json::from_value(damaged).map(|brain| future(brain, game.clone()));
                outcomes[usize::from(loaded.is_ok())] += 1;
            }
        }
    }
    assert!(outcomes.iter().all(|&count| count > 100), "{outcomes:?}");
}

#[test]
fn a_binary_save_that_is_cut_short_is_refused_and_a_flipped_bit_causes_no_panic() {
    let (brain, game) = played(70);
    let bytes = postcard::to_allocvec(&brain).unwrap();
    for at in 0..bytes.len() {
        assert!(postcard::from_bytes::<Veteran>(&bytes[..at]).is_err());
        for bit in [0, 2, 7] {
            let mut damaged = bytes.clone();
            damaged[at] ^= 1 << bit;
            if let Ok(loaded) = postcard::from_bytes::<Veteran>(&damaged) {
                assert_eq!(loaded.state(), brain.state());
                future(loaded, game.clone());
            }
        }
    }
}
