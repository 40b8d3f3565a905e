//! A damaged save is refused, or loads as a crowd that plays on. Nothing panics.

use braingraph::crowd::{CrowdError, SavedCrowd};
use serde_json::{Value, json};

use super::camp::{KINDS, PERIODS, Run, busy, crowd, load};
use super::fixtures::fixture;
use crate::damage::pointers;
use crate::formats::Format;

/// How many damaged saves a test tries.
const FUZZ: u64 = 600;

fn save() -> Value {
    serde_json::from_slice(&fixture("busy", Format::Json)).unwrap()
}

fn damaged(pointer: &str, value: Value) -> String {
    let (mut save, (parent, key)) = (save(), pointer.rsplit_once('/').unwrap());
    let parent = save.pointer_mut(parent).unwrap();
    match key.parse::<usize>() {
        Ok(index) => parent[index] = value,
        Err(_) => parent[key] = value,
    }
    save.to_string()
}

#[test]
fn what_no_crowd_could_have_written_is_refused_with_its_cause() {
    let cases = [
        ("/version", json!(2), "it is of format version 2"),
        ("/saved_brains", json!([]), "it has 0 brains for 14 agents"),
        (
            "/saved_crowd/brain_version",
            json!(3),
            "its brains are of format version 3",
        ),
        ("/saved_crowd/gold", json!(3), "unknown field `gold`"),
        ("/saved_crowd/tiers", json!([]), "its tiers are impossible"),
        (
            "/saved_crowd/tiers/1/filling",
            json!(3),
            "its tiers are impossible",
        ),
        (
            "/saved_crowd/kinds/1/id",
            json!("Guard"),
            "the kind \"Guard\" twice",
        ),
        (
            "/saved_crowd/agents/1/id",
            json!("0v1"),
            "one is there twice",
        ),
        (
            "/saved_crowd/agents/13/id",
            json!("4000000000v1"),
            "does not match its slot",
        ),
        (
            "/saved_crowd/agents/0/kind",
            json!(3),
            "agent 0v1 is of a kind that is not listed",
        ),
        (
            "/saved_crowd/agents/0/row",
            json!(u32::MAX),
            "a row beyond the number of slots",
        ),
        (
            "/saved_crowd/agents/0/row",
            json!(1),
            "two agents of one kind have the row 1",
        ),
        (
            "/saved_crowd/agents/0/tier",
            json!(5),
            "a tier that is not listed",
        ),
        (
            "/saved_crowd/agents/0/phase",
            json!(1),
            "a phase that its tier lacks",
        ),
        (
            "/saved_crowd/agents/0/flags",
            json!(["paused"]),
            "a turn that its flags rule out",
        ),
        (
            "/saved_crowd/agents/0/turn",
            json!("waiting"),
            "a turn that its flags rule out",
        ),
        (
            "/saved_crowd/agents/3/turn",
            json!("every_frame"),
            "more often than its tier",
        ),
        (
            "/saved_crowd/agents/5/steps",
            json!(1),
            "is stopped, and has steps",
        ),
        (
            "/saved_crowd/woken",
            json!(["0v1", "0v1"]),
            "agent 0v1 is in line twice",
        ),
        (
            "/saved_crowd/served",
            json!(["11v2"]),
            "agent 11v2 is in line twice, or has never been",
        ),
    ];
    let mut run = busy();
    let before = run.json();
    for (pointer, value, cause) in cases {
        let error = load(&mut run.crowd, &damaged(pointer, value)).unwrap_err();
        let is_told =
            matches!(error, CrowdError::BadSave { .. }) && error.to_string().contains(cause);
        assert!(is_told, "{pointer}: {error}");
    }
    assert_eq!(run.json(), before);
}

#[test]
fn a_damaged_brain_or_body_costs_only_its_agent() {
    let mut run = busy();
    let mut restore = |json: String| {
        run.crowd
            .load_or_restart(&serde_json::from_str(&json).unwrap())
            .unwrap()
    };
    let report = restore(damaged("/saved_brains/1/brain", json!("$nonsense")));
    assert!(report.restarted.iter().map(|it| it.body).eq([Some(1)]));
    let report = restore(damaged("/saved_crowd/agents/3/body", json!("three")));
    assert!(
        report
            .dropped
            .iter()
            .map(|it| (it.agent, it.body))
            .eq([(run.agents[3], None)])
    );
    assert_eq!(run.crowd.len(), 13);
}

