use std::time::Duration;

use braingraph::prelude::*;

use super::{Perception, PerceptionParams};
use crate::capabilities::Fighter;
use crate::game::{Ability, Pose, Signal};

brain! {
    /// Lies still, pounces without warning, and bolts when it is badly hurt.
    #[brain(serde)]
    pub Hound<C: Fighter>(c: &mut C);

    signals Signal;
    params p {
        /// How it guards its post.
        perception: PerceptionParams = PerceptionParams {
            patrols: false,
            alerts: false,
            alert_pose: Pose::Plain,
            ability: Ability::Pounce,
        },
        /// The share of its health below which a hard blow scares it off.
        nerve: f32 = 0.5,
        /// How long it stays scared.
        fright: Duration = 1.5s,
    }

    gate c.is_controllable();
    initial Guard;
    on Signal::Died => Dead;

    state Guard {
        embed Perception(p.perception);
        on Signal::Staggered | Signal::KnockedUp if c.health() < p.nerve => Bolt;
    }
    state Bolt {
        tick { c.return_home(); }
        exit { c.halt(); }
        after p.fright => Guard;
    }
    final state Dead;
}
