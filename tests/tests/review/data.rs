//! Sentences about params, blocks, routines and embedded brains.

use std::time::Duration;

use crate::{assert_says, graph};

#[test]
fn a_default_is_used_where_the_param_is_named() {
    macro_rules! reach {
        ($default:literal) => {
            graph! { c; params p { reach: f32 = $default, reach_up: f32 = 2.0 } initial A;
                state A { when c.reach > 1.0 => B; when c.reach < p.reach => B; when p.reach_up > 0.0 => B; }
                state B { tick { c.reach = p.reach; } when "p.reach".is_empty() => A; } }
        };
    }
    assert_says(
        reach!(1.5),
        reach!(3.0),
        &[
            "The default of the param `reach` is now `3.0`, not `1.5`. It is used by `when c.reach < p.reach => B` in `A` and `B`.",
        ],
    );
}

#[test]
fn a_name_that_a_param_shares_with_the_blackboard_gets_no_list() {
    let old = graph! { c; params p { n: u8 = 1 } blackboard bb { n: u8 } state A { when bb.n > 0 => A; } };
    let new = graph! { c; params p { n: u8 = 2 } blackboard bb { n: u8 } state A { when bb.n > 0 => A; } };
    assert_says(
        old,
        new,
        &["The default of the param `n` is now `2`, not `1`."],
    );
}

#[test]
fn fields_come_and_go() {
    let old = graph! { c; params p { n: u8, m: u8 } state A; };
    let new = graph! { c; params p { n: u16 } blackboard bb { t: Duration } random 4; state A; };
    assert_says(
        old,
        new,
        &[
            "The type of the param `n` is now `u16`, not `u8`.",
            "The blackboard field `t` is new.",
            "The param `m` is gone.",
            "It now declares `random 4`.",
        ],
    );
}

#[test]
fn a_routine_runs_in_all_that_call_it() {
    macro_rules! pause {
        ($time:tt) => {
            graph! { c; initial A;
            routine Pause() { wait $time; }
            routine Twice() { repeat 2 { call Pause(); } }
            state A { sequence { call Pause(); } done => B; }
            state B { sequence { call Twice(); } done => C; }
            state C { after 1s => A; } }
        };
    }
    assert_says(
        pause!(1s),
        pause!(2s),
        &["The routine `Pause` changed. It runs in `A` and `B`."],
    );
}

#[test]
fn blocks_gates_and_gotos_are_named() {
    let old = graph! { c; state A { initial B; state B { sequence { wait 1s; } done => C; } state C { after 1s => B; } } };
    let new = graph! { c; state A { initial B; gate c.a; enter { c.b = true; }
    state B { sequence { if c.b { goto C; } } done => C; } state C { after 1s => B; } } };
    assert_says(
        old,
        new,
        &[
            "In `A`, the gate and the `enter` block are new. The gate can suspend `B` and `C`.",
            "In `B`, the sequence changed. It now has a `goto` to `C`.",
        ],
    );
    assert_says(
        new,
        old,
        &[
            "In `A`, the gate and the `enter` block are gone.",
            "In `B`, the sequence changed. It has no `goto` to `C` any more.",
        ],
    );
}

pub mod one {
    braingraph::brain! { pub Walk(c: &mut crate::World); initial Go;
    state Go { when c.a => Arrived; } final state Arrived; }
}

pub mod two {
    braingraph::brain! { pub Walk(c: &mut crate::World); initial Go;
    state Go { when c.a => Arrived; when c.b => GaveUp; } final state Arrived; final state GaveUp; }
}

#[test]
fn a_new_ending_is_taken_or_not() {
    macro_rules! host {
        ($module:ident, $($done:tt)*) => {
            graph! { c; initial A; state A { embed $module::Walk; $($done)* => B; } state B { after 1s => A; } }
        };
    }
    let (old, new) = (host!(one, done Arrived), host!(two, done Arrived));
    assert_says(
        old,
        new,
        &["`Walk`, embedded in `A`, has a new ending, `GaveUp`. No `done` rule of `A` takes it."],
    );
    assert_says(
        new,
        old,
        &["`Walk`, embedded in `A`, no longer ends in `GaveUp`."],
    );
    assert_says(
        host!(one, done),
        host!(two, done),
        &["`Walk`, embedded in `A`, has a new ending, `GaveUp`. That is left to `done => B`."],
    );
}

braingraph::brain! { pub Stand(c: &mut crate::World); state Still { tick {} } }

#[test]
fn another_brain_is_not_said_to_have_lost_an_ending() {
    let old = graph! { c; state A { embed one::Walk; } };
    assert_says(
        old,
        graph! { c; state A { embed Stand; } },
        &[
            "In `A`, the `embed` changed.",
            "What `A` embeds no longer ends in `Arrived`.",
        ],
    );
}
