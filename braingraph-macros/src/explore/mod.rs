//! Plays a brain's program with the user's Rust left open, to find what it can and cannot do.
//!
//! The meaning of the language comes from the program alone. There are two ways to play it:
//!
//! - In `search`, everything that is open goes every way. It finds too much, so what it never
//!   finds can never happen.
//! - In `steady`, conditions keep their values and no time passes. It gives up on whatever is
//!   not certain, so what it finds can happen.

mod builtins;
mod machine;
mod memory;
mod merge;
mod open;
mod operands;
mod ops;
mod plausible;
mod regions;
mod search;
mod signals;
mod steady;
mod together;

use machine::Machine;
pub use operands::Operands;

use crate::ir::Program;
use crate::ir::lower::Source;
use crate::model::{Model, RuleId, StateId, StepId};

/// The limit of work, in operations of the program: so many for a brain, and so many more for each
/// of its places, rules and fragments. The compiler's own work grows with those too.
const BASE_WORK: usize = 60_000;
const WORK_PER_ITEM: usize = 700;

/// What makes a transition, or runs a reaction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    Rule(RuleId),
    Goto(StepId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Move {
    pub cause: Cause,
    /// A reaction has none.
    pub target: Option<StateId>,
}

/// All that some play of the brain reaches.
pub struct Reached {
    pub states: Vec<bool>,
    /// The last move of the shortest way into each state. Those entered at the start have none.
    pub ways_in: Vec<Option<Move>>,
    /// The rules that fire or hold.
    pub rules: Vec<bool>,
    pub steps: Vec<bool>,
    /// The states whose sequences can end by failing.
    pub failures: Vec<bool>,
    /// The arms that are picked, of each `best` rule and of each step.
    pub rule_arms: Vec<Vec<bool>>,
    pub step_arms: Vec<Vec<bool>>,
}

/// Moves that repeat for ever.
pub struct Cycle {
    pub moves: Vec<Move>,
    /// The operands that drive it, as they would be written.
    pub held: Vec<String>,
    /// Whether raised signals drive it within one call. Otherwise ticks do.
    pub is_in_one_call: bool,
}

#[derive(Default)]
pub struct Findings {
    /// `None` if the limit of work came first.
    pub reached: Option<Reached>,
    /// Shortest first.
    pub cycles: Vec<Cycle>,
}

/// Explores a program that no pass has changed yet.
pub fn run(model: &Model, program: &Program, sources: &[Source], operands: &Operands) -> Findings {
    // The compiler reports a condition that is half typed, and warnings wait for errors.
    let mut written = model.conditions.iter().flat_map(|it| &it.operands);
    if written.any(|it| it.is_empty() || it.ends_with(['.', '<', '>', '=', '!'])) {
        return Findings::default();
    }
    let items = program.places.len() + model.rules.len() + program.fragments.len();
    let work = BASE_WORK + WORK_PER_ITEM * items;
    let mut machine = Machine::new(model, program, sources, operands, work);

    let mut rounds = Vec::new();
    for frozen in regions::rounds(model, program) {
        machine.frozen.clone_from(&frozen);
        rounds.push((frozen, machine.search()));
    }
    let is_complete = machine.work > 0;

    // A cycle is real however little was searched, so it has a share of its own.
    machine.work += work / 4;
    let mut cycles = Vec::new();
    for (frozen, situations) in rounds {
        machine.frozen = frozen;
        machine.find_cycles(&situations, &mut cycles);
    }
    Findings {
        reached: is_complete.then_some(machine.reached),
        cycles,
    }
}
