//! An agent whose ticks would do nothing is not visited, and that changes no result.

use std::time::Duration;

use allocation_counter::measure;
use braingraph::crowd::{AgentId, Tier};
use braingraph::observer::{Event, EventKind};
use braingraph::prelude::*;
use braingraph::record::SetField;
use serde_json::json;

use crate::field::{DT, FAR, Field, Plot, Poke, ms};

brain! {
    #[brain(serde)]
    Cat(c: &mut Plot);
    signals Poke;
    params p { nap: Duration = 5s }
    blackboard bb { laziness: u32 = 1 }
    initial Nap;
    state Nap { on Poke => Gone; after p.nap * bb.laziness => Stretch { c.note(); } }
    state Stretch { sequence { wait 300ms; } done => Nap; }
    final state Gone;
}

/// A cat that has napped for two seconds, and its lone twin.
fn napping(tier: u8) -> (Field, Cat) {
    let (mut field, mut lone) = (Field::of::<Cat>(&[tier]), Cat::new());
    for _ in 0..201 {
        field.frame(DT);
        lone.with(&CatParams::default())
            .tick(&mut Plot::default(), DT);
    }
    assert!(field.agent().is_asleep());
    field.plot().lent = 0;
    (field, lone)
}

#[test]
fn a_sleeper_gets_no_context_until_the_frame_of_its_deadline() {
    let (mut field, _) = napping(0);
    assert_eq!((field.frames(299), field.plot().lent), (0, 0));
    assert_eq!((field.frames(1), field.plot().notes.len()), (1, 1));
}

#[test]
fn a_signal_wakes_it_and_the_finished_sleep_for_good() {
    for tier in [0, FAR] {
        let (mut field, _) = napping(tier);
        field.poke();
        assert_eq!([field.frames(1), field.frames(2000)], [1, 0]);
        assert!(field.agent().is_finished() && field.agent().is_asleep());
    }
}

#[test]
fn a_change_of_its_params_brain_or_blackboard_wakes_it() {
    let changes: [fn(&mut Field, AgentId); 4] = [
        |field, _| field.crowd.params_mut::<Cat>("it").unwrap().nap = ms(1000),
        |field, _| {
            field
                .crowd
                .params_record_mut("it")
                .unwrap()
                .set_field("nap", json!("1s"))
                .unwrap();
        },
        |field, cat| {
            field
                .crowd
                .brain_mut::<Cat>(cat)
                .unwrap()
                .blackboard_mut()
                .laziness = 0;
        },
        |field, cat| {
            field
                .crowd
                .blackboard_mut(cat)
                .unwrap()
                .set_field("laziness", json!(0))
                .unwrap();
        },
    ];
    for (change, tier) in changes.iter().flat_map(|it| [(it, 0), (it, FAR)]) {
        let (mut field, _) = napping(tier);
        let cat = field.agents[0];
        change(&mut field, cat);
        assert_eq!((field.frames(1), field.plot().notes.len()), (1, 1));
    }
}

#[test]
fn a_sleepers_brain_is_saved_with_the_time_that_it_has_slept() {
    let (field, lone) = napping(0);
    let saves =
        [field.agent().brain::<Cat>().unwrap(), &lone].map(|it| serde_json::to_string(it).unwrap());
    assert_eq!(saves[0], saves[1]);
    assert_eq!(field.agent().owed(), Duration::ZERO);
}

#[test]
fn sleep_can_be_turned_off_and_on_with_the_same_result() {
    let [(mut field, _), (mut twin, _)] = [0, 0].map(napping);
    field.crowd.set_sleep(false);
    assert_eq!(field.frames(400), 400);
    field.crowd.set_sleep(true);
    assert!(field.frames(1000) < 30);
    twin.frames(1400);
    assert_eq!(field.plot().notes, twin.plot().notes);
    assert_eq!(
        format!("{:?}", field.agent()),
        format!("{:?}", twin.agent())
    );
}

brain! {
    Fickle(c: &mut Plot);
    initial Wait;
    state Wait { after c.span => Over { c.note(); } }
    final state Over;
}

