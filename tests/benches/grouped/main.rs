//! What a crowd adds to a tick, plain and grouped, against a hand-written loop, and over threads.
//! `docs/performance.md` has the method.

#[path = "../grunt/by_hand.rs"]
mod by_hand;
#[path = "../grunt/by_macro.rs"]
mod by_macro;
mod contender;
mod crowd_workload;
/// The crowds have a type of their own, so that they do not change how the plain loop is compiled.
#[path = "../grunt/by_macro.rs"]
#[expect(clippy::duplicate_mod, reason = "that is the point")]
mod in_crowd;
#[path = "../grunt/workload.rs"]
mod workload;

use std::error::Error;
use std::time::Duration;

use braingraph_tests::measure::{Table, Targets, best_of, callgrind, is_requested};

use contender::Contender;
use workload::{AGENTS, FRAMES, Frame, Senses};

/// Each number of agents, and its rounds.
const SIZES: [(usize, usize); 2] = [(AGENTS, 25), (10 * AGENTS, 5)];
/// The most instructions that a plain crowd may add to a tick.
const BUDGET: f64 = 20.0;

/// A set of inputs, and the most time that a plain and a grouped crowd should take on it against
/// the loop by hand.
struct Inputs {
    name: &'static str,
    frames: fn(usize) -> Vec<Frame>,
    limits: [(Contender, f64); 2],
}

const INPUTS: [Inputs; 2] = [
    Inputs {
        name: "Mixed states",
        frames: workload::frames_of,
        limits: [(Contender::Plain, 1.25), (Contender::Grouped, 0.6)],
    },
    Inputs {
        name: "One state",
        frames: quiet_frames,
        limits: [(Contender::Plain, 1.5), (Contender::Grouped, 1.15)],
    },
];

/// Nothing is sensed and nothing happens, so every grunt patrols.
fn quiet_frames(agents: usize) -> Vec<Frame> {
    // Fresh zeroes could all be one page of memory, which no game's senses are.
    let senses = || (0..agents).map(|_| std::hint::black_box(Senses::default()));
    let frame = |_| Frame {
        events: Vec::new(),
        senses: senses().collect(),
    };
    (0..FRAMES).map(frame).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    if let [flag, inputs, contender] = &arguments[..]
        && flag == "--only"
    {
        let inputs = INPUTS.iter().find(|it| it.name == inputs);
        let contender = Contender::ALL.iter().find(|it| it.name() == contender);
        let (inputs, contender) = inputs.zip(contender).ok_or("no such inputs or contender")?;
        println!("{:08x}", contender.play(&(inputs.frames)(AGENTS)).0);
        return Ok(());
    }
    if !is_requested() {
        return Ok(());
    }

    let has = |flag: &str| arguments.iter().any(|argument| argument == flag);
    let sizes = if has("--quick") { &SIZES[..1] } else { &SIZES };
    let mut targets = Targets::default();
    for &(agents, rounds) in sizes {
        for inputs in &INPUTS {
            let times = compare_times(inputs, agents, rounds)?;
            for (contender, limit) in inputs.limits {
                let what = format!("{agents} agents, {}: {}", inputs.name, contender.name());
                targets.at_most(&what, Some(times[contender as usize] / times[0]), limit);
            }
        }
    }
    print!("\n{targets}");

    if !callgrind::is_installed() {
        println!("Instructions were NOT counted: install valgrind for that.");
        return if has("--check") {
            Err("`--check` needs valgrind".into())
        } else {
            Ok(())
        };
    }
    let counted = &Contender::ALL[1..if has("--quick") { 3 } else { 6 }];
    let added = count_instructions(counted)?;
    println!("A crowd adds up to {added:.1} instructions to a tick. The budget is {BUDGET}.");
    if has("--check") && added > BUDGET {
        return Err("the crowd is over its budget".into());
    }
    Ok(())
}

/// Prints a table, and gives the nanoseconds a tick of each contender.
fn compare_times(
    inputs: &Inputs,
    agents: usize,
    rounds: usize,
) -> Result<Vec<f64>, Box<dyn Error>> {
    let frames = (inputs.frames)(agents);
    let expected = Contender::ByHand.play(&frames).0;
    for contender in Contender::ALL {
        let (name, sum) = (contender.name(), contender.play(&frames).0);
        if sum != expected {
            return Err(format!("{name} gives {sum:08x}, and not {expected:08x}").into());
        }
    }
    let threads = rayon::current_num_threads();
    println!(
        "\n{agents} agents, {FRAMES} frames, {threads} threads, checksum {expected:08x} from all\n"
    );

    let ticks = f64::from(u32::try_from(agents * FRAMES)?);
    let times = best_of(rounds, &Contender::ALL, |it| it.play(&frames).1);
    let nanos = |time: &Duration| time.as_secs_f64() * 1e9 / ticks;
    let nanos: Vec<_> = times.iter().map(nanos).collect();
    let mut table = Table::new(inputs.name, Contender::ALL.map(Contender::name));
    table.ratios("ns a tick", &nanos);
    print!("{table}");
    Ok(nanos)
}

/// Prints a table, and gives the most that the second contender takes more than the first.
fn count_instructions(contenders: &[Contender]) -> Result<f64, Box<dyn Error>> {
    let ticks = f64::from(u32::try_from(AGENTS * FRAMES)?);
    let mut table = Table::new("Instructions a tick", contenders.iter().map(|it| it.name()));
    let mut added = 0.0_f64;
    for inputs in &INPUTS {
        let mut counts = Vec::new();
        for contender in contenders {
            let total = callgrind::instructions(&["--only", inputs.name, contender.name()])?;
            counts.push(f64::from(total) / ticks);
        }
        added = added.max(counts[1] - counts[0]);
        table.column(inputs.name, counts.iter().map(|it| format!("{it:.1}")));
    }
    println!("\n{table}");
    Ok(added)
}
