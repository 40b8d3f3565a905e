//! An app whose frames last as long as a test says.

use std::mem::take;
use std::time::Duration;

use bevy::app::{Plugins, TaskPoolOptions};
use bevy::ecs::system::EntityCommands;
use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use braingraph::bevy_0_20::{
    BevyBrain, BrainCommands, BrainError, BrainPlugin, Mind, Transition, Undelivered,
};

use crate::sentry::{Body, Log, Parallel, Sentry, SentryState, Serial, Signal};

/// The fixed timestep, and the usual frame.
pub const STEP: Duration = Duration::from_millis(20);

pub struct Rig(pub App);

/// Errors and undelivered signals go to the log too, so that a test which expects none sees them.
pub fn rig<M>(plugins: impl Plugins<M>) -> Rig {
    let mut app = App::new();
    let task_pool_options = TaskPoolOptions::with_num_threads(6);
    app.add_plugins((TaskPoolPlugin { task_pool_options }, TimePlugin))
        .insert_resource(Time::<Fixed>::from_duration(STEP))
        .init_resource::<Log>()
        .add_plugins(plugins)
        .add_observer(|error: On<BrainError>, log: Res<Log>| log.say(error.to_string()))
        .add_observer(|lost: On<Undelivered<Signal>>, log: Res<Log>| {
            log.say(format!("{:?} lost: {:?}", lost.signal, lost.reason));
        });
    // Bevy's first frame has no length.
    app.update();
    Rig(app)
}

pub fn sentries() -> BrainPlugin<Sentry, Parallel> {
    BrainPlugin::new().require::<Body>()
}

/// Runs a test with each kind of adapter.
pub fn both_ways(test: impl Fn(Rig)) {
    test(rig(sentries()));
    test(rig(BrainPlugin::<Sentry, Serial>::new().require::<Body>()));
}

impl Rig {
    pub fn world(&mut self) -> &mut World {
        self.0.world_mut()
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world().spawn(bundle).id()
    }

    /// A sentry that has started, and has not ticked.
    pub fn sentry(&mut self) -> Entity {
        let entity = self.spawn(Mind::<Sentry>::new());
        self.frame_of(Duration::ZERO);
        assert_eq!(self.said(), "+Watch");
        entity
    }

    /// A sentry in the middle of a command.
    pub fn attacker(&mut self) -> Entity {
        let entity = self.sentry();
        self.signal(entity, Signal::Alarm);
        self.frames(1);
        assert_eq!(self.said(), "start");
        entity
    }

    pub fn frame_of(&mut self, dt: Duration) {
        self.0
            .insert_resource(TimeUpdateStrategy::ManualDuration(dt));
        self.0.update();
    }

    pub fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.frame_of(STEP));
    }

    pub fn command(&mut self, entity: Entity, give: impl FnOnce(&mut EntityCommands)) {
        give(&mut self.world().commands().entity(entity));
        self.world().flush();
    }

    pub fn signal(&mut self, entity: Entity, signal: Signal) {
        self.command(entity, |it| _ = it.signal(signal));
    }

    pub fn body(&mut self, entity: Entity) -> Mut<'_, Body> {
        self.world().get_mut(entity).unwrap()
    }

    pub fn state(&mut self, entity: Entity) -> Option<SentryState> {
        self.world().get::<Mind<Sentry>>(entity).unwrap().state()
    }

    pub fn time(&mut self) -> Mut<'_, Time<Virtual>> {
        self.world().resource_mut()
    }

    /// All that was logged since the last call.
    pub fn said(&mut self) -> String {
        take(&mut *self.world().resource::<Log>().0.lock().unwrap()).join(", ")
    }
}

pub fn log_transition<B: BevyBrain>(transition: On<Transition<B>>, log: Res<Log>) {
    let (exits, entries) = (transition.exits(), transition.entries());
    log.say(format!(
        "{exits:?} {entries:?} {}",
        transition.cause.label()
    ));
}
