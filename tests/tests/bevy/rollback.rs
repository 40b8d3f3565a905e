//! Putting an earlier world back.

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use braingraph::bevy_0_20::{BrainPlugin, MaySleep, Mind, Roster, Tier};
use braingraph::prelude::*;

use crate::rig::{Rig, log_transition, rig};
use crate::sentry::{Body, Ctx, Serial, Signal, Swing};

brain! {
    Duelist(c: &mut Ctx<'_>);
    signals Signal;
    commands Swing;
    initial Doze;
    state Doze { exit { c.say("-Doze"); } on Signal::Alarm => Fight; after 700ms => Fight; }
    state Fight {
        tick(dt) { c.body.ticks.push(dt); }
        exit { c.say("-Fight"); }
        sequence { run Swing else {} wait 130ms; }
        done => Doze;
    }
}

type Parts = (Mind<Duelist>, Body, Option<Tier>, bool);

struct Snapshot(Vec<Parts>, Roster<Duelist>);

fn snapshot(world: &World, agents: &[Entity]) -> Snapshot {
    let parts = agents.iter().map(|&it| world.entity(it)).map(|it| {
        let (mind, body) = (it.get().cloned().unwrap(), it.get().cloned().unwrap());
        (mind, body, it.get().copied(), it.contains::<Disabled>())
    });
    Snapshot(parts.collect(), world.resource::<Roster<Duelist>>().clone())
}

fn restore(world: &mut World, agents: &[Entity], Snapshot(parts, roster): &Snapshot) {
    for (&agent, (mind, body, tier, is_disabled)) in agents.iter().zip(parts.clone()) {
        let mut agent = world.entity_mut(agent);
        match agent.get_mut::<Mind<Duelist>>() {
            Some(mut present) => *present = mind,
            None => _ = agent.insert(mind),
        }
        agent.insert(body).remove::<(Tier, Disabled)>();
        if let Some(tier) = tier {
            agent.insert(tier);
        }
        if is_disabled {
            agent.insert(Disabled);
        }
    }
    world.insert_resource(roster.clone());
    world.flush();
}

/// Plays a script, and gives all that can be seen of each frame.
fn play(rig: &mut Rig, agents: &[Entity], frames: std::ops::Range<usize>) -> Vec<String> {
    let frame = |frame: usize| {
        let agent = agents[frame * 7 % agents.len()];
        match frame % 11 {
            0 | 5 => rig.signal(agent, Signal::Alarm),
            1 => rig.command(agent, |it| {
                _ = it.insert(Tier((frame % 4).try_into().unwrap()));
            }),
            2 if frame.is_multiple_of(3) => rig.command(agent, |it| _ = it.remove::<Tier>()),
            3 if frame.is_multiple_of(4) => rig.command(agent, |it| _ = it.insert(Disabled)),
            4 => rig.command(agent, |it| _ = it.remove::<Disabled>()),
            _ => rig.body(agent).has_swung ^= true,
        }
        rig.frames(1);
        // Those without a tier tick in the order of Bevy's tables.
        let mut seen: Vec<_> = rig.said().split(", ").map(String::from).collect();
        seen.sort();
        let Snapshot(parts, _) = snapshot(rig.world(), agents);
        seen.extend(
            parts
                .iter()
                .map(|it| format!("{:?} {:?}", it.0, it.1.ticks)),
        );
        seen.join("\n")
    };
    frames.map(frame).collect()
}

#[test]
fn a_restored_world_runs_no_exit_and_replays_the_same() {
    for (cap, start) in [(usize::MAX, 0), (usize::MAX, 50), (4, 50), (4, 93)] {
        let plugin = BrainPlugin::<Duelist, Serial>::new().require::<Body>();
        let mut rig = rig(plugin.tiers(&[1, 3, 10, Tier::NEVER]).cap(cap));
        rig.0.add_observer(log_transition::<Duelist>);
        let agents = [(); 30].map(|()| rig.spawn(Mind::<Duelist>::new()));
        for (index, &agent) in (0..24).zip(&agents) {
            rig.command(agent, |it| {
                _ = it
                    .insert(Tier(index % 4))
                    .insert_if(MaySleep, || index < 16);
            });
        }
        play(&mut rig, &agents, 0..start);
        let saved = snapshot(rig.world(), &agents);
        if start > 0 {
            assert!(agents.iter().any(|&it| saved.1.is_asleep(it)));
            assert!(saved.0.iter().any(|it| it.0.is_in(DuelistState::Fight)));
        }
        let first = play(&mut rig, &agents, start..start + 120);
        assert!(first.iter().any(|it| it.contains("-Fight")));

        for agent in [agents[2], agents[29]] {
            rig.command(agent, |it| _ = it.remove::<Mind<Duelist>>());
        }
        let later = rig.spawn((Mind::<Duelist>::new(), Tier(1)));
        rig.signal(later, Signal::Alarm);
        rig.frames(2);
        rig.said();
        *rig.world().get_mut(later).unwrap() = Mind::<Duelist>::new();
        rig.world().despawn(later);
        for _ in 0..2 {
            restore(rig.world(), &agents, &saved);
            assert_eq!(rig.said(), "");
            let again = play(&mut rig, &agents, start..start + 120);
            for (frame, (again, first)) in again.iter().zip(&first).enumerate() {
                assert_eq!(
                    again, first,
                    "frame {frame} after {start}, with a cap of {cap}"
                );
            }
        }
    }
}
