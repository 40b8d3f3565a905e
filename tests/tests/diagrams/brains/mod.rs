//! Brains that are made to be drawn. The end-to-end checks draw them too.

mod awkward;
mod frames;
#[path = "../../behaviour/whole_enemy/game.rs"]
mod game;
#[path = "../../behaviour/whole_enemy/guard.rs"]
mod guard;
mod keeper;
mod oversized;
mod villager;

pub use awkward::{Labels, Names};
pub use frames::Frames;
pub use guard::{Elite, Guard};
pub use keeper::{Keeper, Lookout, LookoutParams, Twins, TwinsParams};
pub use oversized::Oversized;
pub use villager::Villager;

use braingraph::prelude::*;

/// A context whose facts are set by the test.
#[derive(Default)]
pub struct World {
    pub facts: Vec<&'static str>,
}

impl World {
    pub fn is(&self, fact: &str) -> bool {
        self.facts.contains(&fact)
    }

    pub fn note(&mut self, fact: &'static str) {
        self.facts.push(fact);
    }
}

#[derive(Debug, Clone)]
pub enum Signal {
    Hit { damage: u8 },
    Calm,
    Died,
}

#[derive(Debug, Clone)]
pub enum Move {
    Claw,
    Slam,
}

impl Execute<Move> for World {
    fn start(&mut self, _: &Move) -> Status {
        Status::Done
    }

    fn poll(&mut self, _: &Move) -> Status {
        Status::Done
    }

    fn cancel(&mut self, _: &Move) {}
}
