//! An agent's last frame, after which the game can no longer show it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use braingraph::crowd::{AgentId, CrowdObserver};
use braingraph::devtools::ops::{self, AgentReport};
use braingraph::recording::{LoneView, Recorder};

use super::{Disk, Taped};
use crate::rig::{Body, DT, FIRST, Fighter, FighterParams, Parts, Rig, Signal};

/// Hits an agent, sends it to sleep and despawns it, between two frames.
fn kill(game: &mut Parts, observer: &mut dyn CrowdObserver<usize>, agent: AgentId) {
    let mut call = game.crowd.with(&mut game.bodies).observe(observer);
    call.signal(agent, Signal::Hit { amount: 30 }).unwrap();
    call.signal(agent, Signal::Rest).unwrap();
    call.despawn(agent).unwrap();
}

fn first(game: &Parts) -> AgentId {
    game.crowd.agents().next().unwrap().id()
}

#[track_caller]
fn is_killed(report: &AgentReport, kind: &str) {
    assert!(report.agent.despawned.is_some() && !report.values_are_older);
    assert_eq!(report.agent.kind, kind);
    assert_eq!(report.agent.leaves, ["Sleep/Light"]);
    assert_eq!(report.blackboard.fields[0].value, "30");
}

#[test]
fn what_changed_in_the_frame_of_a_despawn_is_shown_live_and_in_a_recording() {
    let (mut rig, disk) = (Rig::new(1), Disk::new());
    (rig.devtools).set_recorder(Some(Recorder::stream(disk.clone())));
    rig.run(4);
    let old = first(&rig.game);
    let young = rig.game.crowd.spawn("captain", 0).unwrap();
    for agent in [old, young] {
        kill(&mut rig.game, &mut rig.devtools, agent);
    }
    rig.run(1);
    (rig.game.crowd.params_mut::<Fighter>("fighter").unwrap()).melee = 9.0;
    rig.run(4);

    let mut recording = disk.open();
    for (agent, kind) in [(old, "fighter"), (young, "captain")] {
        let question = || ops::GetAgent::new(agent.to_string());
        is_killed(&rig.ask(question()), kind);
        is_killed(&recording.ask(question()).unwrap(), kind);
    }
    let last = recording.ask(ops::GetAgent::new("fighter 0")).unwrap();
    assert_eq!(last.params.fields[0].value, "2.0");
    let why = ops::Explain::new(FIRST).transition(1);
    assert_eq!(recording.ask(why).unwrap().blackboard[0].value, "30");
}

#[test]
fn a_breakpoint_hits_though_its_agent_despawns_in_that_frame() {
    // In the larger game it is observed only for the breakpoint.
    for (agents, kind, hits) in [
        (1, "fighter", true),
        (99, "fighter", true),
        (1, "captain", false),
    ] {
        let mut rig = Rig::new(agents);
        rig.ask(ops::SetBreakpoint::new(kind, "Sleep"));
        rig.run(2);
        let agent = first(&rig.game);
        kill(&mut rig.game, &mut rig.devtools, agent);
        assert_eq!(rig.run(1) == 0, hits);
        assert_eq!(rig.report().agent.leaves, ["Sleep/Light"]);
    }
}

#[test]
fn a_lone_brain_that_the_game_drops_says_that_its_values_are_older() {
    let (disk, mut body) = (Disk::new(), Body::default());
    let (mut fighter, mut params) = (Fighter::new(), FighterParams::default());
    let mut recorder = Recorder::stream(disk.clone());
    for _ in 0..2 {
        recorder.frame(DT, |game| {
            game.lone(LoneView::new("it", &mut fighter, &mut params, &mut body));
        });
        (fighter.with(&params).observe(&mut recorder.observer("it")))
            .signal(&mut body, Signal::Hit { amount: 1 });
    }
    recorder.finish(|_| {}).unwrap();

    let mut recording = disk.open();
    for (time, is_older) in [(DT, false), (2 * DT, true)] {
        let time = time.as_secs_f64();
        let report = recording.ask(ops::GetAgent::new("it").time(time)).unwrap();
        assert_eq!(report.blackboard.fields[0].value, "1");
        assert_eq!(report.values_are_older, is_older);
        let why = recording.ask(ops::Explain::new("it").time(time)).unwrap();
        assert_eq!(why.summary.concat().contains("could not be read"), is_older);
    }
}

#[test]
fn a_recorder_that_is_dropped_keeps_its_last_frame_and_those_who_began_in_it() {
    let disk = Disk::new();
    let mut taped = Taped::new(1, Recorder::stream(disk.clone()));
    taped.run(2);
    let Taped { game, recorder } = &mut taped;
    recorder.frame(DT, |tour| game.show(tour));
    game.bodies[0].sees = true;
    game.crowd.spawn("fighter", 0).unwrap();
    (game.crowd.with(&mut game.bodies).observe(recorder)).frame(DT);
    drop(taped);

    let rows = disk.open().ask(ops::ListAgents::new()).unwrap().agents;
    let leaves: Vec<_> = rows.into_iter().flat_map(|it| it.leaves).collect();
    assert_eq!(leaves, ["Chase", "Chase"]);
}

#[test]
fn a_panic_in_the_games_closure_stops_the_recording_which_still_opens() {
    let disk = Disk::new();
    let mut taped = Taped::new(2, Recorder::stream(disk.clone()));
    taped.run(4);
    taped.game.crowd.spawn("fighter", 0).unwrap();
    let Taped { game, recorder } = &mut taped;
    let mut calls = 0;
    let frame = catch_unwind(AssertUnwindSafe(|| {
        recorder.frame(DT, |tour| {
            game.show(tour);
            calls += 1;
            assert!(calls < 3);
        });
    }));
    assert!(frame.is_err());
    taped.run(4);
    assert!(taped.finish().unwrap_err().to_string().contains("panicked"));
    assert!(disk.open().is_cut_short());
}