#[test]
fn a_duration_that_reads_the_context_keeps_it_awake() {
    let mut field = Field::of::<Fickle>(&[0]);
    field.plot().span = ms(9000);
    assert_eq!(field.frames(100), 100);
    field.plot().span = ms(500);
    assert_eq!((field.frames(1), field.plot().notes.len()), (1, 1));
}

#[test]
fn at_its_deadline_it_is_asked_its_tier_again() {
    let (mut field, _) = napping(FAR);
    field.plot().tier = 0;
    assert_eq!((field.frames(299), field.agent().tier()), (0, Tier(FAR)));
    field.frames(1);
    assert_eq!(
        (field.agent().tier(), field.plot().notes.len()),
        (Tier(0), 1)
    );
}

#[test]
fn far_sleepers_keep_their_phases_and_wait_for_their_turns() {
    let [mut field, mut awake] = [(); 2].map(|()| Field::of::<Cat>(&[FAR; 120]));
    awake.crowd.set_sleep(false);
    let visits: Vec<_> = (0..2000).map(|_| field.frames(1)).collect();
    assert!(visits.iter().sum::<usize>() * 3 < awake.frames(2000));
    assert!(visits.iter().all(|&count| count <= 4), "{visits:?}");
    for (plot, other) in field.land.plots.iter().zip(&awake.land.plots) {
        assert_eq!((plot.notes.len(), &plot.notes), (3, &other.notes));
    }
}

#[test]
fn ticks_go_by_kind_and_then_by_row_whoever_sleeps() {
    let mut field = Field::of::<Cat>(&[0; 3]);
    field.crowd.register_as::<Fickle>("fickle", ()).unwrap();
    let first = field.agents[0];
    field.call().change_kind(first, "fickle").unwrap();
    field.plot().span = ms(5000);
    field.frames(400);
    field.crowd.wake(field.agents[2]).unwrap();
    field.frames(100);
    let mut order = Vec::new();
    let mut observer = |_: AgentId, body: usize, event: Event<'_>| {
        order.extend(matches!(event.kind, EventKind::Entered(_)).then_some(body));
    };
    field.call().observe(&mut observer).frame(DT);
    assert_eq!(order, [1, 2, 0]);
}

brain! {
    Moth(c: &mut Plot);
    signals Poke;
    initial Rest;
    on Poke => Rest;
    state Rest { after 900ms => Fly; }
    state Fly { sequence { wait 700ms; } done => Rest; }
}

#[test]
fn falling_asleep_and_waking_allocate_nothing_in_a_steady_state() {
    let mut field = Field::of::<Moth>(&[0, 1, 2, 3, 4, 5].repeat(30));
    let mut play = |frames| {
        for frame in 0..frames {
            field
                .crowd
                .post(field.agents[frame * 7 % 180], Poke)
                .unwrap();
            field.frame(DT);
        }
        assert!(field.crowd.agents().filter(|it| it.is_asleep()).count() > 90);
    };
    assert!(measure(|| play(1000)).count_total > 0, "the counter counts");
    assert_eq!(measure(|| play(3000)).count_total, 0);
}

routine! { Doze(c: &mut Plot); sequence { wait 410ms; c.note(); } }
brain! { Guest(c: &mut Plot); state Stay { after 730ms => Stay { c.note(); } } }
brain! {
    Clocks(c: &mut Plot);
    parallel state All {
        state Limit { sequence { loop { timeout 530ms { wait 9s; } else { c.note(); } } } }
        state Pair { sequence { loop { join { wait 290ms; call Doze(); } c.note(); } } }
        state Host { embed Guest; }
        state Cycle {
            initial Fire;
            state Rest { after 900ms => Fire { c.note(); } }
            state Fire { cooldown 800ms; after 170ms => Rest; }
        }
    }
}

#[test]
fn every_kind_of_clock_runs_on_in_its_sleep() {
    let (mut field, mut lone, mut plot) =
        (Field::of::<Clocks>(&[0]), Clocks::new(), Plot::default());
    let mut visits = 0;
    for _ in 0..1000 {
        visits += field.frames(1);
        plot.now = field.land.now;
        lone.tick(&mut plot, DT);
    }
    assert!(
        visits < 400 && plot.notes.len() > 80,
        "{visits}, {}",
        plot.notes.len()
    );
    assert_eq!(field.plot().notes, plot.notes);
}
