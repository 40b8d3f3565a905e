//! Saves of states' variables, cooldowns and remembered arguments.

use serde_json::json;

use crate::fixtures::fixture;
use crate::formats::{Format, Way, Wrap};
use crate::sentry::{Sentry, future, played};

const PARTS: [&str; 7] = [
    "\"remembered\"",
    "\"began\"",
    "\"blows\"",
    "\"ticks\"",
    "\"skips\"",
    "\"index\":0",
    "\"index\":2",
];

#[test]
fn a_save_at_any_tick_has_the_same_future() {
    let mut saves = String::new();
    for (ticks, way) in (0..120).zip(Way::all().cycle()) {
        let (brain, game) = played(ticks);
        let (save, loaded) = (serde_json::to_string(&brain).unwrap(), way.pass(&brain));
        assert_eq!(serde_json::to_string(&loaded).unwrap(), save);
        assert_eq!(
            future(loaded, game.clone()),
            future(brain, game),
            "after {ticks} ticks, {way:?}"
        );
        saves += &save;
    }
    for part in PARTS {
        assert!(saves.contains(part), "no save held {part}");
    }
}

#[test]
fn the_fixtures_load_and_go_on_as_they_would_have() {
    let mut saves = String::new();
    for ticks in [15, 17] {
        let (brain, game) = played(ticks);
        saves += &serde_json::to_string(&brain).unwrap();
        let expected = future(brain, game.clone());
        for format in Format::ALL {
            let bytes = fixture(2, &format!("sentry-{ticks}"), format.extension());
            let loaded = Way(format, Wrap::Bare).read(&bytes).unwrap();
            assert_eq!(
                future(loaded, game.clone()),
                expected,
                "{ticks}, {format:?}"
            );
        }
    }
    for part in PARTS {
        assert!(saves.contains(part), "no fixture holds {part}");
    }
}

#[test]
fn impossible_variables_and_cooldowns_are_refused_with_the_cause() {
    let save = serde_json::to_value(played(15).0).unwrap();
    let impossible = "`Strike` cannot have the cooldown that it says";
    for (pointer, value, cause) in [
        (
            "/states/0/variables",
            json!([]),
            "the argument `foe` of `Fight`",
        ),
        (
            "/states/0/variables/0/value",
            json!(-1),
            "the variable `foe` of `Fight`: ",
        ),
        ("/cooldowns/0/arm/index", json!(0), impossible),
        ("/cooldowns/0/arm/step", json!(99), impossible),
        ("/cooldowns/0/left", json!(u64::MAX), impossible),
    ] {
        let mut damaged = save.clone();
        *damaged
            .pointer_mut(&format!("/saved_brain{pointer}"))
            .unwrap() = value;
        let message = serde_json::from_value::<Sentry>(damaged)
            .unwrap_err()
            .to_string();
        assert!(message.contains(cause), "{pointer}: {message}");
    }
}
