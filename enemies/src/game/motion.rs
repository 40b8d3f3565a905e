use std::time::Duration;

use super::{Terrain, Vec2};

const GRAVITY: f32 = 25.0;
/// How near counts as having arrived.
const NEAR: f32 = 0.1;
/// How far a jump must rise above a wall to carry a body over it.
const CLEARANCE: f32 = 0.5;

/// Which way an actor looks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Facing {
    /// Towards smaller `x`.
    Left,
    /// Towards larger `x`.
    Right,
}

/// What an actor's legs can do.
#[derive(Debug, Clone, Copy)]
pub struct Legs {
    /// Its patrolling speed, in metres a second.
    pub walk: f32,
    /// Its chasing speed.
    pub run: f32,
    /// The tallest wall that it jumps when one is in its way.
    pub vault: f32,
    /// How far it patrols to each side of home.
    pub beat: f32,
}

/// Where an actor is, and where it is going.
///
/// An errand stands until it is done or replaced, so movement stays smooth however seldom a
/// brain ticks.
#[derive(Debug, Clone)]
pub struct Motion {
    /// Where its feet are.
    pub position: Vec2,
    /// Which way it looks.
    pub facing: Facing,
    /// The middle of its beat.
    pub home: f32,
    /// What its legs can do.
    pub legs: Legs,
    errand: Option<Errand>,
    /// The end of the beat that it makes for next. A patrol that is broken off keeps it.
    next_end: Facing,
    rise: f32,
}

#[derive(Debug, Clone, Copy)]
struct Errand {
    x: f32,
    speed: f32,
    is_patrol: bool,
}

impl Facing {
    /// -1 for left, and 1 for right.
    pub const fn sign(self) -> f32 {
        match self {
            Self::Left => -1.0,
            Self::Right => 1.0,
        }
    }

    /// The other way.
    #[must_use]
    pub const fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

impl Motion {
    /// At home on the floor at `x`, looking right.
    pub const fn new(x: f32, legs: Legs) -> Self {
        Self {
            position: Vec2::on_floor(x),
            facing: Facing::Right,
            home: x,
            legs,
            errand: None,
            next_end: Facing::Right,
            rise: 0.0,
        }
    }

    /// Whether it stands on the floor.
    pub fn is_grounded(&self) -> bool {
        self.position.y <= 0.0 && self.rise <= 0.0
    }

    /// Whether it is in the middle of its beat.
    pub fn is_at_home(&self) -> bool {
        self.is_at(self.home)
    }

    /// Whether it is near enough to `x` to have arrived.
    pub fn is_at(&self, x: f32) -> bool {
        (self.position.x - x).abs() <= NEAR
    }

    /// Whether it is on its way somewhere.
    pub const fn has_errand(&self) -> bool {
        self.errand.is_some()
    }

    /// Turns towards `x`.
    pub fn face(&mut self, x: f32) {
        if (x - self.position.x) * self.facing.sign() < 0.0 {
            self.facing = self.facing.opposite();
        }
    }

    /// Sets off for `x`.
    pub fn head_for(&mut self, x: f32, speed: f32) {
        self.face(x);
        self.errand = Some(Errand {
            x,
            speed,
            is_patrol: false,
        });
    }

    /// Sets off for the next end of its beat, unless it is on its way somewhere.
    pub fn patrol(&mut self) {
        if self.errand.is_none() {
            let x = self.home + self.next_end.sign() * self.legs.beat;
            self.face(x);
            self.errand = Some(Errand {
                x,
                speed: self.legs.walk,
                is_patrol: true,
            });
        }
    }

    /// Drops its errand.
    pub const fn halt(&mut self) {
        self.errand = None;
    }

    /// Leaves the floor fast enough to rise by `height`.
    pub fn launch(&mut self, height: f32) {
        self.rise = (2.0 * GRAVITY * height).sqrt();
    }

    /// Goes on with its errand, at `pace` times the speed that it set off with.
    pub fn walk(&mut self, dt: Duration, pace: f32, terrain: &Terrain) {
        let Some(Errand {
            x,
            speed,
            is_patrol,
        }) = self.errand
        else {
            return;
        };
        let stride = speed * pace * dt.as_secs_f32();
        let passable = self.shift((x - self.position.x).clamp(-stride, stride), terrain);
        if !passable || (x - self.position.x).abs() <= NEAR {
            self.halt();
            if is_patrol {
                self.next_end = self.next_end.opposite();
            }
        }
    }

    /// Moves along the floor, and jumps a low wall. Returns false at a dead end.
    pub fn shift(&mut self, by: f32, terrain: &Terrain) -> bool {
        let x = self.position.x + by;
        let Some(wall) = terrain.wall_in_the_way(self.position, x) else {
            self.position.x = x.clamp(0.0, terrain.width);
            return (0.0..=terrain.width).contains(&x);
        };
        self.position.x = wall.stop_for(self.position);
        let low = wall.height <= self.legs.vault;
        if low && self.is_grounded() {
            self.launch(wall.height + CLEARANCE);
        }
        low
    }

    /// Applies gravity.
    pub fn fall(&mut self, dt: Duration) {
        self.position.y += self.rise * dt.as_secs_f32();
        self.rise -= GRAVITY * dt.as_secs_f32();
        if self.position.y <= 0.0 {
            (self.position.y, self.rise) = (0.0, 0.0);
        }
    }
}
