use super::Vec2;

const EYE_HEIGHT: f32 = 1.2;
const BODY_RADIUS: f32 = 0.4;
/// How far behind a wall a body takes cover.
const COVER_DEPTH: f32 = 1.0;

/// A flat floor from zero to `width`, with walls on it.
#[derive(Debug, Clone)]
pub struct Terrain {
    /// Where the floor ends.
    pub width: f32,
    /// What stands in the way of bodies, blows and sight.
    pub walls: Vec<Wall>,
}

/// A thin wall that rises from the floor.
#[derive(Debug, Clone, Copy)]
pub struct Wall {
    /// Where it stands.
    pub x: f32,
    /// How far it rises.
    pub height: f32,
}

impl Terrain {
    /// A floor with no walls.
    pub const fn open(width: f32) -> Self {
        Self {
            width,
            walls: Vec::new(),
        }
    }

    /// Adds a wall.
    #[must_use]
    pub fn with_wall(mut self, x: f32, height: f32) -> Self {
        self.walls.push(Wall { x, height });
        self
    }

    /// Whether two bodies with their feet at `a` and `b` have no wall between their eyes.
    pub fn is_clear(&self, a: Vec2, b: Vec2) -> bool {
        !self.walls.iter().any(|wall| wall.hides(a, b))
    }

    /// Of the spots just behind a wall that hides them from `threat`, the nearest to `near`.
    pub fn cover(&self, near: Vec2, threat: Vec2) -> Option<Vec2> {
        let behind = |wall: &Wall| Vec2::on_floor(wall.x - wall.side_of(threat) * COVER_DEPTH);
        let spots = self.walls.iter().map(behind);
        spots
            .filter(|&spot| (0.0..=self.width).contains(&spot.x) && !self.is_clear(spot, threat))
            .min_by(|&a, &b| near.distance(a).total_cmp(&near.distance(b)))
    }

    /// The wall that a body runs into on its way from `from` to `x`.
    pub fn wall_in_the_way(&self, from: Vec2, x: f32) -> Option<Wall> {
        let blocks =
            |wall: &Wall| from.y < wall.height && (x - wall.x) * wall.side_of(from) < BODY_RADIUS;
        let gap = |wall: &Wall| (wall.x - from.x).abs();
        let walls = self.walls.iter().copied();
        walls
            .filter(blocks)
            .min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }
}

impl Wall {
    /// Where a body that comes from `from` is stopped.
    pub fn stop_for(self, from: Vec2) -> f32 {
        self.x + self.side_of(from) * BODY_RADIUS
    }

    fn side_of(self, place: Vec2) -> f32 {
        (place.x - self.x).signum()
    }

    fn hides(self, a: Vec2, b: Vec2) -> bool {
        let along = (self.x - a.x) / (b.x - a.x);
        (0.0..=1.0).contains(&along) && a.y + (b.y - a.y) * along + EYE_HEIGHT < self.height
    }
}
