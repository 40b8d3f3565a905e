//! The last thing that was heard of each state, rule, condition and choice of one agent.

use alloc::collections::BTreeMap;
use core::mem::take;
use core::time::Duration;

use smallvec::SmallVec;

use crate::graph::{Condition, Rule, Step};
use crate::observer::{Cause, EventKind, PassReason};
use crate::std_prelude::*;
use crate::view::place::{Path, Place};

/// When an event was heard. The order tells apart the events of one frame.
#[derive(Debug, Clone, Copy)]
pub struct Stamp {
    pub order: u64,
    pub time: Duration,
}

#[derive(Debug, Clone, Default)]
pub struct Facts {
    /// The active states.
    pub stays: BTreeMap<Place, Stay>,
    pub choices: BTreeMap<Path, Choice>,
    conditions: BTreeMap<Path, Evaluation>,
    rules: BTreeMap<Path, (Stamp, Mark)>,
    /// When a sequence last came to each step.
    steps: BTreeMap<Path, Stamp>,
    /// Of each `best` rule.
    scores: BTreeMap<Path, (Stamp, Weighing)>,
    /// Of the condition that is being evaluated.
    operands: Operands,
}

type Operands = SmallVec<[Option<bool>; 8]>;

#[derive(Debug, Clone)]
pub struct Stay {
    pub since: Stamp,
    /// Whether the entry itself was heard. If not, the state is older than `since`.
    pub is_exact: bool,
}

#[derive(Debug, Clone)]
pub struct Evaluation {
    pub at: Stamp,
    pub condition: &'static Condition,
    pub value: bool,
    pub operands: Operands,
}

#[derive(Debug, Clone, Copy)]
pub enum Mark {
    Fired,
    Reacted,
    Held,
    PassedOver(PassReason),
    Timer(Duration),
    /// A `best` scored its arms, and picked one or none.
    Scored(bool),
}

#[derive(Debug, Clone)]
pub struct Choice {
    pub at: Stamp,
    pub place: Place,
    pub step: &'static Step,
    pub weighing: Weighing,
}

/// How the arms of a choice or of a `best` rule were weighed.
#[derive(Debug, Clone)]
pub struct Weighing {
    /// Each one's number and condition, where those were read.
    pub arms: Vec<(Option<f64>, Option<Evaluation>)>,
    pub passed_over: Option<usize>,
    pub picked: Option<usize>,
}

impl Facts {
    /// Takes an event of the brain whose root is `root`.
    pub fn hear(&mut self, root: &Place, event: EventKind<'_>, at: Stamp) {
        let mut mark = |rule: &Rule, mark| {
            self.rules.insert(root.path(rule.index), (at, mark));
        };
        match event {
            EventKind::Transition {
                cause: Cause::Rule(rule),
                ..
            } => mark(rule, Mark::Fired),
            EventKind::Reaction(rule) => mark(rule, Mark::Reacted),
            EventKind::Held(rule) => mark(rule, Mark::Held),
            EventKind::PassedOver { rule, reason } => mark(rule, Mark::PassedOver(reason)),
            EventKind::Timer { rule, left } => mark(rule, Mark::Timer(left)),
            EventKind::Operand { index, value, .. } => {
                self.operands
                    .resize(self.operands.len().max(index + 1), None);
                self.operands[index] = Some(value);
            }
            EventKind::Condition { condition, value } => {
                let operands = take(&mut self.operands);
                let evaluation = Evaluation {
                    at,
                    condition,
                    value,
                    operands,
                };
                self.conditions
                    .insert(root.path(condition.index), evaluation);
            }
            EventKind::Step(step) => {
                self.steps.insert(root.path(step.index), at);
            }
            EventKind::Choice {
                step,
                weights,
                passed_over,
                picked,
            } => {
                let conditions = step.kind.arms().iter().map(|arm| arm.condition);
                let weighing = Weighing {
                    arms: self.take_arms(root, conditions, weights),
                    passed_over,
                    picked,
                };
                let choice = Choice {
                    at,
                    place: root.at_index(step.state),
                    step,
                    weighing,
                };
                self.choices.insert(root.path(step.index), choice);
            }
            EventKind::Scores {
                rule,
                scores,
                picked,
            } => {
                mark(rule, Mark::Scored(picked.is_some()));
                let conditions = rule.arms.iter().map(|arm| arm.condition);
                let weighing = Weighing {
                    arms: self.take_arms(root, conditions, scores),
                    passed_over: None,
                    picked,
                };
                self.scores.insert(root.path(rule.index), (at, weighing));
            }
            _ => {}
        }
    }

    /// The evaluations are used up, so that an arm which is cooling does not show an earlier one.
    fn take_arms(
        &mut self,
        root: &Place,
        conditions: impl Iterator<Item = Option<usize>>,
        numbers: &[Option<f64>],
    ) -> Vec<(Option<f64>, Option<Evaluation>)> {
        let evaluations = conditions.map(|index| self.conditions.remove(&root.path(index?)));
        numbers.iter().copied().zip(evaluations).collect()
    }

    /// The stay in a state that is known to be active, though its entry may not have been heard.
    pub fn stay(&mut self, place: Place, since: Stamp) -> &mut Stay {
        self.stays.entry(place).or_insert(Stay {
            since,
            is_exact: false,
        })
    }

    /// The last evaluation of a condition of the state at `place`, since that was entered.
    pub fn evaluation(&self, place: &Place, condition: usize) -> Option<&Evaluation> {
        let evaluation = self.conditions.get(&place.path(condition))?;
        self.is_current(place, evaluation.at).then_some(evaluation)
    }

    pub fn mark(&self, place: &Place, rule: &Rule) -> Option<(Stamp, Mark)> {
        let mark = *self.rules.get(&place.path(rule.index))?;
        self.is_current(place, mark.0).then_some(mark)
    }

    pub fn scores(&self, place: &Place, rule: &Rule) -> Option<&Weighing> {
        let (at, weighing) = self.scores.get(&place.path(rule.index))?;
        self.is_current(place, *at).then_some(weighing)
    }

    /// When a sequence last came to `step`, since the state at `place` was entered.
    pub fn arrival(&self, place: &Place, step: &Step) -> Option<Duration> {
        let at = *self.steps.get(&place.path(step.index))?;
        self.is_current(place, at).then_some(at.time)
    }

    pub fn gate(&self, place: &Place) -> Option<&Evaluation> {
        let gate = place.state.gate?;
        // The outermost gate is read before its state is entered.
        if place.is_root() && !place.is_embedded() {
            return self.conditions.get(&place.path(gate));
        }
        self.evaluation(place, gate)
    }

    /// The outermost states whose gates were last false. `root` is one even before it is entered.
    pub fn closed_gates<'a>(&'a self, root: &'a Place) -> Vec<(&'a Place, &'a Evaluation)> {
        let mut closed: Vec<(&Place, _)> = Vec::new();
        for place in [root].into_iter().chain(self.stays.keys()) {
            if let Some(gate) = self.gate(place).filter(|gate| !gate.value)
                && !closed.iter().any(|(outer, _)| outer.contains(place))
            {
                closed.push((place, gate));
            }
        }
        closed
    }

    fn is_current(&self, place: &Place, at: Stamp) -> bool {
        let stay = self.stays.get(place);
        stay.is_some_and(|stay| !stay.is_exact || stay.since.order < at.order)
    }
}
