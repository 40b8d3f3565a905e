//! Variables. Each has a place of its own, which for a routine's is one for each chain of calls.

use super::Run;
use crate::chart::{Sink, StateId, Value, Variable};
use crate::coverage::Situation;

impl Run<'_, '_> {
    pub fn read(&self, state: StateId, variable: Variable) -> u8 {
        let of_sequence =
            || self.brain.active[&state].variables[&(self.calls.clone(), variable.tag)];
        self.brain
            .values
            .get(&variable.tag)
            .copied()
            .unwrap_or_else(of_sequence)
    }

    pub fn assign(&mut self, state: StateId, variable: Variable, value: u8) {
        if let Some(of_state) = self.brain.values.get_mut(&variable.tag) {
            *of_state = value;
            return;
        }
        let place = (self.calls.clone(), variable.tag);
        self.visit(state).variables.insert(place, value);
    }

    pub fn store(&mut self, state: StateId, sink: Sink, value: u8) {
        let is_of_state = matches!(sink, Sink::Variable(variable) if self.brain.values.contains_key(&variable.tag));
        self.cover_if(is_of_state, Situation::StoredInStateVariable);
        match sink {
            Sink::Let(variable) | Sink::Variable(variable) => self.assign(state, variable, value),
            Sink::Count => self.memory(state).count = value,
        }
    }

    /// What the world is given to work out `value` from.
    pub fn input(&self, state: StateId, value: Value) -> u8 {
        self.read_argument(state, value.mentions_params);
        self.origin(state, value)
    }

    /// The same, within a larger piece of Rust.
    pub fn origin(&self, state: StateId, value: Value) -> u8 {
        value.from.map_or(0, |variable| self.read(state, variable))
    }

    pub fn evaluate(&mut self, state: StateId, value: Value) -> u8 {
        let input = self.input(state, value);
        self.world.value(input)
    }
}
