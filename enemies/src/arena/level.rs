//! What the director reads and asks for.

use serde::{Deserialize, Serialize};

use super::{ActorId, World};
use crate::game::{Kind, Terrain, Vec2};

/// The level's blackboard: what all of its actors know between them.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Board {
    /// How many enemies are alive.
    pub enemies: usize,
    /// Where the hero is.
    pub hero_at: Vec2,
    /// Whether any enemy sees the hero.
    pub hero_seen: bool,
    /// Whether the hero is dead.
    pub hero_down: bool,
}

/// The director's command: open a door, and send a wave through it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spawn {
    /// Who comes.
    pub wave: Wave,
    /// Where from.
    pub door: Door,
}

/// Enemies that come together.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wave {
    /// A grunt and a hound.
    Scouts,
    /// Two grunts and an ambusher.
    Guards,
    /// The boss, alone.
    Boss,
}

/// An end of the floor.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Door {
    /// At zero.
    West,
    /// At the floor's width.
    East,
}

impl Board {
    /// How things stand in `world`.
    pub fn of(world: &World) -> Self {
        let hero = &world[ActorId::HERO];
        Self {
            enemies: world.foes_of(ActorId::HERO).count(),
            hero_at: hero.motion.position,
            hero_seen: world.foes_of(ActorId::HERO).any(|id| world[id].aware),
            hero_down: !hero.body.is_alive(),
        }
    }
}

impl Wave {
    /// The wave after this one. None follows the boss.
    #[must_use]
    pub const fn next(self) -> Self {
        match self {
            Self::Scouts => Self::Guards,
            Self::Guards | Self::Boss => Self::Boss,
        }
    }

    /// Who is in it.
    pub const fn members(self) -> &'static [Kind] {
        match self {
            Self::Scouts => &[Kind::Grunt, Kind::Hound],
            Self::Guards => &[Kind::Grunt, Kind::Grunt, Kind::Ambusher],
            Self::Boss => &[Kind::Boss],
        }
    }
}

impl Door {
    /// The other one.
    #[must_use]
    pub const fn opposite(self) -> Self {
        match self {
            Self::West => Self::East,
            Self::East => Self::West,
        }
    }

    /// The place on the floor that lies `depth` in from this door.
    pub const fn inside(self, depth: f32, terrain: &Terrain) -> f32 {
        match self {
            Self::West => depth,
            Self::East => terrain.width - depth,
        }
    }
}
