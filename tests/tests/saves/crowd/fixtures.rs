//! Saves as the format was first written. Every release must load these files: never write them anew.

use std::time::Duration;

use braingraph::crowd::Crowd;
use braingraph::pace::{NextTick, Pace};

use super::camp::{Camp, GuardState, KINDS, PERIODS, busy, crowd};
use crate::formats::{Format, Way, Wrap};

const FORMATS: [Format; 3] = [Format::Json, Format::Postcard, Format::Cbor];

pub fn fixture(name: &str, format: Format) -> Vec<u8> {
    let path = format!(
        "tests/saves/fixtures/crowd-v1/{name}.{}",
        format.extension()
    );
    std::fs::read(&path).unwrap_or_else(|error| panic!("{path}: {error}"))
}

fn read<T: serde::de::DeserializeOwned + 'static>(name: &str, format: Format) -> T {
    Way(format, Wrap::Bare)
        .read(&fixture(name, format))
        .unwrap()
}

fn loaded(format: Format) -> Crowd<Camp> {
    let mut crowd = crowd(&PERIODS, KINDS);
    crowd.load_saved(&read("busy", format)).unwrap();
    crowd
}

#[test]
fn all_that_the_crowds_fixture_holds_comes_back() {
    let written: serde_json::Value = read("busy", Format::Json);
    for format in FORMATS {
        let saved = serde_json::to_value(loaded(format).save()).unwrap();
        assert_eq!(saved, written, "{format:?}");
    }
    let text = written.to_string();
    for part in [
        "asleep",
        "in_phase",
        "arriving",
        "stopped",
        "\"paused\"]",
        "marks",
        "put_off\":[\"",
        "Died",
    ] {
        assert!(text.contains(part), "{part}");
    }
}

#[test]
fn the_crowds_fixture_plays_on() {
    for format in FORMATS {
        let mut run = busy().with(loaded(format));
        run.camp.log.clear();
        assert_eq!(
            (run.crowd.len(), run.crowd.time()),
            (14, Duration::from_millis(82 * 16))
        );
        assert!(run.crowd.agent(run.agents[7]).is_err());
        assert_eq!(run.spawn("Guard", 0).to_string(), "11v2");
        assert_eq!(run.play(1)[0].ticked, 2, "the cap, and one step");

        run.crowd.set_cap(None);
        run.play(120);
        let agent = |body: usize| run.crowd.agent(run.agents[body]).unwrap();
        assert!(agent(12).is_in(GuardState::Dead) && agent(2).is_paused() && agent(5).is_stopped());
        let swings = run
            .camp
            .log
            .iter()
            .filter(|entry| (entry.0, entry.1) == (3, "swing"));
        assert_eq!(swings.count(), 3);
    }
}

#[test]
fn a_pace_loads_from_its_fixtures_and_passes_through_every_format() {
    let pace: Pace = read("pace", Format::Json);
    assert_eq!(
        (pace.owed(), pace.next_tick()),
        (Duration::from_millis(300), NextTick::NextFrame)
    );
    assert_eq!(
        serde_json::to_value(&pace).unwrap(),
        read::<serde_json::Value>("pace", Format::Json)
    );
    for format in FORMATS {
        assert_eq!(read::<Pace>("pace", format), pace);
    }
    for way in Way::all() {
        assert_eq!(way.pass::<Pace>(&pace), pace, "{way:?}");
        assert_eq!(way.pass::<Pace>(&Pace::new()), Pace::new(), "{way:?}");
    }
    let later = serde_json::from_str::<Pace>(r#"{"version":2,"saved_pace":{}}"#);
    assert!(later.unwrap_err().to_string().contains("format version 2"));
}
