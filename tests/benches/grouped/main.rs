//! A crowd that is ticked grouped by state, against a hand-written loop, and over threads.
//! `docs/performance.md` has the method.

#[path = "../grunt/by_hand.rs"]
mod by_hand;
#[path = "../grunt/by_macro.rs"]
mod by_macro;
mod contender;
mod crowd_workload;
#[path = "../grunt/workload.rs"]
mod workload;

use std::error::Error;
use std::time::Duration;

use braingraph_tests::measure::{Table, Targets, best_of, callgrind, is_requested};

use contender::Contender;
use workload::{AGENTS, FRAMES, Frame, Senses};

const ROUNDS: usize = 25;

/// A set of inputs, and the most time that the grouped crowd may take on it against the loop by hand.
struct Inputs {
    name: &'static str,
    frames: fn() -> Vec<Frame>,
    limit: f64,
}

const INPUTS: [Inputs; 2] = [
    Inputs {
        name: "Mixed states",
        frames: || workload::frames_of(AGENTS),
        limit: 0.5,
    },
    Inputs {
        name: "One state",
        frames: quiet_frames,
        limit: 1.2,
    },
];

/// Nothing is sensed and nothing happens, so every grunt patrols.
fn quiet_frames() -> Vec<Frame> {
    // Fresh zeroes could all be one page of memory, which no game's senses are.
    let senses = || (0..AGENTS).map(|_| std::hint::black_box(Senses::default()));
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
        println!("{:08x}", contender.play(&(inputs.frames)()).0);
        return Ok(());
    }
    if !is_requested() {
        return Ok(());
    }
    if !callgrind::is_installed() {
        println!("Instructions are NOT counted: install valgrind for that.");
    }

    let is_quick = arguments.iter().any(|argument| argument == "--quick");
    let mut targets = Targets::default();
    for inputs in &INPUTS {
        let ratio = report(inputs, is_quick)?;
        let what = format!("{}, grouped time against by hand", inputs.name);
        targets.at_most(&what, Some(ratio), inputs.limit);
    }
    print!("\n{targets}");
    Ok(())
}

/// Prints a table, and gives the time of the grouped crowd against that of the loop by hand.
fn report(inputs: &Inputs, is_quick: bool) -> Result<f64, Box<dyn Error>> {
    let frames = (inputs.frames)();
    let expected = Contender::ByHand.play(&frames).0;
    for contender in Contender::ALL {
        let (name, sum) = (contender.name(), contender.play(&frames).0);
        if sum != expected {
            return Err(format!("{name} gives {sum:08x}, and not {expected:08x}").into());
        }
    }
    let threads = rayon::current_num_threads();
    println!(
        "\n{AGENTS} agents, {FRAMES} frames, {threads} threads, checksum {expected:08x} from all\n"
    );

    let ticks = f64::from(u32::try_from(AGENTS * FRAMES)?);
    let times = best_of(ROUNDS, &Contender::ALL, |it| it.play(&frames).1);
    let nanos = |time: &Duration| time.as_secs_f64() * 1e9 / ticks;
    let mut table = Table::new(inputs.name, Contender::ALL.map(Contender::name));
    table.ratios("ns a tick", &times.iter().map(nanos).collect::<Vec<_>>());
    if callgrind::is_installed() && !is_quick {
        let mut counts = Vec::new();
        for contender in Contender::ALL {
            counts.push(if contender.uses_threads() {
                String::new()
            } else {
                let total = callgrind::instructions(&["--only", inputs.name, contender.name()])?;
                format!("{:.1}", f64::from(total) / ticks)
            });
        }
        table.column("Instructions a tick", counts);
    }
    print!("{table}");

    let time = |contender: Contender| times[contender as usize];
    Ok(time(Contender::Grouped).div_duration_f64(time(Contender::ByHand)))
}
