//! The generated crate's side too: one brain that skips frames. `time.rs` audits its trace.

use std::time::Duration;

use braingraph::observer::Event;
use braingraph::pace::{NextTick, Pace};
use braingraph::prelude::*;
use fastrand::Rng;

use crate::compiled::describe;
use crate::shared::world::{SIGNALS, World};

/// Takes the trace of ticks that a sleeper would skip. Those may read gates, to no effect.
pub fn take_effects(world: &World) -> Vec<String> {
    let mut trace = world.trace().take();
    trace.retain(|line| !line.starts_with("flag ") && !line.starts_with("read "));
    trace
}

/// Panics if a brain that is said to be idle does anything before its timer, whatever the world is like.
fn assert_idle<B: Listen<World, u8>>(mut brain: B, timer: Option<Duration>, flags: u8) {
    let (mut world, params) = (World::new(0), B::Params::default());
    world.flags = flags;
    let trace = world.trace();
    let mut observer = |event: Event<'_>| trace.borrow_mut().extend(describe(event.kind));
    let time = timer.map_or(Duration::from_secs(9), |it| {
        it.saturating_sub(Duration::from_nanos(1))
    });
    brain
        .with(&params)
        .observe(&mut observer)
        .tick(&mut world, time);
    assert_eq!(
        take_effects(&world),
        [""; 0],
        "it was said to be idle for {timer:?}"
    );
}

pub fn print_trace<B: Listen<World, u8>>(seed: u64) {
    let (mut brain, params, mut pace): (B, B::Params, Pace) = Default::default();
    let (mut world, mut rng) = (World::new(seed), Rng::with_seed(seed));
    let trace = world.trace();
    let mut observer = |event: Event<'_>| trace.borrow_mut().extend(describe(event.kind));
    let mut now = Duration::ZERO;
    for _ in 0..2000 {
        let dt = Duration::from_micros(rng.u64(2_000..6_000));
        let is_due = pace.next_tick() == NextTick::NextFrame || rng.u8(..12) == 0;
        now += dt;
        if is_due {
            world.note(format!("> Frame {} {}", now.as_nanos(), dt.as_nanos()));
            brain
                .with(&params)
                .paced(&mut pace)
                .observe(&mut observer)
                .tick(&mut world, dt);
            world.note(format!("owed {}", pace.owed().as_nanos()));
            if let NextTick::Idle(timer) = pace.next_tick()
                && !brain.is_finished()
            {
                assert_idle(brain.clone(), timer, rng.u8(..));
                world.note("idle".into());
            }
        } else {
            pace.skip(dt);
        }
        let (is_finished, owed) = (brain.is_finished(), pace.owed());
        let call = brain.with(&params).paced(&mut pace).observe(&mut observer);
        match rng.u8(..100) {
            0..4 => world.flags = rng.u8(..) & rng.u8(..),
            4 | 5 => {
                world.note(format!("> Signal {}", now.as_nanos()));
                call.signal(&mut world, rng.u8(..SIGNALS));
                if pace.owed() < owed {
                    world.note(format!("owed {}", pace.owed().as_nanos()));
                }
            }
            6 if is_finished || rng.bool() => {
                world.note(format!("> Force {}", now.as_nanos()));
                call.force(&mut world, *rng.choice(B::State::ALL).unwrap());
            }
            _ => {}
        }
    }
    world.note("> Call(Stop)".into());
    brain
        .with(&params)
        .paced(&mut pace)
        .observe(&mut observer)
        .stop(&mut world);
    println!("{}\nreport", trace.take().join("\n"));
}