#[test]
fn a_slot_that_has_run_out_of_generations_stays_retired() {
    let mut run = busy();
    load(
        &mut run.crowd,
        &damaged("/saved_crowd/generations/11", json!(u32::MAX)),
    )
    .unwrap();
    let last = run.spawn("Drip", 0);
    run.crowd.with(&mut run.camp).despawn(last).unwrap();
    let json = run.json();
    load(&mut run.crowd, &json).unwrap();
    assert_eq!(
        [last, run.spawn("Drip", 0)].map(|it| it.to_string()),
        ["11v4294967295", "15v1"]
    );
}

/// Says whether it loaded. If so it plays on, and what it then saves must load too.
fn try_out(run: &Run, saved: &SavedCrowd, random: &mut fastrand::Rng) -> bool {
    let periods = if random.u8(..4) == 0 {
        &[2, 1][..]
    } else {
        &PERIODS
    };
    let mut run = run.with(crowd(periods, KINDS));
    let mut is_loaded = false;
    let memory =
        allocation_counter::measure(|| is_loaded = run.crowd.load_or_restart(saved).is_ok());
    assert!(memory.bytes_max < 200_000, "{memory:?}");
    if is_loaded {
        for _ in 0..12 {
            run.play(2);
            run.meddle(random);
        }
        let json = run.json();
        load(&mut run.crowd, &json).unwrap();
    }
    is_loaded
}

#[test]
fn no_values_in_any_places_of_a_json_save_cause_a_panic() {
    let (run, save, mut places) = (busy(), save(), Vec::new());
    pointers(&save["saved_crowd"], "/saved_crowd", &mut places);
    let numbers = [
        0,
        1,
        2,
        5,
        59,
        255,
        65_535,
        u32::MAX.into(),
        u64::MAX / 2,
        u64::MAX - 1,
        u64::MAX,
    ];
    let others = json!([
        "waiting",
        "every_frame",
        "in_phase",
        "asleep",
        "0v1",
        "11v2",
        "paused",
        "stopped",
        "arriving",
        "idle",
        "new",
        "suspended",
        "timed_acting",
        "entered_acted",
        "resumed",
        [],
        ["idle"],
        true,
        false,
        null,
    ]);
    let (others, mut loads) = (others.as_array().unwrap(), 0);
    for seed in 0..FUZZ {
        let (mut random, mut save) = (fastrand::Rng::with_seed(seed), save.clone());
        for _ in 0..random.u8(1..3) {
            if let Some(place) = save.pointer_mut(random.choice(&places).unwrap()) {
                *place = match place {
                    Value::Number(_) => json!(random.choice(numbers)),
                    _ => random.choice(others).unwrap().clone(),
                };
            }
        }
        if let Ok(saved) = serde_json::from_value(save) {
            loads += u64::from(try_out(&run, &saved, &mut random));
        }
    }
    assert!((FUZZ / 10..FUZZ * 9 / 10).contains(&loads), "{loads}");
}

/// Not through `Way`, under which `ciborium` doubles an error's length at each level of nesting.
fn read(format: Format, bytes: &[u8]) -> Option<SavedCrowd> {
    match format {
        Format::Postcard => postcard::from_bytes(bytes).ok(),
        _ => ciborium::from_reader(bytes).ok(),
    }
}

#[test]
fn a_binary_save_that_is_cut_short_is_refused_and_a_changed_byte_causes_no_panic() {
    let (run, mut random, mut loads) = (busy(), fastrand::Rng::with_seed(1), 0);
    for format in [Format::Postcard, Format::Cbor] {
        let bytes = fixture("busy", format);
        for _ in 0..FUZZ / 5 {
            let (mut bytes, at) = (bytes.clone(), random.usize(..bytes.len()));
            assert!(read(format, &bytes[..at]).is_none());
            bytes[at] ^= 1 << random.u8(..8);
            if let Some(saved) = read(format, &bytes) {
                loads += u32::from(try_out(&run, &saved, &mut random));
            }
        }
    }
    assert!(loads > 10, "{loads}");
}
