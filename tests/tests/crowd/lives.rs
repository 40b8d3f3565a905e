use std::time::Duration;

use braingraph::crowd::{AgentId, CrowdError, Tier};

use crate::rig::{Body, Guard, GuardState, HenState, Rig, Signal};

const UNWINDING: [&str; 3] = ["0 cancels", "0 leaves Strike", "0 leaves Fight"];

#[test]
fn despawning_cancels_the_command_and_runs_the_exits() {
    let mut rig = Rig::new();
    let guard = rig.fighter();
    rig.call().despawn(guard).unwrap();
    assert_eq!(rig.log(), UNWINDING);
    assert!(rig.crowd.is_empty());
    assert_eq!(rig.frames(2), [0, 0]);
}

#[test]
fn a_stopped_agent_rests_until_it_is_restarted() {
    let mut rig = Rig::new();
    let guard = rig.fighter();
    for _ in 0..2 {
        rig.call().stop(guard).unwrap();
    }
    assert_eq!(rig.frames(200), [0; 200]);
    assert_eq!(rig.log(), UNWINDING);
    assert!(rig.agent(guard).is_stopped());

    rig.call().restart(guard).unwrap();
    assert_eq!(rig.log(), ["0 watches"]);
    assert_eq!(rig.agent(guard).owed(), Duration::ZERO);
    assert_eq!(rig.frames(2), [1, 1]);
}

#[test]
fn restarting_a_live_agent_stops_it_first() {
    let mut rig = Rig::new();
    let guard = rig.fighter();
    rig.crowd
        .brain_mut::<Guard>(guard)
        .unwrap()
        .blackboard_mut()
        .sum = 5;
    for _ in 0..2 {
        rig.call().restart(guard).unwrap();
    }
    assert_eq!(rig.log(), [&UNWINDING[..], &["0 watches"; 2]].concat());
    assert_eq!(
        rig.agent(guard).brain::<Guard>().unwrap().blackboard().sum,
        0
    );
    assert_eq!(rig.frames(2), [1, 1]);
}

#[test]
fn a_live_agent_can_change_to_another_brain() {
    let mut rig = Rig::new();
    let agent = rig.fighter();
    assert!(rig.call().change_kind(agent, "dragon").is_err());
    assert!(rig.agent(agent).is_in(GuardState::Strike));

    rig.crowd.set_tier(agent, Tier(3)).unwrap();
    rig.call().change_kind(agent, "critter.hen").unwrap();
    assert_eq!(rig.log(), [&UNWINDING[..], &["0 pecks"]].concat());
    let hen = rig.agent(agent);
    assert_eq!(
        (hen.kind(), hen.body(), hen.tier()),
        ("critter.hen", 0, Tier(3))
    );
    rig.frames_until(|rig| rig.agent(agent).is_in(HenState::Roost));
}

#[test]
fn a_stale_handle_is_an_error_everywhere_and_reaches_nobody() {
    let mut rig = Rig::new();
    let old = rig.fighter();
    rig.call().despawn(old).unwrap();
    let new = rig.fighter();
    assert_eq!(format!("{old} {new}"), "0v1 0v2");

    let errors = [
        rig.crowd.agent(old).err(),
        rig.crowd.brain_mut::<Guard>(old).err(),
        rig.crowd.post(old, Signal::Die).err(),
        rig.crowd.wake(old).err(),
        rig.crowd.set_tier(old, Tier(4)).err(),
        rig.crowd.set_agent_paused(old, true).err(),
        rig.crowd.step_agent(old).err(),
        rig.call().signal(old, Signal::Die).err(),
        rig.call().force(old, "Dead").err(),
        rig.call().stop(old).err(),
        rig.call().restart(old).err(),
        rig.call().change_kind(old, "critter.hen").err(),
        rig.call().despawn(old).err(),
    ];
    for error in errors {
        assert_eq!(error.unwrap().to_string(), "agent 0v1 has been despawned");
    }
    assert_eq!(rig.frames(2), [1, 1]);
    assert!(rig.log().is_empty() && rig.agent(new).is_in(GuardState::Strike));
}

