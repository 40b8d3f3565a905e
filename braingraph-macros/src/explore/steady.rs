//! Looks for moves that repeat for ever while every condition keeps its value and no time passes.
//!
//! Each cycle is looked for from a situation on it, with the condition that drives it first.

use super::machine::{Exit, Machine, Run};
use super::memory::Memory;
use super::operands::Literal;
use super::{Cause, Cycle, Move};
use crate::ir::Steps;
use crate::model::{ConditionId, Trigger};

/// The most ticks in a cycle that is looked for.
const MOST_TICKS: usize = 6;
/// The runtime drops what is raised after this many signals in one call.
const MOST_SIGNALS: usize = 64;

/// What has happened on one path.
#[derive(Default)]
pub struct Steady {
    pub moves: Vec<Move>,
    /// The fragments that have run and could change something.
    pub writes: Vec<usize>,
    pub has_run_guest: bool,
    /// The signals that wait, and the one that is being handled.
    pub queue: Vec<usize>,
    pub signal: usize,
    /// What the present condition has read, and the last one of a rule.
    pub read: Vec<Literal>,
    of_rule: Vec<Literal>,
    /// Each operand that has been read, by its condition and its index, and its value.
    pub written_as: Vec<(ConditionId, usize, bool)>,
    /// The conditions that have led to the moves, and all that they read.
    drivers: Vec<ConditionId>,
    pub needed: Vec<Literal>,
    /// What each of those conditions added to `needed`, if it added anything.
    pub needed_by_condition: Vec<Vec<Literal>>,
    /// Whether the first move is by a `when` that would hold, if its target were not left again.
    pub is_pulled_back: bool,
}

impl Steady {
    /// Whether more than one condition has to hold.
    pub fn needs_several(&self) -> bool {
        self.needed_by_condition.len() > 1
    }
}

