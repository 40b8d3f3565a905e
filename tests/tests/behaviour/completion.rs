//! Final states, `done` and `failed`.

use braingraph::prelude::*;

use crate::rig::{Game, Name, Rig};

brain! {
    Quest(c: &mut Game);
    signals Name;
    initial Task;
    on "die" => Dead;
    on "ping" => { c.say("pong"); }
    tick { if c.is("loud") { c.say("tick"); } }
    state Task {
        gate !c.is("stunned");
        initial Trying;
        on "win" => Won;
        on "lose" => Lost;
        on "retry" => Trying;
        done => { c.say("done"); }
        done Won => Party;
        done if c.is("late") => Party;
        state Trying;
        final state Won { enter { c.say("enter"); } exit { c.say("exit"); } }
        final state Lost;
    }
    state Party;
    final state Dead { exit { c.say("exit"); } }
}

#[test]
fn done_rules_are_tried_in_the_same_call_even_if_suspended() {
    let mut rig = Rig::<Quest>::running();
    rig.set("stunned").tick(1);
    assert_eq!(
        rig.signal("win"),
        "-Trying +Won enter done exit -Won -Task +Party"
    );
}

#[test]
fn a_done_rule_that_has_not_fired_is_polled_and_one_that_has_is_not() {
    let mut rig = Rig::<Quest>::running();
    assert_eq!(rig.signal("lose"), "-Trying +Lost done");
    assert_eq!(rig.ticks(1), ["", ""]);
    assert_eq!(rig.set("late").tick(1), "-Lost -Task +Party");
}

#[test]
fn a_done_rule_fires_again_each_time_the_state_becomes_done() {
    let mut rig = Rig::<Quest>::running();
    rig.signal("lose");
    assert_eq!(rig.signal("retry"), "-Lost +Trying");
    assert_eq!(rig.set("late").tick(1), "");
    assert_eq!(rig.clear("late").signal("lose"), "-Trying +Lost done");
}

#[test]
fn a_finished_brain_runs_no_rule_or_block_until_stop_reset_or_force() {
    let mut rig = Rig::<Quest>::running();
    assert_eq!(rig.set("loud").signal("die"), "-Trying -Task +Dead");
    assert!(rig.brain.is_finished());
    assert_eq!([rig.tick(1), rig.signal("ping"), rig.start()], ["", "", ""]);

    assert_eq!(rig.force(QuestState::Party), "exit -Dead +Party");
    assert_eq!(rig.tick(1), "tick");
    rig.signal("die");
    assert_eq!(rig.stop(), "exit -Dead");
    rig.signal("die");
    rig.brain.reset();
    assert_eq!(rig.tick(1), "+Task +Trying tick");
}

#[test]
fn the_tick_that_finishes_a_brain_runs_no_tick_block() {
    brain! {
        Brief(c: &mut Game);
        initial A;
        tick { c.say("tick"); }
        state A { when true => End; }
        final state End;
    }
    assert_eq!(Rig::<Brief>::new().tick(1), "+A -A +End");
}

#[test]
fn completion_climbs_through_final_states_in_one_call() {
    brain! {
        Climb(c: &mut Game);
        initial Outer;
        state Outer {
            initial Inner;
            done => End;
            state Inner { sequence {} done => OuterEnd; }
            final state OuterEnd;
        }
        final state End;
    }
    let line = "+Outer +Inner -Inner +OuterEnd -OuterEnd -Outer +End";
    assert_eq!(Rig::<Climb>::new().tick(1), line);
}

#[test]
fn done_takes_either_ending_and_failed_only_a_failure() {
    brain! {
        Endings(c: &mut Game);
        commands Name;
        state A {
            sequence { run "x"; }
            failed => { c.say("failed"); }
            failed if c.is("late") => { c.say("late"); }
            done => { c.say("done"); }
        }
    }
    let mut rig = Rig::<Endings>::running();
    assert_eq!(rig.answer("x", Status::Done).tick(1), "poll:x done");
    assert_eq!(rig.set("late").tick(1), "");

    let mut rig = Rig::<Endings>::running();
    assert_eq!(
        rig.answer("x", Status::Failed).tick(1),
        "poll:x failed done"
    );
    assert_eq!(rig.set("late").ticks(1), ["late", ""]);
}
