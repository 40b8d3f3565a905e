//! The hand-written grunt, in a hand-written system and observer.
//!
//! It never marks its state as changed, which the plugin does at each transition.

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;
use bevy_ecs::system::ScheduleSystem;
use bevy_time::Time;

use crate::by_hand::{Grunt, Params};
use crate::game::{Game, Sensed, Sum, level};
use crate::workload::{self, Body, Implementation, Signal};

#[derive(Component, Clone, Default)]
struct State(Grunt);

#[derive(Resource, Default)]
struct Tuning(Params);

#[derive(EntityEvent)]
struct Signalled {
    entity: Entity,
    signal: Signal,
}

type Grunts<'w, 's> = Query<'w, 's, (&'static mut State, &'static Sensed, &'static mut Sum)>;

pub fn serial() -> Box<dyn Game> {
    game(|mut grunts: Grunts, tuning: Res<Tuning>, time: Res<Time>| {
        let (params, dt) = (&tuning.0, time.delta());
        if !dt.is_zero() {
            grunts
                .iter_mut()
                .for_each(move |(mut state, Sensed(senses), mut sum)| {
                    let body = &mut Body {
                        senses,
                        sum: &mut sum.0,
                    };
                    state.bypass_change_detection().0.tick(params, body, dt);
                });
        }
    })
}

pub fn parallel() -> Box<dyn Game> {
    game(|mut grunts: Grunts, tuning: Res<Tuning>, time: Res<Time>| {
        let (params, dt) = (&tuning.0, time.delta());
        if !dt.is_zero() {
            grunts
                .par_iter_mut()
                .for_each(move |(mut state, Sensed(senses), mut sum)| {
                    let body = &mut Body {
                        senses,
                        sum: &mut sum.0,
                    };
                    state.bypass_change_detection().0.tick(params, body, dt);
                });
        }
    })
}

fn hear(signalled: On<Signalled>, mut grunts: Grunts, tuning: Res<Tuning>) {
    if let Ok((mut state, Sensed(senses), mut sum)) = grunts.get_mut(signalled.entity) {
        let body = &mut Body {
            senses,
            sum: &mut sum.0,
        };
        (state.bypass_change_detection().0).signal(&tuning.0, body, signalled.signal);
    }
}

fn game<M>(tick: impl IntoScheduleConfigs<ScheduleSystem, M>) -> Box<dyn Game> {
    let set_up = |app: &mut App| {
        app.init_resource::<Tuning>()
            .add_systems(Update, tick)
            .add_observer(hear);
    };
    level(
        set_up,
        State::default(),
        |world, entity, event| match event {
            workload::Event::Signal(signal) => world.trigger(Signalled { entity, signal }),
            workload::Event::Respawn => *world.get_mut(entity).unwrap() = State::default(),
        },
    )
}
