//! Transitions as events, and change detection.

use std::sync::{Arc, Mutex};

use bevy::prelude::*;
use braingraph::bevy_0_20::{
    BrainCommands, BrainPlugin, BrainSystems, Mind, Own, Tier, Transition,
};
use braingraph::prelude::*;

use crate::rig::{both_ways, log_transition, rig, sentries};
use crate::sentry::{Body, Log, Sentry, SentryState, Signal};

#[test]
fn every_cause_gives_an_event() {
    both_ways(|mut rig| {
        rig.0.add_observer(log_transition::<Sentry>);
        let sentry = rig.spawn(Mind::<Sentry>::new());
        rig.frames(1);
        assert_eq!(rig.said(), "+Watch, [] [Watch] start");
        rig.signal(sentry, Signal::Alarm);
        assert_eq!(rig.said(), "[Watch] [Fight, Attack] on Signal::Alarm");
        rig.body(sentry).has_swung = true;
        rig.frames(3);
        assert_eq!(rig.said(), "start, [Attack] [Rest] done");
        rig.command(sentry, |it| _ = it.force::<Sentry>(SentryState::Attack));
        assert_eq!(rig.said(), "[Rest] [Attack] force");
        rig.world().despawn(sentry);
        assert_eq!(rig.said(), "-Fight, [Attack, Fight] [] stop");
    });
}

#[test]
fn an_event_names_its_states_by_type() {
    use SentryState::{Attack, Fight, Rest, Watch};

    let mut rig = rig(sentries());
    let sentry = rig.sentry();
    rig.0
        .add_observer(|moved: On<Transition<Sentry>>, log: Res<Log>| {
            assert_eq!((moved.from(), moved.to()), (Some(Watch), Some(Attack)));
            assert!(moved.entered(Fight) && moved.exited(Watch));
            assert!(!moved.entered(Rest) && !moved.entered(Watch) && !moved.exited(Fight));
            log.say("checked");
        });
    rig.signal(sentry, Signal::Alarm);
    assert_eq!(rig.said(), "checked");
}

#[test]
fn an_observer_of_one_entity_hears_it_from_its_start_to_its_despawn() {
    let mut rig = rig(sentries());
    let other = rig.sentry();
    let mut commands = rig.world().commands();
    let mut sentry = commands.spawn(Mind::<Sentry>::new());
    sentry
        .observe(log_transition::<Sentry>)
        .signal(Signal::Alarm)
        .despawn();
    rig.signal(other, Signal::Alarm);
    assert_eq!(
        rig.said(),
        "+Watch, [] [Watch] start, [Watch] [Fight, Attack] on Signal::Alarm, \
         -Fight, [Attack, Fight] [] stop"
    );
}

#[test]
fn an_observer_may_come_before_the_plugin_or_after_another_has_gone() {
    let early = |app: &mut App| _ = app.add_observer(log_transition::<Sentry>);
    let mut first = rig((early, sentries()));
    first.spawn(Mind::<Sentry>::new());
    first.frames(1);
    assert_eq!(first.said(), "+Watch, [] [Watch] start");

    let mut rig = rig(sentries());
    let observer = rig.world().add_observer(log_transition::<Sentry>).id();
    rig.world().despawn(observer);
    let sentry = rig.sentry();
    rig.0.add_observer(log_transition::<Sentry>);
    rig.signal(sentry, Signal::Alarm);
    assert_eq!(rig.said(), "[Watch] [Fight, Attack] on Signal::Alarm");
}

#[test]
fn the_events_of_a_parallel_tick_come_in_the_order_of_the_entities() {
    let mut rig = rig(sentries());
    let heard = Arc::new(Mutex::new(Vec::new()));
    let ear = Arc::clone(&heard);
    rig.0.add_observer(move |moved: On<Transition<Sentry>>| {
        ear.lock().unwrap().push((moved.entity, moved.to()));
    });
    let mut sentries = Vec::new();
    for index in 0..3000 {
        let body = Body {
            distance: 0.0,
            ..Body::default()
        };
        let sentry = rig.spawn((Mind::<Sentry>::new(), body));
        if index % 3 == 0 {
            rig.command(sentry, |it| _ = it.insert(Tier(0)));
        }
        sentries.push(sentry);
    }
    rig.frames(1);

    sentries.sort_by_key(|it| it.index_u32());
    let path = |it| {
        [
            (it, Some(SentryState::Watch)),
            (it, Some(SentryState::Attack)),
        ]
    };
    let expected: Vec<_> = sentries.into_iter().flat_map(path).collect();
    assert!(*heard.lock().unwrap() == expected);
}

