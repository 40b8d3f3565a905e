//! The observers that call brains. They are made anew when the game adds a disabling component.
//!
//! Bevy fixes a query's default filters as it builds the query. For a system that is at its first run,
//! but for an observer it is at once, and so before the game's later plugins have been added.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem::{replace, take};

use bevy_app::{App, First};
use bevy_ecs::entity_disabling::DefaultQueryFilters;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;

#[derive(Resource, Default)]
struct Callers {
    /// The number of disabling components when they were made. Bevy never unregisters one.
    filters: usize,
    all: Vec<(Entity, Box<dyn Fn() -> Observer + Send + Sync>)>,
}

/// Adds an observer that has the queries of an adapter.
pub(super) fn add(app: &mut App, make: impl Fn() -> Observer + Send + Sync + 'static) {
    if !app.world().contains_resource::<Callers>() {
        let queue = |mut commands: Commands| commands.queue(renew);
        let has_changed = resource_exists_and_changed::<DefaultQueryFilters>;
        app.init_resource::<Callers>()
            .add_systems(First, queue.run_if(has_changed));
    }
    let world = app.world_mut();
    renew(world);
    let entry = (world.spawn(make()).id(), Box::new(make) as _);
    world.resource_mut::<Callers>().all.push(entry);
}

/// For a new brain, which may be signalled before the next frame begins.
pub(super) fn renew_soon(world: &mut DeferredWorld) {
    if are_stale(world) {
        world.commands().queue(renew);
    }
}

/// How many disabling components there are.
pub(super) fn filters(world: &World) -> usize {
    (world.get_resource::<DefaultQueryFilters>()).map_or(0, |it| it.disabling_ids().count())
}

fn are_stale(world: &World) -> bool {
    (world.get_resource::<Callers>()).is_some_and(|it| it.filters != filters(world))
}

fn renew(world: &mut World) {
    if !are_stale(world) {
        return;
    }
    world.resource_mut::<Callers>().filters = filters(world);
    let mut all = take(&mut world.resource_mut::<Callers>().all);
    for (entity, make) in &mut all {
        let new = world.spawn(make()).id();
        world.despawn(replace(entity, new));
    }
    world.resource_mut::<Callers>().all = all;
}
