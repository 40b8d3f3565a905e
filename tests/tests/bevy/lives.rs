//! Starting, removing, replacing and despawning.

use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::system::EntityCommands;
use bevy::prelude::*;
use braingraph::bevy_0_20::{BrainCommands, BrainPlugin, Mind, Tier};

use crate::rig::{STEP, both_ways, rig, sentries};
use crate::sentry::{Body, Clerk, Parallel, Sentry, SentryParams, SentryState, Signal};

#[test]
fn a_new_brain_starts_in_its_first_frame_whatever_its_gate_and_tier() {
    both_ways(|mut rig| {
        let body = Body {
            stunned: true,
            ..Body::default()
        };
        rig.spawn((Mind::<Sentry>::new(), body, Tier(4)));
        assert_eq!(rig.said(), "");
        rig.frames(1);
        assert_eq!(rig.said(), "+Watch");
    });
}

#[test]
fn every_way_to_lose_a_brain_cancels_and_exits_once() {
    let ways: [fn(&mut EntityCommands); 7] = [
        |it| _ = it.remove::<Mind<Sentry>>(),
        |it| _ = it.remove::<(Body, Mind<Sentry>)>(),
        |it| _ = it.remove_with_requires::<Mind<Sentry>>(),
        |it| _ = it.remove_brains(),
        |it| _ = it.clear(),
        |it| it.despawn(),
        |it| it.insert(Disabled).despawn(),
    ];
    both_ways(|mut rig| {
        for (index, way) in ways.into_iter().enumerate() {
            let sentry = rig.attacker();
            rig.command(sentry, way);
            assert_eq!(rig.said(), "cancel, -Fight", "way {index}");
            rig.frames(2);
            assert_eq!(rig.said(), "", "way {index}");
        }
    });
}

#[test]
fn a_child_is_stopped_when_its_parent_is_despawned() {
    both_ways(|mut rig| {
        let (parent, child) = (rig.attacker(), rig.attacker());
        rig.world()
            .entity_mut(parent)
            .add_child(child)
            .despawn_related::<Children>();
        assert_eq!(rig.said(), "cancel, -Fight");

        let child = rig.attacker();
        rig.world().entity_mut(parent).add_child(child);
        rig.world().despawn(parent);
        assert_eq!(rig.said(), "cancel, -Fight, cancel, -Fight");
    });
}

#[test]
fn a_brain_can_despawn_itself_from_a_block_a_signal_or_a_command() {
    both_ways(|mut rig| {
        let by_tick = rig.attacker();
        rig.body(by_tick).doomed = true;
        rig.frames(2);
        assert_eq!(rig.said(), "cancel, -Fight");

        let by_signal = rig.attacker();
        rig.signal(by_signal, Signal::Vanish);
        assert_eq!(rig.said(), "cancel, -Fight");

        let by_command = rig.sentry();
        rig.body(by_command).explodes = true;
        rig.body(by_command).distance = 0.0;
        rig.frames(2);
        assert_eq!(rig.said(), "start, cancel, -Fight");

        for entity in [by_tick, by_signal, by_command] {
            assert!(rig.world().get_entity(entity).is_err());
        }
    });
}

#[test]
fn a_new_brain_over_a_running_one_stops_that_and_starts_afresh() {
    both_ways(|mut rig| {
        let sentry = rig.attacker();
        rig.command(sentry, |it| _ = it.insert(Mind::<Sentry>::new()));
        rig.frames(2);
        assert_eq!(rig.said(), "cancel, -Fight, +Watch");
    });
}

#[test]
fn a_brain_that_never_started_or_has_lost_its_context_goes_in_silence() {
    both_ways(|mut rig| {
        let (bodiless, unstarted) = (rig.attacker(), rig.spawn(Mind::<Sentry>::new()));
        rig.command(bodiless, |it| it.remove::<Body>().despawn());
        rig.world().despawn(unstarted);
        rig.frames(1);
        assert_eq!(rig.said(), "");
    });
}

#[test]
fn removal_leaves_only_the_games_own_components() {
    let mut rig = rig(sentries().kind("keen", SentryParams::default()));
    let entity = rig.spawn(Tier(2));
    rig.command(entity, |it| _ = it.insert_brain("keen"));
    rig.frames(3);
    rig.command(entity, |it| _ = it.remove::<Mind<Sentry>>());

    let twin = rig.spawn((Tier(2), Body::default()));
    let [left, expected] = [entity, twin].map(|it| rig.world().entity(it).archetype().id());
    assert_eq!(left, expected);
}

