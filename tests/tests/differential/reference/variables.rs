//! Variables. Each has a place of its own for each chain of calls, and shares it with none.

use super::Run;
use crate::chart::{Sink, StateId, Value, Variable};

impl Run<'_, '_> {
    pub fn read(&self, state: StateId, variable: Variable) -> u8 {
        self.brain.active[&state].variables[&(self.calls.clone(), variable.tag)]
    }

    pub fn assign(&mut self, state: StateId, variable: Variable, value: u8) {
        let place = (self.calls.clone(), variable.tag);
        self.visit(state).variables.insert(place, value);
    }

    pub fn store(&mut self, state: StateId, sink: Sink, value: u8) {
        match sink {
            Sink::Let(variable) | Sink::Variable(variable) => self.assign(state, variable, value),
            Sink::Count => self.memory(state).count = value,
        }
    }

    /// What the world is given to work out `value` from.
    pub fn input(&self, state: StateId, value: Value) -> u8 {
        self.read_argument(state, value.mentions_params);
        value.from.map_or(0, |variable| self.read(state, variable))
    }

    pub fn evaluate(&mut self, state: StateId, value: Value) -> u8 {
        let input = self.input(state, value);
        self.world.value(input)
    }
}
