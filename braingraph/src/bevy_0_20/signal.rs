//! Signals, as events that are aimed at an entity.

use alloc::vec::Vec;
use core::any::type_name;
use core::fmt::Debug;
use core::marker::PhantomData;
use core::mem::take;

use bevy_app::App;
use bevy_ecs::archetype::Archetypes;
use bevy_ecs::component::ComponentId;
use bevy_ecs::entity::Entities;
use bevy_ecs::prelude::*;
use bevy_ecs::system::{SystemParam, SystemState};

use super::caller::{Agents, Caller, Request};
use super::held::HeldSignals;
use super::{AdapterMut, Mind, RunsIn, observers};

/// Sends a signal to each brain of an entity whose adapter has the signal type `S`.
///
/// The brains handle it as it is triggered, whatever their tier, their schedule and the time. One
/// that answers another signal waits for [`BrainSystems::Deliver`](super::BrainSystems::Deliver).
/// If it reaches no brain, or misses one, it comes back as [`Undelivered`], provided that some plugin takes `S`.
/// [`BrainCommands::signal`](super::BrainCommands::signal) notices if none does.
#[derive(EntityEvent, Debug)]
pub struct Tell<S: Send + Sync + 'static> {
    /// Whom it is for.
    pub entity: Entity,
    /// The signal.
    pub signal: S,
    progress: Progress,
}

/// How far a signal has come. Each brain type has an observer, and Bevy runs them in any order.
#[derive(Debug, Default)]
struct Progress {
    asked: usize,
    was_heard: bool,
    missed_by: Vec<&'static str>,
}

impl<S: Send + Sync + 'static> Tell<S> {
    /// The event, for `commands.trigger` or `world.trigger`.
    pub fn new(entity: Entity, signal: S) -> Self {
        Self {
            entity,
            signal,
            progress: Progress::default(),
        }
    }
}

/// A signal that no brain got, or that one missed. One that a brain got, and had no rule for, does not count.
#[derive(EntityEvent, Debug, Clone)]
#[non_exhaustive]
pub struct Undelivered<S: Send + Sync + 'static> {
    /// Whom it was for.
    pub entity: Entity,
    /// The signal.
    pub signal: S,
    /// Why not.
    pub reason: UndeliveredReason,
    /// The names of the entity's brains that had no context to take it in.
    pub missed_by: Vec<&'static str>,
}

/// Why a signal was [`Undelivered`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum UndeliveredReason {
    /// The entity is gone.
    Despawned,
    /// It has no brain that takes this type of signal.
    NoBrain,
    /// Its brain lacks part of its context. This one is also logged as a warning.
    NoContext,
    /// One of its brains had no context, but another got the signal, and would get it twice if it were
    /// sent again. This one is logged too.
    Partial,
}

/// A signal whose wait is over. It is no `Tell`, or the game's observers would see that twice.
#[derive(Event)]
struct Released<S: Send + Sync + 'static>(Tell<S>);

/// How many brain types take signals of type `S`.
#[derive(Resource)]
struct Listeners<S: Send + Sync + 'static>(usize, PhantomData<S>);

pub(super) fn build<B: RunsIn<A>, A: AdapterMut>(app: &mut App) {
    let world = app.world_mut();
    let mind = world.register_component::<Mind<B>>();
    let none = || Listeners::<A::Signal>(0, PhantomData);
    world.get_resource_or_insert_with(none).0 += 1;
    let has_commands = SystemState::<A::Param>::new(world).meta().has_deferred();

    let on_tell = move |mut tell: On<Tell<A::Signal>>,
                        mut held: ResMut<HeldSignals>,
                        mut handler: SignalHandler<B, A>| {
        if !held.must_hold(tell.entity) {
            handler.hear(&mut tell, mind, has_commands);
        } else if handler.end_turn(&mut tell).is_some() {
            let released = Released(Tell::new(tell.entity, tell.signal.clone()));
            held.hold(tell.entity, |world| world.trigger(released));
        }
    };
    let on_release = move |mut released: On<Released<A::Signal>>,
                           mut handler: SignalHandler<B, A>| {
        handler.hear(&mut released.0, mind, has_commands);
    };
    observers::add(app, move || Observer::new(on_tell));
    observers::add(app, move || Observer::new(on_release));
}

