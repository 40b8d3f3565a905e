//! What the program leaves open: the user's Rust, and guests. Also what it reports.

use super::machine::{Exit, Machine, Run};
use super::memory::Value;
use super::operands::{Literal, Operand};
use super::{Cause, Move};
use crate::ir::{Access, Event, Expr, Piece, Request, Role, Type};
use crate::model::{ConditionId, Logic};

impl Machine<'_> {
    /// A fork that no held condition decides. Steady play cannot be sure of it.
    pub fn guess(&mut self, ways: usize) -> Run<usize> {
        match ways {
            1 => Ok(0),
            _ if self.steady.is_some() => Err(Exit::Abandon),
            _ => Ok(self.fork(ways)),
        }
    }

    /// Something has run that could change any operand.
    pub fn change(&mut self) {
        if self.steady.is_none() {
            self.known.clear();
        }
    }

    /// A guest or a frozen region has had a turn.
    pub fn unseen_rust(&mut self) {
        self.change();
        let declared = &self.model.declarations;
        if declared.out.is_some() || declared.signals.is_some() && !self.program.guests.is_empty() {
            self.may_raise();
        }
    }

    pub fn rust(&mut self, id: usize, inputs: &[Expr]) -> Run<Value> {
        let fragment = &self.program.fragments[id];
        if let Piece::Condition(condition) = fragment.piece {
            let answers = &inputs[fragment.variables.len()..];
            return self.condition(condition, answers).map(Value::of);
        }
        if let Type::Weight = fragment.ty {
            let number = self.sources[id].code().label.parse().ok();
            let number = number.filter(|it: &f64| it.is_finite());
            return Ok(number.map_or(Value::Open, Value::Score));
        }
        if let Access::Write = fragment.access {
            self.change();
            self.raise(id)?;
            if let Some(steady) = &mut self.steady {
                steady.writes.push(id);
            }
        }
        Ok(Value::Open)
    }

    fn condition(&mut self, id: ConditionId, answers: &[Expr]) -> Run<bool> {
        let logic = &self.model.conditions[id].logic;
        let Some(steady) = &mut self.steady else {
            // How it comes to be true matters only if another condition shares an operand.
            if self.operands.stands_alone[id] {
                return Ok(self.fork(2) == 0);
            }
            return self.logic(id, logic, answers);
        };
        steady.read.clear();
        let truth = self.logic(id, logic, answers)?;
        self.note_condition(id)?;
        Ok(truth)
    }

    fn logic(&mut self, id: ConditionId, logic: &Logic, answers: &[Expr]) -> Run<bool> {
        self.spend(2)?;
        let (index, negated) = match logic {
            Logic::Operand { index, negated, .. } => (*index, *negated),
            Logic::Let { index, .. } => (*index, false),
            Logic::Query { negated, query, .. } => {
                return Ok(self.truth(&answers[*query])? != *negated);
            }
            Logic::Not(inner) => return Ok(!self.logic(id, inner, answers)?),
            Logic::And(left, right) => {
                return Ok(self.logic(id, left, answers)? && self.logic(id, right, answers)?);
            }
            Logic::Or(left, right) => {
                return Ok(self.logic(id, left, answers)? || self.logic(id, right, answers)?);
            }
        };
        let truth = match self.operands.of[id][index] {
            Operand::True => true,
            Operand::Unsteady => self.guess(2)? == 0,
            Operand::Fact(fact, _)
                if self.steady.is_none() && self.operands.facts[fact].uses == 1 =>
            {
                self.fork(2) == 0
            }
            Operand::Fact(fact, sense) => {
                let truth = self.fact(fact);
                if let Some(steady) = &mut self.steady {
                    if self.operands.facts[fact].is_local {
                        return Err(Exit::Abandon);
                    }
                    steady.read.push((fact, truth));
                    steady.written_as.push((id, index, truth == sense));
                }
                truth == sense
            }
        };
        Ok(truth != negated)
    }

    fn fact(&mut self, fact: usize) -> bool {
        let mut known: &[Literal] = &self.known;
        while let [first, rest @ ..] = known {
            if first.0 == fact {
                return first.1;
            }
            known = rest;
        }
        let truth = self.fork(2) == 0;
        self.known.push((fact, truth));
        truth
    }

    /// In steady play every cooldown is over.
    pub fn is_cooling(&mut self, slot: usize) -> bool {
        if self.steady.is_some() {
            return false;
        }
        // Remembering keeps paths apart, and tells little unless a condition asks too.
        if self.asks_ready {
            self.fact(self.operands.facts.len() + slot)
        } else {
            self.fork(2) == 0
        }
    }

    /// Of an embedded brain, only whether it has finished is kept.
    pub fn guest(&mut self, id: usize, request: Request) -> Run<Value> {
        let key = self.program.slots.len() + self.model.regions + id;
        let is_finished = self.memory.get(key) != 0;
        let outcomes: &[_] = match request {
            Request::IsFinished => return Ok(Value::of(is_finished)),
            Request::IsCommitted if is_finished => return Ok(Value::of(false)),
            Request::EndedAs(_) if !is_finished => return Ok(Value::of(false)),
            Request::IsCommitted
            | Request::MayBeIdle
            | Request::EndedAs(_)
            | Request::Advance
            | Request::Forget
            | Request::Cool
            | Request::Mend
            | Request::Begin => return Ok(Value::Open),
            Request::Enter | Request::Leave => {
                self.memory.set(key, 0);
                &["Still"]
            }
            Request::Turn => &["Paused", "Done", "Failed"],
            _ if is_finished || id >= self.model.states.len() => &["Still"],
            Request::Hear if self.steady.is_some() => return Err(Exit::Abandon),
            _ => &["Still", "Moved", "Finished"],
        };
        self.unseen_rust();
        let outcome = match &mut self.steady {
            Some(steady) => {
                steady.has_run_guest = true;
                outcomes[0]
            }
            None => outcomes[self.fork(outcomes.len())],
        };
        if outcome == "Finished" {
            self.memory.set(key, 1);
        }
        Ok(Value::Name(outcome))
    }

    pub fn report(&mut self, event: Event, arguments: &[Expr]) -> Run {
        if let Event::PassedOver | Event::Timer | Event::Done | Event::Pace(_) = event {
            return Ok(());
        }
        let (model, row) = (self.model, self.number(&arguments[0])?);
        match event {
            Event::Entered if !self.reached.states[row] => {
                self.reached.states[row] = true;
                self.reached.ways_in[row] = self.last_move;
            }
            // Entry clears these anyway. Until then they would only tell situations apart.
            Event::Exited if !self.program.slots.is_empty() => {
                self.forget(
                    &|role| matches!(role, Role::Fired(it) if model.rules[it].state == row),
                );
            }
            Event::Held => self.reached.rules[row] = true,
            Event::Step => self.reached.steps[row] = true,
            Event::Choice | Event::Scores => {
                let arm = self.number(&arguments[2])?;
                let arms = match event {
                    Event::Choice => &mut self.reached.step_arms[row],
                    _ => &mut self.reached.rule_arms[row],
                };
                if let Some(is_picked) = arms.get_mut(arm) {
                    *is_picked = true;
                }
            }
            Event::Rule | Event::Reaction | Event::Goto => {
                let target = match arguments {
                    [_, target, ..] => Some(self.number(target)?),
                    _ => None,
                };
                let mut cause = Cause::Goto(row);
                if event != Event::Goto {
                    self.reached.rules[row] = true;
                    cause = Cause::Rule(row);
                }
                self.last_move = Some(Move { cause, target });
                return self.note_move(Move { cause, target });
            }
            _ => {}
        }
        Ok(())
    }
}
