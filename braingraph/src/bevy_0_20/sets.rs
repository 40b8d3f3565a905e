//! The system sets that a game orders its own systems around.

use core::any::TypeId;

use bevy_ecs::prelude::*;

use crate::Brain;

/// Where the plugins' systems run.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BrainSystems {
    /// In `PreUpdate`: params files that have changed are loaded.
    Reload,
    /// Before `Tick`, and again in `Last`: signals that were sent in answer to others are delivered.
    Deliver,
    /// In each plugin's schedule: new brains start, and those that are due tick.
    Tick,
}

#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct TickOf(TypeId);

impl BrainSystems {
    /// The part of [`Tick`](Self::Tick) that runs the brain `B`.
    pub fn tick_of<B: Brain>() -> impl SystemSet + Copy {
        TickOf(TypeId::of::<B>())
    }
}
