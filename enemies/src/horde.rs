//! A very long floor, full of enemies, with a hero who strolls through the middle of it.

use std::time::{Duration, Instant};

use braingraph::crowd::Crowd;

use crate::arena::{ActorId, Arena, World};
use crate::game::{Actor, Kind, Terrain};

/// The floor that each enemy has to itself, in metres.
const ELBOW_ROOM: f32 = 0.25;
const KINDS: [Kind; 4] = [Kind::Grunt, Kind::Grunt, Kind::Hound, Kind::Ambusher];

/// How often the enemies of a horde think.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// Less often, the further they are from the hero.
    Tiered,
    /// All of them in every frame.
    Full,
}

/// An arena that times its frames.
#[derive(Debug, Clone)]
pub struct Horde {
    arena: Arena,
}

/// What one frame took.
#[derive(Debug, Clone, Copy)]
pub struct Cost {
    /// How many brains ticked.
    pub ticks: usize,
    /// The time of the crowd's frame.
    pub brains: Duration,
    /// The same, plus the bodies and their news, which have no level of detail.
    pub whole: Duration,
}

impl Horde {
    /// Spawns all the enemies at once, along the whole floor.
    #[expect(clippy::missing_panics_doc, reason = "neither call can fail")]
    pub fn new(enemies: u32, seed: u64, detail: Detail) -> Self {
        #[expect(clippy::cast_precision_loss, reason = "the width need not be exact")]
        let width = enemies as f32 * ELBOW_ROOM;
        let mut world = World::new(seed, Terrain::open(width), width / 2.0);
        world[ActorId::HERO].body.invulnerable = true;
        for (place, kind) in (0..enemies).zip(KINDS.into_iter().cycle()) {
            #[expect(clippy::cast_precision_loss, reason = "nor need the place")]
            let x = place as f32 * ELBOW_ROOM + world.rng.within(0.0..ELBOW_ROOM);
            world.spawn(Actor::new(kind, x));
        }
        let crowd = match detail {
            Detail::Tiered => Crowd::new(),
            Detail::Full => Crowd::with_tiers(&[1]).expect("one tier is enough"),
        };
        let mut arena = Arena::with_crowd(world, crowd);
        // The hero's senses search every enemy, which would drown out what is measured.
        let hero = arena.minds.agent(ActorId::HERO);
        let stopped = arena.minds.crowd.with(&mut arena.world).stop(hero);
        stopped.expect("the hero has a body");
        Self { arena }
    }

    /// The game as it stands.
    pub const fn arena(&self) -> &Arena {
        &self.arena
    }

    /// The game, to play on without the timing.
    pub fn into_arena(self) -> Arena {
        self.arena
    }

    /// Plays one frame.
    pub fn step(&mut self) -> Cost {
        let Self { arena } = self;
        arena.world[ActorId::HERO].motion.patrol();
        let start = Instant::now();
        let ticks = arena.minds.think(&mut arena.world, &mut ());
        let brains = start.elapsed();
        arena.advance(&mut ());
        let whole = start.elapsed();
        Cost {
            ticks,
            brains,
            whole,
        }
    }
}
