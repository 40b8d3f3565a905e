//! What only the variant has, in a brain that is written as a base and a variant.

use super::Generator;
use super::variables::NAMES;
use crate::chart::{ROOT, StateId};

impl Generator {
    /// Whether the text that is being made may name `state`. The base lacks those that are added.
    pub fn can_name(&self, state: StateId) -> bool {
        !self.chart.is_added(state) || self.is_in_variant && self.routine.is_none()
    }

    /// Adds rules and a `let` to some states, and picks one to replace.
    pub fn vary(&mut self) {
        let chart = &self.chart;
        let shared: Vec<_> = chart
            .own_descendants(ROOT)
            .filter(|&id| !chart.is_added(id))
            .collect();
        self.chart.replaced = self.rng.choice(&shared).copied();
        self.is_in_variant = true;
        for id in shared.into_iter().chain([ROOT]) {
            let children = &self.chart.states[id].children;
            let new_child = children
                .iter()
                .copied()
                .find(|&child| self.chart.states[child].is_added);
            if self.chart.is_final(id) || new_child.is_none() && self.chance(70) {
                continue;
            }
            self.look_from(id);
            if id != ROOT && self.chance(50) {
                // A name of its own, so that it hides nothing from the shared text.
                self.chart.states[id].added_let = Some(self.named(id, NAMES));
            }
            let trigger = self.trigger(id);
            let rule = self.rule(id, trigger, new_child);
            self.chart.states[id].rules.insert(0, rule);
            self.chart.states[id].added_rules = 1;
        }
    }
}
