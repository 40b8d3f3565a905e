use serde::{Deserialize, Serialize};

/// Names an actor for good: the dead keep their places.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ActorId(u32);

impl ActorId {
    /// The hero, which every world begins with.
    pub const HERO: Self = Self(0);

    /// The actor that came after `index` others.
    #[expect(clippy::cast_possible_truncation, reason = "no world holds so many")]
    pub const fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    /// How many actors came before it.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}
