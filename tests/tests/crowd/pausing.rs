use braingraph::crowd::CrowdError;

use crate::rig::{DT, GuardState, Rig, Signal};

#[test]
fn a_pause_leaves_no_mark_on_the_run() {
    let mut rig = Rig::new();
    for tier in 0..5 {
        rig.guards(20, tier);
    }
    rig.frames(7);
    let mut paused = rig.clone();
    paused.crowd.set_paused(true);
    assert!(paused.crowd.is_paused());
    assert_eq!(paused.frames(500), [0; 500]);
    paused.crowd.set_paused(false);

    assert_eq!(paused.frames(200), rig.frames(200));
    assert_eq!((paused.town, paused.crowd.time()), (rig.town, DT * 207));
}

#[test]
fn each_step_plays_one_frame() {
    let mut rig = Rig::new();
    let guard = rig.spawn("Guard", 0);
    rig.crowd.step();
    rig.crowd.step();
    assert_eq!(rig.frames(4), [1, 1, 0, 0]);
    assert_eq!((rig.body(guard).lived, rig.crowd.time()), (DT * 2, DT * 2));
}

#[test]
fn a_paused_crowd_hears_signals_and_keeps_the_wake() {
    let mut rig = Rig::new();
    let guard = rig.sleeper();
    rig.crowd.set_paused(true);
    rig.crowd.post(guard, Signal::Alarm).unwrap();
    assert_eq!(rig.frames(2), [0, 0]);
    assert!(rig.agent(guard).is_in(GuardState::Fight));
    rig.crowd.set_paused(false);
    assert_eq!(rig.frames(2), [1, 0]);
}

#[test]
fn a_long_pause_hoards_no_wakes_of_the_despawned() {
    let mut rig = Rig::new();
    rig.crowd.set_paused(true);
    let guard = rig.spawn("Guard", 0);
    rig.crowd.wake(guard).unwrap();
    assert_eq!(rig.frame().deferred, 1);
    rig.call().despawn(guard).unwrap();
    assert_eq!(rig.frame().deferred, 0);
}

#[test]
fn a_paused_agent_is_owed_the_time_before_the_pause_and_none_of_it() {
    let mut rig = Rig::new();
    let guard = rig.sleeper();
    let other = rig.spawn("Guard", 0);
    let lived = rig.body(guard).lived;
    rig.frames(5);
    for _ in 0..2 {
        rig.crowd.set_agent_paused(guard, true).unwrap();
        assert_eq!(rig.frames(100), [1; 100]);
    }
    assert!(rig.agent(guard).is_paused() && !rig.agent(other).is_paused());

    rig.crowd.set_agent_paused(guard, false).unwrap();
    rig.frame();
    assert_eq!(rig.body(guard).lived, lived + DT * 6);
    rig.frames(120);
    assert_eq!(rig.body(guard).ticks, 4);
}

#[test]
fn a_paused_agent_hears_signals_and_does_not_tick() {
    let mut rig = Rig::new();
    let guard = rig.sleeper();
    rig.crowd.set_agent_paused(guard, true).unwrap();
    rig.crowd.post(guard, Signal::Alarm).unwrap();
    assert_eq!(rig.frames(2), [0, 0]);
    assert!(rig.agent(guard).is_in(GuardState::Fight));
}

#[test]
fn a_step_gives_one_agent_one_frame_whatever_is_paused() {
    for (crowd, agent) in [(true, false), (false, true), (true, true)] {
        let mut rig = Rig::new();
        let guard = rig.guards(2, 0)[0];
        rig.crowd.set_paused(crowd);
        rig.crowd.set_agent_paused(guard, agent).unwrap();
        rig.crowd.step_agent(guard).unwrap();
        rig.crowd.step_agent(guard).unwrap();
        rig.frames(5);
        assert_eq!(rig.ticks(0..2), [2, if crowd { 0 } else { 5 }]);
        assert_eq!(rig.body(guard).lived, DT * 2);
    }
}

#[test]
fn stepping_a_running_agent_gives_it_no_extra_time() {
    let mut rig = Rig::new();
    let guard = rig.spawn("Guard", 0);
    rig.crowd.step_agent(guard).unwrap();
    assert_eq!(rig.frames(2), [1, 1]);
    assert_eq!(rig.body(guard).lived, DT * 2);
}

#[test]
fn a_pause_outlasts_a_restart() {
    let mut rig = Rig::new();
    let guard = rig.fighter();
    rig.crowd.set_agent_paused(guard, true).unwrap();
    rig.call().restart(guard).unwrap();
    assert_eq!(rig.frames(2), [0, 0]);
}

#[test]
fn a_stopped_agent_is_neither_stepped_nor_resumed() {
    let mut rig = Rig::new();
    let guard = rig.fighter();
    rig.crowd.set_agent_paused(guard, true).unwrap();
    rig.crowd.step_agent(guard).unwrap();
    rig.call().stop(guard).unwrap();
    assert_eq!(rig.crowd.step_agent(guard), Err(CrowdError::Stopped(guard)));
    assert_eq!(rig.frames(1), [0]);
    rig.crowd.set_agent_paused(guard, false).unwrap();
    assert_eq!(rig.frames(2), [0, 0]);
}
