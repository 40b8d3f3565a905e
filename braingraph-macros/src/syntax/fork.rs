//! `race`, `join` and `timeout`.

use proc_macro2::Delimiter;

use super::parser::Parser;
use super::tree::{Action, Call, Duration, Fork, Labelled, Notes, Sink, Step, StepKind};
use crate::tokens::extent::Until;
use crate::tokens::{self, Cursor};

impl Parser<'_> {
    pub fn fork(&mut self, input: &mut Cursor, keyword: &str) -> Labelled {
        let span = input.previous_span();
        let example = format!("{keyword} {{ run Walk; wait 2s; }}");
        let mut branches = Vec::new();
        if let Some(body) = self.braces(input, &example) {
            let mut inside = Cursor::inside(&body);
            let mut written = 0;
            while !inside.is_empty() {
                if inside.at_operator(",") {
                    self.expected(&mut inside, "no `,` between branches");
                    inside.skip(1);
                } else if !inside.eat_operator(";") {
                    written += 1;
                    branches.extend(self.annotated(&mut inside, Self::fork_branch));
                }
            }
            if written == 0 {
                self.error(
                    span,
                    format!("`{keyword}` needs a branch, as in `{example}`"),
                );
            } else if branches.is_empty() && !self.is_discarding {
                self.error(
                    span,
                    format!("every branch is compiled out: give the `{keyword}` a `#[cfg]` too"),
                );
            }
        }
        let kind = if keyword == "race" {
            Fork::Race
        } else {
            Fork::Join
        };
        let otherwise = self.otherwise(input);
        (
            keyword.to_owned(),
            StepKind::Fork {
                kind,
                branches,
                otherwise,
            },
        )
    }

    fn fork_branch(&mut self, input: &mut Cursor, notes: Notes) -> Vec<Step> {
        if input.at_braces() {
            self.refuse_old_names(&notes);
            return self.steps(input, "{ … }");
        }
        let errors = self.diagnostics.errors.len();
        let step = self.bare_step(input, notes, false);
        if let Some(step) = &step
            && let Some(message) = branch_refusal(&step.kind)
            && errors == self.diagnostics.errors.len()
        {
            self.error(step.span, message);
        }
        Vec::from_iter(step)
    }

    pub fn timeout(&mut self, input: &mut Cursor) -> Labelled {
        let time =
            if input.at_braces() && tokens::delimiter(input.ahead(1)) != Some(Delimiter::Brace) {
                self.error(
                    input.previous_span(),
                    "`timeout` needs a duration, as in `timeout 2s { … }`",
                );
                let code = self.verbatim(input, 0);
                Duration { code, nanos: None }
            } else {
                self.duration(input, Until::Braces)
            };
        let label = format!("timeout {}", time.code.label);
        let body = self.steps(input, "timeout 2s { … }");
        let otherwise = self.otherwise(input);
        (
            label,
            StepKind::Timeout {
                time,
                body,
                otherwise,
            },
        )
    }
}

/// Why a step cannot be a branch by itself.
fn branch_refusal(kind: &StepKind) -> Option<&'static str> {
    Some(match kind {
        StepKind::Action(Action::Rust(_)) => {
            "a Rust statement ends at once, so it cannot be a whole branch: move it out, or put it \
             in braces with the steps that it belongs to"
        }
        StepKind::Action(Action::Defer(_)) => {
            "a `defer` that is a whole branch would run at once: move it out, or put it in braces \
             with the steps that it cleans up after"
        }
        StepKind::Let { .. }
        | StepKind::Run {
            sink: Some(Sink::Let(_)),
            ..
        }
        | StepKind::Call(Call {
            sink: Some(Sink::Let(_)),
            ..
        }) => {
            "a `let` that is a whole branch ends with it: put it in braces with the steps that use \
             it, or assign to a `let mut` from further out"
        }
        _ => return None,
    })
}
