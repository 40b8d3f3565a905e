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
use crate::diagnostics::{Level, Levels, Lint, Warning};
use crate::model::{Model, Rule};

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
    /// `levels` are those of the state, rule or step that it is about.
    fn warn(&mut self, lint: Lint, levels: &Levels, span: Span, message: String) {
        if levels.of(lint) != Some(Level::Allow) {
            self.warnings.push(Warning {
                levels: levels.clone(),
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
