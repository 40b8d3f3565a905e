//! A signal reaches a far agent while it is still owed time.

use braingraph::prelude::*;

use crate::field::{DT, FAR, Field, Plot, Poke};

brain! {
    Fuse(c: &mut Plot);
    signals Poke;
    initial Lit;
    state Lit { on Poke => Out; after 1s => Out { c.note(); } }
    final state Out;
}

brain! {
    Walker(c: &mut Plot);
    signals Poke;
    gate !c.is_on;
    on Poke => {}
    state Going { tick(dt) { c.given.push(dt); } }
}

#[test]
fn a_signal_does_not_undo_a_timer_that_has_run_out() {
    let mut field = Field::of::<Fuse>(&[FAR; 60]);
    field.frames(110);
    for &agent in &field.agents {
        field.crowd.post(agent, Poke).unwrap();
    }
    field.frames(1);
    let fired = field.land.plots.iter().filter(|it| it.notes.len() == 1);
    assert_eq!(fired.count(), 60);
}

#[test]
fn a_gate_that_is_found_closed_counts_as_closed_since_the_last_visit() {
    let mut field = Field::of::<Walker>(&[FAR]);
    field.frames(100);
    field.next_visit();
    let before = field.land.now;
    field.frames(50);
    field.plot().is_on = true;
    field.poke();
    field.frames(100);
    field.plot().is_on = false;
    field.poke();
    field.frames(1);
    assert_eq!(field.plot().total(), before + DT);
}
