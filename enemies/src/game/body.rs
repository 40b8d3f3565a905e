use std::time::Duration;

use super::{Blow, Effect, Effects, Impact};

const FLINCH: Duration = Duration::from_millis(250);
const STAGGER: Duration = Duration::from_millis(700);
const POISE_PER_SECOND: f32 = 4.0;
const BURN_PER_SECOND: f32 = 4.0;
const WEAK_POINT_FACTOR: f32 = 2.0;

/// A body's physical state. It is the game's, and no state of a brain: brains only gate on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stance {
    /// It does what its brain says.
    Controlled,
    /// Flinching from a light blow.
    Hurt,
    /// Reeling from a heavy blow or a parry.
    Staggered,
    /// In the air, until it lands.
    KnockedUp,
    /// For good.
    Dead,
}

/// Health, poise, and what blows have done to them.
#[derive(Debug, Clone)]
pub struct Body {
    /// Whether blows and burns pass it by.
    pub invulnerable: bool,
    /// Whether blows do double damage.
    pub weak_point_open: bool,
    /// Its status effects.
    pub effects: Effects,
    health: f32,
    max_health: f32,
    poise: f32,
    max_poise: f32,
    phases: u8,
    stance: Stance,
    /// How much longer a flinch or a stagger lasts.
    reeling: Duration,
}

impl Body {
    /// An unharmed body, whose health is split evenly into `phases`.
    pub fn new(health: f32, poise: f32, phases: u8) -> Self {
        Self {
            invulnerable: false,
            weak_point_open: false,
            effects: Effects::default(),
            health,
            max_health: health,
            poise,
            max_poise: poise,
            phases,
            stance: Stance::Controlled,
            reeling: Duration::ZERO,
        }
    }

    /// Its physical state.
    pub const fn stance(&self) -> Stance {
        self.stance
    }

    /// Whether it does what its brain says.
    pub fn is_controlled(&self) -> bool {
        self.stance == Stance::Controlled
    }

    /// Whether it is not dead.
    pub fn is_alive(&self) -> bool {
        self.stance != Stance::Dead
    }

    /// The share of its health that is left, from zero to one.
    pub fn health(&self) -> f32 {
        self.health / self.max_health
    }

    /// The phase that its health puts it in, counted from one.
    pub fn phase(&self) -> u8 {
        let lost = (1.0 - self.health()) * f32::from(self.phases);
        (1..self.phases)
            .rfind(|&n| lost >= f32::from(n))
            .unwrap_or(0)
            + 1
    }

    /// The health that `blow` would take now.
    pub fn damage_from(&self, blow: &Blow) -> f32 {
        if self.weak_point_open {
            blow.damage * WEAK_POINT_FACTOR
        } else {
            blow.damage
        }
    }

    /// Fills the health of a living body.
    pub fn heal(&mut self) {
        if self.is_alive() {
            self.health = self.max_health;
        }
    }

    /// Takes a blow. Returns its impact if it broke poise.
    pub(super) fn absorb(&mut self, blow: &Blow) -> Option<Impact> {
        self.lose_health(self.damage_from(blow));
        if let Some(effect) = blow.effect {
            self.effects.apply(effect);
        }
        self.poise -= blow.force;
        (self.is_alive() && self.poise <= 0.0).then(|| {
            self.reel(blow.impact);
            blow.impact
        })
    }

    /// Loses control. Poise starts afresh, so that light blows cannot hold a body down for ever.
    pub(super) fn reel(&mut self, impact: Impact) {
        self.poise = self.max_poise;
        (self.stance, self.reeling) = match impact {
            Impact::Light => (Stance::Hurt, self.reeling.max(FLINCH)),
            Impact::Heavy => (Stance::Staggered, STAGGER),
            Impact::Launch => (Stance::KnockedUp, Duration::ZERO),
        };
    }

    pub(super) fn lose_health(&mut self, amount: f32) {
        self.health = (self.health - amount).max(0.0);
        if self.health <= 0.0 {
            self.stance = Stance::Dead;
        }
    }

    /// Lets time pass for a living body.
    pub(super) fn advance(&mut self, dt: Duration, grounded: bool) {
        self.poise = (self.poise + POISE_PER_SECOND * dt.as_secs_f32()).min(self.max_poise);
        self.reeling = self.reeling.saturating_sub(dt);
        if self.reeling.is_zero() && grounded {
            self.stance = Stance::Controlled;
        }
        if self.effects.has(Effect::Burning) && !self.invulnerable {
            self.lose_health(BURN_PER_SECOND * dt.as_secs_f32());
        }
        self.effects.advance(dt);
    }
}
