//! The recorder, over entities.

use std::time::Duration;

use bevy::prelude::*;
use braingraph::bevy_0_20::{
    BrainPlugin, BrainRecorder, MaySleep, Mind, Own, ParamsOverride, RecorderPlugin, agent_id,
};
use braingraph::devtools::{Config, Recording, ops};
use braingraph::recording::{Recorder, Ring, Role};

use crate::debugger::plugin;
use crate::params::sight;
use crate::rig::{STEP, rig, sentries};
use crate::sentry::{Body, Sentry, Signal};

fn ring() -> (RecorderPlugin, Ring) {
    let (recorder, ring) = Recorder::ring(Duration::from_secs(60), 1 << 20);
    (RecorderPlugin::new(recorder), ring)
}

fn open(ring: &Ring) -> Recording {
    Recording::read(&ring.to_bytes()[..], Recording::LIMIT).unwrap()
}

#[test]
fn entities_are_recorded_with_their_names_details_and_scene_and_outlive_their_despawn() {
    let (recorder, kept) = ring();
    let recorder = recorder
        .details(|entity, details| details.add("distance", entity.get::<Body>().unwrap().distance))
        .show(|_, game| game.scene(|scene| _ = scene.circle(Role::Zone, [0.0; 2], 3.0)));
    let mut rig = rig((recorder, sentries()));
    let (gone, stays) = (rig.sentry(), rig.sentry());
    rig.command(gone, |it| {
        _ = it.insert((Name::new("gone"), ParamsOverride::<Sentry>(sight(1.0))));
    });
    rig.frames(30);
    rig.signal(gone, Signal::Alarm);
    rig.frames(2);
    rig.world().despawn(gone);
    rig.frames(30);

    let mut recording = open(&kept);
    assert_eq!(recording.span()[1], rig.time().elapsed());
    let last = recording.ask(ops::GetAgent::new("gone")).unwrap();
    assert_eq!(last.agent.id, agent_id::<Sentry>(gone));
    assert!(last.agent.despawned.is_some() && last.transitions[0].to == "Fight");
    assert!(last.has_own_params && last.params.fields[0].value == "1.0");
    assert_eq!(last.details[0].name, "distance");
    let other = recording
        .ask(ops::GetAgent::new(agent_id::<Sentry>(stays)))
        .unwrap();
    assert_eq!(
        (other.agent.despawned, &*other.agent.leaves[0]),
        (None, "Watch")
    );
    assert_eq!(recording.ask(ops::GetScene::new()).unwrap().shapes.len(), 1);
}

#[test]
fn it_hears_what_the_debugger_does_and_counts_its_steps_as_frames() {
    let ((recorder, kept), (debugger, client)) = (ring(), plugin(&Config::default()));
    let mut rig = rig((sentries(), recorder, debugger));
    let sentry = agent_id::<Sentry>(rig.sentry());
    rig.frames(1);
    let before = open(&kept).span()[1];
    client.send(ops::Step::new().frames(3)).unwrap();
    rig.frames(10);
    client.send(ops::ForceState::new(&sentry, "Fight")).unwrap();
    rig.frames(2);
    let timeline = open(&kept).ask(ops::GetTimeline::new(sentry)).unwrap();
    assert_eq!(timeline.transitions[0].cause, "force");
    assert_eq!(
        Duration::from_secs_f64(timeline.transitions[0].time),
        before + 3 * STEP
    );
}

braingraph::brain! {
    Fuse(body: &mut Body);
    state Lit { sequence { wait 10s; } }
}

#[test]
fn a_sleepers_wait_runs_down_although_its_mind_stands_still() {
    let (recorder, kept) = ring();
    let mut rig = rig((
        recorder,
        BrainPlugin::<Fuse, Own<Body>>::new().require::<Body>(),
    ));
    let fuse = agent_id::<Fuse>(rig.spawn((Mind::<Fuse>::new(), MaySleep)));
    let other = rig.spawn(());
    rig.frames(100);
    // Something happens, so that the recording runs to this frame.
    rig.world().entity_mut(other).insert(Mind::<Fuse>::new());
    rig.frames(1);
    let why = open(&kept).ask(ops::Explain::new(fuse)).unwrap();
    assert!(
        why.summary.iter().any(|it| it.contains("asleep")),
        "{:?}",
        why.summary
    );
    let left = 10.0 - (why.time - why.running[0].since.unwrap());
    assert!(
        left < 9.0 && (why.running[0].time_left.unwrap() - left).abs() < 1e-6,
        "{why:?}"
    );
}

#[test]
fn a_recorder_that_fails_says_why_and_the_game_goes_on() {
    let mut rig = rig((
        sentries(),
        RecorderPlugin::new(Recorder::ring(Duration::MAX, 10).0),
    ));
    let attacker = rig.attacker();
    rig.frames(2);
    let error = rig.world().resource::<BrainRecorder>().error().unwrap();
    assert!(error.to_string().contains("too small") && rig.state(attacker).is_some());
    rig.world().remove_resource::<BrainRecorder>();
    rig.frames(2);
}

#[test]
fn an_entity_that_despawns_as_it_changes_keeps_that_change_and_hits_its_breakpoint() {
    let ((recorder, kept), (debugger, client)) = (ring(), plugin(&Config::default()));
    let mut rig = rig((sentries(), recorder, debugger));
    let entity = rig.sentry();
    let sentry = agent_id::<Sentry>(entity);
    rig.frames(1);
    (client.send(ops::SetBreakpoint::new("Sentry", "Fight").agent(&sentry))).unwrap();
    rig.frames(1);
    for signal in [Signal::Note(1), Signal::Alarm, Signal::Vanish] {
        rig.signal(entity, signal);
    }
    rig.frames(2);
    assert!(rig.world().get_entity(entity).is_err());

    let last = open(&kept).ask(ops::GetAgent::new(&sentry)).unwrap();
    assert!(last.blackboard.fields[0].value == "1" && !last.values_are_older);
    let status = client.send(ops::GetStatus::new()).unwrap();
    rig.frames(1);
    assert_eq!(status.wait().unwrap().hit.unwrap().agent, sentry);
}
