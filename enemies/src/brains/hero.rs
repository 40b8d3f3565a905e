use std::time::Duration;

use braingraph::prelude::*;

use super::FaceAndUse;
use crate::capabilities::Fighter;
use crate::game::{Ability, Outcome, Signal};

brain! {
    /// Stands in for a player. Its legs and its arms make up their minds apart.
    #[brain(serde)]
    pub Hero<C: Fighter>(c: &mut C);

    signals Signal;
    commands Ability;
    params p {
        /// How near it comes to an enemy.
        reach: f32 = 1.4,
        /// Whether it attacks unprovoked. It always answers a blow that it has parried.
        aggressive: bool = true,
        /// The pause between its attacks.
        pause: Duration = 500ms,
        /// The chance that it parries a blow that it sees coming.
        skill: f32 = 0.6,
        /// It retreats once it has parried this many blows.
        parries: u32 = u32::MAX,
        /// It retreats with less than this share of its health.
        nerve: f32 = 0.0,
    }
    blackboard bb {
        /// How many blows it has parried.
        parries: u32,
    }
    random c.roll();

    gate c.is_controllable();
    initial Alive;
    on Signal::Died => Dead;

    parallel state Alive {
        state Legs {
            initial Explore;
            // A priority selector: the first rule that is true holds off those below it.
            when bb.parries >= p.parries || c.health() < p.nerve => Retreat;
            when c.sees_target() => Engage;
            when !c.sees_target() => Explore;

            state Explore { tick { c.wander(); } }
            state Engage { tick { c.close_in(p.reach); } }
            state Retreat {
                tick { c.return_home(); }
                sequence { run Ability::Dash else {} }
            }
        }
        state Arms {
            initial Ready;
            on Signal::AbilityEnded { ability: Ability::Parry, outcome: Outcome::Landed } => Strike {
                bb.parries += 1;
            }
            when c.is_threatened() => Guard;

            state Ready { after p.pause if p.aggressive && c.in_range(p.reach) => Strike; }
            state Guard {
                sequence {
                    choose {
                        p.skill => run Ability::Parry;
                        1.0 - p.skill => wait until !c.is_threatened();
                    }
                }
                done => Ready;
            }
            /// A swing that has begun cannot be turned into a parry.
            committed state Strike {
                sequence { call FaceAndUse(c.best_ability().unwrap_or(Ability::Cut)); }
                done => Ready;
            }
        }
    }
    final state Dead;
}
