//! What a crowd's frame costs, by how many agents exist and how many are due.
//! `docs/performance.md` has the method.

mod idle;
mod workload;

use std::cell::{OnceCell, RefCell};
use std::error::Error;
use std::time::Duration;

use braingraph_tests::measure::{Table, best_of, callgrind, is_requested, timed};

use workload::{Layout, Workload};

const SIZES: [u32; 3] = [10_000, 100_000, 1_000_000];
const LAYOUTS: [Layout; 4] = [Layout::Fixed, Layout::Near, Layout::All, Layout::Loop];
/// The most instructions that a frame may take at the largest size, for each one that it takes
/// at the smallest with as many agents due.
const BUDGET: f64 = 1.1;
const ROUNDS: usize = 7;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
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
    if !is_requested() {
        return Ok(());
    }

    idle::report()?;
    let is_strict = arguments.iter().any(|argument| argument == "--check");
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
        None if is_strict => return Err("`--check` needs valgrind".into()),
        None => println!("Instructions were NOT counted: install valgrind for that."),
    }
    Ok(())
}

/// One size of a layout.
struct Run {
    workload: RefCell<Workload>,
    /// Those of the first round, which is the one that callgrind counts.
    ticks: OnceCell<usize>,
}

impl Run {
    fn play(&self) -> Duration {
        let (workload, mut ticks) = (&mut *self.workload.borrow_mut(), 0);
        let time = timed(|| ticks = workload::play(workload));
        self.ticks.get_or_init(|| ticks);
        time
    }
}

/// Prints a row for each size, and gives its instructions a tick, where they were counted.
fn report(layout: Layout) -> Result<[Option<f64>; SIZES.len()], Box<dyn Error>> {
    let mut runs = Vec::new();
    for agents in SIZES {
        runs.push(Run {
            workload: RefCell::new(Workload::new(layout, agents)?),
            ticks: OnceCell::new(),
        });
    }
    let times = best_of(ROUNDS, &runs, Run::play);

    let name = format!("{layout:?}");
    let (mut due, mut micros, mut nanos) = (Vec::new(), Vec::new(), Vec::new());
    let mut counts = [None; SIZES.len()];
    for (size, (run, time)) in runs.iter().zip(times).enumerate() {
        let ticks = u32::try_from(*run.ticks.get().ok_or("no round was played")?)?;
        let (frames, seconds) = (run.workload.borrow().frames, time.as_secs_f64());
        due.push(ticks / frames);
        micros.push(format!("{:.1}", seconds * 1e6 / f64::from(frames)));
        nanos.push(format!("{:.1}", seconds * 1e9 / f64::from(ticks)));
        // Callgrind is slow, so only the layout that has a budget is counted at every size.
        if callgrind::is_installed() && (layout == Layout::Fixed || size == 0) {
            let total = callgrind::instructions(&["--only", &name, &SIZES[size].to_string()])?;
            counts[size] = Some(f64::from(total) / f64::from(ticks));
        }
    }

    let cell = |count: Option<f64>| count.map_or_else(String::new, |it| format!("{it:.1}"));
    let mut table = Table::new(&format!("{name}: agents"), SIZES);
    table.column("Due in a frame", due);
    table.column("µs a frame", micros);
    table.column("ns a tick", nanos);
    table.column("Instructions a tick", counts.map(cell));
    println!("{table}");
    Ok(counts)
}
