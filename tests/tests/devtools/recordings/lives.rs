//! Agents that come and go, and what a recording keeps beside them.

use std::time::Duration;

use braingraph::devtools::ops::{self, ActivityKind};
use braingraph::devtools::{ErrorCode, Geometry, Recording};
use braingraph::prelude::*;
use braingraph::recording::{LoneView, Recorder};

use super::{Disk, Taped};
use crate::rig::{DT, FIRST, Fighter, Signal, Squad};

fn taped(fighters: usize) -> (Taped, Disk) {
    let disk = Disk::new();
    (Taped::new(fighters, Recorder::stream(disk.clone())), disk)
}

fn listed(recording: &mut Recording, time: f64) -> Vec<(String, Option<f64>)> {
    let rows = recording
        .ask(ops::ListAgents::new().time(time))
        .unwrap()
        .agents;
    rows.into_iter().map(|it| (it.id, it.despawned)).collect()
}

#[test]
fn it_tells_why_an_enemy_that_has_since_despawned_did_not_attack() {
    let (mut taped, disk) = taped(2);
    taped.game.bodies[0].sees = true;
    taped.run(8);
    let Taped { game, recorder } = &mut taped;
    let first = game.crowd.agents().next().unwrap().id();
    game.crowd
        .with(&mut game.bodies)
        .observe(recorder)
        .despawn(first)
        .unwrap();
    taped.run(8);
    taped.finish().unwrap();

    let mut recording = disk.open();
    assert_eq!(
        listed(&mut recording, 0.5),
        [(FIRST.into(), None), ("1v1".into(), None)]
    );
    assert_eq!(
        listed(&mut recording, 2.0),
        [(FIRST.into(), Some(1.0)), ("1v1".into(), None)]
    );
    let summary = recording
        .ask(ops::Explain::new("fighter 0"))
        .unwrap()
        .summary;
    assert_eq!(
        summary[..2],
        [
            "It despawned at 1.00s. This is its last moment.",
            "In Chase for 0.88s."
        ]
    );
    assert!(
        summary[2].ends_with("`c.sees` was true, `c.distance < p.melee` was false."),
        "{summary:?}"
    );
    let counts = recording.ask(ops::ListAgents::new()).unwrap().counts;
    assert_eq!(counts[0].agents, 1);
}

#[test]
fn agents_that_come_and_go_unheard_are_found_in_a_large_crowd_too() {
    let (mut taped, disk) = taped(300);
    taped.run(4);
    let game = &mut taped.game;
    let last = game.crowd.agents().last().unwrap().id();
    game.crowd.with(&mut game.bodies).despawn(last).unwrap();
    // A paused agent is never called.
    let still = game.crowd.spawn("statue", 0).unwrap();
    game.crowd.set_agent_paused(still, true).unwrap();
    taped.run(100);
    taped.finish().unwrap();

    let mut recording = disk.open();
    let row = |it: &mut Recording, id: String| it.ask(ops::GetAgent::new(id)).unwrap().agent;
    assert!(row(&mut recording, last.to_string()).despawned.is_some());
    assert_eq!(row(&mut recording, still.to_string()).kind, "statue");
}

#[test]
fn an_agent_that_lives_for_less_than_a_frame_is_kept() {
    let (mut taped, disk) = taped(1);
    taped.run(1);
    let Taped { game, recorder } = &mut taped;
    let brief = game.crowd.spawn("fighter", 0).unwrap();
    let mut call = game.crowd.with(&mut game.bodies).observe(recorder);
    call.signal(brief, Signal::Rest).unwrap();
    call.despawn(brief).unwrap();
    taped.finish().unwrap();
    let timeline = disk
        .open()
        .ask(ops::GetTimeline::new(brief.to_string()))
        .unwrap();
    assert_eq!(timeline.transitions[0].to, "Sleep");
}

#[test]
fn a_new_level_that_uses_the_same_ids_keeps_its_agents_apart() {
    let (mut taped, disk) = taped(1);
    taped.run(8);
    taped.recorder.forget();
    taped.game = Taped::new(1, Recorder::stream(std::io::sink())).game;
    taped.game.bodies[0].sees = true;
    taped.run(8);
    taped.finish().unwrap();

    let mut recording = disk.open();
    assert_eq!(
        listed(&mut recording, 2.0),
        [(FIRST.into(), Some(1.0)), ("0v1#2".into(), None)]
    );
    for (time, id, state) in [(0.5, FIRST, "Idle"), (1.5, "0v1#2", "Chase")] {
        let row = recording
            .ask(ops::GetAgent::new("fighter 0").time(time))
            .unwrap()
            .agent;
        assert_eq!((&*row.id, &*row.leaves[0]), (id, state));
        let scene = recording.ask(ops::GetScene::new().time(time)).unwrap();
        assert_eq!(scene.shapes[0].agent.as_deref(), Some(id));
    }
    let early = recording
        .ask(ops::Explain::new("0v1#2").time(0.5))
        .unwrap_err();
    assert_eq!(early.message, "`0v1#2` is not there yet: it appears at 1s");
}

