//! The component that holds a brain.

use core::ops::{Deref, DerefMut};

use bevy_ecs::entity::{ComponentCloneCtx, SourceComponent};
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;

use super::life::{arrive, depart};
use crate::Brain;

/// A brain that Bevy can store: every one whose blackboard, commands and params are `Send + Sync`.
pub trait BevyBrain: Brain<Params: Send + Sync> + Send + Sync {}

impl<B: Brain<Params: Send + Sync> + Send + Sync> BevyBrain for B {}

/// Gives an entity the brain `B`, to which it derefs. It needs a [`BrainPlugin`](super::BrainPlugin).
///
/// - Removing it, inserting another over it, or despawning the entity stops the brain: commands are
///   cancelled and `exit` blocks run. Assigning to it in place runs nothing.
/// - `Mind::from(brain)` goes on from a loaded save, and no `enter` runs again.
/// - When Bevy clones or moves it to another entity, that one starts anew, with the same blackboard.
///   A finished brain stays finished. [`Clone`] itself gives an exact copy, as rollback needs.
/// - The plugin marks it as changed when a state is entered or left, and not at other ticks.
#[derive(Component, Debug, Clone, Default, PartialEq, Eq)]
#[component(on_insert = arrive::<B>, on_discard = depart::<B>, on_remove = reset_unstopped::<B>)]
#[component(clone_behavior = Custom(copy_to_entity::<B>))]
pub struct Mind<B: BevyBrain>(B);

impl<B: BevyBrain> Mind<B> {
    /// A brain that has not started.
    pub fn new() -> Self {
        Self::default()
    }
}

/// The running commands, and the `exit` and `defer` blocks that are due, stay with the source entity.
fn copy_to_entity<B: BevyBrain>(source: &SourceComponent, target: &mut ComponentCloneCtx) {
    let Some(Mind(brain)) = source.read::<Mind<B>>() else {
        return;
    };
    let mut copy = brain.clone();
    if is_running(brain) {
        copy.reset();
        copy.blackboard_mut().clone_from(brain.blackboard());
    }
    target.write_target_component(Mind(copy));
}

/// A brain that had no context to stop in must not take its commands to another entity.
fn reset_unstopped<B: BevyBrain>(
    mut world: DeferredWorld,
    HookContext { entity, .. }: HookContext,
) {
    if let Some(mut mind) = world.get_mut::<Mind<B>>(entity)
        && is_running(&mind.0)
    {
        mind.0.reset();
    }
}

fn is_running(brain: &impl Brain) -> bool {
    brain.state().is_some() && !brain.is_finished()
}

impl<B: BevyBrain> From<B> for Mind<B> {
    fn from(brain: B) -> Self {
        Self(brain)
    }
}

impl<B: BevyBrain> Deref for Mind<B> {
    type Target = B;

    #[inline]
    fn deref(&self) -> &B {
        &self.0
    }
}

impl<B: BevyBrain> DerefMut for Mind<B> {
    #[inline]
    fn deref_mut(&mut self) -> &mut B {
        &mut self.0
    }
}
