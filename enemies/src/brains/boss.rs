use std::time::Duration;

use braingraph::prelude::*;

use crate::capabilities::Fighter;
use crate::game::{Ability, Pose, Signal};

brain! {
    /// Fights in three phases, with more skills and longer combos in each.
    ///
    /// Whatever an `enter` block turns on, the same state's `exit` turns off. So no interruption
    /// can leave it invulnerable, or its weak point open.
    #[brain(serde)]
    pub Boss<C: Fighter>(c: &mut C);

    signals Signal;
    commands Ability;
    params p {
        /// The distance that parts its near skills from its far ones.
        melee: f32 = 3.0,
        /// The pause between skills.
        pause: Duration = 800ms,
        /// How long a slam leaves its weak point open.
        opening: Duration = 2s,
        /// How long a change of phase takes.
        show: Duration = 2s,
    }
    blackboard bb {
        /// From one to three.
        phase: u8 = 1,
    }
    random c.roll();

    gate c.is_controllable();
    initial Fight;
    on Signal::Died => Dead;
    on Signal::PhaseChanged { phase } => { bb.phase = phase; }

    state Fight {
        initial Stalk;
        on Signal::PhaseChanged { .. } => Roar;
        on Signal::Parried => Staggered;

        state Stalk {
            tick { c.close_in(p.melee); }
            exit { c.halt(); }
            after p.pause if c.sees_target() => Attack;
        }
        /// Two arms are eligible at any distance, so `no_repeat` always has another to pick.
        state Attack {
            sequence {
                c.face_target();
                choose no_repeat {
                    4 if c.in_range(p.melee) => repeat bb.phase { run Ability::Claw; }
                    2 if c.in_range(p.melee) => { run Ability::Slam; goto Winded; }
                    3 if !c.in_range(p.melee) => run Ability::Charge;
                    2 if !c.in_range(p.melee) => run Ability::Hurl;
                    3 if bb.phase >= 2 && c.can_use(Ability::Gust) => run Ability::Gust;
                    6 if bb.phase >= 3 && c.can_use(Ability::Inferno) => run Ability::Inferno;
                }
            }
            done => Stalk;
        }
        state Winded {
            enter { c.set_weak_point(true); }
            exit { c.set_weak_point(false); }
            after p.opening => Stalk;
        }
        state Staggered { after 500ms => Stalk; }
    }
    /// The change of phase. It lies outside `Fight`, so only death cuts it short.
    state Roar {
        enter { c.set_pose(Pose::Roaring); c.set_invulnerable(true); }
        exit { c.set_pose(Pose::Plain); c.set_invulnerable(false); }
        after p.show => Fight;
    }
    final state Dead;
}