#[test]
fn signals_commands_values_boards_params_and_the_scene_are_as_they_were_at_the_time() {
    let (mut taped, disk) = taped(1);
    taped.run(8);
    let Taped { game, recorder } = &mut taped;
    let id = game.crowd.agents().next().unwrap().id();
    let mut call = game.crowd.with(&mut game.bodies).observe(recorder);
    call.signal(id, Signal::Hit { amount: 3 }).unwrap();
    call.signal(id, Signal::Wave).unwrap();
    taped.run(1);
    let game = &mut taped.game;
    game.boards.get_mut::<Squad>("east").unwrap().alarmed = true;
    game.crowd.params_mut::<Fighter>("fighter").unwrap().melee = 9.0;
    (game.bodies[0].sees, game.bodies[0].distance) = (true, 7.0);
    taped.run(7);
    taped.finish().unwrap();

    let mut recording = disk.open();
    for (time, alarmed, melee, x) in [(0.5, "false", "2.0", 5.0), (2.0, "true", "9.0", 7.0)] {
        let board = recording.ask(ops::GetBlackboard::new().board("east").time(time));
        assert_eq!(board.unwrap().blackboard.unwrap().fields[0].value, alarmed);
        let report = recording.ask(ops::GetAgent::new(FIRST).time(time)).unwrap();
        assert_eq!(report.params.fields[0].value, melee);
        assert_eq!(report.details[0].value, x.to_string());
        let scene = recording.ask(ops::GetScene::new().time(time)).unwrap();
        assert!(
            matches!(scene.shapes[0].geometry, Geometry::Circle { x: at, .. } if (at - x).abs() < 0.1)
        );
    }
    let timeline = recording.ask(ops::GetTimeline::new(FIRST)).unwrap();
    let activity: Vec<_> = timeline
        .activity
        .iter()
        .map(|it| (it.time, it.kind, &*it.value))
        .collect();
    assert_eq!(
        activity,
        [
            (1.0, ActivityKind::Signal, "Hit { amount: 3 }"),
            (1.0, ActivityKind::UnhandledSignal, "Wave"),
            (1.375, ActivityKind::Started, "Swing"),
        ]
    );
    let changes: Vec<_> = timeline
        .changes
        .iter()
        .map(|it| (it.time, it.name, &*it.value))
        .collect();
    assert_eq!(changes, [(1.0, "hits", "3"), (1.375, "hits", "103")]);
}

brain! {
    Counter(c: &mut ());
    blackboard memory { ticks: u32 }
    state Count {
        let mut twice: u32 = 0;
        tick { memory.ticks += 1; twice += 2; }
    }
}

#[test]
fn values_that_a_tick_block_changes_with_no_event_are_recorded_in_each_frame() {
    let (disk, mut counter) = (Disk::new(), Counter::new());
    let (mut recorder, dt) = (Recorder::stream(disk.clone()), Duration::from_millis(10));
    for _ in 0..20 {
        recorder.frame(dt, |game| {
            game.lone(LoneView::new("it", &mut counter, &mut (), &mut ()));
        });
        counter
            .observe(&mut recorder.observer("it"))
            .tick(&mut (), dt);
    }
    drop(recorder);
    let report = disk
        .open()
        .ask(ops::GetAgent::new("it").time(0.07))
        .unwrap();
    assert_eq!(
        (
            &*report.blackboard.fields[0].value,
            &*report.variables[0].value
        ),
        ("7", "14")
    );
}

#[test]
fn a_recording_refuses_changes_and_times_that_it_does_not_have() {
    let (mut taped, disk) = taped(1);
    taped.run(8);
    taped.finish().unwrap();
    let mut recording = disk.open();
    assert_eq!(recording.span(), [Duration::ZERO, 8 * DT]);
    for time in [-1.0, 1.1, f64::NAN, f64::INFINITY] {
        let error = recording
            .ask(ops::ListAgents::new().time(time))
            .unwrap_err();
        assert!(
            error.message.starts_with("the recording is from 0s to 1s"),
            "{error}"
        );
    }
    let errors = [
        recording.ask(ops::Step::new()).map(drop),
        recording.ask(ops::SetPaused::new(false)).map(drop),
        recording
            .ask(ops::ForceState::new(FIRST, "Chase"))
            .map(drop),
        recording
            .ask(ops::SetParam::new("melee", 1).kind("fighter"))
            .map(drop),
        recording
            .ask(ops::SetBreakpoint::new("fighter", "Chase"))
            .map(drop),
    ];
    assert!(
        errors
            .into_iter()
            .all(|it| it.unwrap_err().code == ErrorCode::Unsupported)
    );
}
