//! A brain's coming and going, and the calls that are neither ticks nor signals.

use core::any::type_name;

use bevy_app::App;
use bevy_ecs::entity_disabling::DefaultQueryFilters;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;

use super::caller::{Agents, Caller, Request};
use super::{AdapterMut, BevyBrain, BrainError, BrainKind, Mind, Roster, RunsIn, observers};
use crate::BrainState;
use crate::crowd::error::missing_argument;

pub(super) fn build<B: RunsIn<A>, A: AdapterMut>(app: &mut App) {
    observers::add(app, || Observer::new(stop::<B, A>));
    observers::add(app, || Observer::new(force::<B, A>));
    app.add_observer(remove_kind::<B>);
}

/// The hook of a [`Mind`] that has been inserted.
pub(super) fn arrive<B: BevyBrain>(
    mut world: DeferredWorld,
    HookContext { entity, .. }: HookContext,
) {
    if let Some(mut roster) = world.get_resource_mut::<Roster<B>>() {
        roster.arrivals.insert(entity);
    } else {
        let brain = B::GRAPH.name;
        BrainError::NoPlugin { entity, brain }.report_later(&mut world.commands());
    }
    observers::renew_soon(&mut world);
}

/// The hook of a [`Mind`] that is about to go. One that replaces it is not owed its time.
pub(super) fn depart<B: BevyBrain>(
    mut world: DeferredWorld,
    HookContext { entity, .. }: HookContext,
) {
    if let Some(mut roster) = world.get_resource_mut::<Roster<B>>() {
        roster.arrivals.swap_remove(&entity);
        roster.unstarted.swap_remove(&entity);
        roster.remove(entity);
    }
}

/// Bevy triggers `Discard` before a removal, a replacement or a despawn, while all else is there.
fn stop<B: RunsIn<A>, A: AdapterMut>(
    discard: On<Discard<Mind<B>>>,
    mut caller: Caller<B, A>,
    mut agents: Agents<B, A>,
) {
    #[cfg(feature = "recording")]
    if let Ok((agent, _)) = agents.get_mut(discard.entity) {
        caller.shared.give_last_look(&agent);
    }
    caller.call(&mut agents, discard.entity, Request::Stop, None);
    caller.announce();
}

/// A kind goes with its [`Mind`].
fn remove_kind<B: BevyBrain>(remove: On<Remove<Mind<B>>>, mut commands: Commands) {
    let entity = remove.entity;
    commands.queue(move |world: &mut World| {
        if let Ok(mut entity) = world.get_entity_mut(entity)
            && !entity.contains::<Mind<B>>()
        {
            entity.remove::<BrainKind<B>>();
        }
    });
}

#[derive(Event)]
pub(super) struct Force<B: BevyBrain> {
    pub entity: Entity,
    pub state: B::State,
}

fn force<B: RunsIn<A>, A: AdapterMut>(
    force: On<Force<B>>,
    mut caller: Caller<B, A>,
    mut agents: Agents<B, A>,
) {
    let Force { entity, state } = *force;
    match caller.call(&mut agents, entity, Request::Force(state), None) {
        None => report_no_context::<B, A>(&mut caller.commands, entity),
        Some(report) if report.refused => {
            let (owner, argument) = missing_argument(B::GRAPH, state.index());
            let error = BrainError::MissingArgument {
                entity,
                state: B::GRAPH.states[state.index()].name,
                owner,
                argument,
            };
            error.report_later(&mut caller.commands);
        }
        Some(_) => {}
    }
    caller.announce();
}

/// Explains a call that did not reach its brain, unless the brain is gone or disabled.
pub(super) fn report_no_context<B: BevyBrain, A: AdapterMut>(
    commands: &mut Commands,
    entity: Entity,
) {
    commands.queue(move |world: &mut World| {
        let filters = world.resource::<DefaultQueryFilters>();
        let should_run = world.get_entity(entity).is_ok_and(|it| {
            it.contains::<Mind<B>>() && !filters.disabling_ids().any(|id| it.contains_id(id))
        });
        if should_run {
            let (brain, needs) = (B::GRAPH.name, type_name::<A::Data>());
            let error = BrainError::NoContext {
                entity,
                brain,
                needs,
            };
            error.report(world);
        }
    });
}
