//! What recording costs a frame of 10,000 agents, and how large a long fight's file is.
//! `docs/recordings.md` has the figures.

mod brawl;
mod workload;

use std::error::Error;

use braingraph_tests::measure::{Table, callgrind, is_requested};

use workload::{FRAMES, Load, Workload};

/// The ratios are to the first.
const LOADS: [Load; 3] = [Load::Without, Load::Stream, Load::Ring];
const MOST_INSTRUCTIONS: f64 = 1.3;
const MOST_BYTES: u32 = 20_000_000;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let has = |flag: &str| arguments.iter().any(|argument| argument == flag);
    if has("--only") {
        let load = LOADS.into_iter().find(|load| has(&format!("{load:?}")));
        let mut workload = Workload::new(load.ok_or("name a load")?);
        workload::play(&mut workload);
        return Ok(workload.finish()?);
    }
    if !is_requested() {
        return Ok(());
    }
    let size = measure_file();
    count_instructions(if has("--quick") { &LOADS[..2] } else { &LOADS })?;
    size
}

fn count_instructions(loads: &[Load]) -> Result<(), Box<dyn Error>> {
    if !callgrind::is_installed() {
        return Err("counting instructions needs valgrind".into());
    }
    let mut counts = Vec::new();
    for load in loads {
        let total = callgrind::instructions(&["--only", &format!("{load:?}")])?;
        counts.push(f64::from(total) / f64::from(FRAMES));
    }
    let mut table = Table::new("Recorder", loads.iter().map(|load| format!("{load:?}")));
    table.column(
        "Instructions a frame",
        counts.iter().map(|it| format!("{it:.0}")),
    );
    table.column(
        "Ratio",
        counts.iter().map(|it| format!("{:.3}", it / counts[0])),
    );
    print!("\n{table}");
    if counts[1] / counts[0] > MOST_INSTRUCTIONS {
        return Err(format!("a stream is over its budget of {MOST_INSTRUCTIONS}x").into());
    }
    Ok(())
}

fn measure_file() -> Result<(), Box<dyn Error>> {
    let file = tempfile::NamedTempFile::new()?;
    let counts = brawl::record(file.path())?;
    let bytes = u32::try_from(file.path().metadata()?.len())?;
    let rate = |count: u32| f64::from(count) / f64::from(brawl::AGENTS * brawl::SECONDS);
    println!(
        "{} enemies for {} s, each with {:.2} transitions and {:.2} commands a second: {:.1} MB",
        brawl::AGENTS,
        brawl::SECONDS,
        rate(counts.transitions),
        rate(counts.commands),
        f64::from(bytes) / 1e6,
    );
    #[cfg(feature = "devtools")]
    time_opening(file.path())?;
    if bytes > MOST_BYTES {
        return Err(format!("the file is over its budget of {MOST_BYTES} bytes").into());
    }
    Ok(())
}

#[cfg(feature = "devtools")]
fn time_opening(path: &std::path::Path) -> Result<(), Box<dyn Error>> {
    use braingraph::devtools::{Recording, ops};
    use std::time::Instant;

    let start = Instant::now();
    let mut recording = Recording::open(path)?;
    println!("It opens in {:.2?}.", start.elapsed());

    let (start, time) = (Instant::now(), f64::from(brawl::SECONDS) - 1.0);
    recording.ask(ops::ListAgents::new().time(time))?;
    recording.ask(ops::GetScene::new().time(time))?;
    recording.ask(ops::Explain::new("1v1").time(time))?;
    println!(
        "A list, a scene and an explanation near its end take {:.2?}.",
        start.elapsed()
    );
    Ok(())
}
