//! The `brain!` grunt, under the plugin.

use std::hint::black_box;

use bevy_app::App;
use bevy_ecs::prelude::*;
use braingraph::bevy_0_20::{
    Adapter, AdapterMut, BrainPlugin, MaySleep, Mind, Tell, Tier, Transition,
};

use crate::by_macro::{Grunt, GruntParams};
use crate::game::{Game, Sensed, Sum, level};
use crate::workload::{self, Body, Senses, Signal};

struct Parallel;

impl Adapter for Parallel {
    type Data = (&'static Sensed, &'static mut Sum);
    type Param = ();
    type Context<'w, 's> = Body<'w>;
    type Signal = Signal;

    fn lend(
        (Sensed(senses), mut sum): (&Sensed, Mut<Sum>),
        (): &(),
        think: impl FnOnce(&mut Body<'_>),
    ) {
        think(&mut Body {
            senses,
            sum: &mut sum.0,
        });
    }
}

struct Serial;

impl AdapterMut for Serial {
    type Data = (&'static Sensed, &'static mut Sum);
    type Param = ();
    type Context<'w, 's> = Body<'w>;
    type Signal = Signal;

    fn lend(
        (Sensed(senses), mut sum): (&Sensed, Mut<Sum>),
        (): &mut (),
        think: impl FnOnce(&mut Body<'_>),
    ) {
        think(&mut Body {
            senses,
            sum: &mut sum.0,
        });
    }
}

pub fn serial() -> Box<dyn Game> {
    let set_up = |app: &mut App| _ = app.add_plugins(BrainPlugin::<Grunt, Serial>::new());
    level(set_up, Mind::<Grunt>::new(), deliver)
}

pub fn parallel() -> Box<dyn Game> {
    level(add_parallel, Mind::<Grunt>::new(), deliver)
}

pub fn observed() -> Box<dyn Game> {
    let set_up = |app: &mut App| {
        add_parallel(app);
        app.add_observer(|transition: On<Transition<Grunt>>| _ = black_box(transition.entity));
    };
    level(set_up, Mind::<Grunt>::new(), deliver)
}

pub fn tiered(tier: Tier) -> Box<dyn Game> {
    level(add_parallel, (Mind::<Grunt>::new(), tier), deliver)
}

/// Grunts that have died, and so are idle. They are sent nothing, which would wake them.
pub fn asleep() -> Box<dyn Game> {
    let (mut grunt, senses) = (Grunt::new(), Senses::default());
    let mut body = Body {
        senses: &senses,
        sum: &mut 0,
    };
    grunt
        .with(&GruntParams::default())
        .signal(&mut body, Signal::Died);
    let mut game = level(add_parallel, (Mind::from(grunt), MaySleep), |_, _, _| {});
    // They fall asleep at their first tick.
    game.update();
    game
}

/// A signal has a far grunt tick in the next frame. Here only its tier does.
pub fn unsignalled(tier: Tier) -> Box<dyn Game> {
    level(add_parallel, (Mind::<Grunt>::new(), tier), |_, _, _| {})
}

fn add_parallel(app: &mut App) {
    app.add_plugins(BrainPlugin::<Grunt, Parallel>::new());
}

fn deliver(world: &mut World, entity: Entity, event: workload::Event) {
    match event {
        workload::Event::Signal(signal) => world.trigger(Tell::new(entity, signal)),
        workload::Event::Respawn => *world.get_mut(entity).unwrap() = Mind::<Grunt>::new(),
    }
}
