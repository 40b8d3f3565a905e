//! Saves in format version 1, as it was first written. Every release must load these
//! files as they are: never write them anew.

use std::fs;

use crate::veteran::{Veteran, future, played};

/// Between them: a new brain, each kind of place in a sequence, and a history record.
const TICKS: [u32; 6] = [0, 4, 14, 30, 62, 70];

#[test]
fn every_save_of_version_1_loads_and_goes_on_as_it_would_have() {
    for ticks in TICKS {
        let path = format!("tests/saves/fixtures/v1/after-{ticks}-ticks");
        let read = |extension| fs::read(format!("{path}.{extension}")).unwrap();
        let loaded: [Veteran; 2] = [
            serde_json::from_slice(&read("json")).unwrap(),
            postcard::from_bytes(&read("postcard")).unwrap(),
        ];

        let (brain, game) = played(ticks);
        for loaded in loaded {
            assert_eq!(
                serde_json::to_value(&loaded).unwrap(),
                serde_json::to_value(&brain).unwrap(),
                "{path}"
            );
            assert_eq!(
                future(loaded, game.clone()),
                future(brain.clone(), game.clone()),
                "{path}"
            );
        }
    }
}
