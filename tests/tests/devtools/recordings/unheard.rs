//! Changes that no observer hears of: loads, rollbacks, pauses and other brains.

use std::time::Duration;

use braingraph::crowd::{Crowd, Game, Mailbox};
use braingraph::devtools::{Recording, ops};
use braingraph::prelude::*;
use braingraph::recording::{CrowdView, LoneView, Recorder};

use super::{Disk, Taped, open};
use crate::rig::{Body, DT, FIRST, Fighter, FighterParams, Rig, Statue, StatueParams, rule};

/// So many that reading them in turn takes longer than any of these tests plays.
const MANY: usize = 400;

#[test]
fn every_agent_is_read_again_when_the_crowd_is_put_back() {
    let disk = Disk::new();
    let mut taped = Taped::new(MANY, Recorder::stream(disk.clone()));
    (taped.game.bodies.iter_mut().step_by(2)).for_each(|it| it.tier = 4);
    taped.run(2);
    let earlier = taped.game.crowd.clone();
    let Taped { game, recorder } = &mut taped;
    for agent in earlier.agents() {
        let mut call = game.crowd.with(&mut game.bodies).observe(recorder);
        call.force(agent.id(), "Busy").unwrap();
    }
    taped.run(2);
    taped.game.crowd = earlier;
    taped.run(1);
    taped.finish().unwrap();

    let mut recording = disk.open();
    for (frame, state) in [(3, "Busy"), (5, "Idle")] {
        let list = ops::ListAgents::new().state(state);
        let list = recording.ask(list.time((frame * DT).as_secs_f64()));
        assert_eq!(list.unwrap().matched, MANY);
    }
}

#[test]
fn one_brain_that_is_put_back_is_read_again_at_its_next_tick() {
    let disk = Disk::new();
    let mut taped = Taped::new(MANY, Recorder::stream(disk.clone()));
    taped.run(2);
    let Taped { game, .. } = &mut taped;
    let last = game.crowd.agents().last().unwrap().id();
    (game.crowd.with(&mut game.bodies).force(last, "Tick")).unwrap();
    taped.run(1);
    taped.finish().unwrap();
    let report = disk.open().ask(ops::GetAgent::new(last.to_string()));
    assert_eq!(report.unwrap().agent.leaves, ["Tock"]);
}

#[test]
fn a_change_of_kind_that_is_undone_within_its_frame_leaves_the_agent_whole() {
    for rolls_back in [true, false] {
        let (mut rig, disk) = (Rig::new(1), Disk::new());
        (rig.devtools).set_recorder(Some(Recorder::stream(disk.clone())));
        rig.run(2);
        let Rig { devtools, game } = &mut rig;
        let earlier = game.crowd.clone();
        let agent = earlier.agents().next().unwrap().id();
        let mut call = game.crowd.with(&mut game.bodies).observe(devtools);
        call.change_kind(agent, "statue").unwrap();
        if rolls_back {
            game.crowd = earlier;
        } else {
            call.change_kind(agent, "fighter").unwrap();
        }
        rig.run(2);
        let recorded = disk.open().ask(ops::GetAgent::new(FIRST)).unwrap();
        for report in [recorded, rig.report()] {
            assert_eq!(report.agent.leaves, ["Idle"]);
            assert_eq!(report.blackboard.fields[0].value, "0");
        }
    }
}

#[test]
fn a_kind_that_is_given_another_brain_is_listed_twice() {
    let (disk, mut body) = (Disk::new(), Body::default());
    let mut recorder = Recorder::stream(disk.clone());
    let (mut fighter, mut its) = (Fighter::new(), FighterParams::default());
    let (mut statue, mut own) = (Statue::new(), StatueParams { height: 7.0 });
    for frame in 0..8 {
        recorder.frame(DT, |game| match frame {
            ..4 => game.lone(LoneView::new("boss", &mut fighter, &mut its, &mut body)),
            _ => game.lone(LoneView::new("boss", &mut statue, &mut own, &mut body)),
        });
    }
    drop(recorder);

    let mut recording = disk.open();
    for (time, kind, param) in [(0.25, "boss", "melee 2.0"), (0.75, "boss#2", "height 7.0")] {
        let report = recording
            .ask(ops::GetAgent::new("boss").time(time))
            .unwrap();
        assert_eq!(report.agent.kind, kind);
        let of_kind = recording.ask(ops::GetParams::new(kind)).unwrap().params;
        for params in [report.params, of_kind] {
            let ops::Field { name, value, .. } = &params.fields[0];
            assert_eq!(format!("{name} {value}"), param);
        }
    }
}

