//! What counts as a duration, and how clocks count.

use std::time::Duration;

use braingraph::prelude::*;

use crate::rig::{Game, Rig, ms};

const NANOSECOND: Duration = Duration::from_nanos(1);

brain! {
    Lengths(c: &mut Game);
    params p { exact: Duration = 1.5s, single: f32 = 0.3, double: f64 = 0.25 }
    state A {
        after p.exact => { c.say("exact"); }
        after p.single => { c.say("single"); }
        after p.double => { c.say("double"); }
        after 2s => { c.say("seconds"); }
        after 2.5s => { c.say("fraction"); }
        after 2750ms => { c.say("millis"); }
    }
}

#[test]
fn each_kind_of_duration_ends_on_its_nanosecond() {
    let mut rig = Rig::<Lengths>::running();
    let gaps = [
        (250, "double"),
        (50, "single"),
        (1200, "exact"),
        (500, "seconds"),
        (500, "fraction"),
        (250, "millis"),
    ];
    for (gap, word) in gaps {
        assert_eq!(rig.tick_by(ms(gap).saturating_sub(NANOSECOND)), "");
        assert_eq!(rig.tick_by(NANOSECOND), word);
    }
}

#[test]
fn a_negative_or_nan_float_is_zero() {
    for seconds in [-1.0, f32::NAN, f32::NEG_INFINITY] {
        let mut rig = Rig::<Lengths>::new();
        rig.params.single = seconds;
        rig.params.double = seconds.into();
        assert_eq!(rig.tick(0), "+A single double");
    }
}

#[test]
fn a_clock_does_not_drift() {
    brain! {
        Hour(rung: &mut bool);
        state A { after 3600s => { *rung = true; } }
    }
    let (mut brain, mut rung) = (Hour::new(), false);
    for _ in 0..360_000 {
        brain.tick(&mut rung, ms(10));
    }
    assert!(!rung);
    brain.tick(&mut rung, ms(10));
    assert!(rung);
}

#[test]
fn clocks_saturate_and_do_not_wrap() {
    brain! {
        Ages(c: &mut Game);
        state A {
            after 1000s if c.is("x") => { c.say("after"); }
            sequence { wait 1s; c.say("waited"); }
        }
    }
    let mut rig = Rig::<Ages>::running();
    assert_eq!(rig.tick_by(Duration::MAX), "waited");
    rig.tick_by(Duration::MAX);
    rig.tick(1);
    assert_eq!(rig.set("x").tick(1), "after");
}
