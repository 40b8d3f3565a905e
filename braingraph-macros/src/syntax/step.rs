//! The steps of a sequence.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::keywords::{STEPS, at_keyword_and_operand, expression_length};
use super::limit;
use super::parser::Parser;
use super::step_start::{binds_in_condition, is_rust, must_be_keyword, opens_block};
use super::tree::{Action, Code, Labelled, Notes, Step, StepKind};
use crate::suggest;
use crate::tokens::extent::{self, Until};
use crate::tokens::{self, Cursor};

impl Parser<'_> {
    /// The steps in the braces that come next.
    pub fn steps(&mut self, input: &mut Cursor, example: &str) -> Vec<Step> {
        let Some(body) = self.braces(input, example) else {
            return Vec::new();
        };
        let mut input = Cursor::inside(&body);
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

    fn bare_step(&mut self, input: &mut Cursor, notes: Notes, in_arm: bool) -> Option<Step> {
        self.refuse_old_names(&notes);
        let span = input.span();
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
            self.labelled_step(input, in_arm)
        };
        self.step_depth -= 1;
        labelled.map(|(label, kind)| Step {
            span,
            label,
            levels: notes.levels,
            kind,
        })
    }

    fn labelled_step(&mut self, input: &mut Cursor, in_arm: bool) -> Option<Labelled> {
        if let Some(message) = refusal(input) {
            self.error(input.span(), message);
            // The later steps would each complain of the name that a `let` was to bind.
            self.gave_up |= input.at_word("let");
            self.skip_line(input);
            return None;
        }
        let keyword =
            (!is_rust(input)).then(|| self.keyword(input, &STEPS, must_be_keyword(input)));

        let (label, kind) = match keyword.flatten() {
            None => return self.statement(input, in_arm),
            Some("if") => return Some(self.branch(input)),
            Some(keyword @ ("repeat" | "loop" | "while")) => {
                return Some(self.cycle(input, keyword));
            }
            Some(keyword @ ("choose" | "best")) => return Some(self.choice(input, keyword)),
            Some("run") => {
                let command = self.expression(input, Until::End, "a command");
                let otherwise = self.otherwise(input);
                let label = format!("run {}", command.label);
                (label, StepKind::Run { command, otherwise })
            }
            Some("wait") => self.wait(input),
            Some("goto") => {
                let Some(target) = self.state_name(input) else {
                    self.skip_line(input);
                    return None;
                };
                (format!("goto {target}"), StepKind::Goto(target))
            }
            Some(_) => {
                if self.loop_depth == 0 {
                    let message = "`break` needs a `repeat`, `loop` or `while` around it";
                    self.error(input.previous_span(), message);
                }
                ("break".to_owned(), StepKind::Action(Action::Break))
            }
        };
        if !matches!(
            kind,
            StepKind::Run {
                otherwise: Some(_),
                ..
            }
        ) {
            self.end_step(input, in_arm);
        }
        Some((label, kind))
    }

    /// As in Rust, the last statement needs no `;`, and an arm may end in `,`.
    fn end_step(&mut self, input: &mut Cursor, in_arm: bool) {
        if input.at_word("else") {
            self.error(
                input.span(),
                "`else` follows only `run`, `choose`, `best` and `if`",
            );
            self.skip_line(input);
        } else if !(input.is_empty() || in_arm && input.at_operator(",")) {
            let is_operand =
                !matches!(input.rest()[0], TokenTree::Punct(_)) || input.at_operator("#");
            self.terminator(input, is_operand);
        }
    }

    fn statement(&mut self, input: &mut Cursor, in_arm: bool) -> Option<Labelled> {
        let length = expression_length(input.rest(), Until::Statement);
        if length == 0 || length == 1 && input.word().is_some() && at_keyword_and_operand(input) {
            self.expected(
                input,
                format!("a Rust statement, or one of {}", suggest::list(STEPS)),
            );
            self.skip_line(input);
            return None;
        }
        let ends_in_braces = tokens::delimiter(input.ahead(length - 1)) == Some(Delimiter::Brace);
        let is_macro = length > 2 && tokens::is_punct(&input.rest()[length - 2], '!');
        let ends_itself = ends_in_braces && (is_macro || extent::is_block_like(input.rest()));
        let mut code = self.rust(input, length);
        if breaks_out(&code) {
            let message = "a `break` in here cannot leave the sequence's loop, as this is plain Rust: test with `if matches!(…) { break; }`";
            self.error(code.first, message);
            code.tokens = TokenStream::new();
        }
        if !ends_itself {
            self.end_step(input, in_arm);
        }
        Some((code.label.clone(), StepKind::Action(Action::Rust(code))))
    }

    fn wait(&mut self, input: &mut Cursor) -> Labelled {
        if self
            .keyword(input, &["until"], at_keyword_and_operand(input))
            .is_some()
        {
            let condition = self.condition(input, Until::End);
            return (
                format!("wait until {}", condition.label),
                StepKind::WaitUntil(condition),
            );
        }
        let low = self.duration(input, Until::Range);
        if input.at_operator("..=") {
            self.diagnostics
                .error_on(input.take(3), "write `..`: a wait is drawn below its end");
        } else if !input.eat_operator("..") {
            return (
                format!("wait {}", low.code.label),
                StepKind::Action(Action::Wait(low)),
            );
        }
        let high = self.duration(input, Until::Range);
        let label = format!("wait {}..{}", low.code.label, high.code.label);
        (label, StepKind::Action(Action::WaitBetween(low, high)))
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
        self.loop_depth += 1;
        let body = self.steps(input, &format!("{label} {{ … }}"));
        self.loop_depth -= 1;
        let kind = match head {
            Some(count) if keyword == "repeat" => StepKind::Repeat { count, body },
            condition => StepKind::Loop { condition, body },
        };
        (label, kind)
    }
}

