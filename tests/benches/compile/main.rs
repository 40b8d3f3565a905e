//! What `brain!` costs to compile, against other ways to write a machine.
//! `docs/performance.md` has the commands and the method.

mod project;
mod source;

use std::time::Duration;

use braingraph_tests::measure::{Table, Targets, best_of, is_requested};

use project::Project;
use source::{BY_HAND, BY_MACRO, Library, SMLANG, STATIG};

/// The ratios are to the first.
const LIBRARIES: [Library; 4] = [STATIG, BY_MACRO, BY_HAND, SMLANG];
const OURS: usize = 1;
const SIZES: [u32; 3] = [100, 300, 1000];
/// The states of the crate that is built from nothing.
const SMALL: u32 = 10;
const CHECK_ROUNDS: usize = 5;
const BUILD_ROUNDS: usize = 3;
/// How much more a late state may cost than an early one, for growth to count as linear.
const LINEAR: f64 = 1.25;

fn main() -> Result<(), String> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let has = |word: &str| arguments.iter().any(|argument| argument == word);
    if !is_requested() {
        return Ok(());
    }
    let is_known = |word: &str| ["--bench", "--quick", "check", "build"].contains(&word);
    if let Some(word) = arguments.iter().find(|word| !is_known(word)) {
        return Err(format!("`{word}` is not `check`, `build` or `--quick`"));
    }

    let libraries = if has("--quick") {
        &LIBRARIES[..=OURS]
    } else {
        &LIBRARIES
    };
    let mut table = Table::new("CPU seconds", libraries.iter().map(|library| library.name));
    let mut targets = Targets::default();
    if has("check") || !has("build") {
        check(libraries, &mut table, &mut targets);
    }
    if has("build") || !has("check") {
        build(libraries, &mut table, &mut targets);
    }
    print!("\n{table}\n{targets}");
    Ok(())
}

fn check(libraries: &[Library], table: &mut Table, targets: &mut Targets) {
    let projects: Vec<_> = SIZES
        .iter()
        .flat_map(|&size| projects(libraries, size))
        .collect();
    for project in &projects {
        project.check_after_an_edit();
    }
    let times = seconds(&best_of(
        CHECK_ROUNDS,
        &projects,
        Project::check_after_an_edit,
    ));
    let by_size: Vec<_> = times.chunks(libraries.len()).collect();
    for (size, times) in SIZES.iter().zip(&by_size) {
        table.ratios(&format!("Check, {size} states"), times);
    }

    // What a state adds, unlike the total, leaves out the fixed cost that would hide a curve.
    let [early, late] = [0, 1].map(|step| {
        (by_size[step + 1][OURS] - by_size[step][OURS]) / f64::from(SIZES[step + 1] - SIZES[step])
    });
    let ratio = by_size[2][OURS] / by_size[2][0];
    let growth = (early > 0.0).then_some(late / early);
    targets.at_most("Check of 1,000 states against statig's", Some(ratio), 1.0);
    targets.at_most(
        "Cost of a state past 300 against one past 100",
        growth,
        LINEAR,
    );
}

fn build(libraries: &[Library], table: &mut Table, targets: &mut Targets) {
    let projects = projects(libraries, SMALL);
    let times = seconds(&best_of(
        BUILD_ROUNDS,
        &projects,
        Project::build_from_nothing,
    ));
    table.ratios("Clean build", &times);
    targets.at_most(
        "Clean build against statig's",
        Some(times[OURS] / times[0]),
        1.0,
    );
}

fn projects(libraries: &[Library], states: u32) -> Vec<Project<'_>> {
    libraries
        .iter()
        .map(|library| Project::new(library, states))
        .collect()
}

fn seconds(times: &[Duration]) -> Vec<f64> {
    times.iter().map(Duration::as_secs_f64).collect()
}
