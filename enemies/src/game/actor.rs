use std::collections::VecDeque;
use std::time::Duration;

use braingraph::Status;
use serde::{Deserialize, Serialize};

use super::{
    Ability, Blow, Body, Cast, Casting, Effect, Impact, Kind, Motion, News, Outcome, Senses,
    Signal, Terrain, Vec2,
};

const LAUNCH_HEIGHT: f32 = 1.5;
/// Room for a busy frame, so that a running game does not allocate.
const NEWS_CAPACITY: usize = 16;

/// How an actor looks, apart from its abilities.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pose {
    /// As it is.
    #[default]
    Plain,
    /// Like scenery. The hero does not take it for a target.
    Disguised,
    /// With its jaws wide.
    Gaping,
    /// Reared up.
    Roaring,
}

/// The hero or an enemy, without its brain.
#[derive(Debug, Clone)]
pub struct Actor {
    /// What it is.
    pub kind: Kind,
    /// Its health, poise and stance.
    pub body: Body,
    /// Its place and its errand.
    pub motion: Motion,
    /// Its abilities.
    pub casting: Casting,
    /// Its zones.
    pub senses: Senses,
    /// How it looks.
    pub pose: Pose,
    /// Whether it saw its target on the last frame.
    pub aware: bool,
    /// What has happened to it that nobody has heard yet, oldest first.
    pub news: VecDeque<News>,
}

impl Actor {
    /// An unharmed actor, at home at `x`.
    pub fn new(kind: Kind, x: f32) -> Self {
        Self {
            kind,
            body: kind.body(),
            motion: Motion::new(x, kind.legs()),
            casting: Casting::new(kind.kit()),
            senses: kind.senses(),
            pose: Pose::Plain,
            aware: false,
            news: VecDeque::with_capacity(NEWS_CAPACITY),
        }
    }

    /// Whether `other` is alive and on the other side. The hero leaves villagers alone.
    pub fn opposes(&self, other: &Self) -> bool {
        let is_foe = match self.kind {
            Kind::Hero => !matches!(other.kind, Kind::Hero | Kind::Villager),
            _ => other.kind == Kind::Hero,
        };
        is_foe && other.body.is_alive()
    }

    /// Where `other` is, from here.
    pub fn offset_to(&self, other: &Self) -> Vec2 {
        other.motion.position - self.motion.position
    }

    /// How far away `other` is.
    pub fn distance_to(&self, other: &Self) -> f32 {
        self.motion.position.distance(other.motion.position)
    }

    /// Queues a signal for its brain.
    pub fn tell(&mut self, signal: Signal) {
        self.news.push_back(News::Signal(signal));
    }

    /// Begins an ability, if it is ready and the body is under control.
    pub fn begin(&mut self, ability: Ability) -> Status {
        if !self.body.is_controlled() || !self.casting.is_ready(ability) {
            return Status::Failed;
        }
        self.casting.begin(ability, self.motion.facing);
        self.news.push_back(News::Began(ability));
        Status::Running
    }

    /// Drops an ability, if it is still running.
    pub fn cancel(&mut self, ability: Ability) {
        if self.casting.cancel(ability) {
            self.news.push_back(News::Cancelled(ability));
        }
    }

    /// Takes a blow from an attacker at `from`.
    pub fn take(&mut self, blow: &Blow, from: Vec2) {
        if self.body.invulnerable || !self.body.is_alive() {
            return;
        }
        let (phase, amount) = (self.body.phase(), self.body.damage_from(blow));
        self.tell(Signal::Damaged { amount, from });
        if let Some(impact) = self.body.absorb(blow) {
            self.interrupt();
            match impact {
                Impact::Light => {}
                Impact::Heavy => self.tell(Signal::Staggered),
                Impact::Launch => {
                    self.motion.launch(LAUNCH_HEIGHT);
                    self.tell(Signal::KnockedUp);
                }
            }
        }
        self.announce_health(phase);
    }

    /// Has its attack turned, which staggers it whatever its poise.
    pub fn suffer_parry(&mut self) {
        if self.body.is_alive() {
            self.body.reel(Impact::Heavy);
            self.interrupt();
            self.tell(Signal::Parried);
        }
    }

    /// Dies even if it is invulnerable, as from a pit or a script.
    pub fn kill(&mut self) {
        if self.body.is_alive() {
            self.body.lose_health(f32::INFINITY);
            self.announce_health(self.body.phase());
        }
    }

    /// Lets time pass.
    pub fn advance(&mut self, dt: Duration, terrain: &Terrain) {
        self.motion.fall(dt);
        if !self.body.is_alive() {
            return;
        }
        let phase = self.body.phase();
        self.body.advance(dt, self.motion.is_grounded());
        self.announce_health(phase);
        self.casting.advance(dt, report_to(&mut self.news));
        if self.body.is_controlled() {
            self.travel(dt, terrain);
        }
    }

    fn travel(&mut self, dt: Duration, terrain: &Terrain) {
        let pace = if self.body.effects.has(Effect::Slowed) {
            0.5
        } else {
            1.0
        };
        if let Some(velocity) = self.casting.casts().find_map(Cast::velocity) {
            self.motion
                .shift(velocity * pace * dt.as_secs_f32(), terrain);
        } else {
            self.motion.walk(dt, pace, terrain);
        }
    }

    fn interrupt(&mut self) {
        self.casting.interrupt(report_to(&mut self.news));
    }

    fn announce_health(&mut self, phase_before: u8) {
        let phase = self.body.phase();
        if !self.body.is_alive() {
            self.interrupt();
            self.tell(Signal::Died);
        } else if phase > phase_before {
            self.tell(Signal::PhaseChanged { phase });
        }
    }
}

fn report_to(news: &mut VecDeque<News>) -> impl FnMut(Ability, Outcome) {
    |ability, outcome| news.push_back(News::Signal(Signal::AbilityEnded { ability, outcome }))
}
