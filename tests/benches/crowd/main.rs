//! What a crowd's frame costs, by how many agents exist and how many are due.
//! `docs/performance.md` has the method.

#[path = "../grunt/callgrind.rs"]
mod callgrind;
mod workload;

use std::error::Error;
use std::io::ErrorKind;
use std::time::{Duration, Instant};

use workload::{Layout, Workload};

const SIZES: [u32; 3] = [10_000, 100_000, 1_000_000];
const LAYOUTS: [Layout; 4] = [Layout::Fixed, Layout::Near, Layout::All, Layout::Loop];
/// The most instructions that a frame may take at the largest size, for each one that it takes
/// at the smallest with as many agents due.
const BUDGET: f64 = 1.1;
const ROUNDS: usize = 7;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let has = |flag| arguments.iter().any(|argument| argument == flag);
    if let [flag, name, agents] = &arguments[..]
        && flag == "--only"
    {
        let layout = LAYOUTS
            .into_iter()
            .find(|layout| format!("{layout:?}") == *name);
        let mut workload = Workload::new(layout.ok_or("no such layout")?, agents.parse()?)?;
        println!("{} ticks", workload::play(&mut workload));
        return Ok(());
    }
    // `cargo test --benches` builds without optimising, and does not pass this flag.
    if !has("--bench") {
        println!("Nothing was measured: run `cargo bench` for that.");
        return Ok(());
    }

    println!("layout   agents      due  µs a frame  ns a tick  instructions a tick");
    let mut growth = None;
    for layout in LAYOUTS {
        if let (Layout::Fixed, [Some(least), _, Some(most)]) = (layout, report(layout)?) {
            growth = Some(most / least);
        }
    }
    match growth {
        Some(growth) if growth <= BUDGET => {
            println!("With as many due, 100 times the agents take {growth:.3}x the instructions.");
        }
        Some(growth) => return Err(format!("{growth:.3}x is over the budget of {BUDGET}x").into()),
        None if has("--check") => return Err("`--check` needs valgrind".into()),
        None => println!("Instructions were NOT counted: install valgrind for that."),
    }
    Ok(())
}

/// Prints a row for each size, and gives its instructions a tick, where they were counted.
fn report(layout: Layout) -> Result<[Option<f64>; SIZES.len()], Box<dyn Error>> {
    let mut runs = Vec::new();
    for agents in SIZES {
        runs.push((agents, Workload::new(layout, agents)?, 0, Duration::MAX));
    }
    // Rounds are interleaved, so that a busy moment falls on every size.
    for round in 0..ROUNDS {
        for (_, workload, ticks, best) in &mut runs {
            let start = Instant::now();
            let played = workload::play(workload);
            *best = start.elapsed().min(*best);
            if round == 0 {
                *ticks = u32::try_from(played)?;
            }
        }
    }

    let mut counts = [None; SIZES.len()];
    for ((agents, workload, ticks, best), count) in runs.into_iter().zip(&mut counts) {
        let name = format!("{layout:?}");
        // Callgrind is slow, so only the layout that has a budget is counted at every size.
        if layout == Layout::Fixed || agents == SIZES[0] {
            *count = match callgrind::instructions(&["--only", &name, &agents.to_string()]) {
                Err(error) if error.kind() == ErrorKind::NotFound => None,
                total => Some(f64::from(total?) / f64::from(ticks)),
            };
        }
        println!(
            "{name:6} {agents:8} {:8} {:11.1} {:10.1} {:>20}",
            ticks / workload.frames,
            best.as_secs_f64() * 1e6 / f64::from(workload.frames),
            best.as_secs_f64() * 1e9 / f64::from(ticks),
            count.map_or_else(|| "-".into(), |count| format!("{count:.1}")),
        );
    }
    Ok(counts)
}
