//! `repeat`, `loop`, `while` and `break`.

use braingraph::prelude::*;

use crate::rig::{Game, Rig};

#[test]
fn repeat_reads_any_integer_once_and_needs_no_tick_between_passes() {
    brain! {
        Counts(c: &mut Game);
        blackboard bb { n: usize = 2 }
        state A {
            sequence {
                repeat bb.n { bb.n += 1; repeat 2_u8 { c.say("a"); } c.say("b"); }
                repeat 0 { c.say("zero"); }
                repeat -3_i64 { c.say("negative"); }
                repeat u128::MAX { c.say("many"); wait 0s; }
            }
        }
    }
    assert_eq!(
        Rig::<Counts>::new().ticks(1),
        ["+A a a b a a b many", "many"]
    );
}

#[test]
fn a_loop_begins_at_most_one_pass_a_tick() {
    brain! {
        Spin(c: &mut Game);
        state A { sequence { loop { c.say("pass"); } } }
    }
    assert_eq!(Rig::<Spin>::new().ticks(1), ["+A pass", "pass", "pass"]);
}

#[test]
fn a_pass_resumed_from_an_earlier_tick_does_not_count() {
    brain! {
        Resume(c: &mut Game);
        state A { sequence { loop { c.say("begin"); wait 0s; c.say("end"); } } }
    }
    assert_eq!(
        Rig::<Resume>::new().ticks(1),
        ["+A begin", "end begin", "end begin"]
    );
}

#[test]
fn passes_are_counted_for_each_loop() {
    brain! {
        Several(c: &mut Game);
        state A {
            sequence {
                loop { c.say("first"); break; }
                repeat 2 { loop { c.say("second"); break; } }
                c.say("end");
            }
        }
    }
    assert_eq!(
        Rig::<Several>::new().ticks(1),
        ["+A first second", "second end"]
    );
}

#[test]
fn while_tests_as_a_pass_ends_and_again_when_one_that_had_to_wait_begins() {
    brain! {
        Tests(c: &mut Game);
        blackboard bb { passes: u8 }
        state A {
            sequence {
                while c.ask("x") && bb.passes < 2 { bb.passes += 1; c.say("pass"); }
                c.say("end");
            }
        }
    }
    assert_eq!(
        Rig::<Tests>::new().set("x").ticks(1),
        ["+A x? pass x?", "x? pass x? end"]
    );
    let mut rig = Rig::<Tests>::new();
    rig.set("x").tick(1);
    assert_eq!(rig.clear("x").tick(1), "x? end");
    assert_eq!(Rig::<Tests>::new().tick(1), "+A x? end");
}

#[test]
fn break_leaves_the_nearest_loop() {
    brain! {
        Breaks(c: &mut Game);
        state A {
            sequence {
                repeat 2 {
                    repeat 9 { best { 1 => { c.say("inner"); break; } } }
                    c.say("outer");
                }
                while true { if true { break; } }
                c.say("end");
            }
        }
    }
    assert_eq!(
        Rig::<Breaks>::new().tick(1),
        "+A inner outer inner outer end"
    );
}
