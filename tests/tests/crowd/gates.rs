//! A state that was suspended at its last tick is owed only this frame.

use braingraph::crowd::Member;
use braingraph::prelude::*;

use crate::field::{DT, FAR, Field, Land, Plot};

brain! {
    Bomb(c: &mut Plot);
    gate !c.is_on;
    initial Fuse;
    state Fuse { tick(dt) { c.given.push(dt); } after 500ms => Boom { c.note(); } }
    final state Boom;
}
brain! {
    Nested(c: &mut Plot);
    tick(dt) { c.span += dt; }
    state Outer {
        gate !c.is_on;
        initial Fuse;
        state Fuse { tick(dt) { c.given.push(dt); } sequence { wait 500ms; c.note(); } }
    }
}
brain! { Carrier(c: &mut Plot); tick(dt) { c.span += dt; } state Carry { embed Bomb; } }

fn play<B: Member<Land>>() -> Field {
    let mut field = Field::of::<B>(&[FAR]);
    for (is_on, frames) in [(false, 1), (false, 1), (true, 150), (false, 1)] {
        field.plot().is_on = is_on;
        field.wake();
        field.frames(frames);
    }
    assert_eq!(
        (field.plot().total(), field.plot().notes.len()),
        (DT * 3, 0)
    );
    // The rest of the fuse burns as if nothing had happened.
    field.frames(46);
    for notes in [0, 1] {
        field.wake();
        field.frames(1);
        assert_eq!(field.plot().notes.len(), notes);
    }
    field
}

#[test]
fn time_behind_the_roots_gate_is_not_paid_out() {
    play::<Bomb>();
}

#[test]
fn nor_is_that_behind_an_inner_or_embedded_gate_while_the_states_around_it_lose_none() {
    for mut field in [play::<Nested>(), play::<Carrier>()] {
        assert_eq!(field.crowd.time(), field.plot().span);
    }
}

#[test]
fn nor_if_the_gate_closed_while_it_ticked_in_every_frame() {
    for mut field in [
        Field::of::<Bomb>(&[0]),
        Field::of::<Nested>(&[0]),
        Field::of::<Carrier>(&[0]),
    ] {
        field.frames(2);
        (field.plot().is_on, field.plot().tier) = (true, FAR);
        field.frames(55);
        field.plot().is_on = false;
        field.wake();
        field.frames(1);
        assert_eq!(
            (field.plot().total(), field.plot().notes.len()),
            (DT * 3, 0)
        );
    }
}
