use std::time::Duration;

use braingraph::prelude::*;

use crate::capabilities::Fighter;
use crate::game::{Ability, Signal, Vec2};

brain! {
    /// Patrols, chases, attacks, searches and goes home.
    #[brain(serde)]
    pub Grunt<C: Fighter>(c: &mut C);

    signals Signal;
    commands Ability;
    params p {
        /// How near it comes before it attacks.
        melee: f32 = 1.5,
        /// How long it chases a hero that it cannot see.
        forget: Duration = 2s,
        /// How long it looks for a hero that it has lost.
        search: Duration = 3s,
    }
    blackboard bb {
        /// Where the hero was last seen or heard of.
        last_seen: Vec2,
    }
    random c.roll();

    gate c.is_controllable();
    initial Patrol;
    on Signal::Died => Dead;
    on Signal::Parried => Dazed;

    state Unaware {
        initial Patrol;
        exit { c.halt(); }
        on Signal::Damaged { from, .. } => Chase { bb.last_seen = from; }
        on Signal::PlayerSpotted { at } => Chase { bb.last_seen = at; }
        when c.sees_target() => Chase;

        state Patrol { tick { c.wander(); } }
        state Search {
            sequence { loop { wait 600ms..1s; c.turn_around(); } }
            after p.search => GoHome;
        }
        state GoHome {
            tick { c.return_home(); }
            when c.at_home() => Patrol;
        }
    }
    state Chase {
        tick {
            if let Some(at) = c.seen_target() { bb.last_seen = at; }
            c.move_to(bb.last_seen);
        }
        exit { c.halt(); }
        when c.sees_target() && c.in_range(p.melee) => Combat;
        when !c.sees_target() for p.forget => Search;
    }
    state Combat {
        sequence {
            c.face_target();
            run c.best_ability().unwrap_or(Ability::Slash) else {}
            wait 300ms..700ms;
        }
        done => Chase;
    }
    /// A moment's opening once control returns.
    state Dazed { after 400ms => Chase; }
    final state Dead;
}
