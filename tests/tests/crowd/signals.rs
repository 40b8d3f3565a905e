use braingraph::crowd::CrowdError;

use crate::rig::{GuardState, Rig, Signal};

#[test]
fn a_signal_that_borrows_is_delivered_at_once() {
    let mut rig = Rig::new();
    let guard = rig.sleeper();
    let word = String::from("halt");
    let report = rig.call().signal(guard, Signal::Word(&word)).unwrap();
    assert_eq!(rig.log(), ["0 halt"]);
    assert!(!report.unhandled);
}

#[test]
fn signals_wake_the_agent_for_one_tick_of_the_next_frame() {
    let mut rig = Rig::new();
    let guard = rig.sleeper();
    for _ in 0..3 {
        rig.call().signal(guard, Signal::Ignored).unwrap();
    }
    assert_eq!(rig.frames(3), [1, 0, 0]);
}

#[test]
fn an_agent_that_is_both_woken_and_due_ticks_once() {
    let mut rig = Rig::new();
    let guard = rig.spawn("Guard", 0);
    rig.crowd.wake(guard).unwrap();
    assert_eq!(rig.frames(2), [1, 1]);
}

#[test]
fn a_posted_signal_is_heard_and_acted_on_in_the_next_frame() {
    let mut rig = Rig::new();
    let guard = rig.sleeper();
    rig.crowd.post(guard, Signal::Alarm).unwrap();
    assert!(rig.agent(guard).is_in(GuardState::Watch));
    rig.frame();
    assert_eq!(rig.log(), ["0 swings"]);
}

#[test]
fn posted_signals_arrive_exactly_once_and_in_order() {
    let mut rig = Rig::new();
    let guards = [rig.sleeper(), rig.sleeper()];
    for (number, guard) in (1..=4).zip(guards.repeat(2)) {
        rig.crowd.mailbox().post(guard, Signal::Number(number));
    }
    assert_eq!(rig.frame().delivered, 4);
    rig.frames(120);
    assert_eq!(rig.log(), ["0 1", "1 2", "0 3", "1 4"]);
}

#[test]
fn mail_can_be_delivered_without_a_frame() {
    let mut rig = Rig::new();
    let guard = rig.sleeper();
    let time = rig.crowd.time();
    rig.crowd.post(guard, Signal::Number(7)).unwrap();
    let report = rig.call().deliver();
    assert_eq!((report.delivered, report.ticked), (1, 0));
    assert_eq!((rig.log(), rig.crowd.time()), (vec!["0 7".into()], time));
}

#[test]
fn a_brain_can_post_from_inside_its_tick() {
    let mut rig = Rig::new();
    let (hearer, hen) = (rig.sleeper(), rig.spawn("critter.hen", 0));
    (rig.body(hen).friend, rig.body(hen).gossip) = (Some(hearer), Some(9));
    rig.frames(2);
    assert_eq!(rig.log(), ["1 pecks", "0 9"]);
}

#[test]
fn brains_that_answer_each_other_do_so_once_a_frame() {
    let mut rig = Rig::new();
    let (one, other) = (rig.sleeper(), rig.sleeper());
    (rig.body(one).friend, rig.body(other).friend) = (Some(other), Some(one));
    rig.crowd.post(one, Signal::Relay(2)).unwrap();
    let said = [(); 4].map(|()| {
        rig.frame();
        rig.log().concat()
    });
    assert_eq!(said, ["0 2", "1 1", "0 0", ""]);
}

#[test]
fn a_signal_in_the_frame_of_the_spawn_starts_the_brain() {
    let mut rig = Rig::new();
    let guard = rig.spawn("Guard", 4);
    rig.crowd.post(guard, Signal::Number(1)).unwrap();
    assert_eq!(rig.frame().ticked, 1);
    assert_eq!(rig.log(), ["0 watches", "0 1"]);
}

#[test]
fn a_brain_without_signals_reports_them_unhandled() {
    let mut rig = Rig::new();
    let hen = rig.spawn("critter.hen", 0);
    assert!(rig.call().signal(hen, Signal::Alarm).unwrap().unhandled);
}

#[test]
fn a_stopped_agent_takes_no_signal() {
    let mut rig = Rig::new();
    let guard = rig.sleeper();
    rig.crowd.post(guard, Signal::Alarm).unwrap();
    rig.call().stop(guard).unwrap();

    let stopped = CrowdError::Stopped(guard);
    assert_eq!(stopped.to_string(), "agent 0v1 is stopped");
    assert_eq!(
        rig.call().signal(guard, Signal::Alarm),
        Err(stopped.clone())
    );
    assert_eq!(rig.crowd.post(guard, Signal::Alarm), Err(stopped));
    assert_eq!(rig.frame().undelivered, 1);
    assert_eq!(rig.agent(guard).active().count(), 0);
}

#[test]
fn a_state_can_be_forced_by_name() {
    let mut rig = Rig::new();
    let guard = rig.sleeper();
    assert!(rig.call().force(guard, "Fight").unwrap().changed);
    rig.frame();
    assert_eq!(rig.log(), ["0 swings"]);
    assert_eq!(
        rig.call().force(guard, "Fihgt").unwrap_err().to_string(),
        r#"the brain has no state "Fihgt"; did you mean "Fight"?"#
    );
    assert!(rig.call().force(guard, "Guard").is_err(), "the root");
}
