//! All that a plugin shows: the entities of each brain, and what the game adds.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use bevy_app::App;
use bevy_ecs::prelude::*;

use super::source::{BrainEntities, Describe, brain_entities};
use crate::bevy_0_20::{AdapterMut, RunsIn};
use crate::view::Tour;
#[cfg(feature = "devtools")]
use {
    super::key::key,
    super::listeners::Debugger,
    crate::bevy_0_20::{Mind, lock},
};

/// One for each brain, whether or not a recorder or a debugger is added later.
#[derive(Resource, Default)]
pub(super) struct AllBrains(pub Vec<Box<dyn BrainEntities>>);

pub(in crate::bevy_0_20) fn build<B: RunsIn<A>, A: AdapterMut>(app: &mut App) {
    let entities = brain_entities::<B, A>(app.world_mut());
    (app.world_mut().get_resource_or_init::<AllBrains>().0).push(entities);
    #[cfg(feature = "devtools")]
    app.add_observer(
        |remove: On<Remove<Mind<B>>>, debugger: Option<Res<Debugger>>| {
            if let Some(debugger) = debugger {
                (lock(&debugger.devtools).watcher()).drop_breakpoints_of(&key::<B>(remove.entity));
            }
        },
    );
}

#[derive(Clone, Default)]
pub(super) struct Extras {
    pub describe: Option<Describe>,
    pub show: Option<Arc<dyn Fn(&mut World, &mut Tour<'_>) + Send + Sync>>,
}

impl AllBrains {
    pub fn show(&mut self, world: &mut World, extras: &Extras, tour: &mut Tour<'_>) {
        for entities in &mut self.0 {
            entities.show(world, extras.describe.as_ref(), tour);
        }
        extras.show.iter().for_each(|show| show(world, tour));
    }
}
