//! The `crowd` command: the same horde with and without tiers, and what its frames took.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use enemies::horde::{Cost, Detail, Horde};

use crate::args::CrowdOptions;

const RUNS: [(&str, Detail); 2] = [
    ("with tiers", Detail::Tiered),
    ("without tiers", Detail::Full),
];

pub fn measure(options: &CrowdOptions, out: &mut impl Write) -> io::Result<()> {
    let runs = RUNS.map(|(name, detail)| (name, play(options, name, detail)));
    let CrowdOptions {
        agents,
        frames,
        seed,
    } = options;
    writeln!(out, "{agents} agents, {frames} frames (seed {seed})")?;
    if cfg!(debug_assertions) {
        writeln!(
            out,
            "This is a debug build. For real figures, add --release."
        )?;
    }
    write_table(out, "brains (ms)", &runs, |cost| cost.brains)?;
    write_table(out, "with bodies (ms)", &runs, |cost| cost.whole)
}

fn play(options: &CrowdOptions, name: &str, detail: Detail) -> Vec<Cost> {
    let frames = options.frames;
    show_progress(name, 0, frames);
    let mut horde = Horde::new(options.agents, options.seed, detail);
    let step = |frame| {
        let cost = horde.step();
        show_progress(name, frame, frames);
        cost
    };
    (1..=frames).map(step).collect()
}

/// A terminal gets one line that counts up, and a log gets a line for each quarter.
fn show_progress(name: &str, done: u32, frames: u32) {
    let mut stderr = io::stderr();
    let (parts, end) = if stderr.is_terminal() {
        (100, if done == frames { '\n' } else { '\r' })
    } else {
        (4, '\n')
    };
    if done == 0 || done * parts / frames != (done - 1) * parts / frames {
        // Progress that cannot be shown is no reason to stop.
        let _ = write!(stderr, "{name}: frame {done} of {frames}{end}");
    }
}

fn write_table(
    out: &mut impl Write,
    title: &str,
    runs: &[(&str, Vec<Cost>)],
    time: fn(&Cost) -> Duration,
) -> io::Result<()> {
    writeln!(
        out,
        "\n{title:16}      p50      p90      p99      max  ticks a frame"
    )?;
    for (name, costs) in runs {
        let mut times: Vec<_> = costs.iter().map(time).collect();
        times.sort_unstable();
        write!(out, "{name:16}")?;
        for percent in [50, 90, 99, 100] {
            write!(
                out,
                " {:8.3}",
                percentile(&times, percent).as_secs_f64() * 1e3
            )?;
        }
        let ticks = costs.iter().map(|cost| cost.ticks).sum::<usize>() / costs.len();
        writeln!(out, " {ticks:14}")?;
    }
    Ok(())
}

/// The least value that `percent` in a hundred of them do not exceed.
fn percentile<T: Copy>(sorted: &[T], percent: usize) -> T {
    sorted[(sorted.len() * percent).div_ceil(100) - 1]
}

#[cfg(test)]
mod tests {
    use super::percentile;

    #[test]
    fn a_percentile_is_the_value_of_the_nearest_rank() {
        let values: Vec<_> = (1..=200).collect();
        assert_eq!(
            [50, 99, 100].map(|p| percentile(&values, p)),
            [100, 198, 200]
        );
        assert_eq!(percentile(&[7], 50), 7);
    }
}
