//! The language's keywords, and telling them from the user's names.

use proc_macro2::{Delimiter, TokenTree};

use crate::tokens::extent::{self, LineStarts, Until};
use crate::tokens::{self, Cursor};

pub const STATES: [&str; 4] = ["state", "final", "committed", "parallel"];
const CONTENTS: [&str; 9] = [
    "let", "cooldown", "initial", "enter", "exit", "tick", "gate", "sequence", "embed",
];
pub const RULES: [&str; 6] = ["on", "when", "after", "done", "failed", "best"];
const VARIANTS: [&str; 3] = ["variant", "replace", "extend"];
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
        "timeout", "defer", "routine", "cooldown", "best", "variant",
    ],
    before_braces: &[
        "enter", "exit", "tick", "sequence", "choose", "race", "join", "defer", "best",
    ],
    reserved: &["final"],
};

/// The words that begin a line of a body.
pub fn lines() -> Vec<&'static str> {
    [
        &STATES[..],
        &CONTENTS,
        &RULES,
        &DECLARATIONS,
        &VARIANTS,
        &["routine"],
    ]
    .concat()
}

/// Whether a line of a body begins here.
pub fn at_line(input: &Cursor) -> bool {
    let word = input.word().unwrap_or_default();
    // A brain may bear one of these names.
    let may_be_name =
        matches!(&*word, "routine" | "cooldown" | "best") || VARIANTS.contains(&&*word);
    let has_braces = tokens::delimiter(input.ahead(1)) == Some(Delimiter::Brace);
    lines().contains(&&*word) && (!may_be_name || has_braces || at_keyword_and_operand(input))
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

/// What follows the `cooldown d` ahead, or nothing if none is there.
pub fn after_cooldown(input: &Cursor, until: Until) -> &[TokenTree] {
    if !input.at_word("cooldown") {
        return &[];
    }
    input.ahead(1 + expression_length(input.ahead(1), until))
}
