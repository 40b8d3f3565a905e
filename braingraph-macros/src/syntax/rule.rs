//! Rules: a trigger, `=>`, and a result.

use proc_macro2::Ident;

use super::keywords::{after_cooldown, at_keyword_and_operand, at_line, expression_length};
use super::parser::Parser;
use super::target::{CODE_AS_TARGET, is_code};
use super::tree::{Code, History, Notes, Rule, Target, Trigger};
use crate::tokens::extent::{self, Until};
use crate::tokens::{self, Cursor};

impl Parser<'_> {
    /// The rest of a line that begins with a rule's keyword.
    pub fn rule(&mut self, input: &mut Cursor, keyword: &str, notes: Notes) -> Rule {
        let span = input.previous_span();
        if keyword == "best" {
            return self.best_rule(input, notes);
        }
        let (trigger, condition) = match keyword {
            "on" => (Trigger::On(self.pattern(input)), self.guard(input)),
            "when" => self.when(input),
            "after" => (
                Trigger::After(self.duration(input, Until::End)),
                self.guard(input),
            ),
            "done" => (Trigger::Done(self.final_name(input)), self.guard(input)),
            _ => (Trigger::Failed, self.guard(input)),
        };
        if tokens::operator(after_cooldown(input, Until::End)) == Some("=>") {
            self.error(
                input.span(),
                "a rule has no `cooldown`: move it into the state that the rule leads to",
            );
            input.skip(1);
            self.duration(input, Until::End);
        }
        let mut rule = Rule {
            notes,
            keyword: span,
            trigger,
            condition,
            target: None,
            effect: None,
            margin: None,
            arms: Vec::new(),
        };
        if self.arrow(input) {
            self.result(input, &mut rule);
        }
        rule
    }

    fn pattern(&mut self, input: &mut Cursor) -> Code {
        let length = extent::pattern(input.rest());
        if length == 0 {
            self.expected(input, "a pattern, as in `on Signal::Hit { .. }`");
        }
        self.rust(input, length)
    }

    fn when(&mut self, input: &mut Cursor) -> (Trigger, Option<Code>) {
        let condition = self.condition(input, Until::End);
        if input.at_word("if") {
            self.error(
                input.span(),
                "`when` has one condition: join the two with `&&`",
            );
            self.guard(input);
        }
        let has_span = self.keyword(input, &["for"], at_keyword_and_operand(input));
        let span = has_span.map(|_| self.duration(input, Until::End));
        (Trigger::When(span), Some(condition))
    }

    fn final_name(&mut self, input: &mut Cursor) -> Option<Ident> {
        // In `done Chase;` it is the arrow that is missing.
        let is_name = input.word().is_some_and(|word| word != "if")
            && tokens::operator(input.ahead(1)) != Some(";");
        is_name.then(|| self.state_name(input))?
    }

    /// Takes `=>` or what was meant for it, and says whether something follows it.
    pub fn arrow(&mut self, input: &mut Cursor) -> bool {
        if input.eat_operator("=>") {
            return true;
        }
        if input.at_operator("->") {
            self.diagnostics
                .error_on(input.take(2), "write `=>` in place of `->`");
            return true;
        }
        if input.is_empty() || at_line(input) {
            if input.blame() {
                self.error(
                    input.previous_span(),
                    "missing `=>` and a result after this",
                );
            }
            return false;
        }
        self.expected(input, "`=>`");
        let is_last_word = input.word().is_some()
            && (tokens::operator(input.ahead(1)) == Some(";") || input.ahead(1).is_empty());
        let has_result = is_last_word || input.at_braces();
        if !has_result {
            self.skip_line(input);
        }
        has_result
    }

    fn result(&mut self, input: &mut Cursor, rule: &mut Rule) {
        if !input.at_braces() {
            rule.target = self.target(input);
            if rule.target.is_none() {
                return self.skip_line(input);
            }
        }
        if input.at_braces() {
            rule.effect = Some(self.rust(input, 1));
        } else {
            self.semicolon(input);
        }
    }

    pub fn target(&mut self, input: &mut Cursor) -> Option<Target> {
        let mut history = None;
        if self.word_before_name(input, "deep") {
            history = Some(History::Deep);
            if !self.word_before_name(input, "history") {
                self.expected(input, "`history` after `deep`");
            }
        } else if self.word_before_name(input, "history") {
            history = Some(History::Shallow);
        } else if self.word_before_name(input, "goto") {
            self.error(
                input.previous_span(),
                "remove `goto`: a rule names its target alone",
            );
        }

        let length = expression_length(input.rest(), Until::Braces);
        if is_code(&input.rest()[..length]) {
            self.diagnostics
                .error_on(input.take(length), CODE_AS_TARGET);
            return None;
        }
        let path = self.state_path(input)?;
        Some(Target { path, history })
    }

    /// Takes `keyword` if a name follows it. Alone, it could be a state's name.
    fn word_before_name(&mut self, input: &mut Cursor, keyword: &'static str) -> bool {
        let is_lowercase = input
            .word()
            .is_some_and(|word| word.starts_with(char::is_lowercase));
        is_lowercase
            && tokens::word(input.ahead(1)).is_some()
            && self.keyword(input, &[keyword], true).is_some()
    }
}
