//! What an agent that skips frames only notices counts from then, and what its `tick` blocks get.

use std::time::Duration;

use braingraph::prelude::*;

use crate::field::{DT, FAR, Field, NEVER, Plot, Poke, Walk, ms};

brain! {
    Wary(c: &mut Plot);
    initial Calm;
    state Calm { when c.is_on for 900ms => Alert { c.note(); } }
    state Alert { after 500ms => Gone { c.note(); } }
    final state Gone;
}

#[test]
fn a_span_begins_when_it_is_noticed() {
    let mut field = Field::of::<Wary>(&[FAR]);
    field.frames(130);
    field.plot().is_on = true;
    field.next_visit();
    let noticed = field.land.now;
    field.frames(88);
    for _ in 0..2 {
        field.wake();
        field.frames(1);
    }
    assert_eq!(field.plot().notes[0], noticed + ms(900));
}

#[test]
fn a_span_that_ends_between_two_visits_is_backdated() {
    let mut field = Field::of::<Wary>(&[FAR]);
    field.frames(130);
    field.plot().is_on = true;
    field.next_visit();
    let noticed = field.land.now;
    field.frames(138);
    for _ in 0..2 {
        field.wake();
        field.frames(1);
    }
    assert_eq!(field.plot().notes, [noticed + ms(1200), noticed + ms(1400)]);
}

brain! {
    Walker(c: &mut Plot);
    commands Walk;
    initial Left;
    state Left { sequence { run Walk; c.note(); } done => Right; }
    state Right { sequence { run Walk; c.note(); } done => Left; }
}

#[test]
fn a_state_that_is_entered_at_the_end_of_a_visit_acts_by_the_next_frame() {
    let mut field = Field::of::<Walker>(&[FAR]);
    field.frames(100);
    for walks in 1..20 {
        field.plot().is_walking = false;
        field.wake();
        field.frames(2);
        assert!(field.plot().is_walking && field.plot().notes.len() == walks);
        field.frames(7);
    }
}

brain! {
    Bull(c: &mut Plot);
    signals Poke;
    commands Walk;
    initial Graze;
    tick(dt) { c.span += dt; }
    state Graze { on Poke => Charge; when c.is_on => Charge; sequence { run Walk; } done => Charge; }
    state Charge { tick(dt) { c.given.push(dt); } after 1s => Rest { c.note(); } }
    state Rest;
}

#[test]
fn what_is_only_noticed_counts_from_this_frame_and_states_that_stay_lose_no_time() {
    let causes: [fn(&mut Field); 3] = [
        Field::poke,
        |field| field.plot().is_on = true,
        |field| field.plot().is_walking = false,
    ];
    for cause in causes {
        let mut field = Field::of::<Bull>(&[FAR]);
        field.frames(100);
        field.next_visit();
        field.frames(40);
        cause(&mut field);
        field.wake();
        field.frames(1);
        assert!(field.plot().total() <= DT, "{:?}", field.plot().given);
        let entered = field.land.now;
        field.frames(98);
        for _ in 0..3 {
            field.wake();
            field.frames(1);
        }
        assert_eq!(field.plot().notes, [entered + ms(1000)]);
        assert!(field.plot().total().abs_diff(ms(1000)) <= DT);
        assert_eq!(field.crowd.time(), field.plot().span);
    }
}

brain! {
    Worker(c: &mut Plot);
    initial Idle;
    state Idle { after 205ms => Work; }
    state Work {
        enter { c.given.clear(); }
        tick(dt) { c.given.push(dt); }
        sequence { assert!(!c.given.is_empty()); wait 1s; }
        after 300ms => Idle {
            assert!(!c.given.contains(&Duration::ZERO) && c.total().abs_diff(ms(300)) <= DT);
            c.note();
        }
    }
}

#[test]
fn a_tick_block_runs_before_its_sequence_and_gets_its_states_time_and_never_none() {
    let mut field = Field::of::<Worker>(&[1, 2, 3, FAR, NEVER]);
    field.frames(3000);
    assert!(
        field
            .land
            .plots
            .iter()
            .all(|it| (58..=59).contains(&it.notes.len()))
    );
}

#[test]
fn a_tier_that_never_polls_ticks_only_for_wakes_signals_and_deadlines() {
    let mut field = Field::of::<Bull>(&[NEVER]);
    assert_eq!([field.frames(1), field.frames(2000)], [1, 0]);
    field.wake();
    assert_eq!([field.frames(1), field.frames(500)], [1, 0]);
    field.poke();
    assert_eq!([1, 99, 1].map(|count| field.frames(count)), [1, 0, 1]);
    assert_eq!(field.plot().notes.len(), 1);
    assert!(field.frames(2000) <= 1);
    assert_eq!(field.plot().span + field.agent().owed(), field.crowd.time());
}
