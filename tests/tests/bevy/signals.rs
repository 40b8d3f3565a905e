//! Each signal is handled exactly once, and in order.

use std::time::Duration;

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use braingraph::bevy_0_20::{
    BrainCommands, BrainPlugin, Mind, Own, Tell, Transition, Undelivered, UndeliveredReason,
};
use braingraph::brain;

use crate::rig::{Rig, STEP, both_ways, rig, sentries};
use crate::sentry::{Body, Clerk, Log, Parallel, Sentry, SentryState, Serial, Signal};

#[test]
fn once_and_in_order_with_any_number_of_fixed_steps_and_while_paused() {
    let mut rig = rig(sentries().in_schedule(FixedUpdate));
    let sentry = rig.spawn(Mind::<Sentry>::new());
    rig.frames(1);
    rig.said();
    rig.0.add_systems(Update, move |mut commands: Commands| {
        commands.trigger(Tell::new(sentry, Signal::Note(1)));
        commands.entity(sentry).signal(Signal::Note(2));
    });

    for (dt, is_paused, ticks) in [
        (STEP / 4, false, 0),
        (STEP, false, 1),
        (STEP * 3, false, 3),
        (STEP, true, 0),
    ] {
        if is_paused {
            rig.time().pause();
        }
        rig.body(sentry).ticks.clear();
        rig.frame_of(dt);
        assert_eq!(rig.said(), "note 1, note 2");
        assert_eq!(rig.body(sentry).ticks.len(), ticks);
    }
}

#[test]
fn a_signal_in_the_frame_of_the_spawn_starts_the_brain_once() {
    both_ways(|mut rig| {
        let mut commands = rig.world().commands();
        commands
            .spawn(Mind::<Sentry>::new())
            .signal(Signal::Note(1));
        commands
            .spawn_empty()
            .insert_brain("Sentry")
            .signal(Signal::Note(2));
        rig.world().flush();
        rig.frames(2);
        assert_eq!(rig.said(), "+Watch, note 1, +Watch, note 2");
    });
}

#[test]
fn signals_triggered_on_the_world_are_handled_at_once() {
    both_ways(|mut rig| {
        let sentry = rig.sentry();
        rig.world().trigger(Tell::new(sentry, Signal::Note(1)));
        rig.world().trigger(Tell::new(sentry, Signal::Note(2)));
        assert_eq!(rig.said(), "note 1, note 2");
    });
}

#[test]
fn a_tick_signals_another_brain_or_its_own_in_the_same_frame() {
    both_ways(|mut rig| {
        let (sender, other) = (rig.sentry(), rig.sentry());
        for peer in [other, sender] {
            rig.body(sender).peer = Some(peer);
            rig.body(sender).outbox = Some(Signal::Alarm);
            assert_eq!(rig.state(peer), Some(SentryState::Watch));
            rig.frames(1);
            assert_eq!(rig.state(peer), Some(SentryState::Attack));
        }
    });
}

#[test]
fn an_answer_waits_for_the_next_delivery_and_is_not_overtaken() {
    both_ways(|mut rig| {
        let (sender, peer, bystander) = (rig.sentry(), rig.sentry(), rig.sentry());
        rig.0.add_observer(|tell: On<Tell<Signal>>, log: Res<Log>| {
            if tell.signal == Signal::Note(1) {
                log.say("seen");
            }
        });
        rig.body(sender).peer = Some(peer);
        rig.signal(sender, Signal::Relay(1));
        rig.signal(peer, Signal::Note(2));
        rig.signal(bystander, Signal::Note(3));
        assert_eq!(rig.said(), "seen, note 3");

        rig.time().pause();
        rig.frames(3);
        assert_eq!(rig.said(), "note 1, note 2");
        rig.signal(peer, Signal::Note(4));
        assert_eq!(rig.said(), "note 4");
    });
}

#[test]
fn an_answer_arrives_in_a_frame_without_a_fixed_step() {
    let mut rig = rig(sentries().in_schedule(FixedUpdate));
    let sentry = rig.spawn(Mind::<Sentry>::new());
    rig.signal(sentry, Signal::Relay(1));
    rig.frame_of(STEP / 4);
    assert_eq!(rig.said(), "+Watch, note 1");
}

#[test]
fn brains_that_answer_each_other_cannot_hang_a_frame() {
    both_ways(|mut rig| {
        let (a, b) = (rig.sentry(), rig.sentry());
        rig.body(a).peer = Some(b);
        rig.body(b).peer = Some(a);
        rig.signal(a, Signal::Ping);
        assert_eq!(rig.said(), "ping");
        rig.frames(1);
        assert_eq!(rig.said(), "ping, ping", "before the ticks, and at the end");
    });
}

#[test]
fn a_signal_from_a_transitions_observer_is_an_answer_too() {
    let mut rig = rig(sentries());
    let sentry = rig.sentry();
    rig.0
        .add_observer(|moved: On<Transition<Sentry>>, mut commands: Commands| {
            commands.entity(moved.entity).signal(Signal::Note(1));
        });
    rig.signal(sentry, Signal::Alarm);
    assert_eq!(rig.said(), "");
    rig.frames(1);
    assert_eq!(rig.said(), "note 1, start");
}

#[test]
fn each_brain_of_an_entity_gets_a_signal_once_even_if_it_was_held() {
    let mut rig = rig((sentries(), BrainPlugin::<Clerk, Serial>::new()));
    let both = rig.sentry();
    rig.command(both, |it| _ = it.insert(Mind::<Clerk>::new()));
    for signal in [Signal::Note(1), Signal::Relay(1)] {
        rig.signal(both, signal);
        rig.frames(2);
        let said = rig.said();
        assert!(
            ["note 1, filed 1", "filed 1, note 1"].contains(&&*said),
            "{said}"
        );
    }
}

