//! Pausing, stepping and breakpoints.

use braingraph::devtools::ErrorCode;
use braingraph::devtools::ops::{Explain, GetStatus, SetBreakpoint, SetPaused, Step, Verdict};

use crate::rig::{FIRST, Rig, rule};

fn on(kind: &str, state: &str) -> SetBreakpoint {
    SetBreakpoint::new(kind, state)
}

#[test]
fn no_frame_is_played_and_no_time_passes_in_a_pause() {
    let mut rig = Rig::new(1);
    rig.run(2);
    let before = rig.ask(SetPaused::new(true));
    assert_eq!(rig.run(5), 0);
    assert_eq!(rig.ask(GetStatus::new()), before);
    rig.ask(SetPaused::new(false));
    assert_eq!(rig.run(5), 5);
}

#[test]
fn a_step_is_answered_after_its_frames() {
    let mut rig = Rig::new(1);
    let asked = rig.devtools.client().send(Step::new().frames(3)).unwrap();
    assert_eq!(rig.run(3), 3);
    assert!(asked.try_take().is_none());
    assert_eq!(rig.run(3), 0);
    let status = asked.try_take().unwrap().unwrap();
    assert_eq!((status.paused, status.frame, status.time), (true, 3, 0.375));

    for frames in [0, 3601] {
        assert_eq!(
            rig.try_ask(Step::new().frames(frames)).unwrap_err().code,
            ErrorCode::Invalid
        );
    }
}

#[test]
fn a_breakpoint_catches_an_unwatched_agent_with_its_reason() {
    let mut rig = Rig::new(500);
    rig.run(1);
    rig.ask(on("fighter", "Chase"));
    rig.ask(Step::new().frames(100));
    assert_eq!(rig.run(2), 2);
    rig.game.bodies[321].sees = true;
    assert_eq!(rig.run(5), 1);

    let agent = rig.ask(GetStatus::new()).hit.unwrap().agent;
    assert_eq!(agent, "321v1");
    let why = rig.ask(Explain::new(agent).transition(1));
    assert_eq!(rule(&why, "when c.look()").verdict, Verdict::Fired);
    assert_eq!(rig.ask(SetPaused::new(false)).hit, None);
    assert_eq!(rig.run(5), 5);
}

#[test]
fn a_breakpoint_is_for_its_kind_and_its_agent_alone() {
    let mut rig = Rig::new(2);
    rig.ask(on("captain", "Chase"));
    rig.ask(on("fighter", "Chase").agent("fighter 1"));
    rig.body().sees = true;
    assert_eq!(rig.run(3), 3);
    rig.game.bodies[1].sees = true;
    assert_eq!(rig.run(3), 1);
}

#[test]
fn a_breakpoint_can_be_in_an_embedded_brain_and_can_be_cleared() {
    let mut rig = Rig::new(1);
    rig.ask(on("fighter", "Sleep/Light"));
    rig.force("Sleep");
    assert_eq!(rig.ask(GetStatus::new()).hit.unwrap().agent, FIRST);

    rig.ask(SetPaused::new(false));
    let cleared = rig.ask(on("fighter", "Sleep/Light").enabled(false));
    assert_eq!(cleared.breakpoints, []);
    rig.force("Sleep");
    assert_eq!(rig.run(2), 2);
}
