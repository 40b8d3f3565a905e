use serde::{Deserialize, Serialize};

use super::{Ability, ActorId, Outcome, Vec2};

/// What the game tells an actor's brain, on the frame that it happens.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Signal {
    /// A blow hit it.
    Damaged {
        /// The health that it lost.
        amount: f32,
        /// Where the attacker stood.
        from: Vec2,
    },
    /// Its attack was turned, and its body is staggered.
    Parried,
    /// A heavy blow broke its poise.
    Staggered,
    /// A blow broke its poise and threw it into the air.
    KnockedUp,
    /// Its health ran out.
    Died,
    /// An ally in earshot, or the director, says where the hero is.
    PlayerSpotted {
        /// Where the hero stood.
        at: Vec2,
    },
    /// One of its abilities ended, other than by being cancelled.
    AbilityEnded {
        /// Which.
        ability: Ability,
        /// How.
        outcome: Outcome,
    },
    /// Its health fell into a later phase. One blow can skip a phase.
    PhaseChanged {
        /// The new phase, counted from one.
        phase: u8,
    },
    /// A guard or a villager hears something, such as a blow.
    Noise {
        /// Where it came from.
        at: Vec2,
    },
    /// A guard nearby has raised the alarm.
    HelpWanted {
        /// Whom it fights.
        foe: ActorId,
        /// Where the foe stood.
        at: Vec2,
    },
}
