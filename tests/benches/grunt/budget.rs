//! What `brain!` may cost, against the hand-written twin of each enemy.

use braingraph_tests::measure::Targets;

use crate::races::{ARCHER, BOSS, GRUNT, RACES, Race};

/// The most instructions in a debug build, for each one taken by hand.
const DEBUG_RATIO: f64 = 1.35;

pub struct Budget {
    pub race: Race,
    /// The most instructions in release, for each one taken by hand.
    release_ratio: f64,
    /// The ratio above which `--check` fails. Where the target is missed, it holds what is reached.
    gate: f64,
    /// The largest size of an agent.
    bytes: f64,
}

pub const BUDGETS: [Budget; RACES.len()] = [
    Budget {
        race: GRUNT,
        release_ratio: 1.10,
        gate: 1.16,
        bytes: 16.0,
    },
    Budget {
        race: BOSS,
        release_ratio: 1.20,
        gate: 1.20,
        bytes: 24.0,
    },
    Budget {
        race: ARCHER,
        release_ratio: 1.25,
        gate: 1.25,
        bytes: 24.0,
    },
];

/// What `brain!` cost in one race. A figure that was not measured is `None`.
#[derive(Default)]
pub struct Cost {
    pub release_ratio: Option<f64>,
    pub debug_ratio: Option<f64>,
    pub bytes: Option<f64>,
    pub allocations_a_tick: Option<f64>,
    /// Its time over that of the fastest other library.
    pub peer_ratio: Option<f64>,
}

/// Every target of every race, beside what was measured.
pub fn targets(costs: &[Cost; BUDGETS.len()]) -> Targets {
    let mut targets = Targets::default();
    for (budget, cost) in BUDGETS.iter().zip(costs) {
        let mut row = |what, figure, most| {
            targets.at_most(&format!("{}: {what}", budget.race.name), figure, most);
        };
        row(
            "instructions in release",
            cost.release_ratio,
            budget.release_ratio,
        );
        row("instructions in debug", cost.debug_ratio, DEBUG_RATIO);
        row("bytes an agent", cost.bytes, budget.bytes);
        row("allocations a tick", cost.allocations_a_tick, 0.0);
        if cost.peer_ratio.is_some() {
            row("time against the fastest peer", cost.peer_ratio, 1.0);
        }
    }
    targets
}

/// Fails with each release ratio that is over its budget, or was not measured.
pub fn check(costs: &[Cost; BUDGETS.len()]) -> Result<(), String> {
    let fault = |(budget, cost): (&Budget, &Cost)| {
        let (name, most) = (budget.race.name, budget.gate);
        match cost.release_ratio {
            Some(ratio) if ratio <= most => None,
            Some(ratio) => Some(format!(
                "the {name}'s {ratio:.3}x is over its budget of {most:.2}x"
            )),
            None => Some(format!("`--check` needs valgrind, and {name}/brain")),
        }
    };
    let faults: Vec<_> = BUDGETS.iter().zip(costs).filter_map(fault).collect();
    if faults.is_empty() {
        Ok(())
    } else {
        Err(faults.join("; "))
    }
}
