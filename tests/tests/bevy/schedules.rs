//! Time, schedules and sets.

use bevy::ecs::schedule::{ApplyDeferred, ScheduleLabel};
use bevy::prelude::*;
use braingraph::bevy_0_20::{BrainPlugin, BrainSystems, Mind, Tier};

use crate::rig::{STEP, rig, sentries};
use crate::sentry::{Body, Clerk, Log, Sentry, SentryState, Serial};

#[test]
fn a_variable_schedule_gives_the_frames_length_and_a_fixed_one_its_step() {
    let frames = [STEP / 2, STEP * 3];
    for (schedule, ticks) in [
        (Update.intern(), &frames[..]),
        (FixedUpdate.intern(), &[STEP; 3]),
    ] {
        let mut rig = rig(sentries().in_schedule(schedule));
        let sentry = rig.spawn(Mind::<Sentry>::new());
        for dt in frames {
            rig.frame_of(dt);
        }
        assert_eq!(rig.body(sentry).ticks, ticks);
    }
}

#[test]
fn scaled_time_scales_the_ticks() {
    let mut rig = rig(sentries());
    let sentry = rig.sentry();
    rig.time().set_relative_speed(0.5);
    rig.frames(1);
    assert_eq!(rig.body(sentry).ticks, [STEP / 2]);
}

#[test]
fn while_time_is_paused_brains_start_but_none_ticks_or_is_owed_time() {
    let mut rig = rig(sentries());
    rig.time().pause();
    let near = Body {
        distance: 0.0,
        ..Body::default()
    };
    let plain = rig.spawn((Mind::<Sentry>::new(), near.clone()));
    let tiered = rig.spawn((Mind::<Sentry>::new(), near, Tier(0)));
    rig.frames(5);
    assert_eq!(rig.state(plain), Some(SentryState::Watch));
    assert_eq!(rig.state(tiered), Some(SentryState::Watch));

    rig.time().unpause();
    rig.frames(1);
    assert_eq!(rig.body(plain).ticks, [STEP]);
    assert_eq!(rig.body(tiered).ticks, [STEP]);
}

#[test]
fn systems_are_ordered_by_the_sets() {
    let mut rig = rig((sentries(), BrainPlugin::<Clerk, Serial>::new()));
    let say = |word: &'static str| move |log: Res<Log>| log.say(word);
    let (sentries, clerks) = (
        BrainSystems::tick_of::<Sentry>(),
        BrainSystems::tick_of::<Clerk>(),
    );
    rig.0.add_systems(
        Update,
        (
            say("after").after(BrainSystems::Tick),
            say("between").after(clerks).before(sentries),
            say("before").before(BrainSystems::Tick),
        ),
    );
    rig.spawn(Mind::<Sentry>::new());
    rig.frames(1);
    assert_eq!(rig.said(), "before, between, +Watch, after");
}

#[test]
fn a_run_condition_on_the_set_stops_the_ticks() {
    #[derive(Resource)]
    struct Playing;

    let mut rig = rig(sentries());
    let sentry = rig.sentry();
    rig.0.configure_sets(
        Update,
        BrainSystems::Tick.run_if(resource_exists::<Playing>),
    );
    rig.frames(3);
    rig.0.insert_resource(Playing);
    rig.frames(1);
    assert_eq!(rig.body(sentry).ticks, [STEP]);
}

/// How many systems there are, and how many are exclusive, apart from Bevy's sync points.
fn census(mut app: App) -> (usize, usize) {
    let world = app.world_mut();
    let mut schedules = world.remove_resource::<Schedules>().unwrap();
    let (mut all, mut exclusive) = (0, 0);
    for (_, schedule) in schedules.iter_mut() {
        schedule.initialize(world).unwrap();
        for (_, system) in schedule.systems_with_access().unwrap() {
            if system.system().system_type() != std::any::TypeId::of::<ApplyDeferred>() {
                all += 1;
                exclusive += usize::from(system.access().is_exclusive());
            }
        }
    }
    (all, exclusive)
}

#[test]
fn no_system_is_exclusive() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let params = braingraph::tuning::ParamsFile::open(file.path()).unwrap();
    let mut app = rig((
        sentries().params_file(params),
        BrainPlugin::<Clerk, Serial>::new(),
    ))
    .0;
    #[cfg(feature = "devtools")]
    app.add_plugins(crate::debugger::plugin(&braingraph::devtools::Config::default()).0);
    // This one shows that they would be found.
    app.add_systems(Update, |_: &mut World| {});

    let (ours, bevys) = (census(app), census(rig(()).0));
    assert!(ours.0 > bevys.0 + 4);
    assert_eq!(ours.1, bevys.1 + 1);
}
