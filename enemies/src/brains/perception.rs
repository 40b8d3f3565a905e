use braingraph::prelude::*;

use super::FaceAndUse;
use crate::capabilities::Fighter;
use crate::game::{Ability, Pose};

brain! {
    /// Rests, watches and chases, as the zones say. Enemies embed it, each with its own params.
    #[brain(serde)]
    pub Perception<C: Fighter>(c: &mut C);

    commands Ability;
    params p {
        /// Whether it patrols at rest, or stands idle.
        patrols: bool,
        /// Whether it watches a hero that is only in the vision zone.
        alerts: bool,
        /// How it looks while it watches.
        alert_pose: Pose,
        /// What it chases with.
        ability: Ability = Ability::Pounce,
    }

    initial Chase if c.in_chase_zone();
    initial Alert if p.alerts && c.in_vision_zone();
    initial Rest;
    // The first rule holds throughout the chase zone, so the second cannot end a chase there.
    when c.in_chase_zone() => Chase;
    when !c.in_vision_zone() => Rest;

    state Rest {
        initial Patrol if p.patrols;
        initial Idle;
        when p.alerts && c.in_vision_zone() => Alert;

        state Idle;
        state Patrol { tick { c.wander(); } exit { c.halt(); } }
    }
    state Alert {
        enter { c.set_pose(p.alert_pose); }
        tick { c.face_target(); }
        exit { c.set_pose(Pose::Plain); }
    }
    /// A hit that breaks the ability off only ends one pass of the loop.
    state Chase { sequence { loop { call FaceAndUse(p.ability) else {} } } }
}
