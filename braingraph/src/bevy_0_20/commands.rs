//! What `commands.entity(…)` can do to a brain.

use alloc::string::String;
use core::fmt::Debug;

use bevy_ecs::prelude::*;

use super::held::HeldSignals;
use super::life::Force;
use super::{BevyBrain, BrainRegistry, signal};

mod sealed {
    pub trait Sealed {}
    impl Sealed for bevy_ecs::system::EntityCommands<'_> {}
}

/// Commands for an entity's brains. None of them panics if the entity is gone by then.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// use braingraph::bevy_0_20::BrainCommands;
///
/// #[derive(Debug, Clone)]
/// struct Alarm;
///
/// fn reinforce(mut commands: Commands) {
///     commands.spawn(Name::new("Gatekeeper")).insert_brain("Guard").signal(Alarm);
/// }
/// ```
pub trait BrainCommands: sealed::Sealed {
    /// Triggers a [`Tell`](super::Tell). If no plugin takes signals of this type, it also warns.
    fn signal<S: Debug + Send + Sync + 'static>(&mut self, signal: S) -> &mut Self;

    /// Makes a transition to `state`, even from a final one, if the entity has the brain `B`.
    ///
    /// It waits behind any signal that is held for the entity.
    /// If a state on the way has an argument with no default, it gives a
    /// [`BrainError`](super::BrainError) instead.
    fn force<B: BevyBrain>(&mut self, state: B::State) -> &mut Self;

    /// Inserts a new [`Mind`](super::Mind) of the kind that is registered under `id`.
    ///
    /// Brains of other types stay. An unknown id changes nothing, and gives a
    /// [`BrainError`](super::BrainError).
    fn insert_brain(&mut self, id: impl Into<String>) -> &mut Self;

    /// Removes every [`Mind`](super::Mind), whatever its type.
    fn remove_brains(&mut self) -> &mut Self;
}

impl BrainCommands for EntityCommands<'_> {
    fn signal<S: Debug + Send + Sync + 'static>(&mut self, signal: S) -> &mut Self {
        queue(self, |world, entity| signal::send(world, entity, signal))
    }

    fn force<B: BevyBrain>(&mut self, state: B::State) -> &mut Self {
        queue(self, move |world, entity| {
            let force = move |world: &mut World| world.trigger(Force::<B> { entity, state });
            match world.get_resource_mut::<HeldSignals>() {
                Some(mut held) if held.holds_any_for(entity) => held.hold(entity, force),
                _ => force(world),
            }
        })
    }

    fn insert_brain(&mut self, id: impl Into<String>) -> &mut Self {
        let id = id.into();
        queue(self, move |world, entity| {
            BrainRegistry::insert_brain(world, entity, &id);
        })
    }

    fn remove_brains(&mut self) -> &mut Self {
        queue(self, BrainRegistry::remove_brains)
    }
}

/// Unlike an entity command, this runs even if the entity has been despawned.
fn queue<'a, 'e>(
    commands: &'a mut EntityCommands<'e>,
    command: impl FnOnce(&mut World, Entity) + Send + 'static,
) -> &'a mut EntityCommands<'e> {
    let entity = commands.id();
    (commands.commands_mut()).queue(move |world: &mut World| command(world, entity));
    commands
}