brain! {
    #[allow(dead_end)]
    Caster(c: &mut ());
    state Cast { tick {} sequence { wait 5s; } }
}

brain! {
    Sleeper(c: &mut ());
    initial Nap;
    state Nap { after 5s => Up; }
    final state Up;
}

struct Void;

impl Game for Void {
    type World<'a> = ();
    type Body = ();
    type Context<'a> = ();
    type Signal<'a> = ();

    fn lend(world: &mut (), (): (), _: &mut Mailbox<()>, think: impl FnOnce(&mut ())) {
        think(world);
    }
}

/// Plays many casters and then a sleeper, with a pause in the second and third seconds.
fn play_with_pause(mut recorder: Recorder, frames: usize) -> [String; 2] {
    let mut crowd = Crowd::<Void>::new();
    crowd.register::<Caster>(()).unwrap();
    crowd.register::<Sleeper>(()).unwrap();
    let casters = [(); MANY].map(|()| crowd.spawn("Caster", ()).unwrap());
    let ids = [casters[MANY - 1], crowd.spawn("Sleeper", ()).unwrap()];
    for frame in 0..=frames {
        recorder.frame(DT, |game| game.crowd(CrowdView::new(&mut crowd, &mut ())));
        if frame < frames {
            crowd.set_paused((8..24).contains(&frame));
            crowd.with(&mut ()).observe(&mut recorder).frame(DT);
        }
    }
    ids.map(|it| it.to_string())
}

/// Of the caster's `wait` and of the sleeper's `after`.
fn left(recording: &mut Recording, agents: &[String; 2], frame: u32) -> [Duration; 2] {
    let time = (frame * DT).as_secs_f64();
    let [caster, sleeper] =
        (agents.each_ref()).map(|it| recording.ask(ops::Explain::new(it).time(time)).unwrap());
    [
        caster.running[0].time_left,
        rule(&sleeper, "after 5s").time_left,
    ]
    .map(|it| Duration::from_secs_f64(it.unwrap()))
}

#[test]
fn timers_stand_still_while_the_crowd_is_paused() {
    let disk = Disk::new();
    let agents = play_with_pause(Recorder::stream(disk.clone()), 32);
    let mut recording = disk.open();
    let before = left(&mut recording, &agents, 8);
    for (frame, played) in [(9, 0), (23, 0), (25, 1), (32, 8)] {
        let expected = before.map(|it| it.saturating_sub(played * DT));
        assert_eq!(left(&mut recording, &agents, frame), expected, "{frame}");
    }
}

#[test]
fn a_ring_knows_the_timer_of_one_that_fell_asleep_before_it_begins() {
    let (disk, (recorder, ring)) = (Disk::new(), Recorder::ring(4 * DT, 1 << 20));
    let agents = play_with_pause(Recorder::stream(disk.clone()), 40);
    play_with_pause(recorder, 40);
    let mut last = open(&ring.to_bytes()).unwrap();
    assert!(last.span()[0] > 30 * DT);
    assert_eq!(
        left(&mut last, &agents, 39),
        left(&mut disk.open(), &agents, 39)
    );
}

#[test]
fn a_param_that_the_debugger_sets_is_recorded_at_once() {
    let (mut rig, disk) = (Rig::new(1), Disk::new());
    (rig.devtools).set_recorder(Some(Recorder::stream(disk.clone())));
    for melee in ["3.0", "4.0", "5.0"] {
        rig.ask(ops::SetParam::new("melee", melee).kind("fighter"));
        rig.run(1);
        let params = disk.open().ask(ops::GetParams::new("fighter")).unwrap();
        assert_eq!(params.params.fields[0].value, melee);
    }
}
