use serde::{Deserialize, Serialize};

use super::{Ability, Vec2};

/// The commands of guards and villagers. A move fails at a dead end.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Order {
    /// Walks to a place.
    WalkTo(Vec2),
    /// Runs to a place.
    RunTo(Vec2),
    /// Runs until a place is well behind it.
    RunFrom(Vec2),
    /// Turns to a place, and uses an ability.
    Attack(Ability, Vec2),
    /// A query. Its answer is the nearest spot that a wall hides, and it fails if none is near.
    FindCover {
        /// Where the threat is.
        from: Vec2,
    },
}
