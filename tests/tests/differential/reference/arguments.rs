//! The arguments and `let`s of states.

use std::collections::BTreeMap;

use super::Run;
use crate::chart::{ROOT, StateId, Target};
use crate::coverage::Situation;

/// The values that states are to be entered with. Those left out take their defaults.
pub type Arguments = BTreeMap<StateId, Vec<u8>>;

impl Run<'_, '_> {
    /// Each state's arguments are a piece of Rust, unless all are part of a condition that binds.
    pub fn arguments(&self, source: StateId, target: &Target, is_bound: bool) -> Arguments {
        let mut arguments = Arguments::new();
        for (state, values) in &target.given {
            let mentions_params = values.iter().any(|value| value.mentions_params);
            self.read_argument(source, mentions_params && !is_bound);
            let look = |&value| self.world.look(self.origin(source, value));
            arguments.insert(*state, values.iter().map(look).collect());
            self.cover_if(
                self.brain.is_active(*state),
                Situation::ActiveStateGivenArguments,
            );
        }
        self.cover_if(arguments.len() > 1, Situation::TwoStatesGivenArguments);
        self.cover_if(
            is_bound && !arguments.is_empty(),
            Situation::ArgumentsAfterBinding,
        );
        arguments
    }

    pub fn present_arguments(&self, id: StateId) -> Vec<u8> {
        let arguments = self.chart.states[id].arguments.iter();
        arguments
            .map(|(variable, _)| self.read(id, *variable))
            .collect()
    }

    pub fn set_arguments(&mut self, id: StateId, given: &[u8]) {
        let chart = self.chart;
        let state = &chart.states[id];
        for (place, (variable, default)) in state.arguments.iter().enumerate() {
            let value = given.get(place).copied().unwrap_or_else(|| {
                self.cover(Situation::DefaultTaken);
                self.world.look(self.input(id, default.expect("a default")))
            });
            self.brain.values.insert(variable.tag, value);
            let is_region = state.parent.is_some_and(|parent| chart.is_parallel(parent));
            self.cover_if(is_region, Situation::ArgumentOfRegion);
            self.cover_if(
                chart.root_of(id) != ROOT,
                Situation::ArgumentInEmbeddedBrain,
            );
        }
    }

    pub fn set_lets(&mut self, id: StateId) {
        let state = &self.chart.states[id];
        for &(variable, value) in state.lets.iter().chain(&state.added_let) {
            let value = self.evaluate(id, value);
            self.brain.values.insert(variable.tag, value);
        }
    }

    /// Whether `force` would have to invent an argument to get to `target`.
    pub fn lacks_default(&self, target: StateId) -> bool {
        let entered = self
            .chart
            .lineage(target)
            .filter(|&state| !self.brain.is_active(state));
        let mut arguments = entered.flat_map(|state| &self.chart.states[state].arguments);
        arguments.any(|(_, default)| default.is_none())
    }
}