#[test]
fn a_brain_that_is_put_back_as_it_is_removed_runs() {
    let mut rig = rig(sentries());
    let sentry = rig.attacker();
    rig.0
        .add_observer(|gone: On<Remove<Mind<Sentry>>>, mut commands: Commands| {
            commands.entity(gone.entity).insert(Mind::<Sentry>::new());
        });
    rig.command(sentry, |it| _ = it.remove::<Mind<Sentry>>());
    rig.frames(1);
    rig.signal(sentry, Signal::Note(1));
    assert_eq!(rig.said(), "cancel, -Fight, +Watch, note 1");
}

#[test]
fn each_of_two_brains_goes_by_itself() {
    let mut rig = rig((sentries(), BrainPlugin::<Clerk, Parallel>::new()));
    let both = rig.attacker();
    rig.command(both, |it| _ = it.insert(Mind::<Clerk>::new()));
    rig.frames(1);
    rig.command(both, |it| {
        it.remove::<Mind<Sentry>>().signal(Signal::Note(1));
    });
    assert_eq!(rig.said(), "cancel, -Fight, filed 1");
    rig.world().despawn(both);
    assert_eq!(rig.said(), "-Sit");
}

#[test]
fn a_disabled_agent_neither_ticks_nor_is_owed_the_time() {
    both_ways(|mut rig| {
        let (plain, tiered) = (rig.sentry(), rig.sentry());
        rig.command(tiered, |it| _ = it.insert(Tier(0)));
        for sentry in [plain, tiered] {
            rig.command(sentry, |it| _ = it.insert(Disabled));
        }
        let born_disabled = rig.spawn((Mind::<Sentry>::new(), Disabled));
        rig.frames(5);
        assert_eq!(rig.said(), "");

        for sentry in [plain, tiered, born_disabled] {
            rig.command(sentry, |it| _ = it.remove::<Disabled>());
        }
        rig.frames(1);
        assert_eq!(rig.said(), "+Watch");
        for sentry in [plain, tiered, born_disabled] {
            assert_eq!(rig.body(sentry).ticks, [STEP]);
        }
    });
}

#[test]
fn a_loaded_save_goes_on_without_entering_again() {
    both_ways(|mut rig| {
        let (watcher, attacker) = (rig.sentry(), rig.attacker());
        let [_, loaded] = [watcher, attacker].map(|entity| {
            let brain: &Sentry = rig.world().get::<Mind<Sentry>>(entity).unwrap();
            let save = serde_json::to_string(brain).unwrap();
            rig.spawn(Mind::from(serde_json::from_str::<Sentry>(&save).unwrap()))
        });
        rig.body(loaded).has_swung = true;
        rig.frames(2);
        assert_eq!(rig.said(), "");
        assert_eq!(rig.state(loaded), Some(SentryState::Rest));
    });
}

#[test]
fn a_cloned_entity_has_a_brain_of_its_own() {
    let mut rig = rig(sentries());
    let sentry = rig.attacker();
    rig.command(sentry, |it| _ = it.insert(Tier(0)));
    let clone = rig.world().entity_mut(sentry).clone_and_spawn();
    rig.frames(2);
    assert_eq!(rig.said(), "+Watch");
    assert_eq!(rig.world().get(clone), Some(&Tier(0)));
    assert_eq!(rig.state(sentry), Some(SentryState::Attack));
    assert_eq!(rig.state(clone), Some(SentryState::Watch));
}

#[test]
fn a_forced_state_cancels_the_command() {
    both_ways(|mut rig| {
        let sentry = rig.attacker();
        rig.command(sentry, |it| _ = it.force::<Sentry>(SentryState::Watch));
        assert_eq!(rig.said(), "cancel, -Fight, +Watch");

        rig.world().despawn(sentry);
        rig.command(sentry, |it| {
            it.force::<Sentry>(SentryState::Rest)
                .insert_brain("Sentry")
                .remove_brains();
        });
        assert_eq!(rig.said(), "");
    });
}
