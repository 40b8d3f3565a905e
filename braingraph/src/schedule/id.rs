//! The handle of an agent.

use core::fmt::{self, Debug, Display};
use core::num::NonZeroU32;

/// Names one life of one agent, in the crowd that gave it and in that crowd's clones.
///
/// Once the agent is despawned the handle is stale for good, even when its slot is used again.
/// It prints as the slot and the generation: `12v3`. With the `serde` feature a text format stores
/// that string, and a binary format [the number](Self::to_bits). It holds in a loaded save too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AgentId {
    pub(crate) slot: u32,
    pub(crate) generation: NonZeroU32,
}

impl AgentId {
    /// The handle as a number, for a script or a tool.
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation.get()) << u32::BITS | u64::from(self.slot)
    }

    /// The handle that [`to_bits`](Self::to_bits) gave this number for, if any could have.
    pub fn from_bits(bits: u64) -> Option<Self> {
        Some(Self {
            slot: (bits & u64::from(u32::MAX)).try_into().ok()?,
            generation: NonZeroU32::new((bits >> u32::BITS).try_into().ok()?)?,
        })
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.slot as usize
    }
}

impl Display for AgentId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", self.slot, self.generation)
    }
}

impl Debug for AgentId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AgentId({self})")
    }
}
