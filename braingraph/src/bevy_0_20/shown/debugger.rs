//! The plugin that shows every brain entity to the debugger.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt::{self, Debug};
use std::sync::Mutex;

use bevy_app::{App, First, Plugin};
use bevy_ecs::prelude::*;
use bevy_time::TimeSystems;
use serde::de::DeserializeOwned;

use super::clock::{self, Clock};
use super::game::{AllBrains, Extras};
use super::listeners::Debugger;
use super::recorder::BeginFrame;
use super::source::Parser;
use crate::bevy_0_20::lock;
use crate::devtools::Devtools;
use crate::devtools::watch::Wanted;
use crate::view::source::read_signal;
use crate::view::{Details, Tour};

/// Shows every entity with a [`Mind`](crate::bevy_0_20::Mind) in the debugger and over MCP, by its [`Name`].
///
/// ```no_run
/// # use bevy_app::App;
/// use braingraph::bevy_0_20::DevtoolsPlugin;
/// use braingraph::devtools::{Config, Devtools};
///
/// App::new().add_plugins(DevtoolsPlugin::new(Devtools::start(Config::port(7777))?));
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// While the debugger has the game paused, virtual time stands still. A step is one fixed timestep.
#[must_use]
pub struct DevtoolsPlugin {
    /// A plugin is built through a shared reference, and the service must move out of it.
    devtools: Mutex<Option<Devtools>>,
    parsers: Vec<fn(&mut App)>,
    extras: Extras,
}

impl DevtoolsPlugin {
    /// Serves `devtools` at the start of each frame. It may come before or after the brains' plugins.
    pub fn new(devtools: Devtools) -> Self {
        Self {
            devtools: Mutex::new(Some(devtools)),
            parsers: Vec::new(),
            extras: Extras::default(),
        }
    }

    /// Lets clients send signals of the type `S`. Call it for each such type.
    pub fn signals<S: DeserializeOwned + 'static>(mut self) -> Self {
        (self.parsers).push(|app| _ = app.insert_resource(Parser::<S>(read_signal)));
        self
    }

    /// Adds what the game knows of an agent. It is called only for one that is asked about.
    pub fn details(
        mut self,
        describe: impl Fn(EntityRef<'_>, &mut Details) + Send + Sync + 'static,
    ) -> Self {
        self.extras.describe = Some(Arc::new(describe));
        self
    }

    /// Shows more, such as a scene or shared boards, as the closure of [`Devtools::frame`] does.
    pub fn show(
        mut self,
        show: impl Fn(&mut World, &mut Tour<'_>) + Send + Sync + 'static,
    ) -> Self {
        self.extras.show = Some(Arc::new(show));
        self
    }
}

impl Plugin for DevtoolsPlugin {
    fn build(&self, app: &mut App) {
        let Some(devtools) = lock(&self.devtools).take() else {
            return;
        };
        if let Some(address) = devtools.address() {
            // Not the URL, whose token must reach no log.
            log::info!("the brain debugger listens on http://{address}");
        }
        self.parsers.iter().for_each(|add| add(app));
        let extras = self.extras.clone();
        let ask = move |mut commands: Commands| {
            let extras = extras.clone();
            commands.queue(move |world: &mut World| serve(world, &extras));
        };
        let release = clock::release.after(TimeSystems).before(BeginFrame);
        app.init_resource::<AllBrains>()
            .init_resource::<Clock>()
            .insert_resource(Debugger {
                devtools: Mutex::new(devtools),
                wanted: Wanted::default(),
            })
            .add_systems(First, (ask.before(TimeSystems), release));
    }
}

impl Debug for DevtoolsPlugin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DevtoolsPlugin").finish_non_exhaustive()
    }
}

/// Answers the debugger. A request can be about any brain, so this is a command with the whole world.
fn serve(world: &mut World, extras: &Extras) {
    world.resource_scope(|world, mut brains: Mut<AllBrains>| {
        let clock = world.resource_scope(|world, mut debugger: Mut<Debugger>| {
            let debugger = &mut *debugger;
            let mut devtools = lock(&debugger.devtools);
            // The frame's length is not known yet: `clock::release` adds it.
            let plays = devtools.serve(&mut |tour| brains.show(world, extras, tour));
            debugger.wanted = devtools.watcher().wanted();
            Clock::of(plays, devtools.is_paused())
        });
        // With the debugger back in the world, it hears of what a forced state or a signal led to.
        brains
            .0
            .iter_mut()
            .for_each(|entities| entities.apply(world));
        clock.hold(world);
    });
}
