//! A tier changes when an agent notices things, and never how its time runs.

use std::time::Duration;

use braingraph::crowd::{Crowd, Member};
use braingraph::prelude::*;
use fastrand::Rng;

use crate::field::{DT, FAR, Field, Land, NEVER, PERIODS, Plot, ms};

// Each of these makes a note every 130 ms.
brain! {
    Swap(c: &mut Plot);
    initial Out;
    state Out { after 130ms => Back { c.note(); } }
    state Back { after 130ms => Out { c.note(); } }
}
brain! { Drip(c: &mut Plot); state Drip { sequence { loop { wait 130ms; c.note(); } } } }
brain! { Again(c: &mut Plot); state Once { sequence { wait 130ms; c.note(); } done => Once; } }
brain! {
    Impatient(c: &mut Plot);
    state Try { sequence { loop { timeout 130ms { wait until c.is_on; } else { c.note(); } } } }
}
brain! {
    Cool(c: &mut Plot);
    initial Fire;
    state Rest { after 10ms => Fire { c.note(); } }
    state Fire { cooldown 80ms; after 50ms => Rest; }
}
brain! {
    Both(c: &mut Plot);
    parallel state Both {
        state Ours { sequence { loop { wait 130ms; c.note(); } } }
        state Other { initial A; state A { after 47ms => B; } state B { after 71ms => A; } }
    }
}
brain! { Host(c: &mut Plot); state Outer { embed Swap; } }
routine! { Beat(c: &mut Plot); sequence { wait 100ms; wait 30ms; c.note(); } }
brain! { Caller(c: &mut Plot); state Play { sequence { loop { call Beat(); } } } }

/// Plays uneven frames, in which agents of each tier are spawned at different times.
fn assert_keeps_time<B: Member<Land>>() {
    let every = ms(130);
    for (tier, period) in (0..).zip(PERIODS).skip(1) {
        for allows_sleep in [true, false] {
            let (mut field, mut rng) = (Field::of::<B>(&[]), Rng::with_seed(tier.into()));
            field.crowd.set_sleep(allows_sleep);
            let (mut ends, mut births) = (vec![Duration::ZERO], Vec::new());
            for frame in 0..1500 {
                if frame % 7 == 0 && births.len() < 5 {
                    field.spawn(tier);
                    births.push(frame);
                }
                field.frame(Duration::from_micros(rng.u64(4_000..20_000)));
                ends.push(field.land.now);
            }
            // A tier that never polls is visited in the frame of the deadline, as tier 0 would be.
            let period = if tier == NEVER { 1 } else { period.into() };
            for (plot, birth) in field.land.plots.iter().zip(births) {
                assert!(plot.notes.len() > 120, "tier {tier}: {}", plot.notes.len());
                for (count, &noted) in (1..).zip(&plot.notes) {
                    let what =
                        format!("note {count} at {noted:?} in tier {tier}, sleep {allows_sleep}");
                    assert!(noted >= ends[birth] + every * count, "early: {what}");
                    // As in a lone brain, clocks skip the frame in which the brain starts.
                    let due =
                        ends.partition_point(|&end| end < ends[birth] + ms(20) + every * count);
                    assert!(
                        ends.get(due + period - 1).is_none_or(|&last| noted <= last),
                        "late: {what}"
                    );
                }
            }
        }
    }
}

#[test]
fn an_after_is_never_early_and_at_most_a_period_late_however_often_it_fires() {
    assert_keeps_time::<Swap>();
}

#[test]
fn so_is_a_wait() {
    assert_keeps_time::<Drip>();
    assert_keeps_time::<Again>();
}

#[test]
fn so_is_a_timeout() {
    assert_keeps_time::<Impatient>();
}

#[test]
fn so_is_a_cooldown() {
    assert_keeps_time::<Cool>();
}

#[test]
fn so_are_timers_in_regions_embedded_brains_and_routines() {
    assert_keeps_time::<Both>();
    assert_keeps_time::<Host>();
    assert_keeps_time::<Caller>();
}

brain! { Ticker(c: &mut Plot); state Live { tick(dt) { c.given.push(dt); } after 100s => Live; } }

#[test]
fn a_visit_with_no_deadline_in_it_is_one_tick() {
    let mut field = Field::of::<Ticker>(&[FAR]);
    field.frames(120);
    field.plot().given.clear();
    assert_eq!(field.frames(180), 3);
    assert_eq!(field.plot().given, [DT * 60; 3]);
}

brain! { Buzz(c: &mut Plot); state Buzz { sequence { loop { wait 10ms; c.note(); } } } }

#[test]
fn the_pieces_of_a_visit_are_bounded_and_the_rest_is_carried() {
    let mut slow = Field::of::<Buzz>(&[]);
    slow.crowd = Crowd::with_tiers(&[1000]).unwrap();
    slow.crowd.register_as::<Buzz>("it", ()).unwrap();
    slow.spawn(0);
    slow.frames(1);
    slow.wake();
    slow.frames(900);
    slow.wake();
    slow.frames(1);
    assert!((100..=256).contains(&slow.plot().notes.len()) && slow.agent().owed() > ms(5000));
    let frames = (1..20).find(|_| slow.frames(1) == 1 && slow.agent().owed().is_zero());
    assert_eq!(slow.plot().notes.len(), 901 + frames.unwrap());
}

#[test]
fn agents_that_a_cap_puts_off_keep_their_pace() {
    for tier in [0, 2] {
        let mut field = Field::of::<Drip>(&[tier; 40]);
        field.crowd.set_cap(Some(1));
        field.frames(1310);
        for plot in &field.land.plots {
            assert!(
                (96..=100).contains(&plot.notes.len()),
                "{}",
                plot.notes.len()
            );
            assert!(
                (1..)
                    .zip(&plot.notes)
                    .all(|(count, &at)| at >= ms(130) * count)
            );
        }
    }
}

#[test]
fn nor_does_lateness_add_up_when_each_deadline_is_the_end_of_a_frame() {
    let mut field = Field::of::<Again>(&[NEVER]);
    field.frames(1301);
    assert!(
        field
            .plot()
            .notes
            .iter()
            .copied()
            .eq((1..=100).map(|count| DT + ms(130) * count))
    );
}
