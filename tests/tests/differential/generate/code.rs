//! The user's own Rust: conditions, durations and blocks.

use super::{Feature, Generator};
use crate::chart::{Action, Block, Condition, StateId, Time, Variable};
use crate::shared::world::{FLAGS, SIGNALS};

impl Generator {
    pub fn flag(&mut self) -> Condition {
        Condition::Flag(self.rng.u8(..FLAGS))
    }

    pub fn condition(&mut self, state: StateId) -> Condition {
        if !self.is_exporting() && self.uses(Feature::Queries, 18) {
            return self.query(state);
        }
        let operand = |this: &mut Self| Box::new(this.condition(state));
        match self.rng.u8(..20) {
            0..3 => Condition::Not(operand(self)),
            3..5 => Condition::And(operand(self), operand(self)),
            5..7 => Condition::Or(operand(self), operand(self)),
            7..9 if self.header(state).counts => Condition::CountBelow(self.rng.u8(1..4)),
            9..11 if self.header(state).pause.is_some() => Condition::PauseIsZero,
            11..17 if !self.visible.is_empty() => {
                Condition::IsEven(self.any_visible(|_| true).unwrap())
            }
            _ => self.flag(),
        }
    }

    /// `in` or `ready`.
    fn query(&mut self, state: StateId) -> Condition {
        let states = self.chart.own_descendants(self.chart.root_of(state));
        let states: Vec<_> = states.filter(|&other| self.can_name(other)).collect();
        let other = self.rng.choice(states).unwrap();
        if self.chart.states[other].cooldown.is_some() && self.chance(70) {
            Condition::Ready(other)
        } else {
            Condition::In(other)
        }
    }

    /// A condition that binds. Its variables stay visible.
    pub fn binding_condition(&mut self, state: StateId) -> Condition {
        let mut operands = Vec::from_iter(self.maybe(20, |this| this.condition(state)));
        for _ in 0..self.rng.choice([1, 1, 1, 1, 2]).unwrap() {
            let ty = self.ty();
            let variable = Variable {
                is_mut: false,
                ..self.variable(ty)
            };
            operands.push(Condition::Let(
                variable,
                self.rng.u8(..FLAGS),
                self.value(state, ty),
            ));
            self.declare(variable);
        }
        operands.extend(self.maybe(30, |this| this.condition(state)));
        Condition::Binding(operands)
    }

    pub fn mentions_params(&mut self, state: StateId) -> bool {
        self.header(state).pause.is_some() && self.chance(25)
    }

    /// A block that ends by raising a signal, now and then, if the brain can raise one.
    pub fn raising_block(&mut self, state: StateId) -> Option<Block> {
        (self.header(state).raises && self.chance(40)).then(|| {
            let mut block = self.block(state);
            block.actions.push(Action::Raise(self.rng.u8(..SIGNALS)));
            block
        })
    }

    pub fn millis(&mut self) -> u64 {
        if self.is_calm {
            return self.rng.u64(20..200);
        }
        self.rng.choice([0, 10, 10, 15, 20, 30, 50]).unwrap()
    }

    pub fn time(&mut self, state: StateId) -> Time {
        match self.rng.u8(..4) {
            0 if !self.is_calm || self.chance(25) => Time::Asked(self.millis()),
            1 if self.header(state).pause.is_some() => Time::Param,
            2 if !self.visible.is_empty() && !self.is_calm => {
                Time::Variable(self.any_visible(|_| true).unwrap())
            }
            _ => Time::Millis(self.millis()),
        }
    }

    pub fn block(&mut self, state: StateId) -> Block {
        let header = self.header(state);
        let action = |_| match self.rng.u8(..10) {
            0 => Some(Action::Flip(self.rng.u8(..FLAGS))),
            1..3 if header.counts => Some(Action::Count),
            3..5 if header.raises => Some(Action::Raise(self.rng.u8(..SIGNALS))),
            // In a routine, `return` is a step.
            5 if self.routine.is_none() => self.maybe(30, |this| Action::ReturnIf(this.flag())),
            6 if header.pause.is_some() => Some(Action::ReadPause),
            7..10 => self
                .any_visible(|variable| variable.is_mut)
                .map(Action::Change),
            _ => None,
        };
        let mut actions: Vec<_> = (0..2).filter_map(action).collect();
        actions.extend(self.visible.iter().copied().map(Action::Show));
        Block {
            tag: self.tag(),
            actions,
        }
    }
}