impl Machine<'_> {
    pub fn find_cycles(&mut self, situations: &[Memory], cycles: &mut Vec<Cycle>) {
        for start in situations {
            // The last of these is no signal, and stands for ticks.
            for signal in 0..=self.signals.raised.len() {
                self.each_path(start, &mut |machine| {
                    let is_in_one_call = signal < machine.signals.raised.len();
                    machine.steady = Some(Steady::default());
                    if is_in_one_call {
                        machine.chase(start, signal)?;
                    } else {
                        machine.churn(start)?;
                    }
                    machine.keep_cycle(is_in_one_call, cycles)
                });
            }
        }
        self.steady = None;
    }

    fn held(&mut self) -> &mut Steady {
        self.steady.get_or_insert_default()
    }

    /// Ticks until the brain is back at `start`, if each tick makes a transition.
    fn churn(&mut self, start: &Memory) -> Run {
        for _ in 0..MOST_TICKS {
            let before = self.held().moves.len();
            self.decide()?;
            self.deliver_raised()?;
            self.sweep(Steps::Act)?;
            self.deliver_raised()?;
            self.tidy(true);
            if self.held().moves[before..]
                .iter()
                .all(|it| it.target.is_none())
            {
                break;
            }
            if self.memory == *start {
                return Ok(());
            }
        }
        Err(Exit::Abandon)
    }

    fn deliver_raised(&mut self) -> Run {
        for _ in 0..MOST_SIGNALS {
            if self.held().queue.is_empty() {
                return Ok(());
            }
            self.deliver()?;
        }
        Err(Exit::Abandon)
    }

    fn deliver(&mut self) -> Run {
        let steady = self.held();
        steady.signal = steady.queue.remove(0);
        self.value(&self.interface().hear)?;
        if self.held().queue.is_empty() {
            self.value(&self.interface().settle)?;
        }
        Ok(())
    }

    /// Handles `signal`, and what that raises, until the same signal comes in the same situation.
    fn chase(&mut self, start: &Memory, signal: usize) -> Run {
        self.held().queue.push(signal);
        for _ in 0..MOST_SIGNALS {
            self.deliver()?;
            self.tidy(false);
            let is_back = self.memory == *start;
            match self.held().queue[..] {
                [] => return Err(Exit::Abandon),
                [next] if next == signal && is_back => break,
                _ => {}
            }
        }
        Ok(())
    }

    /// A rule's condition drives the path only if the rule then fires. Any other but a gate does at once.
    pub fn note_condition(&mut self, id: ConditionId) -> Run {
        if self.is_of_rule[id] {
            let steady = self.held();
            std::mem::swap(&mut steady.of_rule, &mut steady.read);
            return Ok(());
        }
        if self.is_gate[id] {
            return Ok(());
        }
        let read = std::mem::take(&mut self.held().read);
        self.need(id, &read)
    }

    pub fn note_move(&mut self, made: Move) -> Run {
        let model = self.model;
        let Some(steady) = &mut self.steady else {
            return Ok(());
        };
        let is_first = steady.moves.iter().all(|it| it.target.is_none());
        steady.moves.push(made);
        let Cause::Rule(id) = made.cause else {
            return Ok(());
        };
        let rule = &model.rules[id];
        steady.is_pulled_back |=
            is_first && matches!(rule.trigger, Trigger::When(None)) && model.can_hold(rule);
        let read = std::mem::take(&mut steady.of_rule);
        rule.condition
            .map_or(Ok(()), |condition| self.need(condition, &read))
    }

    /// Two conditions that share no text are often meant never to hold together, as `c.near()` and
    /// `c.far()` are. So only a rule that pulls the brain back may be joined by another.
    fn need(&mut self, id: ConditionId, read: &[Literal]) -> Run {
        let steady = self.held();
        let before = steady.needed.len();
        for literal in read {
            if !steady.needed.contains(literal) {
                steady.needed.push(*literal);
            }
        }
        if steady.needed.len() > before {
            steady
                .needed_by_condition
                .push(steady.needed[before..].to_vec());
        }
        steady.drivers.push(id);
        if steady.needs_several() && !steady.is_pulled_back {
            return Err(Exit::Abandon);
        }
        Ok(())
    }

    fn keep_cycle(&mut self, is_in_one_call: bool, cycles: &mut Vec<Cycle>) -> Run {
        let steady = std::mem::take(self.held());
        let (mut moves, mut held) = (Vec::new(), Vec::new());
        for &made in &steady.moves {
            if (is_in_one_call || made.target.is_some()) && !moves.contains(&made) {
                moves.push(made);
            }
        }
        // A state that restarts itself while a condition holds is a way to keep its clock at zero.
        let restarts = moves.iter().all(|it| it.target == moves[0].target);
        let is_known = |cycle: &Cycle| cycle.moves.iter().all(|it| moves.contains(it));
        self.spend(cycles.len())?;
        if restarts && !is_in_one_call || cycles.iter().any(is_known) {
            return Ok(());
        }
        // Weighing it reads the text of what has run, and of all Rust if a region stands still.
        let fragments = self.program.fragments.len();
        let texts = if self.frozen.is_empty() {
            steady.writes.len()
        } else {
            fragments
        };
        self.spend(fragments + 40 * (self.known.len() + 1) * (texts + 1))?;
        if !self.is_plausible(&steady) {
            return Ok(());
        }
        for &(id, index, truth) in &steady.written_as {
            let text = &self.model.conditions[id].operands[index];
            let text = match (truth, text.contains(' ')) {
                (true, _) => text.clone(),
                (false, false) => format!("!{text}"),
                (false, true) => format!("!({text})"),
            };
            if steady.drivers.contains(&id) && !held.contains(&text) {
                held.push(text);
            }
        }
        let at = cycles.partition_point(|it| it.moves.len() <= moves.len());
        cycles.insert(
            at,
            Cycle {
                moves,
                held,
                is_in_one_call,
            },
        );
        Ok(())
    }
}