#[test]
fn a_handle_survives_as_a_number_and_a_made_up_one_is_stale() {
    let mut rig = Rig::new();
    let guard = rig.guards(3, 0)[2];
    assert_eq!(AgentId::from_bits(guard.to_bits()), Some(guard));
    assert_eq!(AgentId::from_bits(7), None);

    rig.call().despawn(guard).unwrap();
    for bits in [u64::MAX, guard.to_bits() + (1 << 32)] {
        let made_up = AgentId::from_bits(bits).unwrap();
        assert_eq!(rig.crowd.wake(made_up), Err(CrowdError::Stale(made_up)));
    }
}

#[test]
fn a_reused_slot_keeps_nothing_of_its_last_life() {
    let mut rig = Rig::new();
    rig.crowd.set_trace_len(4);
    let old = rig.fighter();
    rig.call().signal(old, Signal::Number(5)).unwrap();
    rig.body(old).tier = Some(4);
    rig.frames(40);
    rig.crowd.set_agent_paused(old, true).unwrap();
    rig.crowd.step_agent(old).unwrap();
    rig.crowd.post(old, Signal::Die).unwrap();
    // Without a body no `stop` runs, so the crowd alone must clean up.
    rig.body(old).is_gone = true;
    rig.call().despawn(old).unwrap();

    rig.town.bodies[0] = Body::default();
    let new = rig.crowd.spawn("Guard", 0).unwrap();
    let agent = rig.agent(new);
    assert_eq!(new.to_string(), "0v2");
    assert_eq!((agent.active().count(), agent.trace().count()), (0, 0));
    assert_eq!((agent.tier(), agent.owed()), (Tier(0), Duration::ZERO));
    assert_eq!(agent.brain::<Guard>().unwrap().blackboard().sum, 0);
    assert!(!agent.is_paused());
    assert_eq!(rig.frame().undelivered, 1);
    assert_eq!(
        rig.frames_until(|rig| rig.agent(new).is_in(GuardState::Doze)),
        100
    );
}

#[test]
fn a_frame_despawns_an_agent_whose_body_is_gone() {
    let mut rig = Rig::new();
    let guards = rig.guards(3, 0);
    rig.frame();
    rig.body(guards[0]).is_gone = true;
    let report = rig.frame();
    assert_eq!((report.ticked, report.lost, rig.crowd.len()), (2, 1, 2));
    assert_eq!(rig.frames(2), [2, 2]);
    assert_eq!(rig.spawn("Guard", 0).to_string(), "0v2");
}

#[test]
fn so_does_any_other_call_that_needs_the_body() {
    type Call = fn(&mut Rig, AgentId) -> Option<CrowdError>;
    let calls: [Call; 5] = [
        |rig, agent| rig.call().signal(agent, Signal::Die).err(),
        |rig, agent| rig.call().force(agent, "Dead").err(),
        |rig, agent| rig.call().stop(agent).err(),
        |rig, agent| rig.call().restart(agent).err(),
        |rig, agent| rig.call().change_kind(agent, "critter.hen").err(),
    ];
    for call in calls {
        let mut rig = Rig::new();
        let guard = rig.fighter();
        rig.body(guard).is_gone = true;
        assert_eq!(call(&mut rig, guard), Some(CrowdError::BodyGone(guard)));
        assert!(rig.crowd.is_empty() && rig.log().is_empty());
    }
}

#[test]
fn mail_for_a_body_that_is_gone_is_counted() {
    let mut rig = Rig::new();
    let guard = rig.sleeper();
    rig.body(guard).is_gone = true;
    for _ in 0..2 {
        rig.crowd.post(guard, Signal::Alarm).unwrap();
    }
    let report = rig.frame();
    assert_eq!(
        (report.delivered, report.undelivered, report.lost),
        (0, 2, 1)
    );
}

#[test]
fn an_agent_can_be_read_without_knowing_its_type() {
    let mut rig = Rig::new();
    let (guard, hen) = (rig.fighter(), rig.spawn("critter.hen", 0));
    let ids: Vec<_> = rig
        .crowd
        .agents()
        .map(braingraph::crowd::Agent::id)
        .collect();
    assert_eq!(ids, [guard, hen]);

    let agent = rig.agent(guard);
    let active: Vec<_> = agent.active().map(|state| state.name).collect();
    assert_eq!(
        (agent.graph().name, active),
        ("Guard", vec!["Fight", "Strike"])
    );
    assert!(!agent.is_in(HenState::Peck) && !agent.is_finished());
    assert!(format!("{agent:?}").contains("sum: 0"), "{agent:?}");

    rig.call().signal(guard, Signal::Die).unwrap();
    assert!(rig.agent(guard).is_finished());
}
