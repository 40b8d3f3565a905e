//! 100,000 grunts in a Bevy app, written in several ways. `docs/bevy.md` has the method.

#[path = "../../../benches/grunt/by_hand.rs"]
mod by_hand;
#[path = "../../../benches/grunt/by_macro.rs"]
mod by_macro;
mod game;
mod hand;
#[cfg(feature = "peer")]
mod peer;
mod plugin;
#[allow(dead_code, reason = "the other benchmarks use the rest")]
#[path = "../../../benches/grunt/workload.rs"]
mod workload;

use std::error::Error;
use std::time::{Duration, Instant};

use braingraph::bevy_0_20::Tier;

use crate::game::Game;
use crate::workload::Frame;

const AGENTS: u32 = 100_000;
const FRAMES: u32 = 120;
const ROUNDS: usize = 9;
/// The most time that the plugin's ticks may take, for each unit that the hand-written ones take.
const BUDGET: f64 = 1.25;

/// What tiers, sleep and an observer should cost: a row, the row that it is set against, and the ratio.
const TARGETS: [(&str, usize, usize, f64); 4] = [
    ("All in Tier(4), against no tier", 6, 3, 0.2),
    ("All asleep, against no tier", 7, 3, 0.1),
    ("With an observer, against by hand", 4, 2, 2.0),
    ("No tier, against by hand", 1, 0, 1.14),
];

struct Contender {
    name: &'static str,
    make: fn() -> Box<dyn Game>,
    /// The row that it is compared with.
    baseline: usize,
    role: Role,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Shown,
    /// It must keep to the budget.
    Held,
    /// It skips frames, so its checksum is another.
    Skipping,
    /// It is too slow for more than two rounds.
    #[cfg(feature = "peer")]
    Slow,
}

const fn row(
    name: &'static str,
    baseline: usize,
    role: Role,
    make: fn() -> Box<dyn Game>,
) -> Contender {
    Contender {
        name,
        make,
        baseline,
        role,
    }
}

const CONTENDERS: &[Contender] = &[
    row("by hand, one thread", 0, Role::Shown, hand::serial),
    row("AdapterMut", 0, Role::Held, plugin::serial),
    row("by hand, parallel", 2, Role::Shown, hand::parallel),
    row("Adapter", 2, Role::Held, plugin::parallel),
    row(
        "Adapter, with an observer",
        2,
        Role::Shown,
        plugin::observed,
    ),
    row("Adapter, all in Tier(0)", 2, Role::Shown, || {
        plugin::tiered(Tier(0))
    }),
    row("Adapter, all in Tier(4)", 2, Role::Skipping, || {
        plugin::tiered(Tier(4))
    }),
    row("Adapter, all asleep", 2, Role::Skipping, plugin::asleep),
    row("Tier(4), with no signals", 2, Role::Skipping, || {
        plugin::unsignalled(Tier(4))
    }),
    #[cfg(feature = "peer")]
    row("seldom_state, one thread", 0, Role::Slow, peer::game),
];

/// The least time that each frame has taken: for its signals, and for its update.
struct Best(Vec<[Duration; 2]>);

impl Best {
    fn play(&mut self, game: &mut dyn Game, frames: &[Frame]) {
        for (frame, best) in frames.iter().zip(&mut self.0) {
            game.sense(&frame.senses);
            let start = Instant::now();
            game.deliver(&frame.events);
            let between = Instant::now();
            game.update();
            *best = [best[0].min(between - start), best[1].min(between.elapsed())];
        }
    }

    /// A mean frame's update, and that with its signals.
    fn means(&self) -> [Duration; 2] {
        let [signals, update] =
            [0, 1].map(|part| self.0.iter().map(|it| it[part]).sum::<Duration>());
        [update / FRAMES, (update + signals) / FRAMES]
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mut contenders, mut is_strict) = (CONTENDERS, false);
    for argument in std::env::args().skip(1) {
        match &*argument {
            "--quick" => contenders = &CONTENDERS[..4],
            "--check" => is_strict = true,
            _ => return Err("the options are `--quick` and `--check`".into()),
        }
    }
    let mut frames = workload::frames_of(AGENTS as usize);
    frames.truncate(FRAMES as usize);
    let expected = workload::play::<by_hand::Grunt>(&frames);

    let unplayed = |_| Best(vec![[Duration::MAX; 2]; frames.len()]);
    let mut bests: Vec<_> = contenders.iter().map(unplayed).collect();
    for round in 0..ROUNDS {
        eprintln!("round {} of {ROUNDS}", round + 1);
        for (
            Contender {
                name, make, role, ..
            },
            best,
        ) in CONTENDERS.iter().zip(&mut bests)
        {
            #[cfg(feature = "peer")]
            if *role == Role::Slow && round >= 2 {
                continue;
            }
            let mut game = make();
            best.play(&mut *game, &frames);
            let found = workload::checksum(&game.sums());
            if found != expected && *role != Role::Skipping {
                return Err(
                    format!("{name} gives the checksum {found:08x}, not {expected:08x}").into(),
                );
            }
        }
    }
    println!("{AGENTS} grunts, {FRAMES} frames, checksum {expected:08x}");
    let over = report(&bests).join(", ");
    if !over.is_empty() {
        println!("OVER the budget of {BUDGET}x: {over}");
        if is_strict {
            return Err("the plugin is over its budget".into());
        }
    }
    Ok(())
}

/// Prints the table, and gives the rows that are over the budget.
fn report(bests: &[Best]) -> Vec<&'static str> {
    println!("{:26} {:>18} {:>18}", "µs a frame", "ticks", "with signals");
    let mut over = Vec::new();
    for (contender, best) in CONTENDERS.iter().zip(bests) {
        let (times, baseline) = (best.means(), bests[contender.baseline].means());
        let ratios = [0, 1].map(|column| times[column].div_duration_f64(baseline[column]));
        let [ticks, all] =
            [0, 1].map(|it| format!("{} ({:.2}x)", times[it].as_micros(), ratios[it]));
        println!("{:26} {ticks:>18} {all:>18}", contender.name);
        if contender.role == Role::Held && ratios[0] > BUDGET {
            over.push(contender.name);
        }
    }
    println!("\n{:36} {:>8} {:>8}", "ticks", "measured", "target");
    for (name, row, against, target) in TARGETS {
        if let Some(best) = bests.get(row) {
            let ratio = best.means()[0].div_duration_f64(bests[against].means()[0]);
            println!("{name:36} {ratio:>7.2}x {target:>7.2}x");
        }
    }
    over
}