#[test]
fn what_an_observer_commands_does_not_overtake_the_events_that_wait() {
    let mut rig = rig(sentries());
    let body = Body {
        distance: 0.0,
        ..Body::default()
    };
    let despawn_at_start = |moved: On<Transition<Sentry>>, mut commands: Commands| {
        if moved.entered(SentryState::Watch) {
            commands.entity(moved.entity).despawn();
        }
    };
    rig.0
        .add_observer(log_transition::<Sentry>)
        .add_observer(despawn_at_start);
    rig.spawn((Mind::<Sentry>::new(), body));
    rig.frames(1);
    assert_eq!(
        rig.said(),
        "+Watch, start, [] [Watch] start, [Watch] [Fight, Attack] when c.body.distance < p.sight, \
         cancel, -Fight, [Attack, Fight] [] stop"
    );
}

#[test]
fn a_despawn_that_is_applied_ahead_of_a_ticks_commands_is_still_heard_after_it() {
    let mut rig = rig(sentries());
    let sentry = rig.sentry();
    rig.body(sentry).distance = 0.0;
    let despawn = move |mut commands: Commands| commands.entity(sentry).despawn();
    let despawn = despawn
        .after(BrainSystems::Deliver)
        .before_ignore_deferred(BrainSystems::Tick);
    rig.0
        .add_observer(log_transition::<Sentry>)
        .add_systems(Update, despawn);
    rig.frames(1);
    assert_eq!(
        rig.said(),
        "start, cancel, -Fight, [Watch] [Fight, Attack] when c.body.distance < p.sight, \
         [Attack, Fight] [] stop"
    );
}

brain! {
    Eyes(body: &mut Body);
    initial Shut;
    state Shut { when body.distance < 1.0 => Open; }
    state Open { sequence { wait 20ms; goto Shut; } }
}

brain! {
    Beast(body: &mut Body);
    state Lurk { embed Eyes; }
}

#[test]
fn events_reach_through_an_embedded_brain() {
    let mut rig = rig(BrainPlugin::<Beast, Own<Body>>::new().require::<Body>());
    rig.0.add_observer(log_transition::<Beast>);
    let beast = rig.spawn(Mind::<Beast>::new());
    rig.frames(1);
    assert_eq!(rig.said(), "[] [Lurk, Lurk/Shut] start");

    rig.body(beast).distance = 0.0;
    rig.frames(2);
    assert_eq!(
        rig.said(),
        "[Lurk/Shut] [Lurk/Open] when body.distance < 1.0, [Lurk/Open] [Lurk/Shut] goto Shut"
    );

    rig.0.add_observer(|moved: On<Transition<Beast>>| {
        // `Shut` and `Lurk` have the same place in their brains' tables.
        let [inner, outer] = moved.exits() else {
            panic!("{:?}", moved.exits())
        };
        assert_eq!(
            (inner.get::<Eyes>(), inner.get::<Beast>()),
            (Some(EyesState::Shut), None)
        );
        assert_eq!((inner.hosts()[0].name, outer.hosts().len()), ("Lurk", 0));
    });
    rig.world().despawn(beast);
    assert_eq!(rig.said(), "[Lurk/Shut, Lurk] [] stop");
}

mod old {
    braingraph::brain! { #[brain(serde)] pub Mole(body: &mut super::Body); state Dig { tick { body.sight = 0.0; } } }
}

brain! {
    #[brain(serde)]
    Mole(body: &mut Body);
    state Dig { state Down { tick { body.sight = 0.0; } } }
}

#[test]
fn states_that_a_patch_has_added_to_a_save_are_a_repair() {
    let mut old = old::Mole::new();
    old.start(&mut Body::default());
    let load = || Mind::from(serde_json::from_value::<Mole>(serde_json::json!(old)).unwrap());

    let mut rig = rig(BrainPlugin::<Mole, Own<Body>>::new().require::<Body>());
    rig.0.add_observer(log_transition::<Mole>);
    rig.spawn(load());
    rig.frames(1);
    assert_eq!(rig.said(), "[] [Down] repair");
    rig.world().spawn(load()).despawn();
    assert_eq!(rig.said(), "[] [Down] repair, [Down, Dig] [] stop");
}

#[test]
fn a_mind_is_changed_only_when_a_state_is_entered_or_left() {
    for tier in [None, Some(Tier(0))] {
        let mut rig = rig(sentries());
        let sentry = rig.sentry();
        rig.command(sentry, |it| {
            if let Some(tier) = tier {
                it.insert(tier);
            }
        });
        rig.0.add_systems(
            PostUpdate,
            |minds: Query<&Mind<Sentry>, Changed<Mind<Sentry>>>, log: Res<Log>| {
                minds
                    .iter()
                    .for_each(|mind| log.say(format!("{:?}", mind.state().unwrap())));
            },
        );
        rig.frames(4);
        assert_eq!(rig.said(), "Watch");

        rig.signal(sentry, Signal::Note(1));
        rig.frames(1);
        assert_eq!(rig.said(), "note 1");
        rig.signal(sentry, Signal::Alarm);
        rig.frames(3);
        assert_eq!(rig.said(), "start, Attack");
        rig.body(sentry).has_swung = true;
        rig.frames(4);
        assert_eq!(rig.said(), "Rest");
    }
}
