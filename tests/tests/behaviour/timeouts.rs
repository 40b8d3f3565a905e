//! `timeout`.

use braingraph::prelude::*;

use crate::rig::Rig;
use crate::sequence_rig::sequence;

#[test]
fn it_cuts_off_its_steps_at_the_deadline_and_fails() {
    sequence!(c, { timeout 10ms { defer { c.say("tidy"); } run "a"; } });
    assert_eq!(
        Rig::<Test>::running().ticks(5),
        ["poll:a", "poll:a cancel:a tidy failed done"]
    );
}

#[test]
fn steps_that_end_on_the_tick_of_the_deadline_win() {
    sequence!(c, { timeout 10ms { run "a"; } timeout 10ms { wait 10ms; } });
    let mut rig = Rig::<Test>::running();
    assert_eq!(rig.answer("a", Status::Done).ticks(10), ["poll:a", "done"]);
}

#[test]
fn its_duration_is_read_once_after_the_first_turn_and_only_if_the_steps_paused() {
    sequence!(c, { timeout c.read("limit", crate::rig::ms(10)) { run "a"; } });
    assert_eq!(Rig::<Test>::new().ticks(1), ["+A start:a limit?", "poll:a"]);
    assert_eq!(
        Rig::<Test>::new().answer("a", Status::Done).tick(1),
        "+A start:a done"
    );
}

#[test]
fn its_else_takes_the_deadline_with_the_time_left_over_or_a_failure_from_inside() {
    sequence!(c, { timeout 6ms { run "a"; } else { c.say("else"); wait 6ms; } });
    let mut rig = Rig::<Test>::running();
    assert_eq!(rig.tick(10), "poll:a cancel:a else");
    assert_eq!(rig.ticks(1), ["", "done"]);
    assert_eq!(
        Rig::<Test>::running().answer("a", Status::Failed).tick(1),
        "poll:a else"
    );
}

#[test]
fn a_closed_gate_stops_its_timer_and_cuts_off_nothing() {
    sequence!(c, { timeout 10ms { defer { c.say("tidy"); } run "a"; } } gate !c.is("stunned"););
    let mut rig = Rig::<Test>::running();
    assert_eq!(rig.set("stunned").tick(50), "");
    assert_eq!(
        rig.clear("stunned").ticks(5),
        ["poll:a", "poll:a cancel:a tidy failed done"]
    );
}
