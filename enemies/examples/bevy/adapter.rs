//! The four capabilities, over components. This is all that a lone fighter needs of an engine.

use bevy_ecs::prelude::*;
use braingraph::bevy_0_20::Adapter;
use braingraph::{Execute, Status};
use enemies::capabilities::{Combatant, Mover, Sensor, Vitals};
use enemies::game::{Ability, Actor, Pose, Rng, Signal, Vec2, Zone};

/// Health, place and abilities.
#[derive(Component)]
pub struct Physique(pub Actor);

/// Each fighter rolls its own, so the order in which threads tick them changes nothing.
#[derive(Component)]
pub struct Dice(pub Rng);

/// What a fighter knows of its foe. A system fills it in before the brains tick.
#[derive(Component, Default)]
pub struct Target {
    /// Where the foe is, while it lives.
    pub place: Option<Vec2>,
    /// Whether no wall stands between them.
    pub is_in_view: bool,
    /// Whether the foe is about to land a blow that can be parried.
    pub threatens: bool,
}

/// The context is a fighter's own components, so fighters tick in parallel.
pub struct Fighters;

impl Adapter for Fighters {
    type Data = (&'static mut Physique, &'static Target, &'static mut Dice);
    type Param = ();
    type Context<'w, 's> = Puppet<'w>;
    type Signal = Signal;

    fn lend(
        (mut physique, target, mut dice): (Mut<Physique>, &Target, Mut<Dice>),
        (): &(),
        think: impl FnOnce(&mut Puppet<'_>),
    ) {
        let (me, dice) = (&mut physique.0, &mut dice.0);
        think(&mut Puppet { me, target, dice });
    }
}

/// One fighter, for one call.
pub struct Puppet<'a> {
    pub me: &'a mut Actor,
    pub target: &'a Target,
    pub dice: &'a mut Rng,
}

impl Puppet<'_> {
    fn distance(&self) -> Option<f32> {
        Some(self.me.motion.position.distance(self.target.place?))
    }

    fn sees_in(&self, zone: Zone) -> bool {
        let motion = &self.me.motion;
        let is_inside = |place| zone.contains(place - motion.position, motion.facing);
        self.target.is_in_view && self.target.place.is_some_and(is_inside)
    }
}

impl Sensor for Puppet<'_> {
    fn seen_target(&self) -> Option<Vec2> {
        self.target.place.filter(|_| self.sees_target())
    }

    fn in_chase_zone(&self) -> bool {
        self.sees_in(self.me.senses.chase)
    }

    fn in_vision_zone(&self) -> bool {
        self.me.senses.vision.is_some_and(|zone| self.sees_in(zone))
    }

    fn in_range(&self, range: f32) -> bool {
        self.distance().is_some_and(|gap| gap < range)
    }

    fn is_threatened(&self) -> bool {
        self.target.threatens
    }
}

impl Mover for Puppet<'_> {
    fn move_to(&mut self, place: Vec2) {
        self.me.motion.head_for(place.x, self.me.motion.legs.run);
    }

    fn wander(&mut self) {
        self.me.motion.patrol();
    }

    fn return_home(&mut self) {
        self.move_to(Vec2::on_floor(self.me.motion.home));
    }

    fn at_home(&self) -> bool {
        self.me.motion.is_at_home()
    }

    fn halt(&mut self) {
        self.me.motion.halt();
    }

    fn face_target(&mut self) {
        if let Some(place) = self.target.place {
            self.me.motion.face(place.x);
        }
    }

    fn turn_around(&mut self) {
        self.me.motion.facing = self.me.motion.facing.opposite();
    }

    fn set_pose(&mut self, pose: Pose) {
        self.me.pose = pose;
    }
}

impl Combatant for Puppet<'_> {
    fn can_use(&self, ability: Ability) -> bool {
        (self.distance()).is_some_and(|gap| self.me.casting.is_usable(ability, gap))
    }

    fn best_ability(&self) -> Option<Ability> {
        self.me.casting.best(self.distance()?)
    }

    fn roll(&mut self) -> u32 {
        self.dice.roll()
    }
}

impl Execute<Ability> for Puppet<'_> {
    fn start(&mut self, ability: &Ability) -> Status {
        self.me.begin(*ability)
    }

    fn poll(&mut self, ability: &Ability) -> Status {
        self.me.casting.status(*ability)
    }

    fn cancel(&mut self, ability: &Ability) {
        self.me.cancel(*ability);
    }
}

impl Vitals for Puppet<'_> {
    fn is_controllable(&self) -> bool {
        self.me.body.is_controlled()
    }

    fn health(&self) -> f32 {
        self.me.body.health()
    }

    fn set_invulnerable(&mut self, invulnerable: bool) {
        self.me.body.invulnerable = invulnerable;
    }

    fn set_weak_point(&mut self, open: bool) {
        self.me.body.weak_point_open = open;
    }
}
