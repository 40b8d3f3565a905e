//! The generated crate's side too: in a world that stands still, a brain that skips frames must do
//! what a lone brain does whose ticks are as short as can be, and at the same times.

use std::time::Duration;

use braingraph::observer::{Event, EventKind};
use braingraph::pace::Pace;
use braingraph::prelude::*;
use fastrand::Rng;

use crate::compiled::describe;
use crate::shared::world::World;

const LENGTH: Duration = Duration::from_secs(3);
const FRAME: Duration = Duration::from_nanos(1);
/// A long chain of things that happen at one instant is spread over a few frames.
const SLACK: Duration = Duration::from_micros(1);

fn happening(event: Event<'_>) -> Option<String> {
    match event.kind {
        EventKind::Step(_) | EventKind::Reaction(_) => Some(format!("{:?}", event.kind)),
        kind => describe(kind),
    }
}

#[derive(Clone)]
struct Run<B: Brain> {
    brain: B,
    params: B::Params,
    world: World,
}

impl<B: Listen<World, u8>> Run<B> {
    fn tick(&mut self, dt: Duration, pace: Option<&mut Pace>) -> Vec<String> {
        let mut seen = Vec::new();
        let mut observer = |event: Event<'_>| seen.extend(happening(event));
        let call = self.brain.with(&self.params);
        match pace {
            Some(pace) => call
                .paced(pace)
                .observe(&mut observer)
                .tick(&mut self.world, dt),
            None => call.observe(&mut observer).tick(&mut self.world, dt),
        };
        self.world.trace().take();
        seen
    }

    /// All that a lone brain does, with the times, until the time that is given with it. That is
    /// early if the brain comes to act in every tick, and so depends on their number.
    fn history(mut self) -> (Vec<(Duration, String)>, Duration) {
        let (mut history, mut now, mut step) = (Vec::new(), Duration::ZERO, Duration::ZERO);
        while now < LENGTH {
            let (mut ticks, mut quiet, mut only_stepped) = (0, 0, false);
            while quiet < 3 {
                let seen = self.tick(std::mem::take(&mut step), None);
                // A loop whose pass took no time begins the next in the next tick, whenever that is.
                if only_stepped && !seen.is_empty() {
                    return (history, now);
                }
                let has = |word| seen.iter().any(|it| it.starts_with(word));
                only_stepped = has("Step") && !has("entered") && !has("done");
                (ticks, quiet) = (ticks + 1, if seen.is_empty() { quiet + 1 } else { 0 });
                history.extend(seen.into_iter().map(|it| (now, it)));
                if ticks > 20 {
                    return (history, now);
                }
            }
            // The ticks in which nothing happens are taken together, by halving.
            for nanos in (0..32).rev().map(|power| Duration::from_nanos(1 << power)) {
                let mut tried = self.clone();
                if tried.tick(nanos, None).is_empty() {
                    (self, now) = (tried, now + nanos);
                }
            }
            (now, step) = (now + FRAME, FRAME);
        }
        (history, LENGTH)
    }
}

pub fn compare<B: Listen<World, u8>>(seed: u64) {
    let mut rng = Rng::with_seed(seed);
    for _ in 0..6 {
        let (brain, params, mut pace) = Default::default();
        let mut run = Run::<B> {
            brain,
            params,
            world: World::new(rng.u64(..)),
        };
        (run.world.is_still, run.world.flags) = (true, rng.u8(..) & rng.u8(..));
        let (history, end) = run.clone().history();

        let (mut happened, mut now) = (run.tick(Duration::ZERO, Some(&mut pace)), Duration::ZERO);
        loop {
            let skipped = Duration::from_micros(rng.u64(1..300_000));
            now += skipped + FRAME;
            if now >= end {
                break;
            }
            pace.skip(skipped);
            happened.extend(run.tick(FRAME, Some(&mut pace)));
            let due = |time: Duration| history.partition_point(|it| it.0 <= time);
            let same = happened
                .iter()
                .zip(&history)
                .take_while(|(ours, it)| **ours == it.1)
                .count();
            assert!(
                same == happened.len()
                    && (due(now.saturating_sub(SLACK))..=due(now)).contains(&same),
                "at {now:?}, after {:?}, it has done {:?}, and a lone brain goes on with {:?}",
                &history[same.saturating_sub(3)..same],
                &happened[same..happened.len().min(same + 3)],
                &history[same..history.len().min(same + 3)],
            );
        }
        println!("timed {}", happened.len());
    }
}
