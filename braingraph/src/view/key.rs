//! An agent's id, and its text.

use alloc::borrow::Cow;
use core::fmt::{self, Display};

use crate::crowd::AgentId;
use crate::std_prelude::*;

/// Names an agent. Its text is the id that clients use.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum AgentKey {
    Member(AgentId),
    /// An engine's entity, and the id of one of its brains.
    Entity {
        index: u32,
        generation: u32,
        brain: Cow<'static, str>,
    },
    Lone(String),
}

impl AgentKey {
    /// The crowd's agent that prints as `text`.
    pub fn member(text: &str) -> Option<Self> {
        let (slot, generation) = text.split_once('v')?;
        let (slot, generation): (u32, u32) = (slot.parse().ok()?, generation.parse().ok()?);
        AgentId::from_bits(u64::from(generation) << u32::BITS | u64::from(slot)).map(Self::Member)
    }

    /// The entity's brain that prints as `text`.
    pub fn entity(text: &str) -> Option<Self> {
        let (entity, brain) = text.split_once('/')?;
        let (index, generation) = entity.split_once('v')?;
        Some(Self::Entity {
            index: index.parse().ok()?,
            generation: generation.parse().ok()?,
            brain: brain.to_owned().into(),
        })
    }
}

impl Display for AgentKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Member(id) => id.fmt(f),
            Self::Entity {
                index,
                generation,
                brain,
            } => write!(f, "{index}v{generation}/{brain}"),
            Self::Lone(name) => name.fmt(f),
        }
    }
}
