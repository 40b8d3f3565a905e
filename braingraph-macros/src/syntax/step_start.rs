//! Telling a step from a Rust statement that begins with the same word, or with one like it.

use proc_macro2::{Delimiter, TokenTree};

use super::keywords::{STEPS, at_keyword_and_operand, expression_length};
use crate::tokens::extent::Until;
use crate::tokens::{self, Cursor};

/// Whether what is ahead is plain Rust, whatever keyword its first word is or resembles.
pub fn is_rust(input: &Cursor) -> bool {
    let Some(word) = input.word() else {
        return true;
    };
    let rest = input.ahead(1);
    match &*word {
        "if" => binds_in_condition(rest),
        // A command may be a `bool`, so `run !(a && b)` is a step.
        "run" => cannot_begin_operand(rest),
        "wait" => cannot_begin_operand(rest) || is_macro_call(rest),
        "repeat" => cannot_begin_operand(rest) || continues_name(rest) && !has_body(rest),
        "choose" | "best" | "goto" => continues_name(rest),
        word if STEPS.contains(&word) => false,
        word => tokens::is_keyword(word) || is_struct_literal(input),
    }
}

/// Whether the next word stands where only a keyword could, so that it may be a misspelt one.
pub fn must_be_keyword(input: &Cursor) -> bool {
    at_keyword_and_operand(input) || opens_block(input)
}

/// Whether braces follow the next word, and are no struct literal's.
pub fn opens_block(input: &Cursor) -> bool {
    tokens::delimiter(input.ahead(1)) == Some(Delimiter::Brace) && !is_struct_literal(input)
}

/// Whether the condition ahead has a `let`, which makes its `if` or `while` plain Rust.
pub fn binds_in_condition(tokens: &[TokenTree]) -> bool {
    let length = expression_length(tokens, Until::Braces);
    (0..length).any(|at| tokens::word(&tokens[at..]).is_some_and(|word| word == "let"))
}

/// `Name { field: … }`, or `Name { … }` with what cannot follow a block of steps.
fn is_struct_literal(input: &Cursor) -> bool {
    let [TokenTree::Group(group), after @ ..] = input.ahead(1) else {
        return false;
    };
    let head: Vec<_> = group.stream().into_iter().take(3).collect();
    let names_field = tokens::operator(head.get(1..).unwrap_or_default()) == Some(":");
    group.delimiter() == Delimiter::Brace && (names_field || is_only_infix(after))
}

/// Whether `rest` goes on from a name as a call, an index, a path or an operator does.
fn continues_name(rest: &[TokenTree]) -> bool {
    matches!(
        tokens::delimiter(rest),
        Some(Delimiter::Parenthesis | Delimiter::Bracket)
    ) || tokens::operator(rest).is_some_and(|operator| !matches!(operator, ";" | ","))
}

/// As after `wait` in `wait.reset()`, `wait = 3`, `wait[0] += 1` and `wait![]`.
fn cannot_begin_operand(rest: &[TokenTree]) -> bool {
    let is_assignment = |operator: &str| {
        operator.ends_with('=') && !matches!(operator, "==" | "!=" | "<=" | ">=" | "..=")
    };
    is_only_infix(rest)
        || is_macro_call(rest) && tokens::delimiter(&rest[1..]) != Some(Delimiter::Parenthesis)
        || tokens::delimiter(rest) == Some(Delimiter::Bracket)
            && tokens::operator(&rest[1..]).is_some_and(is_assignment)
}

/// Whether `rest` begins with an operator that needs an operand before it.
fn is_only_infix(rest: &[TokenTree]) -> bool {
    tokens::operator(rest).is_some_and(|operator| {
        operator.ends_with('=') && operator != "..="
            || matches!(operator, "." | "?" | "+" | "/" | "%" | "^" | ">" | ">>")
    })
}

fn is_macro_call(rest: &[TokenTree]) -> bool {
    tokens::operator(rest) == Some("!") && tokens::delimiter(&rest[1..]).is_some()
}

fn has_body(rest: &[TokenTree]) -> bool {
    let head = expression_length(rest, Until::Braces);
    tokens::delimiter(&rest[head..]) == Some(Delimiter::Brace)
}
