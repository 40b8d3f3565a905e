//! The plugin that shows every brain entity to the debugger.

mod clock;
mod host;

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt::{self, Debug};
use core::time::Duration;
use std::sync::{Mutex, MutexGuard};

use bevy_app::{App, First, Plugin};
use bevy_ecs::prelude::*;
use bevy_time::TimeSystems;
use serde::de::DeserializeOwned;

use self::clock::Clock;
use self::host::{Exhibit, Parser, key};
use super::{AdapterMut, BevyBrain, Mind, RunsIn, lock};
use crate::devtools::internal::{Key, Watched, parse_signal};
use crate::devtools::{Details, Devtools, Tour};
use crate::observer::Event;

type Describe = Arc<dyn Fn(EntityRef<'_>, &mut Details) + Send + Sync>;
type Show = Arc<dyn Fn(&mut World, &mut Tour<'_>) + Send + Sync>;

/// Shows every entity with a [`Mind`] in the debugger and over MCP, by its [`Name`].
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
    describe: Option<Describe>,
    show: Option<Show>,
}

impl DevtoolsPlugin {
    /// Serves `devtools` at the start of each frame. It may come before or after the brains' plugins.
    pub fn new(devtools: Devtools) -> Self {
        Self {
            devtools: Mutex::new(Some(devtools)),
            parsers: Vec::new(),
            describe: None,
            show: None,
        }
    }

    /// Lets clients send signals of the type `S`, as JSON. Call it for each such type.
    pub fn signals<S: DeserializeOwned + 'static>(mut self) -> Self {
        (self.parsers).push(|app| _ = app.insert_resource(Parser::<S>(parse_signal)));
        self
    }

    /// Adds what the game knows of an agent. It is called only for one that is asked about.
    pub fn details(
        mut self,
        describe: impl Fn(EntityRef<'_>, &mut Details) + Send + Sync + 'static,
    ) -> Self {
        self.describe = Some(Arc::new(describe));
        self
    }

    /// Shows more, such as a scene or shared boards, as the closure of [`Devtools::frame`] does.
    pub fn show(
        mut self,
        show: impl Fn(&mut World, &mut Tour<'_>) + Send + Sync + 'static,
    ) -> Self {
        self.show = Some(Arc::new(show));
        self
    }
}

/// The debugger's id for the brain `B` of an entity, such as `12v0/Grunt`.
pub fn agent_id<B: BevyBrain>(entity: Entity) -> String {
    key::<B>(entity).to_string()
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
        app.init_resource::<Exhibits>()
            .init_resource::<Clock>()
            .insert_resource(Debugger {
                devtools: Mutex::new(devtools),
                watched: Watched::default(),
                describe: self.describe.clone(),
                show: self.show.clone(),
            });
        let ask = |mut commands: Commands| commands.queue(serve);
        app.add_systems(
            First,
            (ask.before(TimeSystems), clock::release.after(TimeSystems)),
        );
    }
}

impl Debug for DevtoolsPlugin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DevtoolsPlugin").finish_non_exhaustive()
    }
}

/// One for each brain, whether or not a debugger is added later.
#[derive(Resource, Default)]
struct Exhibits(Vec<Box<dyn Exhibit>>);

pub(super) fn build<B: RunsIn<A>, A: AdapterMut>(app: &mut App) {
    let exhibit = host::exhibit::<B, A>(app.world_mut());
    (app.world_mut().get_resource_or_init::<Exhibits>().0).push(exhibit);
    app.add_observer(
        |remove: On<Remove<Mind<B>>>, debugger: Option<Res<Debugger>>| {
            if let Some(debugger) = debugger {
                lock(&debugger.devtools)
                    .recorder()
                    .dismiss(&key::<B>(remove.entity));
            }
        },
    );
}

#[derive(Resource)]
pub(super) struct Debugger {
    devtools: Mutex<Devtools>,
    /// A copy, so that the ticks of other agents take no lock.
    watched: Watched,
    describe: Option<Describe>,
    show: Option<Show>,
}

impl Debugger {
    pub fn watches_any<B: BevyBrain>(&self) -> bool {
        self.watched.has_any_of(B::GRAPH)
    }

    /// The observer for one call, if this agent is watched.
    pub fn tap<B: BevyBrain>(&self, entity: Entity) -> Option<Tap<'_>> {
        let key = key::<B>(entity);
        (self.watched.has(B::GRAPH, &key)).then(|| Tap(lock(&self.devtools), key))
    }
}

/// It holds the lock for a whole call, since the recorder follows one call at a time.
pub(super) struct Tap<'a>(MutexGuard<'a, Devtools>, Key);

impl crate::Observer for Tap<'_> {
    fn event(&mut self, event: Event<'_>) {
        self.0.recorder().hear(&self.1, event);
    }
}

/// Answers the debugger. A request can be about any brain, so this is a command with the whole world.
fn serve(world: &mut World) {
    world.resource_scope(|world, mut exhibits: Mut<Exhibits>| {
        let pace = world.resource_scope(|world, mut debugger: Mut<Debugger>| {
            let debugger = &mut *debugger;
            let mut devtools = lock(&debugger.devtools);
            // The frame's length is not known yet: `clock::release` adds it.
            let plays = devtools.frame(Duration::ZERO, |tour| {
                for exhibit in &mut exhibits.0 {
                    exhibit.show(world, debugger.describe.as_ref(), tour);
                }
                debugger.show.iter().for_each(|show| show(world, tour));
            });
            debugger.watched = devtools.recorder().watched();
            Clock::of(plays, devtools.is_paused())
        });
        // With the debugger back in the world, it hears of what a forced state or a signal led to.
        exhibits
            .0
            .iter_mut()
            .for_each(|exhibit| exhibit.apply(world));
        pace.hold(world);
    });
}
