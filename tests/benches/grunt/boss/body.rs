//! A fighter that costs next to nothing: it reads its inputs, and folds its actions into a sum.

use braingraph::{Execute, Status};
use enemies::capabilities::{Combatant, Mover, Sensor, Vitals};
use enemies::game::{Ability, Pose, Vec2};

/// What a boss senses in one frame.
#[derive(Clone, Copy)]
pub struct Senses {
    pub sees_target: bool,
    pub metres: u8,
    pub stunned: bool,
    /// Whether the abilities that have a cooldown are ready.
    pub is_ready: bool,
    /// How a running ability stands.
    pub ability: Status,
    /// The top byte of a roll.
    pub luck: u8,
}

#[derive(Clone, Copy)]
enum Action {
    Move = 1,
    Wander,
    ReturnHome,
    Halt,
    Face,
    Turn,
    Pose,
    Roll,
    Shield,
    WeakPoint,
    Start,
    Cancel,
}

/// One boss, for one call.
pub struct Body<'a> {
    pub senses: &'a Senses,
    pub sum: &'a mut u32,
}

impl Body<'_> {
    #[inline]
    fn act(&mut self, action: Action, argument: u32) {
        let code = argument << 4 | action as u32;
        *self.sum = self.sum.wrapping_mul(33).wrapping_add(code);
    }
}

impl Sensor for Body<'_> {
    #[inline]
    fn seen_target(&self) -> Option<Vec2> {
        let place = Vec2::on_floor(f32::from(self.senses.metres));
        self.senses.sees_target.then_some(place)
    }

    #[inline]
    fn in_chase_zone(&self) -> bool {
        self.senses.sees_target
    }

    #[inline]
    fn in_vision_zone(&self) -> bool {
        false
    }

    #[inline]
    fn in_range(&self, range: f32) -> bool {
        f32::from(self.senses.metres) < range
    }

    fn is_threatened(&self) -> bool {
        false
    }
}

impl Mover for Body<'_> {
    #[inline]
    fn move_to(&mut self, _: Vec2) {
        self.act(Action::Move, 0);
    }

    fn wander(&mut self) {
        self.act(Action::Wander, 0);
    }

    fn return_home(&mut self) {
        self.act(Action::ReturnHome, 0);
    }

    fn at_home(&self) -> bool {
        true
    }

    #[inline]
    fn halt(&mut self) {
        self.act(Action::Halt, 0);
    }

    #[inline]
    fn face_target(&mut self) {
        self.act(Action::Face, 0);
    }

    fn turn_around(&mut self) {
        self.act(Action::Turn, 0);
    }

    #[inline]
    fn set_pose(&mut self, pose: Pose) {
        self.act(Action::Pose, pose as u32);
    }
}

impl Execute<Ability> for Body<'_> {
    #[inline]
    fn start(&mut self, ability: &Ability) -> Status {
        self.act(Action::Start, *ability as u32);
        match self.senses.ability {
            Status::Failed => Status::Failed,
            Status::Running | Status::Done => Status::Running,
        }
    }

    #[inline]
    fn poll(&mut self, _: &Ability) -> Status {
        self.senses.ability
    }

    #[inline]
    fn cancel(&mut self, ability: &Ability) {
        self.act(Action::Cancel, *ability as u32);
    }
}

impl Combatant for Body<'_> {
    #[inline]
    fn can_use(&self, _: Ability) -> bool {
        self.senses.is_ready
    }

    fn best_ability(&self) -> Option<Ability> {
        None
    }

    #[inline]
    fn roll(&mut self) -> u32 {
        self.act(Action::Roll, 0);
        u32::from(self.senses.luck) << 24
    }
}

impl Vitals for Body<'_> {
    #[inline]
    fn is_controllable(&self) -> bool {
        !self.senses.stunned
    }

    fn health(&self) -> f32 {
        1.0
    }

    #[inline]
    fn set_invulnerable(&mut self, invulnerable: bool) {
        self.act(Action::Shield, invulnerable.into());
    }

    #[inline]
    fn set_weak_point(&mut self, open: bool) {
        self.act(Action::WeakPoint, open.into());
    }
}
