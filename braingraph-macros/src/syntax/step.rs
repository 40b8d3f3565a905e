//! The steps of a sequence.

use proc_macro2::TokenTree;

use super::keywords::STEPS;
use super::limit;
use super::parser::Parser;
use super::statement::refusal;
use super::step_start::{assigned_place, is_rust, must_be_keyword, opens_block};
use super::tree::{Action, Call, Labelled, Notes, Sink, Step, StepKind};
use super::variable::is_typed_for;
use crate::tokens::extent::Until;
use crate::tokens::{self, Cursor};

impl Parser<'_> {
    /// The steps in the braces that come next.
    pub fn steps(&mut self, input: &mut Cursor, example: &str) -> Vec<Step> {
        let Some(body) = self.braces(input, example) else {
            return Vec::new();
        };
        let mut input = Cursor::inside(&body);
        if input.at_word("sequence")
            && opens_block(&input)
            && let [_, TokenTree::Group(inner)] = input.rest()
        {
            self.error(
                input.span(),
                "these braces hold steps already: remove `sequence` and its braces",
            );
            input = Cursor::inside(&inner.clone());
        }
        let mut steps = Vec::new();
        while !input.is_empty() {
            if !input.eat_operator(";") {
                steps.extend(self.step(&mut input, false));
            }
        }
        steps
    }

    pub fn step(&mut self, input: &mut Cursor, in_arm: bool) -> Option<Step> {
        self.annotated(input, |parser, input, notes| {
            parser.bare_step(input, notes, in_arm)
        })?
    }

    pub fn bare_step(&mut self, input: &mut Cursor, notes: Notes, in_arm: bool) -> Option<Step> {
        let (span, levels) = (input.span(), notes.levels.clone());
        self.step_depth += 1;
        let labelled = if self.step_depth > limit::STEP_DEPTH {
            let limit = limit::STEP_DEPTH;
            self.past_limit(
                span,
                format!("steps nest at most {limit} deep, `else if` included"),
            );
            input.skip(input.rest().len());
            None
        } else {
            self.labelled_step(input, notes, in_arm)
        };
        self.step_depth -= 1;
        labelled.map(|(label, kind)| Step {
            span,
            label,
            levels,
            kind,
        })
    }

    fn labelled_step(
        &mut self,
        input: &mut Cursor,
        notes: Notes,
        in_arm: bool,
    ) -> Option<Labelled> {
        let is_for = is_typed_for(input.rest());
        if !is_for && !input.at_word("let") {
            self.refuse_old_names(&notes);
        }
        let labelled = if let Some(message) = refusal(input) {
            self.error(input.span(), message);
            None
        } else if input.eat_word("let") {
            self.let_step(input, notes)
        } else if is_for {
            input.skip(1);
            self.for_step(input, notes)
        } else if input.eat_word("return") {
            Some(self.return_step(input))
        } else if let Some(length) = assigned_place(input.rest()) {
            Some(self.assignment(input, length))
        } else if !is_rust(input)
            && let Some(keyword) = self.keyword(input, &STEPS, must_be_keyword(input))
        {
            self.keyword_step(input, keyword)
        } else {
            return self.statement(input, in_arm);
        };
        match &labelled {
            None => self.skip_line(input),
            Some((_, kind)) if ends_in_braces(kind) && !input.at_word("else") => {}
            Some(_) => self.end_step(input, in_arm),
        }
        labelled
    }

    fn keyword_step(&mut self, input: &mut Cursor, keyword: &str) -> Option<Labelled> {
        let action = |action| (keyword.to_owned(), StepKind::Action(action));
        Some(match keyword {
            "if" => self.branch(input),
            "repeat" | "loop" | "while" => self.cycle(input, keyword),
            "choose" | "best" => self.choice(input, keyword),
            "race" | "join" => self.fork(input, keyword),
            "timeout" => self.timeout(input),
            "run" => self.run(input, None),
            "call" => self.call(input, None),
            "wait" => self.wait(input),
            "fail" => action(Action::Fail),
            "defer" => {
                if !input.at_braces() {
                    self.expected(input, "braces, as in `defer { … }`");
                    return None;
                }
                let block = self.rust(input, 1);
                (
                    format!("defer {}", block.label),
                    StepKind::Action(Action::Defer(block)),
                )
            }
            "goto" => {
                let span = input.previous_span();
                let target = self.state_path(input)?;
                if self.enclosing.is_some() {
                    self.error(span, "a routine has no `goto`: end it with `return` or `fail`, and let its caller go there");
                    return Some(action(Action::Fail));
                }
                (format!("goto {}", target.label()), StepKind::Goto(target))
            }
            _ => {
                if self.loop_depth == 0 {
                    let message = "`break` needs a `repeat`, `for`, `loop` or `while` around it";
                    self.error(input.previous_span(), message);
                }
                action(Action::Break)
            }
        })
    }

    /// What follows `run`.
    pub fn run(&mut self, input: &mut Cursor, sink: Option<Sink>) -> Labelled {
        let command = self.expression(input, Until::End, "a command");
        let otherwise = self.otherwise(input);
        let label = format!("run {}", command.label);
        (
            label,
            StepKind::Run {
                command,
                sink,
                otherwise,
            },
        )
    }

    /// As in Rust, the last statement needs no `;`, and an arm may end in `,`.
    pub fn end_step(&mut self, input: &mut Cursor, in_arm: bool) {
        if input.at_word("else") {
            self.error(
                input.span(),
                "`else` follows only `if` and the steps that can fail: `run`, `call`, `let`, `choose`, `best`, `race`, `join` and `timeout`",
            );
            self.skip_line(input);
        } else if !(input.is_empty() || in_arm && input.at_operator(",")) {
            let is_operand =
                !matches!(input.rest()[0], TokenTree::Punct(_)) || input.at_operator("#");
            self.terminator(input, is_operand);
        }
    }

    fn branch(&mut self, input: &mut Cursor) -> Labelled {
        let condition = self.condition(input, Until::Braces);
        let then = self.steps(input, "if condition { … }");
        let otherwise = if input.at_word("else")
            && tokens::word(input.ahead(1)).is_some_and(|word| word == "if")
        {
            input.skip(1);
            Some(Vec::from_iter(self.step(input, false)))
        } else {
            self.otherwise(input)
        };
        (
            format!("if {}", condition.label),
            StepKind::If {
                condition,
                then,
                otherwise,
            },
        )
    }

    pub fn otherwise(&mut self, input: &mut Cursor) -> Option<Vec<Step>> {
        self.keyword(input, &["else"], opens_block(input))?;
        Some(self.steps(input, "else { … }"))
    }

    pub fn loop_body(&mut self, input: &mut Cursor, label: &str) -> Vec<Step> {
        self.loop_depth += 1;
        let body = self.steps(input, &format!("{label} {{ … }}"));
        self.loop_depth -= 1;
        body
    }

    fn cycle(&mut self, input: &mut Cursor, keyword: &str) -> Labelled {
        let head = match keyword {
            "repeat" => {
                Some(self.expression(input, Until::Braces, "a count, as in `repeat 3 { … }`"))
            }
            "while" => Some(self.condition(input, Until::Braces)),
            _ => None,
        };
        let label = head.as_ref().map_or(keyword.to_owned(), |head| {
            format!("{keyword} {}", head.label)
        });
        let body = self.loop_body(input, &label);
        let kind = match head {
            Some(count) if keyword == "repeat" => StepKind::Repeat { count, body },
            condition => StepKind::Loop { condition, body },
        };
        (label, kind)
    }
}

/// Such a step needs no `;`.
fn ends_in_braces(kind: &StepKind) -> bool {
    match kind {
        StepKind::Run { otherwise, .. }
        | StepKind::Let { otherwise, .. }
        | StepKind::Call(Call { otherwise, .. }) => otherwise.is_some(),
        StepKind::WaitOn { effect, .. } => effect.is_some(),
        StepKind::Action(action) => matches!(action, Action::Defer(_)),
        StepKind::WaitUntil(_) | StepKind::Goto(_) => false,
        StepKind::For { .. }
        | StepKind::Fork { .. }
        | StepKind::Timeout { .. }
        | StepKind::If { .. }
        | StepKind::Repeat { .. }
        | StepKind::Loop { .. }
        | StepKind::Choice { .. } => true,
    }
}
