//! Saves as each format was first written. Every release must load these files as they are: never
//! write them anew.

use std::fs;

use crate::formats::{Format, Way, Wrap};
use crate::keeper::{Keeper, on_duty};
use crate::veteran::{Veteran, future, played};

/// Between them: a new brain, each kind of place in a sequence, and a history record.
const TICKS: [u32; 6] = [0, 4, 14, 30, 62, 70];

pub fn fixture(version: u32, name: &str, extension: &str) -> Vec<u8> {
    let path = format!("tests/saves/fixtures/v{version}/{name}.{extension}");
    fs::read(&path).unwrap_or_else(|error| panic!("{path}: {error}"))
}

/// Loads each file of that name, and says which it was.
fn load_all<B: serde::de::DeserializeOwned + 'static>(name: &str) -> Vec<(String, B)> {
    let files =
        [1, 2].map(|version| Format::ALL.map(|format| (version, format, format.extension())));
    let files = files
        .into_iter()
        .flatten()
        .chain([(1, Format::Ron, "named.ron")]);
    let load = |(version, format, extension)| {
        let file = format!("v{version}/{name}.{extension}");
        let brain = Way(format, Wrap::Bare).read(&fixture(version, name, extension));
        let brain = brain.unwrap_or_else(|error| panic!("{file}: {error}"));
        (file, brain)
    };
    files.map(load).collect()
}

#[test]
fn every_save_loads_and_goes_on_as_it_would_have() {
    for ticks in TICKS {
        let (brain, game) = played(ticks);
        let save = serde_json::to_value(&brain).unwrap();
        let expected = future(brain, game.clone());
        for (file, loaded) in load_all::<Veteran>(&format!("after-{ticks}-ticks")) {
            assert_eq!(serde_json::to_value(&loaded).unwrap(), save, "{file}");
            assert_eq!(future(loaded, game.clone()), expected, "{file}");
        }
    }
}

#[test]
fn each_kind_of_field_and_a_running_command_load() {
    let (keeper, game) = on_duty();
    for (file, mut loaded) in load_all::<Keeper>("keeper") {
        assert_eq!(
            format!("{:?}", loaded.blackboard()),
            format!("{:?}", keeper.blackboard()),
            "{file}"
        );
        assert_eq!(
            game.clone().tick(&mut loaded),
            "poll:Throw { range: 9 } thrown",
            "{file}"
        );
    }
}

#[test]
fn format_1_still_loads_inside_a_tag_and_flattened() {
    let mut save: serde_json::Value =
        serde_json::from_slice(&fixture(1, "after-30-ticks", "json")).unwrap();
    let (brain, game) = played(30);
    let expected = future(brain, game.clone());
    for (wrap, key, value) in [
        (Wrap::Flatten, "gold", 77.into()),
        (Wrap::Tag, "kind", "Bare".into()),
    ] {
        save[key] = value;
        let loaded = Way(Format::Json, wrap)
            .read(save.to_string().as_bytes())
            .unwrap();
        assert_eq!(future(loaded, game.clone()), expected);
        save.as_object_mut().unwrap().remove(key);
    }
}
