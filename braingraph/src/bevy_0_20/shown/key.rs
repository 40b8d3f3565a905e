//! The id of an entity's brain.

use alloc::string::{String, ToString};

use bevy_ecs::prelude::*;

use crate::bevy_0_20::BevyBrain;
use crate::view::AgentKey;

pub(super) fn key<B: BevyBrain>(entity: Entity) -> AgentKey {
    AgentKey::Entity {
        index: entity.index_u32(),
        generation: entity.generation().to_bits(),
        brain: B::GRAPH.id.into(),
    }
}

/// The id of an entity's brain `B` in the debugger and in recordings, such as `12v0/Grunt`.
pub fn agent_id<B: BevyBrain>(entity: Entity) -> String {
    key::<B>(entity).to_string()
}
