//! Warnings of what is allowed, but is likely a mistake.
//!
//! None may fire on a correct brain, so each stays silent wherever it cannot be sure.
//!
//! `reach`, `shadow` and `steps` read the model alone, so they work on a brain of any size, and they
//! name the exact cause. `churn` and `starved` word what the explorer finds.

mod churn;
mod endings;
mod pattern;
mod reach;
mod shadow;
mod starved;
mod starved_steps;
mod steps;
mod story;

use proc_macro2::{Span, TokenStream};

use crate::diagnostics::{Level, Levels, Lint, Warning};
use crate::explore::{Operands, Reached};
use crate::ir::Program;
use crate::ir::lower::Source;
use crate::model::{Model, Rule, RuleId, StateId, Trigger};
use crate::{Diagnostics, explore, tokens};

/// `program` is that of `model`, before any pass.
pub fn run(model: &Model, program: &Program, sources: &[Source], diagnostics: &mut Diagnostics) {
    let operands = &Operands::new(model, program, sources);
    let findings = explore::run(model, program, sources, operands);
    let mut linter = Linter {
        model,
        operands,
        reachable: &reach::reachable(model),
        reached: findings.reached.as_ref(),
        shadowed: Vec::new(),
        churning: Vec::new(),
        warnings: &mut diagnostics.warnings,
    };
    linter.unreachable_states();
    linter.dead_ends();
    linter.shadowed_rules();
    linter.churn(&findings.cycles);
    linter.sequences();
    linter.endings();
    if let Some(reached) = linter.reached {
        linter.starved(reached);
    }
}

struct Linter<'a> {
    model: &'a Model,
    operands: &'a Operands,
    /// The states that something leads to.
    reachable: &'a [bool],
    /// What the explorer has reached, if it came to its end.
    reached: Option<&'a Reached>,
    /// The rules and the states whose trouble has been told already.
    shadowed: Vec<RuleId>,
    churning: Vec<StateId>,
    warnings: &'a mut Vec<Warning>,
}

impl<'a> Linter<'a> {
    /// `levels` are those of the state, rule or step that it is about.
    fn warn(&mut self, lint: Lint, levels: &Levels, span: Span, message: String) {
        self.warn_if(None, lint, levels, span, message);
    }

    fn warn_if(
        &mut self,
        only_if: Option<TokenStream>,
        lint: Lint,
        levels: &Levels,
        span: Span,
        message: String,
    ) {
        if levels.of(lint) != Some(Level::Allow) {
            self.warnings.push(Warning {
                levels: levels.clone(),
                lint,
                span,
                message,
                only_if,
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
