use std::ops::Sub;

use serde::{Deserialize, Serialize};

/// A place or an offset, in metres. `x` grows to the right, and `y` upwards from the floor.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Vec2 {
    /// Along the floor.
    pub x: f32,
    /// Above the floor.
    pub y: f32,
}

impl Vec2 {
    /// The place on the floor at `x`.
    pub const fn on_floor(x: f32) -> Self {
        Self { x, y: 0.0 }
    }

    /// The length of the straight line to `other`.
    pub fn distance(self, other: Self) -> f32 {
        let Self { x, y } = other - self;
        // Unlike `hypot`, `sqrt` rounds alike on every platform, so a seed replays anywhere.
        (x * x + y * y).sqrt()
    }
}

impl Sub for Vec2 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self {
            x: self.x - other.x,
            y: self.y - other.y,
        }
    }
}
