use std::mem::replace;

use braingraph::{Execute, Status};

use super::{ActorId, World};
use crate::capabilities::{Combatant, Mover, Sensor, Vitals};
use crate::game::{Ability, Actor, News, Pose, Vec2};

/// One actor's view of the world: the context of every fighting brain, made anew for each call.
#[derive(Debug)]
pub struct Pawn<'a> {
    pub(super) world: &'a mut World,
    pub(super) id: ActorId,
}

impl<'a> Pawn<'a> {
    /// The view of the actor `id`.
    pub const fn new(world: &'a mut World, id: ActorId) -> Self {
        Self { world, id }
    }

    pub(super) fn me(&self) -> &Actor {
        &self.world[self.id]
    }

    pub(super) fn me_mut(&mut self) -> &mut Actor {
        &mut self.world[self.id]
    }

    fn target_place(&self) -> Option<Vec2> {
        Some(self.world.target_of(self.id)?.motion.position)
    }

    fn target_distance(&self) -> Option<f32> {
        Some(self.me().motion.position.distance(self.target_place()?))
    }
}

impl Sensor for Pawn<'_> {
    fn seen_target(&self) -> Option<Vec2> {
        self.target_place().filter(|_| self.sees_target())
    }

    fn in_chase_zone(&self) -> bool {
        self.world.sees_in(self.id, self.me().senses.chase)
    }

    fn in_vision_zone(&self) -> bool {
        let vision = self.me().senses.vision;
        vision.is_some_and(|zone| self.world.sees_in(self.id, zone))
    }

    fn in_range(&self, range: f32) -> bool {
        self.target_distance().is_some_and(|gap| gap < range)
    }

    fn is_threatened(&self) -> bool {
        self.world.is_threatened(self.id)
    }
}

impl Mover for Pawn<'_> {
    fn move_to(&mut self, place: Vec2) {
        let motion = &mut self.me_mut().motion;
        motion.head_for(place.x, motion.legs.run);
    }

    fn wander(&mut self) {
        self.me_mut().motion.patrol();
    }

    fn return_home(&mut self) {
        self.move_to(Vec2::on_floor(self.me().motion.home));
    }

    fn at_home(&self) -> bool {
        self.me().motion.is_at_home()
    }

    fn halt(&mut self) {
        self.me_mut().motion.halt();
    }

    fn face_target(&mut self) {
        if let Some(place) = self.target_place() {
            self.me_mut().motion.face(place.x);
        }
    }

    fn turn_around(&mut self) {
        let motion = &mut self.me_mut().motion;
        motion.facing = motion.facing.opposite();
    }

    fn set_pose(&mut self, pose: Pose) {
        let me = self.me_mut();
        if replace(&mut me.pose, pose) != pose {
            me.news.push_back(News::Posed(pose));
        }
    }
}

impl Combatant for Pawn<'_> {
    fn can_use(&self, ability: Ability) -> bool {
        let usable = |gap| self.me().casting.is_usable(ability, gap);
        self.target_distance().is_some_and(usable)
    }

    fn best_ability(&self) -> Option<Ability> {
        self.me().casting.best(self.target_distance()?)
    }

    fn roll(&mut self) -> u32 {
        self.world.rng.roll()
    }
}

impl Execute<Ability> for Pawn<'_> {
    fn start(&mut self, ability: &Ability) -> Status {
        self.me_mut().begin(*ability)
    }

    fn poll(&mut self, ability: &Ability) -> Status {
        self.me().casting.status(*ability)
    }

    fn cancel(&mut self, ability: &Ability) {
        self.me_mut().cancel(*ability);
    }
}

impl Vitals for Pawn<'_> {
    fn is_controllable(&self) -> bool {
        self.me().body.is_controlled()
    }

    fn health(&self) -> f32 {
        self.me().body.health()
    }

    fn set_invulnerable(&mut self, invulnerable: bool) {
        let me = self.me_mut();
        me.body.invulnerable = invulnerable;
        me.news.push_back(News::Invulnerable(invulnerable));
    }

    fn set_weak_point(&mut self, open: bool) {
        let me = self.me_mut();
        me.body.weak_point_open = open;
        me.news.push_back(News::WeakPoint(open));
    }
}
