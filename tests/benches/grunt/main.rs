//! A `brain!` grunt against a hand-written `match`. `docs/performance.md` has the method.

mod by_hand;
mod by_macro;
mod callgrind;
mod workload;

use std::error::Error;
use std::io::ErrorKind;
use std::time::{Duration, Instant};

use workload::{AGENTS, FRAMES, Frame, Implementation};

/// The most instructions that `brain!` may take, for each one taken by hand.
const BUDGET: f64 = 1.25;
const ROUNDS: usize = 15;

struct Contender {
    name: &'static str,
    play: fn(&[Frame]) -> u32,
    bytes: usize,
}

const fn contender<I: Implementation>(name: &'static str) -> Contender {
    Contender {
        name,
        play: workload::play::<I>,
        bytes: size_of::<I>(),
    }
}

const CONTENDERS: [Contender; 2] = [
    contender::<by_hand::Grunt>("by hand"),
    contender::<by_macro::Grunt>("brain!"),
];

fn main() -> Result<(), Box<dyn Error>> {
    let frames = workload::frames();
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    if let [flag, name] = &arguments[..]
        && flag == "--only"
    {
        let contender = CONTENDERS.iter().find(|contender| contender.name == name);
        println!(
            "{:08x}",
            (contender.ok_or("no such contender")?.play)(&frames)
        );
        return Ok(());
    }

    let [by_hand, by_macro] = CONTENDERS.map(|contender| (contender.play)(&frames));
    if by_hand != by_macro {
        return Err(format!(
            "the checksums differ: {by_hand:08x} by hand, {by_macro:08x} by brain!"
        )
        .into());
    }
    println!("{AGENTS} grunts, {FRAMES} frames, checksum {by_hand:08x} from both");
    // `cargo test --benches` builds without optimising, and does not pass this flag.
    if arguments.iter().any(|argument| argument == "--bench") {
        report_times(&frames)?;
        let is_strict = arguments.iter().any(|argument| argument == "--check");
        match report_instructions()? {
            Some(ratio) if ratio <= BUDGET => {}
            Some(_) if is_strict => {
                return Err(format!("brain! is over its budget of {BUDGET}x").into());
            }
            None if is_strict => return Err("`--check` needs valgrind".into()),
            Some(_) => println!("brain! is OVER its budget of {BUDGET}x with this compiler."),
            None => println!("Instructions were NOT counted: install valgrind for that."),
        }
    }
    Ok(())
}

fn per_tick(total: f64) -> Result<f64, Box<dyn Error>> {
    Ok(total / f64::from(u32::try_from(AGENTS * FRAMES)?))
}

/// Rounds are interleaved, so that a busy moment falls on both.
fn report_times(frames: &[Frame]) -> Result<(), Box<dyn Error>> {
    let mut best = [Duration::MAX; CONTENDERS.len()];
    for _ in 0..ROUNDS {
        for (contender, best) in CONTENDERS.iter().zip(&mut best) {
            let start = Instant::now();
            std::hint::black_box((contender.play)(frames));
            *best = start.elapsed().min(*best);
        }
    }
    for (Contender { name, bytes, .. }, time) in CONTENDERS.iter().zip(best) {
        let (nanos, ratio) = (
            per_tick(time.as_secs_f64() * 1e9)?,
            time.div_duration_f64(best[0]),
        );
        println!("{name:>8}: {nanos:5.2} ns a tick ({ratio:.2}x), {bytes} bytes an agent");
    }
    Ok(())
}

/// Gives the ratio of the counts, or `None` without valgrind.
fn report_instructions() -> Result<Option<f64>, Box<dyn Error>> {
    let mut counts = Vec::new();
    for Contender { name, .. } in CONTENDERS {
        let count = match callgrind::instructions(&["--only", name]) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            count => f64::from(count?),
        };
        counts.push(count);
        println!(
            "{name:>8}: {:5.2} instructions a tick ({:.3}x)",
            per_tick(count)?,
            count / counts[0]
        );
    }
    Ok(Some(counts[1] / counts[0]))
}
