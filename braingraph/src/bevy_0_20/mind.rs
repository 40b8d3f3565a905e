//! The component that holds a brain.

use core::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;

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
/// - The plugin marks it as changed when a state is entered or left, and not at other ticks.
#[derive(Component, Debug, Clone, Default)]
#[component(on_insert = arrive::<B>, on_discard = depart::<B>)]
pub struct Mind<B: BevyBrain>(B);

impl<B: BevyBrain> Mind<B> {
    /// A brain that has not started.
    pub fn new() -> Self {
        Self::default()
    }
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
