//! All that a fighting brain knows of the game.
//!
//! A brain written against these traits runs in any engine that implements them. The arena's
//! implementation is [`Pawn`](crate::arena::Pawn). An enemy's *target* is the hero, and the hero's
//! is the nearest enemy.

use braingraph::{Answer, Execute};

use crate::game::{Ability, ActorId, Order, Pose, Token, Vec2};

/// Noticing the target. A wall hides it from both zones.
pub trait Sensor {
    /// Where the target is, if it is seen.
    fn seen_target(&self) -> Option<Vec2>;

    /// Whether the target is near enough to give chase.
    fn in_chase_zone(&self) -> bool;

    /// Whether the target is near enough to watch. Never, without a vision zone.
    fn in_vision_zone(&self) -> bool;

    /// Whether the target is nearer than `range`, seen or not.
    fn in_range(&self, range: f32) -> bool;

    /// Whether a foe is about to land a blow that can be parried.
    fn is_threatened(&self) -> bool;

    /// Whether the target is in either zone.
    fn sees_target(&self) -> bool {
        self.in_chase_zone() || self.in_vision_zone()
    }
}

/// Moving and posing. An order to move stands until it is done or replaced.
pub trait Mover {
    /// Runs to `place`.
    fn move_to(&mut self, place: Vec2);

    /// Walks from end to end of its beat.
    fn wander(&mut self);

    /// Runs to the middle of its beat.
    fn return_home(&mut self);

    /// Whether it is in the middle of its beat.
    fn at_home(&self) -> bool;

    /// Stands still.
    fn halt(&mut self);

    /// Turns towards the target.
    fn face_target(&mut self);

    /// Turns the other way.
    fn turn_around(&mut self);

    /// Changes how it looks.
    fn set_pose(&mut self, pose: Pose);

    /// Runs at the target while it is seen, and stops `gap` short of it.
    fn close_in(&mut self, gap: f32)
    where
        Self: Sensor,
    {
        match self.seen_target() {
            Some(place) if !self.in_range(gap) => self.move_to(place),
            _ => self.halt(),
        }
    }
}

/// Picking and using abilities. The game owns their timing, and a brain's `run` only waits.
pub trait Combatant: Execute<Ability> {
    /// Whether `ability` is ready, and the target is within its range.
    fn can_use(&self, ability: Ability) -> bool;

    /// The usable attack with the highest priority.
    fn best_ability(&self) -> Option<Ability>;

    /// A number from the game's generator, so that a brain's choices follow from the seed.
    fn roll(&mut self) -> u32;
}

/// The state of the body.
pub trait Vitals {
    /// Whether the body does what the brain says. Every fighting brain gates on this.
    fn is_controllable(&self) -> bool;

    /// The share of its health that is left, from zero to one.
    fn health(&self) -> f32;

    /// Makes blows pass it by, or hit it again.
    fn set_invulnerable(&mut self, invulnerable: bool);

    /// Opens or closes the weak point, where blows do double damage.
    fn set_weak_point(&mut self, open: bool);
}

/// All four capabilities, under one name.
pub trait Fighter: Sensor + Mover + Combatant + Vitals {}

impl<C: Sensor + Mover + Combatant + Vitals> Fighter for C {}

/// What guards and villagers both can do.
pub trait Walker: Vitals + Execute<Order> {
    /// The stops of its round, in order.
    fn route(&self) -> [Vec2; 2];

    /// A foe that it sees, and where.
    fn visible_foe(&self) -> Option<(ActorId, Vec2)>;
}

/// Fighting a particular foe, as one of a squad.
pub trait Soldier: Walker + Answer<Order, Vec2> {
    /// Where `foe` is. `None` if it is out of sight, dead, or gone from the game.
    fn seen_at(&self, foe: ActorId) -> Option<Vec2>;

    /// Whether `foe` is seen, and within the range of `ability`.
    fn can_hit(&self, foe: ActorId, ability: Ability) -> bool;

    /// Runs to within a blow of `place`.
    fn approach(&mut self, place: Vec2);

    /// Ends an approach.
    fn stand_still(&mut self);

    /// Changes how it looks.
    fn show(&mut self, pose: Pose);

    /// Tells the guards nearby whom to fight, and where.
    fn call_help(&mut self, foe: ActorId, at: Vec2);

    /// Whether one of the squad's attack tokens is left.
    fn token_is_free(&self) -> bool;

    /// Takes an attack token, if one is left. It must be returned.
    fn take_token(&mut self) -> Option<Token>;

    /// Lets another guard attack.
    fn return_token(&mut self, token: Token);
}
