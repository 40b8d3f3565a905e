//! `defer`.

use braingraph::prelude::*;

use crate::rig::Rig;
use crate::sequence_rig::sequence;

#[test]
fn those_that_were_reached_run_latest_first_however_the_sequence_ends() {
    sequence!(c, {
        defer { c.say("first"); }
        defer { c.say("second"); }
        run "a";
        defer { c.say("third"); }
    });
    let running = Rig::<Test>::running;
    assert_eq!(
        running().answer("a", Status::Done).tick(1),
        "poll:a third second first done"
    );
    assert_eq!(
        running().answer("a", Status::Failed).tick(1),
        "poll:a second first failed done"
    );
    assert_eq!(
        running().force(TestState::B),
        "cancel:a second first exit -A +B"
    );
    assert_eq!(running().stop(), "cancel:a second first exit -A");
}

#[test]
fn one_that_has_run_does_not_run_again_at_the_exit() {
    sequence!(c, { defer { c.say("tidy"); } });
    let mut rig = Rig::<Test>::new();
    assert_eq!(rig.tick(0), "+A tidy done");
    assert_eq!(rig.stop(), "exit -A");
}

#[test]
fn reset_forgets_them() {
    sequence!(c, { if c.is("tidy") { defer { c.say("tidy"); } run "a"; } run "b"; });
    let mut rig = Rig::<Test>::new();
    assert_eq!(rig.set("tidy").tick(0), "+A start:a");
    rig.brain.reset();
    assert_eq!(rig.clear("tidy").tick(0), "+A start:b");
    assert_eq!(rig.stop(), "cancel:b exit -A");
}

#[test]
fn one_in_a_loop_runs_after_each_pass_and_at_a_break() {
    sequence!(c, {
        for n: u8 in 1..9 { defer { c.say(n); } if n == 2 { break; } c.say("pass"); }
        c.say("next");
    });
    assert_eq!(Rig::<Test>::new().tick(0), "+A pass 1 2 next done");
}

#[test]
fn it_sees_the_present_value_of_the_variable_that_it_named() {
    sequence!(c, { let mut n: u8 = 1; defer { c.say(n); } n += 1; let n: u8 = 9; c.say(n); });
    assert_eq!(Rig::<Test>::new().tick(0), "+A 9 2 done");
}

#[test]
fn a_branch_that_ends_runs_its_own_before_the_others_are_cut_off_and_before_the_else() {
    sequence!(c, {
        race {
            { defer { c.say("left"); } run "a"; }
            { defer { c.say("own"); } wait 1ms; fail; }
            { defer { c.say("right"); } run "b"; }
        } else { defer { c.say("else"); } }
        c.say("next");
    });
    assert_eq!(
        Rig::<Test>::running().tick(1),
        "poll:a own cancel:b right cancel:a left else next done"
    );
}
