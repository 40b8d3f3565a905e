//! What the debugger adds to a frame of 10,000 agents, in instructions on the game's thread.
//! `docs/mcp.md` has the figures.

mod workload;

use std::error::Error;
use std::io;

use braingraph_tests::measure::{Table, callgrind, is_requested};

use workload::{FRAMES, Load, Part, Workload};

/// The ratios are to the first.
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
    if !is_requested() {
        return Ok(());
    }
    if !callgrind::is_installed() {
        if has("--check") {
            return Err("`--check` needs valgrind".into());
        }
        println!("Instructions were NOT counted: install valgrind for that.");
        return Ok(());
    }

    let (frames, brains) = (count(Part::Frame)?, count(Part::Brains)?);
    let mut table = Table::new("Load", LOADS.map(|load| format!("{load:?}")));
    for (heading, counts) in [
        ("Instructions a frame", &frames),
        ("Of the brains alone", &brains),
    ] {
        table.column(heading, counts.iter().map(|count| format!("{count:.0}")));
        table.column(
            "Ratio",
            counts
                .iter()
                .map(|count| format!("{:.3}", count / counts[0])),
        );
    }
    print!("{table}");

    for (load, count) in LOADS.into_iter().zip(&frames) {
        let ratio = count / frames[0];
        if matches!(load, Load::NoClient | Load::Watched) && ratio > BUDGET {
            return Err(format!("{load:?}: {ratio:.3}x is over the budget of {BUDGET}x").into());
        }
    }
    Ok(())
}

/// The instructions of one frame's `part`, under each load.
fn count(part: Part) -> io::Result<Vec<f64>> {
    let count = |load: Load| {
        let total =
            callgrind::instructions(&["--only", &format!("{load:?}"), &format!("{part:?}")])?;
        Ok(f64::from(total) / f64::from(FRAMES))
    };
    LOADS.into_iter().map(count).collect()
}
