//! What the debugger adds to a frame of 10,000 agents, in instructions on the game's thread.
//! `docs/mcp.md` has the figures.

#[path = "../grunt/callgrind.rs"]
mod callgrind;
mod workload;

use std::error::Error;
use std::io::{self, ErrorKind};

use workload::{FRAMES, Load, Part, Workload};

const LOADS: [Load; 5] = [
    Load::Without,
    Load::NoClient,
    Load::Watched,
    Load::Breakpoint,
    Load::Listed,
];
const PARTS: [Part; 2] = [Part::Frame, Part::Brains];
/// The most that a frame may take with no client, or one agent watched, against one without.
const BUDGET: f64 = 1.1;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let has = |flag: &str| arguments.iter().any(|argument| argument == flag);
    if has("--only") {
        let load = LOADS.into_iter().find(|load| has(&format!("{load:?}")));
        let part = PARTS.into_iter().find(|part| has(&format!("{part:?}")));
        let (load, part) = load.zip(part).ok_or("name a load and a part")?;
        return workload::play(&mut Workload::new(load, part)?);
    }
    // `cargo test --benches` builds without optimising, and does not pass this flag.
    if !has("--bench") {
        println!("Nothing was measured: run `cargo bench` for that.");
        return Ok(());
    }

    let without = match count(Load::Without) {
        Err(error) if error.kind() == ErrorKind::NotFound && !has("--check") => {
            println!("Instructions were NOT counted: install valgrind for that.");
            return Ok(());
        }
        counts => counts?,
    };
    println!("load        instructions a frame  ratio   of the brains alone  ratio");
    for load in LOADS {
        let [frame, brains] = if load == Load::Without {
            without
        } else {
            count(load)?
        };
        let (ratio, brains_ratio) = (frame / without[0], brains / without[1]);
        let name = format!("{load:?}");
        println!("{name:11} {frame:20.0} {ratio:6.3} {brains:21.0} {brains_ratio:6.3}");
        if matches!(load, Load::NoClient | Load::Watched) && ratio > BUDGET {
            return Err(format!("{ratio:.3}x is over the budget of {BUDGET}x").into());
        }
    }
    Ok(())
}

/// The instructions of one frame, for each part.
fn count(load: Load) -> io::Result<[f64; 2]> {
    let [frame, brains] = PARTS.map(|part| {
        let total =
            callgrind::instructions(&["--only", &format!("{load:?}"), &format!("{part:?}")]);
        total.map(|total| f64::from(total) / f64::from(FRAMES))
    });
    Ok([frame?, brains?])
}
