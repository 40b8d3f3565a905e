//! What idle agents cost a frame, in time and in memory.

use std::cell::RefCell;
use std::error::Error;
use std::hint::black_box;
use std::time::Duration;

use braingraph::crowd::{Crowd, CrowdError, Tier};
use braingraph::prelude::*;
use braingraph_tests::measure::{Table, Targets, best_of, timed};

use crate::workload::{Body, FRAME, Field};

const AWAKE: u32 = 1000;
const IDLE: [u32; 3] = [0, 100_000, 1_000_000];
const FRAMES: u32 = 500;

brain! {
    Miner(body: &mut Body);
    initial Dig if body.steps == 0;
    initial Rest;
    state Dig { tick { body.steps += 1; } }
    state Rest { after 3600s => Dig; }
}

struct Mine {
    crowd: Crowd<Field>,
    bodies: Vec<Body>,
}

impl Mine {
    /// Those that are awake lie evenly among the rest, or else before them.
    fn new(idle: u32, is_spread: bool) -> Result<Self, CrowdError> {
        let (all, mut crowd) = (AWAKE + idle, Crowd::<Field>::new());
        let gap = if is_spread { all / AWAKE } else { 1 };
        let body = |at: u32| Body {
            tier: Tier(0),
            steps: (!at.is_multiple_of(gap) || at / gap >= AWAKE).into(),
        };
        crowd.register::<Miner>(())?;
        for at in 0..all {
            crowd.spawn("Miner", at)?;
        }
        let mut bodies: Vec<_> = (0..all).map(body).collect();
        crowd.with(&mut bodies).frame(FRAME);
        Ok(Self { crowd, bodies })
    }

    fn play(&mut self) {
        for _ in 0..FRAMES {
            let report = self.crowd.with(&mut self.bodies).frame(black_box(FRAME));
            assert_eq!(report.ticked, AWAKE as usize);
        }
    }
}

pub fn report() -> Result<(), Box<dyn Error>> {
    let mut table = Table::new("Idle agents, beside 1,000 awake", IDLE);
    let mut targets = Targets::default();
    for (name, is_spread) in [("side by side", false), ("spread out", true)] {
        let mines = IDLE.map(|idle| Mine::new(idle, is_spread).map(RefCell::new));
        let mines = mines.into_iter().collect::<Result<Vec<_>, _>>()?;
        let times = best_of(7, &mines, |mine| timed(|| mine.borrow_mut().play()));
        let micros = |time: &Duration| time.as_secs_f64() * 1e6 / f64::from(FRAMES);
        let micros: Vec<_> = times.iter().map(micros).collect();
        table.ratios(&format!("µs a frame, {name}"), &micros);
        targets.at_most(
            &format!("A million idle, {name}"),
            Some(micros[2] / micros[0]),
            3.0,
        );
    }
    let megabytes = |idle| {
        let mut mine = None;
        let heap = allocation_counter::measure(|| mine = Mine::new(idle, true).ok());
        let bodies = size_of_val(&mine?.bodies[..]);
        let bytes = usize::try_from(heap.bytes_current).ok()? - bodies;
        Some(f64::from(u32::try_from(bytes).ok()?) / 1e6)
    };
    targets.at_most("Megabytes for a million agents", megabytes(999_000), 108.0);
    println!("{table}\n{targets}");
    Ok(())
}
