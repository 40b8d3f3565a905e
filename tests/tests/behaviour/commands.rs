//! `run`, failure and cancellation.

use braingraph::prelude::*;

use crate::rig::{Game, Name, Rig};

brain! {
    Combo(c: &mut Game);
    commands Name;
    state A {
        exit { c.say("exit"); }
        sequence {
            run c.read("which", "jab");
            run "feint" else {}
            loop { repeat 2 { run "kick" else { run "hop"; } } }
        }
        failed => { c.say("failed"); }
    }
}

#[test]
fn a_command_is_evaluated_once_started_and_polled_on_each_later_tick() {
    let mut rig = Rig::<Combo>::new();
    assert_eq!(
        rig.ticks(1),
        ["+A which? start:jab", "poll:jab", "poll:jab"]
    );
    assert_eq!(
        rig.answer("jab", Status::Done).tick(1),
        "poll:jab start:feint"
    );
}

#[test]
fn a_command_that_is_done_at_once_goes_straight_on() {
    let line = Rig::<Combo>::new().answer("jab", Status::Done).tick(1);
    assert_eq!(line, "+A which? start:jab start:feint");
}

#[test]
fn else_takes_its_own_steps_failure_and_any_other_ends_the_sequence() {
    let mut rig = Rig::<Combo>::running();
    rig.answer("jab", Status::Done)
        .answer("feint", Status::Failed);
    assert_eq!(rig.tick(1), "poll:jab start:feint start:kick");
    assert_eq!(
        rig.answer("kick", Status::Failed).tick(1),
        "poll:kick start:hop"
    );
    assert_eq!(
        rig.answer("hop", Status::Failed).ticks(1),
        ["poll:hop failed", ""]
    );
}

#[test]
fn leaving_cancels_the_running_command_before_exit() {
    assert_eq!(
        Rig::<Combo>::running().force(ComboState::A),
        "cancel:jab exit -A +A"
    );
    assert_eq!(Rig::<Combo>::running().stop(), "cancel:jab exit -A");
}

#[test]
fn a_command_that_has_ended_or_never_began_is_not_cancelled() {
    let mut rig = Rig::<Combo>::running();
    assert_eq!(rig.answer("jab", Status::Failed).tick(1), "poll:jab failed");
    assert_eq!(rig.stop(), "exit -A");
    rig.start();
    assert_eq!(rig.stop(), "exit -A");
}

#[test]
fn reset_cancels_nothing() {
    let mut rig = Rig::<Combo>::running();
    rig.brain.reset();
    assert_eq!(rig.tick(1), "+A which? start:jab");
}

#[test]
fn a_clone_taken_in_mid_sequence_rolls_the_brain_back() {
    let mut rig = Rig::<Combo>::running();
    let saved = rig.brain.clone();
    let first = rig.answer("jab", Status::Done).ticks::<2>(1);
    rig.brain = saved;
    assert_eq!(rig.ticks(1), first);
    assert_eq!(first, ["poll:jab start:feint", "poll:feint"]);
}
