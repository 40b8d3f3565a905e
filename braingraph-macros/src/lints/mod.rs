//! Warnings of what is allowed, but is likely a mistake.
//!
//! None may fire on a correct brain, so each stays silent wherever it cannot be sure.

mod flip_flop;
mod pattern;
mod reach;
mod shadow;
mod steps;

use proc_macro2::Span;

use crate::Diagnostics;
use crate::diagnostics::{Lint, Warning};
use crate::model::{Model, Rule, StateId};

pub fn run(model: &Model, diagnostics: &mut Diagnostics) {
    let mut linter = Linter {
        model,
        warnings: &mut diagnostics.warnings,
    };
    linter.unreachable_states();
    linter.dead_ends();
    linter.shadowed_rules();
    linter.flip_flops();
    linter.sequences();
}

struct Linter<'a> {
    model: &'a Model,
    warnings: &'a mut Vec<Warning>,
}

impl<'a> Linter<'a> {
    fn state_allows(&self, state: StateId, lint: Lint) -> bool {
        let mut around = self.model.lineage(state);
        around.any(|state| self.model.states[state].notes.allowed.contains(&lint))
    }

    fn rule_allows(&self, rule: &Rule, lint: Lint) -> bool {
        rule.notes.allowed.contains(&lint) || self.state_allows(rule.state, lint)
    }

    fn warn(&mut self, lint: Lint, state: StateId, span: Span, message: String) {
        if !self.state_allows(state, lint) {
            self.warnings.push(Warning {
                lint,
                span,
                message,
            });
        }
    }

    fn condition_label(&self, rule: &Rule) -> Option<&'a str> {
        Some(&self.model.conditions[rule.condition?].code.label)
    }
}
