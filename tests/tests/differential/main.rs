//! Random brains, compiled by the macro, must behave as a plain interpreter says they should.
//!
//! `BRAINGRAPH_BRAINS` sets how many, and `BRAINGRAPH_SEED` the seed of the first.

mod case;
mod chart;
mod coverage;
mod generate;
mod ledger;
mod print;
mod project;
mod reference;
mod shared;
mod time;

// Only the generated crate runs these. They are named here for rustfmt and clippy.
#[expect(dead_code)]
mod compiled;
#[expect(dead_code)]
mod crowded;
#[expect(dead_code)]
mod paced;
#[expect(dead_code)]
mod still;
#[expect(dead_code)]
mod tiered;

use std::env::{self, VarError};

use case::Case;
use generate::CALM;
use project::Project;
use time::Tally;

const DEFAULT_BRAINS: u64 = 150;

/// How many brains are built at a time, so that a long run stays small and fails early.
const BATCH: usize = 150;

/// One seed in so many also makes a [`CALM`] brain.
const CALM_EVERY: u64 = 8;

/// A whole batch has at least this many things that the macro calls starved.
const LEAST_STARVED: usize = 10;

#[test]
fn compiled_brains_match_the_reference() {
    let first = setting("BRAINGRAPH_SEED", 0);
    let count = setting("BRAINGRAPH_BRAINS", DEFAULT_BRAINS);
    assert!(count > 0, "BRAINGRAPH_BRAINS must be at least 1");

    let seeds: Vec<_> = (0..count)
        .map(|offset| first.wrapping_add(offset))
        .collect();
    for batch in seeds.chunks(BATCH) {
        let calm = batch
            .iter()
            .filter(|&seed| seed % CALM_EVERY == 0 && seed & CALM == 0);
        let seeds = batch.iter().copied().chain(calm.map(|seed| seed | CALM));
        let cases: Vec<_> = seeds.map(Case::new).collect();
        let project = Project::build(&cases);
        let starved: usize = cases.iter().map(|case| case.starved(&project)).sum();
        println!(
            "{} brains have {starved} starved states, rules, steps and arms",
            cases.len()
        );
        assert!(
            batch.len() < BATCH || starved >= LEAST_STARVED,
            "too few warnings were read from the build for their check to mean anything"
        );

        let mut tally = Tally::default();
        let mut check = |case: &Case| {
            case.check(&project)?;
            time::check(case, &project, &mut tally)
        };
        let failures: Vec<_> = cases
            .iter()
            .filter_map(|case| Some((case, check(case).err()?)))
            .collect();
        for (case, failure) in &failures {
            println!(
                "seed {}: {}",
                case.seed,
                failure.lines().last().unwrap_or_default()
            );
        }
        println!("{tally:?}");
        if let Some((case, failure)) = failures.iter().min_by_key(|(case, _)| case.source.len()) {
            panic!(
                "{} of {} brains failed. The shortest is:\n\n{}\n{failure}\n\n\
                 Run it alone with BRAINGRAPH_SEED={} BRAINGRAPH_BRAINS=1",
                failures.len(),
                cases.len(),
                case.source,
                case.seed,
            );
        }
        if batch.len() == BATCH {
            tally.assert_enough();
        }
    }
}

/// Agreement proves little if the brains are idle, or the generator has lost a feature.
#[test]
fn the_default_brains_use_and_reach_every_feature() {
    let cases: Vec<_> = (0..DEFAULT_BRAINS).map(Case::new).collect();
    let mut unreached = vec![
        "parallel state",
        "committed state",
        "final state",
        "embed ",
        "gate ",
        "=> history",
        "=> deep history",
        "on ",
        "when ",
        " for ",
        "after ",
        "done =>",
        "done S",
        "failed ",
        "out.raise",
        "return;",
        "run ",
        "wait until",
        "ms..",
        "if ",
        "repeat ",
        "loop ",
        "while ",
        "break;",
        "choose {",
        "no_repeat",
        "best ",
        "goto ",
        "let v",
        "let mut v",
        ": u64 = ",
        ")?;",
        ".ok_or(0)?",
        "? else",
        ": u8 = run",
        ": u8 = call",
        "bb.count = run",
        "bb.count = call",
        "for v",
        ".to_vec()",
        "race {",
        "join {",
        "timeout ",
        "defer {",
        "wait on 0",
        "wait on heard",
        "fail;",
        "call R",
        "return c.",
        ": u8) {",
        "(mut v",
        " = c.look",
        ").S",
        "cooldown ",
        "(in S",
        "!in S",
        "ready S",
        "when let ",
        " if let ",
        "&& let ",
        "best margin ",
        "replace ",
    ];
    for case in &cases {
        let reached = case.reached_lines();
        unreached.retain(|text| !reached.iter().any(|line| line.contains(text)));
        if unreached.is_empty() {
            return;
        }
    }
    panic!("no run reached {unreached:?}");
}

/// These lines stand for no state, rule or step, or are split between a base and its variant.
#[test]
fn the_default_brains_have_every_form_of_entry_and_variant() {
    let cases: Vec<_> = (0..DEFAULT_BRAINS).map(Case::new).collect();
    let forms = [
        ("initial ", ").S"),
        ("initial ", "in S"),
        ("initial ", "ready S"),
        ("c.score", "(c.look"),
        ("gate ", "c.echo(v"),
        ("goto ", "(c.look"),
        ("on ", " if let "),
        ("after ", " if let "),
        ("done ", " if let "),
        ("when let ", " for "),
        ("c.echo", " cooldown "),
        ("pub variant ", ""),
        ("replace ", "state "),
        ("replace ", "routine "),
        ("extend state ", ""),
    ];
    for (start, text) in forms {
        let mut lines = cases.iter().flat_map(|case| case.source.lines());
        assert!(
            lines.any(|line| line.trim_start().starts_with(start) && line.contains(text)),
            "no line starts with `{start}` and has `{text}`"
        );
    }
}

fn setting(name: &str, default: u64) -> u64 {
    match env::var(name) {
        Err(VarError::NotPresent) => default,
        value => value
            .ok()
            .and_then(|text| text.parse().ok())
            .unwrap_or_else(|| panic!("{name} must be a whole number")),
    }
}
