//! Grouping changes the order of the ticks within a frame, and nothing else.

use std::panic::{AssertUnwindSafe, catch_unwind};

use braingraph::crowd::{AgentId, Crowd, CrowdError};
use braingraph::observer::Event;

use crate::rig::{DT, Guard, Hen, Rig, Signal};

/// Guards in the first tier. Every third is fighting, and all have ticked.
fn skirmish(rig: &mut Rig, count: usize) -> Vec<AgentId> {
    rig.set_grouped(true);
    let guards = rig.guards(count, 0);
    for &guard in guards.iter().step_by(3) {
        rig.call().signal(guard, Signal::Alarm).unwrap();
    }
    rig.frames(2);
    guards
}

/// The bodies in the order that the next frame ticks them.
fn order(rig: &mut Rig) -> Vec<usize> {
    let before = rig.town.lent;
    rig.frame();
    let mut bodies: Vec<_> = (0..rig.town.bodies.len()).collect();
    bodies.retain(|&body| rig.town.bodies[body].last_lent > before);
    bodies.sort_by_key(|&body| rig.town.bodies[body].last_lent);
    bodies
}

const PLAIN: [usize; 6] = [0, 1, 2, 3, 4, 5];
const GROUPED: [usize; 6] = [1, 2, 4, 5, 0, 3];

#[test]
fn agents_of_one_state_tick_together_until_grouping_is_turned_off() {
    let mut rig = Rig::new();
    skirmish(&mut rig, 6);
    assert_eq!(order(&mut rig), GROUPED);
    rig.set_grouped(true);
    assert_eq!(order(&mut rig), GROUPED);
    rig.set_grouped(false);
    assert_eq!(order(&mut rig), PLAIN);
}

#[test]
fn an_agent_that_changes_state_ticks_once_and_joins_its_new_group() {
    let mut rig = Rig::new();
    let guards = skirmish(&mut rig, 6);
    rig.call().signal(guards[1], Signal::Alarm).unwrap();
    assert_eq!(order(&mut rig), [2, 4, 5, 1, 0, 3]);
    // It has begun its command, as the other fighters have.
    assert_eq!(order(&mut rig), [2, 4, 5, 0, 1, 3]);

    // Now the watchers doze off, in the same tick.
    let frames = rig.frames_until(|rig| rig.agent(guards[2]).active().any(|it| it.name == "Doze"));
    assert_eq!(rig.ticks(0..6), [4 + frames; 6]);
}

#[test]
fn the_suspended_tick_together() {
    let mut rig = Rig::new();
    rig.set_grouped(true);
    rig.guards(6, 0);
    for body in [0, 3] {
        rig.town.bodies[body].is_stunned = true;
    }
    rig.frames(2);
    assert_eq!(order(&mut rig), GROUPED);
}

#[test]
fn a_cap_stops_grouping_only_while_it_is_reached() {
    let mut rig = Rig::new();
    skirmish(&mut rig, 6);
    rig.crowd.set_cap(Some(100));
    assert_eq!(order(&mut rig), GROUPED);
    rig.crowd.set_cap(Some(5));
    assert_eq!(order(&mut rig), PLAIN[..5]);
    rig.crowd.set_cap(None);
    rig.frame();
    assert_eq!(order(&mut rig), GROUPED);
}

#[test]
fn a_crowd_without_a_tier_for_every_frame_ticks_plainly() {
    let mut rig = Rig::around(Crowd::with_tiers(&[2]).unwrap());
    skirmish(&mut rig, 6);
    assert_eq!(rig.frames(4), [3; 4]);
}

#[test]
fn the_order_is_the_same_in_a_clone_and_under_observation() {
    let mut rig = Rig::new();
    let guards = skirmish(&mut rig, 100);
    let mut clone = rig.clone();
    clone.crowd.set_trace_len(1);
    for &guard in &guards {
        for rig in [&mut rig, &mut clone] {
            rig.call().signal(guard, Signal::Alarm).unwrap();
            rig.crowd.post(guards[7], Signal::Die).unwrap();
        }
        rig.frame();
        let mut observer = |_: AgentId, _: usize, _: Event<'_>| {};
        clone.call().observe(&mut observer).frame(DT);
        assert_eq!(rig.town, clone.town);
    }
}

#[test]
fn after_a_panic_each_agent_still_ticks_once_a_frame() {
    let mut rig = Rig::new();
    skirmish(&mut rig, 6);
    rig.town.bodies[1].is_stunned = true;
    // It has no friend to tell.
    rig.town.bodies[5].gossip = Some(1);
    assert!(catch_unwind(AssertUnwindSafe(|| rig.frame())).is_err());

    for _ in 0..3 {
        let lent = rig.town.lent;
        assert_eq!((order(&mut rig).len(), rig.town.lent - lent), (6, 6));
    }
}

#[test]
fn a_wrong_kind_or_brain_is_an_error() {
    let crowd = &mut Rig::new().crowd;
    let unknown = crowd.set_grouped::<Guard>("Gaurd", true);
    assert!(matches!(unknown, Err(CrowdError::UnknownKind { .. })));
    let wrong = crowd.set_grouped::<Hen>("Guard", true);
    assert!(matches!(wrong, Err(CrowdError::WrongBrain { .. })));
}