/// What one brain type needs to take a signal.
#[derive(SystemParam)]
struct SignalHandler<'w, 's, B: RunsIn<A>, A: AdapterMut> {
    caller: Caller<'w, 's, B, A>,
    agents: Agents<'w, 's, B, A>,
    listeners: Res<'w, Listeners<<A as AdapterMut>::Signal>>,
    /// Unlike a query, these two see an entity that is hidden.
    entities: &'w Entities,
    archetypes: &'w Archetypes,
    /// Applied after the caller's commands and the adapter's.
    afterwards: Commands<'w, 's>,
}

impl<B: RunsIn<A>, A: AdapterMut> SignalHandler<'_, '_, B, A> {
    fn hear(&mut self, tell: &mut Tell<A::Signal>, mind: ComponentId, has_commands: bool) {
        let (entity, request) = (tell.entity, Request::Signal(tell.signal.clone()));
        if (self.caller.call(&mut self.agents, entity, request, None)).is_some() {
            tell.progress.was_heard = true;
            if has_commands || self.caller.shared.pending.has_any() {
                self.caller.commands.queue(HeldSignals::begin_answers);
                self.caller.announce();
                self.afterwards.queue(HeldSignals::end_answers);
            }
        } else if (self.entities.get_spawned(entity))
            .is_ok_and(|it| self.archetypes[it.archetype_id].contains(mind))
        {
            tell.progress.missed_by.push(B::GRAPH.name);
        }
        if let Some(progress) = self.end_turn(tell)
            && (!progress.was_heard || !progress.missed_by.is_empty())
        {
            let signal = tell.signal.clone();
            (self.afterwards).queue(move |world: &mut World| {
                report_undelivered(world, entity, signal, progress);
            });
        }
    }

    /// Gives the whole progress, if this brain was the last to be asked.
    fn end_turn(&self, tell: &mut Tell<A::Signal>) -> Option<Progress> {
        tell.progress.asked += 1;
        (tell.progress.asked == self.listeners.0).then(|| take(&mut tell.progress))
    }
}

/// Triggers a [`Tell`], and notices if its type has no observer to report it undelivered.
pub(super) fn send<S: Debug + Send + Sync + 'static>(world: &mut World, entity: Entity, signal: S) {
    if world.contains_resource::<Listeners<S>>() {
        world.trigger(Tell::new(entity, signal));
    } else {
        log::warn!(
            "no `BrainPlugin` takes signals of type `{}`",
            type_name::<S>()
        );
        report_undelivered(world, entity, signal, Progress::default());
    }
}

fn report_undelivered<S: Debug + Send + Sync + 'static>(
    world: &mut World,
    entity: Entity,
    signal: S,
    progress: Progress,
) {
    let mut missed_by = progress.missed_by;
    // Bevy asks the brains in no fixed order.
    missed_by.sort_unstable();
    let reason = if progress.was_heard {
        UndeliveredReason::Partial
    } else if world.get_entity(entity).is_err() {
        UndeliveredReason::Despawned
    } else if missed_by.is_empty() {
        UndeliveredReason::NoBrain
    } else {
        UndeliveredReason::NoContext
    };
    for brain in &missed_by {
        log::warn!(
            "the signal {signal:?} did not reach `{brain}` on {entity}, which has no context"
        );
    }
    // An observer may well send it again, and that is an answer like any other.
    world.init_resource::<HeldSignals>();
    HeldSignals::begin_answers(world);
    world.trigger(Undelivered {
        entity,
        signal,
        reason,
        missed_by,
    });
    world.flush();
    HeldSignals::end_answers(world);
}
