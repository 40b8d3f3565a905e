//! The language's keywords, and telling them from the user's names.

use proc_macro2::TokenTree;

use crate::tokens::extent::{self, LineStarts, Until};
use crate::tokens::{self, Cursor};

pub const STATES: [&str; 4] = ["state", "final", "committed", "parallel"];
const CONTENTS: [&str; 7] = [
    "initial", "enter", "exit", "tick", "gate", "sequence", "embed",
];
pub const RULES: [&str; 5] = ["on", "when", "after", "done", "failed"];
pub const DECLARATIONS: [&str; 5] = ["signals", "commands", "params", "blackboard", "random"];
pub const STEPS: [&str; 16] = [
    "run", "wait", "if", "repeat", "loop", "while", "break", "choose", "best", "goto", "call",
    "race", "join", "timeout", "defer", "fail",
];

/// What shows that the word after a half-typed `c.` belongs to the next line.
const LINE_STARTS: LineStarts = LineStarts {
    words: &[
        "state", "final", "initial", "gate", "on", "when", "after", "enter", "exit", "tick",
        "sequence", "embed", "run", "wait", "repeat", "choose", "goto", "call", "race", "join",
        "timeout", "defer", "routine",
    ],
    before_braces: &[
        "enter", "exit", "tick", "sequence", "choose", "race", "join", "defer",
    ],
    reserved: &["final"],
};

/// The words that begin a line of a body.
pub fn lines() -> Vec<&'static str> {
    [&STATES[..], &CONTENTS, &RULES, &DECLARATIONS, &["routine"]].concat()
}

/// Whether a line of a body begins here.
pub fn at_line(input: &Cursor) -> bool {
    // A brain may be named `routine`.
    let is_name = input.at_word("routine") && !at_keyword_and_operand(input);
    !is_name && input.word().is_some_and(|word| lines().contains(&&*word))
}

/// How many tokens long the expression at the head of `tokens` is.
pub fn expression_length(tokens: &[TokenTree], until: Until) -> usize {
    extent::expression_in_line(tokens, until, &LINE_STARTS)
}

/// Whether the next word has an operand straight after it. No Rust name does, so it is a keyword.
pub fn at_keyword_and_operand(input: &Cursor) -> bool {
    match input.ahead(1) {
        [TokenTree::Ident(next), ..] => !matches!(&*next.to_string(), "as" | "else" | "if" | "for"),
        [TokenTree::Literal(_), ..] => true,
        [bang, TokenTree::Ident(_), ..] => tokens::is_punct(bang, '!'),
        _ => false,
    }
}
