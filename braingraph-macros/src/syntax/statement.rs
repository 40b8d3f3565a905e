//! A Rust statement as a step, and the statements that cannot be one.

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};

use super::keywords::{STEPS, at_keyword_and_operand, expression_length};
use super::parser::Parser;
use super::step_start::binds_in_condition;
use super::stray::stray;
use super::tree::{Action, Code, Labelled, StepKind};
use crate::suggest;
use crate::tokens::extent::{self, Until};
use crate::tokens::{self, Cursor};

impl Parser<'_> {
    pub fn statement(&mut self, input: &mut Cursor, in_arm: bool) -> Option<Labelled> {
        let length = expression_length(input.rest(), Until::Statement);
        if length == 0 || length == 1 && input.word().is_some() && at_keyword_and_operand(input) {
            let steps = STEPS.into_iter().chain(["let", "for", "return"]);
            self.expected(
                input,
                format!("a Rust statement, or one of {}", suggest::list(steps)),
            );
            self.skip_line(input);
            return None;
        }
        let ends_in_braces = tokens::delimiter(input.ahead(length - 1)) == Some(Delimiter::Brace);
        let is_macro = length > 2 && tokens::is_punct(&input.rest()[length - 2], '!');
        let ends_itself = ends_in_braces && (is_macro || extent::is_block_like(input.rest()));
        let mut code = if let Some((span, message)) = meant_as_step(&input.rest()[..length]) {
            self.error(span, message);
            let mut code = self.verbatim(input, length);
            self.skip_tokens(std::mem::take(&mut code.tokens));
            code
        } else {
            self.rust(input, length)
        };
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
}

/// The mend for an `if let`, or a `for` with no type, that has steps in it.
fn meant_as_step(statement: &[TokenTree]) -> Option<(Span, String)> {
    let mend = match statement {
        [TokenTree::Ident(word), rest @ ..] if word == "if" => {
            let is_let = |it: &&TokenTree| matches!(it, TokenTree::Ident(word) if word == "let");
            let message = "`if let` is plain Rust, which holds no steps: write \
                           `let name: Type = value? else { … };`, or test with `if matches!(…)`";
            (rest.iter().find(is_let)?.span(), message.to_owned())
        }
        [TokenTree::Ident(word), TokenTree::Ident(item), ..] if word == "for" && item == "_" => {
            let message = "a `for` that holds steps needs a type: write `for _: Type in …`, or count with `repeat`";
            (item.span(), message.to_owned())
        }
        [TokenTree::Ident(word), item, rest @ ..] if word == "for" => {
            let is_name = matches!(item, TokenTree::Ident(_))
                && tokens::word(rest).is_some_and(|it| it == "in");
            let name = if is_name {
                item.to_string()
            } else {
                "item".to_owned()
            };
            (
                item.span(),
                format!("a `for` that holds steps needs a type: write `for {name}: Type in …`"),
            )
        }
        _ => return None,
    };
    stray(tokens::stream(statement))?.is_step.then_some(mend)
}

/// Why the Rust statement ahead cannot be a step.
pub fn refusal(input: &Cursor) -> Option<&'static str> {
    Some(match &*input.word()? {
        "while" if binds_in_condition(input.ahead(1)) => {
            "`while let` is not a step: test with `matches!(…)`, or put the loop in a `{ … }` block"
        }
        "routine" if at_keyword_and_operand(input) => {
            "a routine is not a step: move it out, into the root, and `call` it here"
        }
        "cooldown" if at_keyword_and_operand(input) => {
            "`cooldown` is not a step: move it out, into the state, or put it before an arm's `=>`"
        }
        "best" if tokens::word(input.ahead(1)).is_some_and(|word| word == "margin") => {
            "only the `best` rule has a `margin`: remove it, or move this out of the `sequence`"
        }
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