/// Why the Rust statement ahead cannot be a step.
fn refusal(input: &Cursor) -> Option<&'static str> {
    Some(match &*input.word()? {
        "let" => {
            "a `let` cannot last from step to step: keep the value in the blackboard, or put the \
             `let` and its uses in one `{ … }` block"
        }
        "while" if binds_in_condition(input.ahead(1)) => {
            "`while let` is not a step: test with `matches!(…)`, or put the loop in a `{ … }` block"
        }
        "return" => "`return` is not a step: leave with `goto`, or skip the rest with `if`",
        "continue" => "`continue` is not a step: skip the rest of the pass with `if`",
        "on" | "when" | "after" | "done" | "failed" if is_rule(input) => {
            "a rule is not a step: move it out of the `sequence`, into the state"
        }
        "enter" | "exit" | "tick"
            if tokens::delimiter(input.ahead(1)) == Some(Delimiter::Brace) =>
        {
            "this block is not a step: move it out of the `sequence`, into the state"
        }
        "raise" if at_keyword_and_operand(input) => {
            "a signal is raised with `out.raise(signal);`, after `signals out: Type;`"
        }
        _ => return None,
    })
}

/// Whether the line ahead has an arrow, and does not begin as a call or a member would.
fn is_rule(input: &Cursor) -> bool {
    let rest = input.ahead(1);
    let mut line = (0..rest.len())
        .map(|at| tokens::operator(&rest[at..]))
        .take_while(|&operator| !matches!(operator, Some(";" | ",")));
    tokens::operator(rest) != Some(".") && line.any(|operator| operator == Some("=>"))
}

/// Whether a `break` in a piece of plain Rust has no loop or label there that it could mean.
fn breaks_out(code: &Code) -> bool {
    let mentions = |word| tokens::mentions(&code.tokens, word);
    mentions("break")
        && !["for", "while", "loop"].into_iter().any(mentions)
        && !code.label.contains("break '")
}
