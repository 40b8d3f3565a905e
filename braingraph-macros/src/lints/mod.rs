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
use crate::model::{Model, Rule, StateId, Trigger};
use crate::tokens;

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

    /// Whether the trigger of `rule` may read a variable of one of `states`. The same text then
    /// means something else outside them.
    fn reads_variables(&self, rule: &Rule, states: impl Iterator<Item = StateId>) -> bool {
        let model = self.model;
        let condition = rule.condition.map(|id| &model.conditions[id].code);
        let time = match &rule.trigger {
            Trigger::When(Some(time)) | Trigger::After(time) => Some(&time.code),
            _ => None,
        };
        states
            .flat_map(|state| model.variables_of(state))
            .any(|variable| {
                condition
                    .iter()
                    .chain(&time)
                    .any(|code| tokens::uses(&code.tokens, &variable.name))
            })
    }

    fn may_be_blocked(&self, rule: &Rule) -> bool {
        rule.target_state()
            .is_some_and(|target| self.model.may_be_blocked(rule.state, target))
    }

    fn condition_label(&self, rule: &Rule) -> Option<&'a str> {
        Some(&self.model.conditions[rule.condition?].code.label)
    }
}
