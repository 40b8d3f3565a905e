//! Signals, as events that are aimed at an entity.

use alloc::vec::Vec;
use core::any::type_name;
use core::fmt::Debug;
use core::marker::PhantomData;
use core::mem::take;

use bevy_app::App;
use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;
use bevy_ecs::system::{SystemParam, SystemState};

use super::post::Post;
use super::stage::{Agents, Request, Stage};
use super::{AdapterMut, Mind, RunsIn};

/// Sends a signal to each brain of an entity whose adapter has the signal type `S`.
///
/// The brains handle it as it is triggered, whatever their tier, their schedule and the time. One
/// that answers another signal waits for [`BrainSystems::Deliver`](super::BrainSystems::Deliver).
/// If it reaches no brain, it comes back as [`Undelivered`], provided that some plugin takes `S`.
/// [`BrainCommands::signal`](super::BrainCommands::signal) notices if none does.
#[derive(EntityEvent, Debug)]
pub struct Tell<S: Send + Sync + 'static> {
    /// Whom it is for.
    pub entity: Entity,
    /// The signal.
    pub signal: S,
    round: Round,
}

/// How far a signal has come. Each brain type has an observer, and Bevy runs them in any order.
#[derive(Debug, Default)]
struct Round {
    asked: usize,
    was_heard: bool,
}

impl<S: Send + Sync + 'static> Tell<S> {
    /// The event, for `commands.trigger` or `world.trigger`.
    pub fn new(entity: Entity, signal: S) -> Self {
        Self {
            entity,
            signal,
            round: Round::default(),
        }
    }
}

/// A signal that no brain got. One that a brain got, and had no rule for, does not count.
#[derive(EntityEvent, Debug, Clone)]
#[non_exhaustive]
pub struct Undelivered<S: Send + Sync + 'static> {
    /// Whom it was for.
    pub entity: Entity,
    /// The signal.
    pub signal: S,
    /// Why not.
    pub reason: UndeliveredReason,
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
}

/// A signal whose wait is over. It is no `Tell`, or the game's observers would see that twice.
#[derive(Event)]
struct Released<S: Send + Sync + 'static>(Tell<S>);

/// The [`Mind`]s that take signals of type `S`.
#[derive(Resource)]
struct Listeners<S: Send + Sync + 'static>(Vec<ComponentId>, PhantomData<S>);

pub(super) fn build<B: RunsIn<A>, A: AdapterMut>(app: &mut App) {
    let world = app.world_mut();
    let mind = world.register_component::<Mind<B>>();
    let none = || Listeners::<A::Signal>(Vec::new(), PhantomData);
    world.get_resource_or_insert_with(none).0.push(mind);
    let has_commands = SystemState::<A::Param>::new(world).meta().has_deferred();

    app.add_observer(
        move |mut tell: On<Tell<A::Signal>>, mut post: ResMut<Post>, mut ear: Ear<B, A>| {
            if !post.must_hold(tell.entity) {
                ear.hear(&mut tell, has_commands);
            } else if ear.end_turn(&mut tell).is_some() {
                let released = Released(Tell::new(tell.entity, tell.signal.clone()));
                post.hold(tell.entity, |world| world.trigger(released));
            }
        },
    );
    app.add_observer(
        move |mut released: On<Released<A::Signal>>, mut ear: Ear<B, A>| {
            ear.hear(&mut released.0, has_commands);
        },
    );
}

/// What one brain type needs to take a signal.
#[derive(SystemParam)]
struct Ear<'w, 's, B: RunsIn<A>, A: AdapterMut> {
    stage: Stage<'w, 's, B, A>,
    agents: Agents<'w, 's, B, A>,
    listeners: Res<'w, Listeners<<A as AdapterMut>::Signal>>,
    /// Applied after the stage's commands and the adapter's.
    afterwards: Commands<'w, 's>,
}

impl<B: RunsIn<A>, A: AdapterMut> Ear<'_, '_, B, A> {
    fn hear(&mut self, tell: &mut Tell<A::Signal>, has_commands: bool) {
        let (entity, request) = (tell.entity, Request::Signal(tell.signal.clone()));
        if (self.stage.call(&mut self.agents, entity, request, None)).is_some() {
            tell.round.was_heard = true;
            if has_commands || self.stage.shared.journal.has_news() {
                self.stage.commands.queue(Post::begin_answers);
                self.stage.announce();
                self.afterwards.queue(Post::end_answers);
            }
        }
        if self.end_turn(tell).is_some_and(|round| !round.was_heard) {
            let signal = tell.signal.clone();
            (self.afterwards).queue(move |world: &mut World| bounce(world, entity, signal));
        }
    }

    /// Gives the whole round, if this brain was the last to be asked.
    fn end_turn(&self, tell: &mut Tell<A::Signal>) -> Option<Round> {
        tell.round.asked += 1;
        (tell.round.asked == self.listeners.0.len()).then(|| take(&mut tell.round))
    }
}

/// Triggers a [`Tell`], and notices if its type has no observer to bounce it.
pub(super) fn send<S: Debug + Send + Sync + 'static>(world: &mut World, entity: Entity, signal: S) {
    if world.contains_resource::<Listeners<S>>() {
        world.trigger(Tell::new(entity, signal));
    } else {
        log::warn!(
            "no `BrainPlugin` takes signals of type `{}`",
            type_name::<S>()
        );
        bounce(world, entity, signal);
    }
}

fn bounce<S: Debug + Send + Sync + 'static>(world: &mut World, entity: Entity, signal: S) {
    let minds = world
        .get_resource::<Listeners<S>>()
        .map_or(&[][..], |it| &it.0);
    let reason = match world.get_entity(entity) {
        Err(_) => UndeliveredReason::Despawned,
        Ok(it) if minds.iter().any(|&mind| it.contains_id(mind)) => {
            log::warn!("the signal {signal:?} did not reach {entity}, whose brain has no context");
            UndeliveredReason::NoContext
        }
        Ok(_) => UndeliveredReason::NoBrain,
    };
    // An observer may well send it again, and that is an answer like any other.
    world.init_resource::<Post>();
    Post::begin_answers(world);
    world.trigger(Undelivered {
        entity,
        signal,
        reason,
    });
    world.flush();
    Post::end_answers(world);
}
