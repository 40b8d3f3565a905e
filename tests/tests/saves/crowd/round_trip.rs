//! An unchanged game goes on as if it had never been saved.

use std::collections::BTreeMap;

use braingraph::crowd::{AgentId, SavedCrowd};

use super::camp::{
    Drip, Guard, GuardState, KINDS, PERIODS, Run, Signal, assert_same_future, busy, crowd, load,
};
use crate::formats::Way;

#[test]
fn a_crowd_passes_through_every_format_and_wrapper() {
    let run = busy();
    for way in Way::all() {
        let mut loaded = crowd(&PERIODS, KINDS);
        loaded
            .load_saved(&way.pass::<SavedCrowd>(&run.crowd.save()))
            .unwrap();
        assert_same_future(run.clone(), run.with(loaded), 200, &format!("{way:?}"));
    }
}

#[test]
fn a_crowd_that_is_loaded_again_and_again_keeps_up_with_one_that_never_is() {
    for seed in 0..8 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut plain = Run::mixed(15);
        plain
            .crowd
            .set_grouped::<Guard>("Guard", seed % 2 == 0)
            .unwrap();
        let mut saved = plain.clone();
        for frame in 0..400 {
            for _ in 0..random.u8(..3) {
                saved.meddle(&mut random.clone());
                plain.meddle(&mut random);
            }
            if random.u8(..16) == 0 {
                let json = saved.json();
                assert!(json == plain.json(), "seed {seed}, frame {frame}");
                load(&mut saved.crowd, &json).unwrap();
            }
            assert_eq!(saved.play(1), plain.play(1), "seed {seed}, frame {frame}");
        }
        assert_same_future(plain, saved, 100, &format!("seed {seed}"));
    }
}

#[test]
fn two_thousand_tiered_agents_are_the_same_five_seconds_later() {
    let mut run = Run::mixed(2000);
    run.play(77);
    let mut loaded = crowd(&PERIODS, KINDS);
    let bytes = postcard::to_allocvec(&run.crowd.save()).unwrap();
    loaded
        .load(&mut postcard::Deserializer::from_bytes(&bytes))
        .unwrap();
    assert_same_future(run.clone(), run.with(loaded), 313, "2,000 agents");
}

#[test]
fn a_guard_with_died_in_the_mail_dies_after_a_load() {
    let mut run = Run::mixed(1);
    run.play(3);
    run.crowd.post(run.agents[0], Signal::Died).unwrap();
    let mut loaded = run.with(crowd(&PERIODS, KINDS));
    load(&mut loaded.crowd, &run.json()).unwrap();
    assert_eq!(loaded.play(1)[0].delivered, 1);
    assert!(
        loaded
            .crowd
            .agent(run.agents[0])
            .unwrap()
            .is_in(GuardState::Dead)
    );
}

#[test]
fn kinds_may_be_registered_in_another_order_and_be_more() {
    let mut run = busy();
    let mut other = crowd(&PERIODS, ["Drip", "Guard", "Sleeper"]);
    other.register_as::<Drip>("Tap", ()).unwrap();
    other.spawn("Tap", 0).unwrap();
    load(&mut other, &run.json()).unwrap();
    assert!(
        other
            .kinds()
            .map(|kind| kind.0)
            .eq(["Drip", "Guard", "Sleeper", "Tap"])
    );

    let mut loaded = run.with(other);
    for run in [&mut run, &mut loaded] {
        run.crowd.set_cap(None);
    }
    run.crowd.register_as::<Drip>("Tap", ()).unwrap();
    assert_same_future(run, loaded, 300, "another order");
}

#[test]
fn a_crowd_with_other_periods_loses_no_time() {
    let mut run = Run::new(crowd(&PERIODS, KINDS));
    for tier in [0, 1, 2, 3, 4, 3, 3] {
        run.spawn("Drip", tier);
    }
    run.play(100);
    for periods in [&[1][..], &[7, 2], &[2, 3, 10, 60, 5, 9]] {
        let mut loaded = run.with(crowd(periods, KINDS));
        load(&mut loaded.crowd, &run.json()).unwrap();
        loaded.play(219);
        for &agent in &run.agents {
            loaded.crowd.wake(agent).unwrap();
        }
        // 320 frames are 5.12 seconds.
        loaded.play(1);
        assert_eq!(loaded.count("drip"), 7 * 20, "{periods:?}");
    }
}

#[test]
fn a_load_empties_the_traces_and_keeps_their_length() {
    let mut run = Run::mixed(1);
    run.crowd.set_trace_len(2);
    let traced = |run: &Run| run.crowd.agent(run.agents[0]).unwrap().trace().count();
    run.play(200);
    let (before, json) = (traced(&run), run.json());
    load(&mut run.crowd, &json).unwrap();
    let after = traced(&run);
    run.play(200);
    assert_eq!([before, after, traced(&run)], [2, 0, 2]);
}

#[test]
fn a_handle_is_a_value_and_a_key_in_every_format() {
    #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    struct Handles {
        one: AgentId,
        by_handle: BTreeMap<AgentId, u8>,
    }
    let [one, last] = [3 << 32 | 0xC, u64::MAX].map(|bits| AgentId::from_bits(bits).unwrap());
    let handles = Handles {
        one,
        by_handle: [(one, 1), (last, 2)].into(),
    };
    for way in Way::all() {
        assert_eq!(way.pass::<Handles>(&handles), handles, "{way:?}");
    }
    assert_eq!(serde_json::to_string(&one).unwrap(), "\"12v3\"");
    for bad in ["\"12v0\"", "\"12\"", "\"v1\"", "12", "-1"] {
        let error = serde_json::from_str::<AgentId>(bad).unwrap_err();
        assert!(
            error.to_string().contains("expected an agent's handle"),
            "{error}"
        );
    }
}
