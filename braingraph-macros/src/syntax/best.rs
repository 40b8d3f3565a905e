//! The `best` rule.

use super::choice::is_else;
use super::keywords::{STEPS, at_keyword_and_operand, expression_length};
use super::limit;
use super::parser::Parser;
use super::tree::{BestArm, Notes, Rule, StatePath, Trigger};
use crate::tokens::Cursor;
use crate::tokens::extent::Until;

const EXAMPLE: &str = "best { score if condition => State; }";

impl Parser<'_> {
    /// What follows `best` among the lines of a state.
    pub fn best_rule(&mut self, input: &mut Cursor, notes: Notes) -> Rule {
        let keyword = input.previous_span();
        let has_margin = self.keyword(input, &["margin"], true);
        let margin = has_margin.map(|_| {
            self.expression(
                input,
                Until::Braces,
                "a number, as in `best margin 0.1 { … }`",
            )
        });
        let mut arms = Vec::new();
        if let Some(body) = self.braces(input, EXAMPLE) {
            let mut inside = Cursor::inside(&body);
            let mut is_compiled_out = !self.is_discarding;
            while !inside.is_empty() {
                let arm = self.annotated(&mut inside, |parser, input, notes| {
                    parser.best_arm(input, &notes)
                });
                is_compiled_out &= arm.is_none();
                arms.extend(arm.flatten());
                while inside.eat_operator(",") || inside.eat_operator(";") {}
            }
            if body.stream().is_empty() {
                self.error(keyword, format!("`best` needs an arm, as in `{EXAMPLE}`"));
            } else if is_compiled_out {
                self.error(
                    keyword,
                    "every arm is compiled out: give the `best` a `#[cfg]` too",
                );
            }
        }
        if arms.len() > limit::ARMS {
            self.past_limit(
                keyword,
                format!("`best` has at most {} arms: nest them", limit::ARMS),
            );
        }
        if input.at_word("else") {
            self.error(
                input.span(),
                "the `best` rule has no `else`: add an arm with a low score and no `if`",
            );
            self.skip_line(input);
        }
        Rule {
            notes,
            keyword,
            trigger: Trigger::Best,
            condition: None,
            target: None,
            effect: None,
            margin,
            arms,
        }
    }

    fn best_arm(&mut self, input: &mut Cursor, notes: &Notes) -> Option<BestArm> {
        self.refuse_old_names(notes);
        let length = expression_length(input.rest(), Until::End);
        let is_guard = input.at_word("if") && !input.rest()[..length].iter().any(is_else);
        if length == 0 || is_guard || input.at_word("_") {
            self.expected(
                input,
                "an arm that begins with its score, as in `1.0 if condition => State;`",
            );
            self.skip_line(input);
            return None;
        }
        let score = self.rust(input, length);
        let condition = self.guard(input);
        if input.eat_word("cooldown") {
            self.error(
                input.previous_span(),
                "an arm of the `best` rule has no `cooldown`: give it to the target state",
            );
            self.duration(input, Until::End);
        }
        let guard = condition.as_ref().map(|code| format!(" if {}", code.label));
        Some(BestArm {
            label: score.label.clone() + &guard.unwrap_or_default(),
            score,
            condition,
            target: self.arrow(input).then(|| self.best_target(input)).flatten(),
        })
    }

    fn best_target(&mut self, input: &mut Cursor) -> Option<StatePath> {
        let start = input.span();
        let is_step = input
            .word()
            .is_some_and(|word| word != "goto" && STEPS.contains(&&*word));
        let target = if input.at_braces() || is_step && at_keyword_and_operand(input) {
            self.error(start, "an arm of the `best` rule names a state: to pick among steps, put the `best` in a `sequence`");
            None
        } else {
            self.target(input)
        };
        let Some(target) = target else {
            self.skip_line(input);
            return None;
        };
        if target.history.is_some() {
            self.error(
                start,
                format!(
                    "an arm of `best` has no history: write `=> {}`",
                    target.path.label()
                ),
            );
        }
        if input.at_braces() {
            self.error(
                input.span(),
                "an arm of `best` has no effect: move this into the target's `enter`",
            );
            input.skip(1);
        } else if !input.is_empty() && !input.at_operator(",") {
            self.terminator(input, true);
        }
        Some(target.path)
    }
}
