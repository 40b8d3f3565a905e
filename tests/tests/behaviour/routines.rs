//! `routine`, `call` and `return`.

use braingraph::prelude::*;

use crate::rig::{Name, Rig};
use crate::sequence_rig::sequence;

#[test]
fn arguments_are_evaluated_once_in_order_and_a_call_costs_no_tick() {
    sequence!(c, { call Pair(c.read("a", 1), c.read("b", 2)); c.say("next"); }
        routine Pair(a: u8, b: u8) { c.say(a); run "x"; c.say(b); }
    );
    let mut rig = Rig::<Test>::new();
    assert_eq!(rig.tick(0), "+A a? b? 1 start:x");
    assert_eq!(rig.answer("x", Status::Done).tick(1), "poll:x 2 next done");
}

#[test]
fn a_result_goes_into_a_variable_or_the_blackboard_or_is_ignored() {
    sequence!(c, {
        let mut n: u8 = call Double(1);
        n = call Double(n);
        bb.kept = call Double(n);
        call Double(0);
    }
        blackboard bb { kept: u8 }
        routine Double(n: u8) -> u8 { c.say(n); return n * 2; }
    );
    let mut rig = Rig::<Test>::new();
    assert_eq!(rig.tick(0), "+A 1 2 4 0 done");
    assert_eq!(rig.brain.blackboard().kept, 8);
}

#[test]
fn return_evaluates_then_cuts_off_then_the_result_is_stored() {
    sequence!(c, { bb.kept = call Pick(); c.say(bb.kept); }
        blackboard bb { kept: u8 }
        routine Pick() -> u8 {
            defer { c.say(bb.kept); bb.kept = 9; }
            join { run "a"; { defer { c.say("own"); } return c.read("result", 5); } }
            return 0;
        }
    );
    assert_eq!(
        Rig::<Test>::new().tick(0),
        "+A start:a result? own cancel:a 0 5 done"
    );
}

#[test]
fn a_call_fails_if_its_routine_does_after_the_routines_defers() {
    sequence!(c, { call Outer() else { c.say("else"); } call Inner(); }
        routine Outer() { defer { c.say("outer"); } call Inner(); }
        routine Inner() { defer { c.say("inner"); } fail; }
    );
    assert_eq!(
        Rig::<Test>::new().tick(0),
        "+A inner outer else inner failed done"
    );
}

#[test]
fn each_place_that_calls_has_its_own_variables_command_and_defers() {
    sequence!(c, { defer { c.say("caller"); } join { call Do("a"); call Do("b"); } }
        routine Do(what: Name) { defer { c.say(what); } run what; }
    );
    let mut rig = Rig::<Test>::new();
    assert_eq!(rig.ticks(1), ["+A start:a start:b", "poll:a poll:b"]);
    assert_eq!(rig.stop(), "cancel:b b cancel:a a caller exit -A");
}

#[test]
fn it_sees_the_params_and_can_raise_signals() {
    sequence!(c, { call Shout(); }
        signals out: Name;
        params p { word: Name = "hey" }
        on heard => { c.say(heard); }
        routine Shout() { out.raise(p.word); return; }
    );
    assert_eq!(Rig::<Test>::new().tick(0), "+A hey done");
}

#[test]
fn left_over_time_passes_into_and_out_of_a_routine() {
    sequence!(c, { wait 6ms; call Pause(8ms); wait 8ms; }
        routine Pause(length: std::time::Duration) { wait length; c.say("paused"); }
    );
    let mut rig = Rig::<Test>::running();
    assert_eq!(rig.ticks(10), ["", "paused"]);
    assert_eq!(rig.ticks(1), ["", "done"]);
}

#[test]
fn no_repeat_picks_belong_to_each_place_that_calls_and_outlive_the_call() {
    sequence!(c, { repeat 2 { call Vary(); call Vary(); } }
        random 0;
        routine Vary() { choose no_repeat { 1 => c.say("x"); 1 => c.say("y"); } }
    );
    assert_eq!(Rig::<Test>::new().tick(0), "+A x x y y done");
}

#[test]
fn a_loop_begins_one_pass_a_tick_at_each_place_that_calls() {
    sequence!(c, { call Once(1); repeat 2 { call Once(2); } }
        routine Once(n: u8) { loop { c.say(n); break; } }
    );
    assert_eq!(Rig::<Test>::new().ticks(1), ["+A 1 2", "2 done"]);
}

#[test]
fn before_an_after_a_sequence_goes_out_of_and_into_routines() {
    sequence!(c, { call Do("a"); call Do("b"); }
        after 10ms => B;
        routine Do(what: Name) { c.say(what); defer { c.say("tidy"); } run what; }
    );
    assert_eq!(
        Rig::<Test>::running().answer("a", Status::Done).tick(10),
        "poll:a tidy b tidy exit -A +B"
    );
}
