//! The arguments, `let`s and cooldowns of states, and the arguments that a target gives.

use super::variables::NAMES;
use super::{Feature, Generator};
use crate::chart::{StateId, Target, Value, Variable};

impl Generator {
    /// Comes before any rule or step is made, since those name other states.
    pub fn add_data(&mut self, id: StateId) {
        let state = &self.chart.states[id];
        let (None, Some(parent)) = (state.header, state.parent) else {
            return;
        };
        if self.chart.is_final(id) {
            return;
        }
        self.look_from(id);
        // No two variables of one state have the same name.
        let mut names: Vec<_> = (0..NAMES).collect();
        self.rng.shuffle(&mut names);

        if self.uses(Feature::Data, 45) {
            let mut has_default = self.chart.is_parallel(parent);
            for _ in 0..self.rng.choice([1, 1, 2]).unwrap() {
                has_default |= self.chance(45);
                let (variable, value) = self.named(id, names.pop().unwrap());
                let argument = (variable, has_default.then_some(value));
                self.chart.states[id].arguments.push(argument);
            }
        }
        if self.uses(Feature::Data, 20) {
            let binding = self.named(id, names.pop().unwrap());
            self.chart.states[id].lets.push(binding);
        }
        if self.uses(Feature::Cooldown, 40) {
            self.chart.states[id].cooldown = Some(self.time(id));
        }
    }

    /// Declares a variable, with a value that does not see it.
    pub fn named(&mut self, state: StateId, name: u8) -> (Variable, Value) {
        let ty = self.ty();
        let value = self.value(state, ty);
        let variable = Variable {
            name,
            ..self.variable(ty)
        };
        self.declare(variable);
        (variable, value)
    }

    /// Makes just the variables of `id` and the states around it visible.
    pub fn look_from(&mut self, id: StateId) {
        self.visible.clear();
        for outer in self.chart.path(id) {
            let state = &self.chart.states[outer];
            let arguments = state.arguments.iter().map(|argument| argument.0);
            let lets = state.lets.iter().map(|binding| binding.0);
            for variable in arguments.chain(lets).collect::<Vec<_>>() {
                self.declare(variable);
            }
        }
    }

    /// A way to `state` with the arguments that it needs, and some that it does not. Unless it
    /// `may_restart`, it gives none to the states around `from`.
    pub fn way_to(&mut self, from: StateId, state: StateId, may_restart: bool) -> Target {
        let mut target = Target::bare(state);
        for outer in self.chart.path(state) {
            let arguments = self.chart.states[outer].arguments.clone();
            let needed = arguments
                .iter()
                .filter(|argument| argument.1.is_none())
                .count();
            let is_given = if arguments.is_empty() {
                false
            } else if target.given.is_empty() && self.chart.contains(outer, from) {
                may_restart && !self.chart.is_final(state) && self.chance(35)
            } else {
                needed > 0 || self.chance(50)
            };
            if is_given {
                let given = arguments[..self.rng.usize(needed..=arguments.len())].iter();
                let values = given.map(|argument| self.value(from, argument.0.ty));
                target.given.push((outer, values.collect()));
            }
        }
        target
    }
}
