//! What an agent has done.

use braingraph::devtools::ErrorCode;
use braingraph::devtools::ops::{Explain, GetTimeline, ListAgents, SendSignal, Verdict};

use crate::rig::{FIRST, Rig, operands, rule};

fn timeline() -> GetTimeline {
    GetTimeline::new(FIRST)
}

fn past(number: u64) -> Explain {
    Explain::new(FIRST).transition(number)
}

fn attacking() -> Rig {
    let mut rig = Rig::new(1);
    rig.run(2);
    (rig.body().sees, rig.body().distance) = (true, 1.0);
    rig.run(4);
    rig
}

#[test]
fn a_report_has_ages_transitions_and_the_running_command() {
    let report = attacking().report();
    let state = &report.states[0];
    assert_eq!(
        (&*state.id, state.age, state.age_is_exact),
        ("Attack", 0.25, true)
    );
    let moves: Vec<_> = report
        .transitions
        .iter()
        .map(|it| (it.time, &*it.from, &*it.to))
        .collect();
    assert_eq!(moves, [(0.375, "Idle", "Chase"), (0.5, "Chase", "Attack")]);
    assert_eq!(report.transitions[0].cause, "when c.look()");
    let running = &report.running[0];
    assert_eq!(
        (running.label, running.command.as_deref()),
        (Some("run Swing"), Some("Swing"))
    );
    assert_eq!(
        (report.agent.tier, &*report.details[0].value),
        (Some(0), "1")
    );
    assert_eq!(report.params.fields[0].doc.trim(), "How near it comes.");
}

#[test]
fn a_past_transition_keeps_its_conditions_and_blackboard() {
    let mut rig = attacking();
    let why = rig.ask(past(2));
    let fired = rule(&why, "when c.sees && c.distance < p.melee");
    assert_eq!((why.time, fired.verdict), (0.5, Verdict::Fired));
    assert_eq!(operands(fired.condition.as_ref()), [Some(true), Some(true)]);
    assert_eq!(why.blackboard[0].value, "100");
    assert_eq!(rig.ask(past(1)).blackboard[0].value, "0");
}

#[test]
fn the_timeline_has_each_stay_at_its_depth() {
    let mut rig = Rig::new(1);
    rig.run(2);
    rig.force("Sleep");
    let spans = rig.ask(timeline()).spans;
    let spans: Vec<_> = spans
        .iter()
        .map(|it| (&*it.state, it.depth, it.from, it.to))
        .collect();
    assert_eq!(
        spans,
        [
            ("Idle", 0, 0.125, Some(0.25)),
            ("Sleep", 0, 0.25, None),
            ("Sleep/Light", 1, 0.25, None)
        ]
    );
}

#[test]
fn an_agent_that_is_watched_late_has_all_its_states_and_inexact_ages() {
    let mut rig = Rig::new(100);
    let first = rig.game.crowd.agents().next().unwrap().id();
    rig.game
        .crowd
        .with(&mut rig.game.bodies)
        .force(first, "Sleep")
        .unwrap();
    rig.run(8);
    let report = rig.report();
    let states: Vec<_> = report
        .states
        .iter()
        .map(|it| (&*it.id, it.age_is_exact))
        .collect();
    assert_eq!(states, [("Sleep", false), ("Sleep/Light", false)]);
    assert_eq!(Some(report.watched_since), Some(1.0));
}

#[test]
fn flip_flopping_is_flagged_while_it_lasts() {
    let flagged = || ListAgents::new().flip_flopping(true);
    let mut rig = Rig::new(2);
    rig.force("Tick");
    rig.run(4);
    assert_eq!(rig.report().flip_flop, None);
    rig.run(4);
    assert_eq!(rig.report().flip_flop.unwrap().states, ["Tick", "Tock"]);
    assert_eq!(rig.ask(flagged()).matched, 1);

    rig.body().distance = 0.0;
    rig.run(8);
    assert_eq!(rig.ask(flagged()).matched, 0);
}

#[test]
fn history_is_bounded() {
    let mut rig = Rig::new(1);
    rig.force("Tick");
    for _ in 0..400 {
        rig.run(1);
        rig.ask(SendSignal::new(FIRST, "Wave"));
    }
    let (timeline, report) = (rig.ask(timeline()), rig.report());
    assert_eq!(
        (timeline.transitions.len(), timeline.spans.len()),
        (64, 256 + 1)
    );
    assert_eq!((report.transitions.len(), report.unhandled.len()), (10, 16));
    assert_eq!(report.unhandled[0].signal, "Wave");
    assert_eq!(rig.try_ask(past(1)).unwrap_err().code, ErrorCode::NotFound);
}

#[test]
fn an_agent_with_another_brain_starts_a_new_history() {
    let mut rig = attacking();
    let first = rig.game.crowd.agents().next().unwrap().id();
    rig.game
        .crowd
        .with(&mut rig.game.bodies)
        .change_kind(first, "statue")
        .unwrap();
    let report = rig.report();
    assert_eq!(
        (&*report.states[0].id, report.transitions.len()),
        ("Still", 0)
    );
}

#[test]
fn a_new_level_forgets_the_last() {
    let mut rig = attacking();
    rig.devtools.forget();
    assert_eq!(rig.report().transitions, []);
}
