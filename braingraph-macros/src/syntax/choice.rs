//! `choose` and `best`, and their arms.

use proc_macro2::TokenTree;

use super::keywords::{at_keyword_and_operand, expression_length};
use super::limit;
use super::parser::Parser;
use super::tree::{Arm, Choice, Code, Labelled, Notes, Step, StepKind};
use crate::tokens::extent::Until;
use crate::tokens::{self, Cursor};

impl Parser<'_> {
    pub fn choice(&mut self, input: &mut Cursor, keyword: &str) -> Labelled {
        let span = input.previous_span();
        let no_repeat = self.keyword(input, &["no_repeat"], true).is_some();
        let (label, kind) = match keyword {
            "best" => ("best", Choice::Best),
            _ if no_repeat => ("choose no_repeat", Choice::NoRepeat),
            _ => ("choose", Choice::Weighted),
        };
        if no_repeat && kind == Choice::Best {
            self.error(
                input.previous_span(),
                "remove `no_repeat`: only `choose` takes it",
            );
        }

        let mut arms = Vec::new();
        let example = format!("{keyword} {{ 1 if condition => step }}");
        if let Some(body) = self.braces(input, &example) {
            let mut inside = Cursor::inside(&body);
            if inside.is_empty() {
                self.error(span, format!("`{keyword}` needs an arm, as in `{example}`"));
            }
            let mut is_compiled_out = !inside.is_empty() && !self.is_discarding;
            while !inside.is_empty() {
                let arm = self.annotated(&mut inside, |parser, input, notes| {
                    parser.arm(input, &notes)
                });
                is_compiled_out &= arm.is_none();
                arms.extend(arm.flatten());
                while inside.eat_operator(",") || inside.eat_operator(";") {}
            }
            if is_compiled_out {
                self.error(
                    span,
                    format!("every arm is compiled out: give the `{keyword}` a `#[cfg]` too"),
                );
            }
        }
        if arms.len() > limit::ARMS {
            self.past_limit(
                span,
                format!("`{keyword}` has at most {} arms: nest them", limit::ARMS),
            );
        }
        let otherwise = self.otherwise(input);
        (
            label.to_owned(),
            StepKind::Choice {
                kind,
                arms,
                otherwise,
            },
        )
    }

    fn arm(&mut self, input: &mut Cursor, notes: &Notes) -> Option<Arm<Step, Code>> {
        self.refuse_old_names(notes);
        let length = expression_length(input.rest(), Until::End);
        let is_guard = input.at_word("if") && !input.rest()[..length].iter().any(is_else);
        let after = input.ahead(length);
        let is_weight = tokens::operator(after) == Some("=>")
            || tokens::word(after).is_some_and(|word| word == "if");
        let is_step = (input.at_word("run") || input.at_word("wait")) && !is_weight;
        if length == 0 || is_guard || is_step || input.at_word("_") {
            self.expected(
                input,
                "an arm that begins with its number, as in `1 if condition => step`",
            );
            self.skip_line(input);
            return None;
        }
        let weight = self.rust(input, length);
        let mut condition = self.guard(input);
        let has_cooldown = self.keyword(input, &["cooldown"], at_keyword_and_operand(input));
        let cooldown = has_cooldown.map(|_| self.duration(input, Until::End));
        if cooldown.is_some() && input.at_word("if") {
            self.error(
                input.span(),
                "the condition comes first, as in `1 if condition cooldown 2s => step`",
            );
            condition = self.guard(input);
        }
        while input.eat_word("cooldown") {
            self.error(
                input.previous_span(),
                "an arm has one `cooldown`: remove this one",
            );
            self.duration(input, Until::End);
        }
        let steps = if !self.arrow(input) {
            Vec::new()
        } else if input.at_braces() {
            self.steps(input, "1 => { … }")
        } else {
            Vec::from_iter(self.step(input, true))
        };
        let guard = condition.as_ref().map(|code| format!(" if {}", code.label));
        let time = cooldown
            .as_ref()
            .map(|it| format!(" cooldown {}", it.code.label));
        let label = weight.label.clone() + &guard.unwrap_or_default() + &time.unwrap_or_default();
        Some(Arm {
            label,
            weight,
            condition,
            cooldown,
            steps,
        })
    }
}

pub fn is_else(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident == "else")
}