#[test]
fn a_signal_that_reaches_no_brain_comes_back_once_with_the_reason() {
    let mut rig = rig((sentries(), BrainPlugin::<Clerk, Parallel>::new()));
    let (gone, bodiless) = (rig.sentry(), rig.sentry());
    let brainless = rig.spawn(Body::default());
    rig.world().despawn(gone);
    rig.world().entity_mut(bodiless).remove::<Body>();

    for (entity, reason) in [
        (gone, "Despawned"),
        (brainless, "NoBrain"),
        (bodiless, "NoContext"),
    ] {
        rig.signal(entity, Signal::Alarm);
        assert_eq!(rig.said(), format!("Alarm lost: {reason}"));
    }
}

#[test]
fn a_held_signal_whose_entity_goes_comes_back() {
    both_ways(|mut rig| {
        let sentry = rig.sentry();
        rig.signal(sentry, Signal::Relay(1));
        rig.world().despawn(sentry);
        rig.frames(2);
        assert_eq!(rig.said(), "Note(1) lost: Despawned");
    });
}

#[test]
fn a_signal_of_a_type_that_no_plugin_takes_comes_back() {
    let mut rig = rig(sentries());
    let sentry = rig.sentry();
    rig.0
        .add_observer(|lost: On<Undelivered<u8>>, log: Res<Log>| {
            log.say(format!("{} {:?}", lost.signal, lost.reason));
        });
    rig.command(sentry, |it| _ = it.signal(7_u8));
    assert_eq!(rig.said(), "7 NoBrain");
}

#[test]
fn an_undelivered_signal_can_be_sent_again_until_there_is_a_context() {
    let mut rig = rig(sentries());
    let sentry = rig.sentry();
    rig.0
        .add_observer(|lost: On<Undelivered<Signal>>, mut commands: Commands| {
            assert_eq!(lost.reason, UndeliveredReason::NoContext);
            commands.entity(lost.entity).signal(lost.signal.clone());
        });
    rig.world().entity_mut(sentry).remove::<Body>();
    rig.signal(sentry, Signal::Note(1));
    rig.frames(2);
    rig.said();

    rig.world().entity_mut(sentry).insert(Body::default());
    rig.frames(2);
    assert_eq!(rig.said(), "note 1");
}

#[test]
fn a_disabled_or_gated_agent_takes_signals() {
    both_ways(|mut rig| {
        let sentry = rig.sentry();
        rig.body(sentry).stunned = true;
        rig.command(sentry, |it| _ = it.insert(Disabled).signal(Signal::Note(1)));
        assert_eq!(rig.said(), "note 1");
    });
}

#[test]
fn a_force_waits_behind_a_held_signal_and_ahead_of_a_later_one() {
    both_ways(|mut rig| {
        let (sentry, bystander) = (rig.attacker(), rig.attacker());
        rig.signal(sentry, Signal::Relay(1));
        rig.command(sentry, |it| {
            it.force::<Sentry>(SentryState::Watch)
                .signal(Signal::Note(2));
        });
        assert_eq!(rig.said(), "");
        rig.command(bystander, |it| _ = it.force::<Sentry>(SentryState::Rest));
        assert_eq!(rig.said(), "cancel");
        rig.frames(1);
        assert_eq!(rig.said(), "note 1, cancel, -Fight, +Watch, note 2");
    });
}

#[test]
fn a_force_during_a_delivery_does_not_overtake_the_rest_of_it() {
    let mut rig = rig(sentries());
    let (first, second) = (rig.sentry(), rig.attacker());
    rig.world().entity_mut(first).observe(
        move |_: On<Transition<Sentry>>, mut commands: Commands| {
            commands.entity(second).force::<Sentry>(SentryState::Rest);
        },
    );
    rig.signal(first, Signal::Relay(1));
    rig.signal(first, Signal::Alarm);
    rig.signal(second, Signal::Relay(2));
    rig.frame_of(Duration::ZERO);
    assert_eq!(rig.said(), "note 1, note 2, cancel");
}

#[derive(Component, Default)]
struct Desk(u32);

brain! {
    Typist(desk: &mut Desk);
    signals Signal;
    state Type { on Signal::Note(n) => { desk.0 += n; } }
}

#[test]
fn a_signal_that_one_of_two_brains_misses_comes_back_with_its_name() {
    let mut rig = rig((sentries(), BrainPlugin::<Typist, Own<Desk, Signal>>::new()));
    rig.0
        .add_observer(|lost: On<Undelivered<Signal>>, log: Res<Log>| {
            log.say(lost.missed_by.join(" and "));
        });
    let both = rig.sentry();
    rig.command(both, |it| _ = it.insert((Mind::<Typist>::new(), Desk(0))));
    rig.signal(both, Signal::Note(1));
    rig.frames(1);
    assert_eq!(rig.said(), "note 1");
    let said_sorted = |rig: &mut Rig| {
        let mut said: Vec<_> = rig.said().split(", ").map(String::from).collect();
        said.sort();
        said
    };

    rig.command(both, |it| _ = it.remove::<Desk>().signal(Signal::Note(2)));
    assert_eq!(
        said_sorted(&mut rig),
        ["Note(2) lost: Partial", "Typist", "note 2"]
    );

    rig.signal(both, Signal::Relay(3));
    rig.said();
    rig.frames(1);
    assert_eq!(
        said_sorted(&mut rig),
        ["Note(3) lost: Partial", "Typist", "note 3"]
    );

    rig.command(both, |it| _ = it.remove::<Body>().signal(Signal::Note(4)));
    assert_eq!(
        said_sorted(&mut rig),
        ["Note(4) lost: NoContext", "Sentry and Typist"]
    );
}
