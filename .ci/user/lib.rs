//! A user's `no_std` crate.
#![no_std]

mod brains;

use core::time::Duration;

use braingraph::crowd::{Agent, Crowd, Game, Mailbox, Tier};
use braingraph::prelude::*;

use brains::{Ability, Signal, Wolf, WolfParams};

/// `std` has one too, so this is a duplicate if any dependency brings `std` in.
#[cfg(feature = "no-std-proof")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}

pub struct Body {
    distance: f32,
    bites: u32,
}

impl Execute<Ability> for Body {
    fn start(&mut self, _: &Ability) -> Status {
        self.bites += 1;
        Status::Running
    }

    fn poll(&mut self, _: &Ability) -> Status {
        Status::Done
    }

    fn cancel(&mut self, _: &Ability) {}
}

struct Level([Body; 2]);

impl Game for Level {
    type World<'a> = Level;
    type Body = usize;
    type Context<'a> = Body;
    type Signal<'a> = Signal;

    fn lend(
        level: &mut Level,
        wolf: usize,
        _: &mut Mailbox<Signal>,
        think: impl FnOnce(&mut Body),
    ) {
        think(&mut level.0[wolf]);
    }

    fn tier(_: &Level, _: Agent<'_, Level>) -> Tier {
        Tier(0)
    }
}

/// Plays ten seconds with a near wolf and a far one, and counts the bites of each.
pub fn play() -> [u32; 2] {
    let mut level = Level([5.0, 900.0].map(|distance| Body { distance, bites: 0 }));
    let mut crowd = Crowd::<Level>::new();
    crowd.register::<Wolf>(WolfParams::default()).unwrap();
    crowd.spawn("Wolf", 0).unwrap();
    crowd.spawn("Wolf", 1).unwrap();

    for _ in 0..100 {
        crowd.with(&mut level).frame(Duration::from_millis(100));
    }
    level.0.map(|body| body.bites)
}
