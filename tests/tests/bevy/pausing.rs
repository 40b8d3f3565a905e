//! Pausing with a run condition on one of Bevy's states.

use std::time::Duration;

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use braingraph::bevy_0_20::{BrainSystems, Mind, Tier};

use crate::rig::{Rig, STEP, rig, sentries};
use crate::sentry::{Sentry, SentryState, Signal};

#[derive(States, Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Game {
    #[default]
    Playing,
    Paused,
}

fn in_both_schedules(test: impl Fn(Rig)) {
    for schedule in [Update.intern(), FixedUpdate.intern()] {
        let mut rig = rig((StatesPlugin, sentries().in_schedule(schedule)));
        let playing = BrainSystems::Tick.run_if(in_state(Game::Playing));
        rig.0.init_state::<Game>().configure_sets(schedule, playing);
        test(rig);
    }
}

fn play(rig: &mut Rig, game: Game, frames: usize) {
    rig.world().resource_mut::<NextState<Game>>().set(game);
    rig.frames(frames);
}

#[test]
fn paused_time_is_not_owed_in_any_tier() {
    in_both_schedules(|mut rig| {
        let near = rig.spawn(Mind::<Sentry>::new());
        let far = rig.spawn((Mind::<Sentry>::new(), Tier(2)));
        play(&mut rig, Game::Playing, 15);
        let ticks = [near, far].map(|it| rig.body(it).ticks.len());
        play(&mut rig, Game::Paused, 500);
        assert_eq!([near, far].map(|it| rig.body(it).ticks.len()), ticks);

        play(&mut rig, Game::Playing, 15);
        assert_eq!(rig.body(near).ticks, [STEP; 30]);
        let given: Duration = rig.body(far).ticks.iter().sum();
        assert!(STEP * 20 < given && given <= STEP * 30, "{given:?}");
    });
}

#[test]
fn a_timer_goes_on_from_where_the_pause_found_it() {
    in_both_schedules(|mut rig| {
        let sentry = rig.spawn(Mind::<Sentry>::new());
        rig.signal(sentry, Signal::Alarm);
        rig.body(sentry).has_swung = true;
        play(&mut rig, Game::Playing, 25);
        play(&mut rig, Game::Paused, 500);
        play(&mut rig, Game::Playing, 20);
        assert_eq!(rig.state(sentry), Some(SentryState::Rest));
        rig.frames(10);
        assert_eq!(rig.state(sentry), Some(SentryState::Watch));
    });
}

#[test]
fn signals_and_their_answers_are_handled_during_a_pause() {
    in_both_schedules(|mut rig| {
        play(&mut rig, Game::Paused, 1);
        let sentry = rig.spawn(Mind::<Sentry>::new());
        rig.frames(3);
        assert_eq!(rig.said(), "");

        rig.signal(sentry, Signal::Relay(7));
        assert_eq!(rig.said(), "+Watch");
        rig.frames(1);
        assert_eq!(rig.said(), "note 7");

        rig.signal(sentry, Signal::Alarm);
        rig.frames(3);
        assert_eq!(rig.state(sentry), Some(SentryState::Attack));
        assert_eq!(rig.said(), "");
        play(&mut rig, Game::Playing, 1);
        assert_eq!(rig.said(), "start");

        play(&mut rig, Game::Paused, 1);
        rig.world().despawn(sentry);
        assert_eq!(rig.said(), "cancel, -Fight");
    });
}
