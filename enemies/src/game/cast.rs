use std::time::Duration;

use super::{Ability, Action, Blow, Facing, Vec2};

/// How long before it lands a blow can be seen coming.
const TELL: Duration = Duration::from_millis(200);

/// One use of an ability, from wind-up to recovery.
#[derive(Debug, Clone, Copy)]
pub struct Cast {
    /// What is being used.
    pub ability: Ability,
    /// Which way it goes. Turning round does not change it.
    pub aim: Facing,
    /// The time since it began.
    pub age: Duration,
    /// Whether it has hit or parried. An attack hits once.
    pub landed: bool,
}

/// How far a cast has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Timing {
    /// It has yet to act.
    WindUp,
    /// It acts.
    Active,
    /// It has acted.
    Recovery,
    /// Its time is up.
    Over,
}

impl Cast {
    /// How far it has come.
    pub fn timing(&self) -> Timing {
        let spec = self.ability.spec();
        if self.age < spec.wind_up {
            Timing::WindUp
        } else if self.age < spec.wind_up + spec.active {
            Timing::Active
        } else if self.age < spec.wind_up + spec.active + spec.recovery {
            Timing::Recovery
        } else {
            Timing::Over
        }
    }

    /// The blow that it deals now to a foe at `offset` from its user.
    pub fn blow_at(&self, offset: Vec2) -> Option<Blow> {
        let (blow, reach) = self.ability.spec().attack()?;
        (self.is_live() && self.reaches(offset, reach)).then_some(blow)
    }

    /// Whether a foe at `offset` should parry now.
    pub fn threatens(&self, offset: Vec2) -> bool {
        let spec = self.ability.spec();
        spec.attack().is_some_and(|(blow, _)| blow.parryable)
            && self.timing() == Timing::WindUp
            && self.age + TELL >= spec.wind_up
            && self.reaches(offset, spec.range)
    }

    /// Whether it turns blows now.
    pub fn is_guarding(&self) -> bool {
        self.ability.spec().action == Action::Guard && self.timing() == Timing::Active
    }

    /// The speed along `x` at which it carries its user now.
    pub fn velocity(&self) -> Option<f32> {
        match self.ability.spec().action {
            Action::Rush(speed, _) | Action::Sprint(speed) if self.is_live() => {
                Some(speed * self.aim.sign())
            }
            _ => None,
        }
    }

    fn is_live(&self) -> bool {
        self.timing() == Timing::Active && !self.landed
    }

    fn reaches(&self, offset: Vec2, reach: f32) -> bool {
        offset.x * self.aim.sign() >= 0.0 && Vec2::default().distance(offset) <= reach
    }
}
