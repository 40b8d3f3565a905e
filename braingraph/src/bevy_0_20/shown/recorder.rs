//! The plugin that records every brain entity.

use alloc::sync::Arc;
use core::fmt::{self, Debug};
use std::sync::Mutex;

use bevy_app::{App, First, Last, Plugin};
use bevy_ecs::prelude::*;
use bevy_time::{Time, TimeSystems, Virtual};

use super::game::{AllBrains, Extras};
use super::listeners::BrainRecorder;
use crate::bevy_0_20::{BrainSystems, lock};
use crate::recording::Recorder;
use crate::view::{Details, ShownGame, Tour};

/// Records every entity with a [`Mind`](crate::bevy_0_20::Mind), by its [`Name`], until the app is dropped.
///
/// ```no_run
/// # use bevy_app::App;
/// use braingraph::bevy_0_20::RecorderPlugin;
/// use braingraph::recording::Recorder;
///
/// let file = std::fs::File::create("play.brainrec")?;
/// App::new().add_plugins(RecorderPlugin::new(Recorder::stream(file)));
/// # Ok::<(), std::io::Error>(())
/// ```
#[must_use]
pub struct RecorderPlugin {
    /// A plugin is built through a shared reference, and the recorder must move out of it.
    recorder: Mutex<Option<Recorder>>,
    extras: Extras,
}

impl RecorderPlugin {
    /// Records at the end of each frame. It may come before or after the brains' plugins.
    pub fn new(recorder: Recorder) -> Self {
        Self {
            recorder: Mutex::new(Some(recorder)),
            extras: Extras::default(),
        }
    }

    /// Adds what the game knows of an agent. It is called for a few in each frame.
    pub fn details(
        mut self,
        describe: impl Fn(EntityRef<'_>, &mut Details) + Send + Sync + 'static,
    ) -> Self {
        self.extras.describe = Some(Arc::new(describe));
        self
    }

    /// Shows more, such as a scene or shared boards, as the closure of [`Recorder::frame`] does.
    pub fn show(
        mut self,
        show: impl Fn(&mut World, &mut Tour<'_>) + Send + Sync + 'static,
    ) -> Self {
        self.extras.show = Some(Arc::new(show));
        self
    }
}

/// Where a frame's length becomes known to the recorder. The debugger may set that length.
#[derive(SystemSet, Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct BeginFrame;

impl Plugin for RecorderPlugin {
    fn build(&self, app: &mut App) {
        let Some(recorder) = lock(&self.recorder).take() else {
            return;
        };
        warn_if_stopped(&recorder);
        let extras = self.extras.clone();
        let end_frame = move |mut commands: Commands| {
            let extras = extras.clone();
            commands.queue(move |world: &mut World| record(world, &extras));
        };
        app.init_resource::<AllBrains>()
            .insert_resource(BrainRecorder(Mutex::new(recorder)))
            .add_systems(First, begin_frame.in_set(BeginFrame).after(TimeSystems))
            .add_systems(Last, end_frame.after(BrainSystems::Deliver));
    }
}

fn begin_frame(recorder: Option<Res<BrainRecorder>>, time: Res<Time<Virtual>>) {
    if let Some(recorder) = recorder {
        lock(&recorder.0).begin_frame(time.delta());
    }
}

fn record(world: &mut World, extras: &Extras) {
    world.try_resource_scope(|world, recorder: Mut<BrainRecorder>| {
        let mut recorder = lock(&recorder.0);
        if recorder.is_on() {
            world.resource_scope(|world, mut brains: Mut<AllBrains>| {
                recorder.read(&mut ShownGame(&mut |tour| brains.show(world, extras, tour)));
            });
            warn_if_stopped(&recorder);
        }
    });
}

fn warn_if_stopped(recorder: &Recorder) {
    if let Some(error) = recorder.error() {
        log::warn!("the recording of the brains has stopped: {error}");
    }
}

impl Debug for RecorderPlugin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RecorderPlugin").finish_non_exhaustive()
    }
}
