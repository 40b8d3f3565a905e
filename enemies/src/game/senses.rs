use super::{Facing, Vec2};

/// A box around an actor, which turns with it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Zone {
    /// How far it reaches in front.
    pub ahead: f32,
    /// How far it reaches behind.
    pub behind: f32,
}

/// Where an actor notices its target: a chase zone, inside a vision zone if it has one.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Senses {
    /// Near enough to give chase.
    pub chase: Zone,
    /// Near enough to watch, and to keep a chase going.
    pub vision: Option<Zone>,
}

impl Zone {
    /// How far every zone reaches up and down.
    pub const HEIGHT: f32 = 4.0;

    /// A zone that reaches so far in front and behind.
    pub const fn new(ahead: f32, behind: f32) -> Self {
        Self { ahead, behind }
    }

    /// Whether it holds the place at `offset` from an actor that faces this way.
    pub fn contains(self, offset: Vec2, facing: Facing) -> bool {
        (-self.behind..=self.ahead).contains(&(offset.x * facing.sign()))
            && offset.y.abs() <= Self::HEIGHT
    }
}

impl Senses {
    /// Whether the vision zone adds nothing, because it lies inside the chase zone.
    pub fn has_useless_vision(self) -> bool {
        self.vision
            .is_some_and(|zone| zone.ahead <= self.chase.ahead && zone.behind <= self.chase.behind)
    }
}
