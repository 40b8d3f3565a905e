//! A damaged save is refused with the cause, or loads as a brain that runs. It never panics.

use serde_json::{Value, json};

use crate::fixtures::fixture;
use crate::formats::{Format, Way, Wrap};
use crate::game::Game;
use crate::veteran::{Veteran, played};

fn format_1(ticks: u32) -> Value {
    serde_json::from_slice(&fixture(1, &format!("after-{ticks}-ticks"), "json")).unwrap()
}

fn format_2(ticks: u32) -> Value {
    serde_json::to_value(played(ticks).0).unwrap()
}

fn refusal(save: &Value, pointer: &str, value: Value) -> String {
    let mut damaged = save.clone();
    *damaged.pointer_mut(pointer).unwrap() = value;
    serde_json::from_value::<Veteran>(damaged)
        .unwrap_err()
        .to_string()
}

#[test]
fn impossible_data_is_refused_with_its_cause_in_both_formats() {
    let lost = "the sequence of `Combo` cannot be where it says";
    let at = "/states/2/sequence/at";
    for (pointer, value, cause) in [
        ("/root", json!(null), "no `root`"),
        ("/root/age", json!(u64::MAX), "longer than a clock counts"),
        ("/states/2/name", json!("Arms"), "lists `Arms` twice"),
        (
            "/states/2/name",
            json!("Rest"),
            "`Fight` and `Rest` cannot be active together",
        ),
        (
            "/states/2/name",
            json!("Veteran"),
            "`Veteran` no longer exists",
        ),
        ("/states/2/leaf", json!(false), "inside `Combo`"),
        (at, json!({ "waiting": { "step": 0, "left": 1 } }), lost),
        (at, json!({ "testing": { "step": 99 } }), lost),
        (
            at,
            json!({ "running": { "step": 3, "command": "Dance" } }),
            "`Dance`",
        ),
        ("/states/2/sequence/repeats", json!([1, 1, 1]), lost),
        ("/picks/0/arm", json!(3), "no such `choose` arm"),
        (
            "/blackboard/rest",
            json!(-1),
            "`rest`: a duration cannot be negative",
        ),
    ] {
        for (save, tree) in [(format_1(4), ""), (format_2(4), "/saved_brain")] {
            let message = refusal(&save, &format!("{tree}{pointer}"), value.clone());
            assert!(message.contains(cause), "{tree}{pointer}: {message}");
        }
    }
}

#[test]
fn so_is_what_only_one_format_can_hold() {
    let (old, new) = (&format_1(4), &format_2(4));
    let swings = "/saved_brain/blackboard/swings";
    let deep = (0..70).fold(json!(1), |inner, _| json!([inner]));
    for (save, pointer, value, cause) in [
        (old, "/version", json!(2), "not those of format version 2"),
        (old, "/embedded", json!({}), "inside `Head`"),
        (
            old,
            "/embedded/Head/states/0/name",
            json!("Stare"),
            "save of `Eyes`",
        ),
        (new, "/version", json!(1), "not those of format version 1"),
        (new, "/version", json!(3), "format version 3"),
        (new, "/saved_brain", json!({}), "missing field `brain`"),
        (
            new,
            "/saved_brain/root",
            json!({ "aeg": 1 }),
            "`root`: unknown field `aeg`",
        ),
        (
            new,
            "/saved_brain/states/3/embedded",
            json!(null),
            "inside `Head`",
        ),
        (
            new,
            "/saved_brain/states/3/embedded/brain",
            json!("Ears"),
            "in `Head`, this is a save of `Ears`, not of `Eyes`",
        ),
        (
            new,
            swings,
            json!("$many"),
            "`blackboard.swings`: `$many` is not a valid escape",
        ),
        (new, swings, json!("$1e999"), "not a valid escape"),
        (new, swings, json!({ "$map": [[1]] }), "not a valid escape"),
        (new, swings, deep, "levels deep"),
    ] {
        let message = refusal(save, pointer, value);
        assert!(message.contains(cause), "{pointer}: {message}");
    }
}

#[test]
fn a_binary_save_cannot_nest_without_end_or_claim_a_huge_list() {
    let read = |bytes: &[u8]| read_binary(Format::Bincode, bytes).unwrap_err();
    // After the version, which is also 2, each 2 is a `Some`.
    assert!(read(&vec![2; 100_000]).contains("levels deep"));
    assert!(read(&[2, 11, 253, 255, 255, 255, 255, 255, 255, 255, 15]).contains("UnexpectedEnd"));
}

/// Bincode and CBOR print an error with `Debug`, so through erased types its backslashes would double at each level.
fn read_binary(format: Format, bytes: &[u8]) -> Result<Veteran, String> {
    let config = bincode::config::standard().with_limit::<1_000_000>();
    match format {
        Format::Bincode => bincode::serde::decode_from_slice(bytes, config)
            .map(|read| read.0)
            .map_err(|error| error.to_string()),
        Format::Cbor => ciborium::from_reader(bytes).map_err(|error| error.to_string()),
        _ => Way(format, Wrap::Bare).read(bytes),
    }
}

fn play_on(mut brain: Veteran, mut game: Game) {
    for _ in 0..80 {
        game.tick(&mut brain);
    }
}

pub fn pointers(value: &Value, at: &str, found: &mut Vec<String>) {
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
    let saves = [4, 30, 62].map(|ticks| [(format_1(ticks), ticks), (format_2(ticks), ticks)]);
    for (save, ticks) in saves.into_iter().flatten() {
        let (game, mut places) = (played(ticks).1, Vec::new());
        pointers(&save, "", &mut places);
        // The brain's own code would overflow on a count that is full.
        for place in places.iter().filter(|place| !place.ends_with("blinks")) {
            for value in values.as_array().unwrap() {
                let mut damaged = save.clone();
                *damaged.pointer_mut(place).unwrap() = value.clone();
                let loaded =
                    serde_json::from_value(damaged).map(|brain| play_on(brain, game.clone()));
                outcomes[usize::from(loaded.is_ok())] += 1;
            }
        }
    }
    assert!(outcomes.iter().all(|&count| count > 100), "{outcomes:?}");
}

#[test]
fn a_binary_save_that_is_cut_short_is_refused_and_a_flipped_bit_causes_no_panic() {
    let (brain, game) = played(70);
    for format in [
        Format::Postcard,
        Format::Bincode,
        Format::MessagePack,
        Format::Cbor,
    ] {
        let way = Way(format, Wrap::Bare);
        for bytes in [
            fixture(1, "after-70-ticks", format.extension()),
            way.write(&brain).unwrap(),
        ] {
            for at in 0..bytes.len() {
                assert!(read_binary(format, &bytes[..at]).is_err(), "{format:?}");
                let mut damaged = bytes.clone();
                damaged[at] ^= 1 << (at % 8);
                if let Ok(loaded) = read_binary(format, &damaged) {
                    assert_eq!(loaded.state(), brain.state());
                    play_on(loaded, game.clone());
                }
            }
        }
    }
}
