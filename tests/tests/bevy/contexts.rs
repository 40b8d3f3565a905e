//! The ways to make a context, and what happens when a part of one is missing.

use std::collections::HashSet;
use std::sync::{Condvar, Mutex};
use std::thread::{self, ThreadId};
use std::time::Duration;

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use braingraph::bevy_0_20::{Adapter, BrainPlugin, Mind, Own};
use braingraph::prelude::*;

use crate::rig::{STEP, rig};
use crate::sentry::{Body, Parallel, Sentry, Signal};

#[derive(Component, Default, Debug, PartialEq)]
struct Count(u32);

trait Counts {
    fn count(&mut self);
}

impl Counts for Count {
    fn count(&mut self) {
        self.0 += 1;
    }
}

brain! {
    /// It has neither params nor signals, and takes any context that counts.
    Counter<C: Counts + ?Sized>(c: &mut C);
    state Counting { tick { c.count(); } }
}

fn count_after_two_frames<M>(plugins: impl bevy::app::Plugins<M>, more: impl Bundle) -> u32 {
    let mut rig = rig(plugins);
    let counter = rig.spawn((Mind::<Counter>::new(), more));
    rig.frames(2);
    assert_eq!(rig.said(), "");
    rig.world().get::<Count>(counter).unwrap().0
}

#[test]
fn a_context_can_be_one_component_which_comes_with_the_brain() {
    let plugin = BrainPlugin::<Counter, Own<Count>>::new;
    assert_eq!(count_after_two_frames(plugin().require::<Count>(), ()), 2);
    assert_eq!(
        count_after_two_frames(plugin().require_with(|| Count(5)), ()),
        7
    );
    assert_eq!(
        count_after_two_frames(plugin().require::<Count>(), Count(10)),
        12
    );
}

#[test]
fn a_context_can_be_a_derived_query_item() {
    #[derive(QueryData)]
    #[query_data(mutable)]
    struct Parts {
        count: &'static mut Count,
        name: Option<&'static Name>,
    }

    impl Counts for PartsItem<'_, '_> {
        fn count(&mut self) {
            self.count.0 += 1 + u32::from(self.name.is_some());
        }
    }

    impl Adapter for Parts {
        type Data = Self;
        type Param = ();
        type Context<'w, 's> = PartsItem<'w, 's>;
        type Signal = ();

        fn lend(mut parts: PartsItem, (): &(), think: impl FnOnce(&mut PartsItem<'_, '_>)) {
            think(&mut parts);
        }
    }

    let plugin = BrainPlugin::<Counter, Parts>::new();
    assert_eq!(
        count_after_two_frames(plugin, (Count(0), Name::new("named"))),
        4
    );
}

#[derive(Component)]
struct Player;

/// Lends a trait object, while there is one player.
struct WithPlayer;

impl Adapter for WithPlayer {
    type Data = &'static mut Count;
    type Param = Single<'static, 'static, &'static Player>;
    type Context<'w, 's> = dyn Counts + 'w;
    type Signal = Signal;

    fn lend(
        mut count: Mut<Count>,
        _: &Single<&Player>,
        think: impl FnOnce(&mut (dyn Counts + '_)),
    ) {
        think(&mut *count);
    }
}

#[test]
fn a_param_that_skips_its_system_stops_the_ticks_and_bounces_signals() {
    let mut rig = rig(BrainPlugin::<Counter, WithPlayer>::new().require::<Count>());
    let counter = rig.spawn(Mind::<Counter>::new());
    rig.frames(2);
    rig.signal(counter, Signal::Alarm);
    assert_eq!(rig.said(), "Alarm lost: NoContext");

    rig.spawn(Player);
    rig.frames(1);
    rig.signal(counter, Signal::Alarm);
    assert_eq!(rig.said(), "", "a brain without signals takes any");
    assert_eq!(rig.world().get(counter), Some(&Count(1)));
}

#[test]
fn a_missing_component_is_reported_once_and_the_brain_runs_when_it_comes() {
    let mut rig = rig(BrainPlugin::<Sentry, Parallel>::new());
    let sentry = rig.spawn(Mind::<Sentry>::new());
    rig.frames(3);
    let said = rig.said();
    assert!(
        said.starts_with(&format!("`Sentry` cannot run on {sentry} until")),
        "{said}"
    );
    assert_eq!(said.matches("sentry::Body").count(), 1, "{said}");

    rig.command(sentry, |it| _ = it.insert(Body::default()));
    rig.frames(1);
    assert_eq!(rig.said(), "+Watch");
    assert_eq!(rig.body(sentry).ticks, [STEP]);
}

/// The threads that have made a context.
#[derive(Resource, Default)]
struct Threads(Mutex<HashSet<ThreadId>>, Condvar);

struct Meeting;

impl Adapter for Meeting {
    type Data = &'static mut Count;
    type Param = Res<'static, Threads>;
    type Context<'w, 's> = Count;
    type Signal = ();

    /// From its second tick, an agent waits until another thread has one too.
    fn lend(mut count: Mut<Count>, threads: &Res<Threads>, think: impl FnOnce(&mut Count)) {
        if count.0 > 0 {
            let mut seen = threads.0.lock().unwrap();
            seen.insert(thread::current().id());
            threads.1.notify_all();
            let wait = threads
                .1
                .wait_timeout_while(seen, Duration::from_secs(60), |it| it.len() < 2);
            assert!(!wait.unwrap().1.timed_out(), "only one thread ticks");
        }
        think(&mut count);
    }
}

#[test]
fn a_missing_resource_is_reported_once_and_nothing_panics() {
    let mut rig = rig(BrainPlugin::<Counter, Meeting>::new().require::<Count>());
    let counter = rig.spawn(Mind::<Counter>::new());
    rig.frames(3);
    rig.world().despawn(counter);
    let said = rig.said();
    assert_eq!(said.matches("`Counter` cannot run: ").count(), 1, "{said}");
    assert!(said.contains("Resource does not exist"), "{said}");
    assert!(said.contains("Threads>"), "{said}");
}

#[test]
fn agents_of_an_adapter_tick_on_several_threads() {
    let threads = |app: &mut App| _ = app.init_resource::<Threads>();
    let mut rig = rig((
        threads,
        BrainPlugin::<Counter, Meeting>::new().require::<Count>(),
    ));
    for _ in 0..100 {
        rig.spawn(Mind::<Counter>::new());
    }
    rig.frames(2);
    assert!(rig.world().resource::<Threads>().0.lock().unwrap().len() > 1);
}
