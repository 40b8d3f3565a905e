use super::{Ability, Body, Legs, Senses, Zone};

/// A kind of actor. Each has its own numbers and its own brain.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// The player's character. Every other kind but the villager is its enemy.
    Hero,
    /// A foot soldier.
    Grunt,
    /// A mouth that looks like a chest.
    Ambusher,
    /// A guard dog, with a keen nose and poor eyes.
    Hound,
    /// The last fight.
    Boss,
    /// One of a squad.
    Guard,
    /// A tougher guard.
    Elite,
    /// A bystander, who fears the hero.
    Villager,
}

impl Kind {
    /// Its name, in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Hero => "hero",
            Self::Grunt => "grunt",
            Self::Ambusher => "ambusher",
            Self::Hound => "hound",
            Self::Boss => "boss",
            Self::Guard => "guard",
            Self::Elite => "elite",
            Self::Villager => "villager",
        }
    }

    /// Whether noises and calls for help reach it.
    pub const fn listens(self) -> bool {
        matches!(self, Self::Guard | Self::Elite | Self::Villager)
    }

    pub(super) fn body(self) -> Body {
        let (health, poise, phases) = match self {
            Self::Hero => (400.0, 30.0, 1),
            Self::Grunt | Self::Guard => (70.0, 20.0, 1),
            Self::Ambusher => (120.0, 25.0, 1),
            Self::Hound => (60.0, 12.0, 1),
            Self::Boss => (600.0, 120.0, 3),
            Self::Elite => (130.0, 40.0, 1),
            Self::Villager => (20.0, 5.0, 1),
        };
        Body::new(health, poise, phases)
    }

    pub(super) const fn legs(self) -> Legs {
        let (walk, run, vault, beat) = match self {
            Self::Hero => (3.0, 5.0, 2.0, 40.0),
            Self::Grunt => (1.5, 3.2, 0.0, 3.0),
            Self::Ambusher => (1.0, 2.0, 0.0, 2.0),
            Self::Hound => (2.5, 6.0, 0.0, 0.0),
            Self::Boss => (1.5, 2.0, 0.0, 0.0),
            Self::Guard | Self::Elite => (1.8, 4.0, 2.0, 2.0),
            Self::Villager => (1.0, 4.5, 2.0, 1.5),
        };
        Legs {
            walk,
            run,
            vault,
            beat,
        }
    }

    pub(super) const fn senses(self) -> Senses {
        let (chase, vision) = match self {
            Self::Hero => (Zone::new(5.0, 5.0), None),
            Self::Grunt => (Zone::new(4.0, 1.0), Some(Zone::new(9.0, 1.5))),
            Self::Ambusher => (Zone::new(3.0, 3.0), Some(Zone::new(7.0, 7.0))),
            Self::Hound => (Zone::new(6.0, 6.0), None),
            Self::Boss => (Zone::new(14.0, 14.0), None),
            Self::Guard | Self::Elite => (Zone::new(8.0, 2.0), None),
            Self::Villager => (Zone::new(6.0, 3.0), None),
        };
        Senses { chase, vision }
    }

    pub(super) const fn kit(self) -> &'static [Ability] {
        use Ability::{
            Charge, Chomp, Claw, Cleave, Cut, Dash, Gust, Hurl, Inferno, Parry, Pounce, Slam,
            Slash, Uppercut,
        };
        match self {
            Self::Hero => &[Cut, Uppercut, Parry, Dash],
            Self::Grunt => &[Slash, Cleave],
            Self::Ambusher => &[Chomp],
            Self::Hound => &[Pounce],
            Self::Boss => &[Claw, Slam, Charge, Hurl, Gust, Inferno],
            Self::Guard => &[Slash, Hurl],
            Self::Elite => &[Slash, Hurl, Charge],
            Self::Villager => &[],
        }
    }
}
