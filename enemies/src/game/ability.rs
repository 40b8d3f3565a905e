use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Blow;
use super::Effect::{Burning, Slowed};
use super::Impact::{Heavy, Launch, Light};

/// Something that an actor can do. These are the commands of every fighting brain.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Ability {
    /// The quick attack of grunts and guards.
    Slash,
    /// The grunt's slow, heavy attack.
    Cleave,
    /// The ambusher's snapping run, which hurts on contact.
    Chomp,
    /// The hound's leap.
    Pounce,
    /// The boss's swipe.
    Claw,
    /// The boss's heaviest blow.
    Slam,
    /// A run across the floor, by the boss or an elite.
    Charge,
    /// A rock, thrown by the boss or a guard.
    Hurl,
    /// The boss's slowing wind.
    Gust,
    /// The boss's burning breath.
    Inferno,
    /// The hero's quick attack.
    Cut,
    /// The hero's launching attack.
    Uppercut,
    /// The hero's guard.
    Parry,
    /// The hero's burst of speed.
    Dash,
}

/// An exclusion group. An actor runs one ability of each group at a time.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Group {
    /// Attacks and guards.
    Arms,
    /// Ways to move.
    Legs,
}

/// What an ability does while it is active.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Action {
    /// Hits the nearest foe within its range.
    Strike(Blow),
    /// Runs forwards at this speed, until it touches a foe and hits it.
    Rush(f32, Blow),
    /// Runs forwards at this speed.
    Sprint(f32),
    /// Turns blows, and staggers those who dealt them.
    Guard,
}

/// The numbers of an ability.
#[derive(Debug, Clone, Copy)]
pub struct Spec {
    /// The distance from which it is worth using.
    pub range: f32,
    /// Of the usable attacks, the one with the highest priority is the best.
    pub priority: u8,
    /// The time from its start until it can start again.
    pub cooldown: Duration,
    /// What it cannot run beside.
    pub group: Group,
    /// The time before it acts.
    pub wind_up: Duration,
    /// The time for which it acts.
    pub active: Duration,
    /// The time after it has acted.
    pub recovery: Duration,
    /// What it does.
    pub action: Action,
}

impl Ability {
    pub(super) const COUNT: usize = Self::Dash as usize + 1;

    /// Its numbers.
    #[rustfmt::skip]
    pub const fn spec(self) -> Spec {
        use Action::{Guard, Rush, Sprint, Strike};
        use Group::{Arms, Legs};

        // Milliseconds are [wind-up, active, recovery, cooldown]; a blow is (damage, force, impact).
        let (group, range, priority, millis, action) = match self {
            Self::Slash    => (Arms,  1.8, 1, [400, 100, 300,    0], Strike(Blow::new( 8.0, 10.0, Light))),
            Self::Cleave   => (Arms,  2.0, 2, [700, 100, 500, 5000], Strike(Blow::new(16.0, 30.0, Heavy))),
            Self::Chomp    => (Legs,  6.0, 1, [200, 600, 300,    0], Rush(4.0, Blow::new(12.0, 10.0, Light).unstoppable())),
            Self::Pounce   => (Legs,  6.0, 1, [400, 500, 600,    0], Rush(8.0, Blow::new( 9.0, 10.0, Light))),
            Self::Claw     => (Arms,  3.0, 1, [400, 100, 200,    0], Strike(Blow::new( 9.0, 10.0, Light))),
            Self::Slam     => (Arms,  3.0, 2, [900, 100, 200,    0], Strike(Blow::new(22.0, 40.0, Launch).unstoppable())),
            Self::Charge   => (Legs, 12.0, 2, [500, 900, 400,    0], Rush(11.0, Blow::new(15.0, 30.0, Heavy))),
            Self::Hurl     => (Arms, 14.0, 1, [700, 100, 400,    0], Strike(Blow::new(10.0, 10.0, Light).unstoppable())),
            Self::Gust     => (Arms,  8.0, 3, [500, 200, 300, 5000], Strike(Blow::new( 5.0, 30.0, Launch).unstoppable().leaving(Slowed))),
            Self::Inferno  => (Arms,  6.0, 4, [800, 400, 400, 5000], Strike(Blow::new(14.0, 10.0, Light).unstoppable().leaving(Burning))),
            Self::Cut      => (Arms,  2.0, 1, [150, 100, 150,    0], Strike(Blow::new(14.0, 14.0, Heavy))),
            Self::Uppercut => (Arms,  1.8, 2, [250, 100, 250, 5000], Strike(Blow::new(20.0, 30.0, Launch))),
            Self::Parry    => (Arms,  0.0, 0, [  0, 300,  60,    0], Guard),
            Self::Dash     => (Legs,  0.0, 0, [  0, 400,   0, 1500], Sprint(9.0)),
        };
        Spec {
            range,
            priority,
            group,
            action,
            wind_up: Duration::from_millis(millis[0]),
            active: Duration::from_millis(millis[1]),
            recovery: Duration::from_millis(millis[2]),
            cooldown: Duration::from_millis(millis[3]),
        }
    }
}

impl Spec {
    /// How near a rush must come to touch.
    const CONTACT: f32 = 1.0;

    /// The blow of an attack, and the distance at which it lands.
    pub const fn attack(&self) -> Option<(Blow, f32)> {
        match self.action {
            Action::Strike(blow) => Some((blow, self.range)),
            Action::Rush(_, blow) => Some((blow, Self::CONTACT)),
            Action::Sprint(_) | Action::Guard => None,
        }
    }
}
