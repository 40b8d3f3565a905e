use braingraph::crowd::{AgentId, CrowdObserver};
use braingraph::observer::{Event, EventKind};

use crate::rig::{DT, Rig, Signal};

fn trace(rig: &Rig, agent: AgentId) -> Vec<String> {
    rig.agent(agent).trace().map(ToString::to_string).collect()
}

#[test]
fn an_observer_is_told_whom_each_event_is_about() {
    let mut rig = Rig::new();
    let (guard, hen) = (rig.spawn("Guard", 0), rig.spawn("critter.hen", 0));
    let mut heard = Vec::new();
    let mut observer = |agent: AgentId, body: usize, event: Event<'_>| match event.kind {
        EventKind::Entered(state) if state.parent.is_some() => {
            heard.push((agent, body, state.name));
        }
        EventKind::Exited(state) if state.parent.is_none() => heard.push((agent, body, "left")),
        _ => {}
    };
    rig.crowd.post(guard, Signal::Die).unwrap();
    let mut call = rig.call().observe(&mut observer);
    call.frame(DT);
    call.despawn(hen).unwrap();
    let expected = [
        (guard, 0, "Watch"),
        (guard, 0, "Dead"),
        (hen, 1, "Peck"),
        (hen, 1, "left"),
    ];
    assert_eq!(heard, expected);
}

#[test]
fn an_observer_can_watch_one_agent_while_all_are_traced() {
    struct Only(AgentId, Vec<AgentId>);
    impl CrowdObserver<usize> for Only {
        fn event(&mut self, agent: AgentId, _: usize, _: Event<'_>) {
            self.1.push(agent);
        }
        fn watches(&self, agent: AgentId) -> bool {
            agent == self.0
        }
    }

    for trace_len in [0, 1] {
        let mut rig = Rig::new();
        rig.crowd.set_trace_len(trace_len);
        let guards = rig.guards(3, 0);
        let mut only = Only(guards[1], Vec::new());
        for _ in 0..2 {
            assert_eq!(rig.call().observe(&mut only).frame(DT * 100).ticked, 3);
        }
        only.1.dedup();
        assert_eq!(only.1, [guards[1]]);
        assert!(
            rig.crowd
                .agents()
                .all(|agent| agent.trace().count() == trace_len)
        );
    }
}

#[test]
fn the_ring_keeps_the_last_transitions_with_time_and_cause() {
    let mut rig = Rig::new();
    rig.crowd.set_trace_len(3);
    let guard = rig.spawn("Guard", 0);
    rig.frames(150);
    assert_eq!(trace(&rig, guard), ["1.01s Watch -> Doze: after p.watch"]);
    rig.call().signal(guard, Signal::Alarm).unwrap();
    rig.frames(110);
    rig.call().force(guard, "Dead").unwrap();
    let expected = [
        "1.50s Doze -> Fight: on Signal::Alarm",
        "2.51s Strike -> Doze: after 1s",
        "2.60s Doze -> Dead: force",
    ];
    assert_eq!(trace(&rig, guard), expected);
}

#[test]
fn the_ring_is_off_by_default_and_can_change_length_in_play() {
    let mut rig = Rig::new();
    let guard = rig.fighter();
    assert!(trace(&rig, guard).is_empty());

    rig.crowd.set_trace_len(usize::MAX);
    for state in ["Doze", "Watch", "Dead"] {
        rig.call().force(guard, state).unwrap();
    }
    assert_eq!(trace(&rig, guard).len(), 3);
    rig.crowd.set_trace_len(1);
    assert_eq!(trace(&rig, guard), ["0.01s Watch -> Dead: force"]);
    rig.crowd.set_trace_len(0);
    assert!(trace(&rig, guard).is_empty());
}
