use braingraph::prelude::*;

use super::{Perception, PerceptionParams};
use crate::capabilities::Fighter;
use crate::game::{Ability, Pose, Signal};

brain! {
    /// Passes for scenery until the hero comes near, and never hides again.
    #[brain(id = "E001", serde)]
    pub Ambusher<C: Fighter>(c: &mut C);

    signals Signal;
    params p {
        /// How it hunts once it has shown itself.
        perception: PerceptionParams = PerceptionParams {
            patrols: true,
            alerts: true,
            alert_pose: Pose::Gaping,
            ability: Ability::Chomp,
        },
    }

    gate c.is_controllable();
    initial Disguised;
    on Signal::Died => Dead;

    state Disguised {
        enter { c.set_pose(Pose::Disguised); }
        exit { c.set_pose(Pose::Plain); }
        on Signal::Damaged { .. } => Revealed;
        when c.sees_target() => Revealed;
    }
    state Revealed { embed Perception(p.perception); }
    final state Dead;
}
