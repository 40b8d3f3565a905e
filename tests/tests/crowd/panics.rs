//! A panic in one agent costs the others no time.

use std::panic::{AssertUnwindSafe, catch_unwind};

use braingraph::prelude::*;

use crate::field::{DT, FAR, Field, NEVER, Plot, Poke, ms};

brain! {
    Fragile(c: &mut Plot);
    signals Poke;
    enter { assert!(!c.is_on); }
    tick(dt) { assert!(!c.is_on); c.given.push(dt); }
    on Poke => { assert!(!c.is_on); }
    initial Fuse;
    state Fuse { after 1s => Over { c.note(); } }
    state Over;
}

const TIERS: [u8; 9] = [0, 1, FAR, NEVER, 0, FAR, NEVER, 1, 0];

/// `harm` makes the next frame panic for the agent that it is given.
fn assert_costs_no_time(harm: fn(&mut Field, usize)) {
    for (culprit, is_grouped) in (0..TIERS.len()).flat_map(|it| [(it, false), (it, true)]) {
        let mut field = Field::of::<Fragile>(&TIERS);
        field
            .crowd
            .set_grouped::<Fragile>("it", is_grouped)
            .unwrap();
        field.frames(20);
        for _ in 0..3 {
            field.crowd.wake(field.agents[culprit]).unwrap();
            harm(&mut field, culprit);
            assert!(catch_unwind(AssertUnwindSafe(|| field.frame(DT))).is_err());
            for plot in &mut field.land.plots {
                (plot.is_on, plot.panics_in_tier) = (false, false);
            }
        }
        field.frames(200);
        for (at, plot) in field.land.plots[..TIERS.len()].iter().enumerate() {
            let what = format!("agent {at}, with {culprit} at fault, grouped: {is_grouped}");
            assert_eq!(plot.notes.len(), 1, "{what}");
            if at != culprit {
                let owed = field.crowd.agent(field.agents[at]).unwrap().owed();
                assert_eq!(plot.total() + owed, field.land.now, "{what}");
                assert!(TIERS[at] != 0 || plot.notes == [ms(1010)], "{what}");
            }
        }
    }
}

#[test]
fn in_a_tick() {
    assert_costs_no_time(|field, at| field.land.plots[at].is_on = true);
}

#[test]
fn in_the_games_tier() {
    assert_costs_no_time(|field, at| field.land.plots[at].panics_in_tier = true);
}

#[test]
fn in_the_mail() {
    assert_costs_no_time(|field, at| {
        field.land.plots[at].is_on = true;
        field.crowd.post(field.agents[at], Poke).unwrap();
    });
}

#[test]
fn in_an_agent_that_starts() {
    assert_costs_no_time(|field, at| {
        field.spawn(TIERS[at]);
        field.land.plots.last_mut().unwrap().is_on = true;
    });
}
