use std::time::Duration;

use braingraph::prelude::*;

use crate::capabilities::Walker;
use crate::game::{Order, Signal, Vec2};

brain! {
    /// Works, eats and sleeps as its needs say, and runs from the hero and from noises.
    #[brain(serde)]
    pub Villager<C: Walker>(c: &mut C);

    signals Signal;
    commands Order;
    params p {
        /// The hunger that it gains in a second.
        appetite: f32 = 0.06,
        /// The fatigue that it gains in a second.
        toil: f32 = 0.04,
        /// The score of work, which a need must beat.
        diligence: f32 = 0.3,
        /// By how much another score must beat that of what it is doing.
        margin: f32 = 0.2,
        /// How long it cowers once it has run.
        fright: Duration = 3s,
    }
    blackboard bb {
        /// Its need to eat, from zero to one.
        hunger: f32,
        /// Its need to sleep, from zero to one.
        fatigue: f32,
    }

    gate c.is_controllable();
    initial Live;
    on Signal::Died => Dead;
    tick(dt) {
        bb.hunger = (bb.hunger + p.appetite * dt.as_secs_f32()).min(1.0);
        bb.fatigue = (bb.fatigue + p.toil * dt.as_secs_f32()).min(1.0);
    }

    state Live {
        on Signal::Noise { at } => Flee(at);
        when !in Sleep && let Some((_, at)) = c.visible_foe() => Flee(at);
        best margin p.margin {
            p.diligence => Work;
            bb.hunger => Eat;
            bb.fatigue => Sleep;
        }

        state Work {
            sequence { loop { for stop: Vec2 in c.route() { run Order::WalkTo(stop) else {} } } }
        }
        state Eat { tick(dt) { bb.hunger = (bb.hunger - 0.3 * dt.as_secs_f32()).max(0.0); } }
        state Sleep { tick(dt) { bb.fatigue = (bb.fatigue - 0.2 * dt.as_secs_f32()).max(0.0); } }
    }
    state Flee(from: Vec2) {
        sequence { run Order::RunFrom(from) else {} wait p.fright; }
        done => Live;
    }
    final state Dead;
}
