//! Telling a step from a Rust statement that begins with the same word, or with one like it.

use proc_macro2::{Delimiter, TokenTree};

use super::keywords::{STEPS, at_keyword_and_operand, expression_length};
use crate::tokens::extent::{self, Until};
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
        "race" | "join" | "defer" => !must_be_keyword(input),
        "call" => !at_keyword_and_operand(input),
        "timeout" => !must_be_keyword(input) && !has_time_and_body(rest),
        "fail" => continues_name(rest) || tokens::delimiter(rest).is_some(),
        word if STEPS.contains(&word) => false,
        word => tokens::is_keyword(word) || is_struct_literal(input),
    }
}

/// Whether `tokens` begin with a `run` or a `call`, where a Rust value could stand too.
pub fn gives_result(tokens: &[TokenTree]) -> bool {
    let has_operand = match tokens.get(1..).unwrap_or_default() {
        [TokenTree::Ident(next), ..] => next != "as" && next != "else",
        [TokenTree::Literal(_), ..] => true,
        [bang, TokenTree::Ident(_), ..] => tokens::is_punct(bang, '!'),
        _ => false,
    };
    has_operand && tokens::word(tokens).is_some_and(|word| word == "run" || word == "call")
}

/// In `place = run …` and `place = call …`, how many tokens long the place is.
pub fn assigned_place(tokens: &[TokenTree]) -> Option<usize> {
    if extent::is_block_like(tokens) {
        return None;
    }
    // Rust ends at the keyword, since an operand follows it.
    let place = expression_length(tokens, Until::Statement).checked_sub(2)?;
    (place > 0 && tokens::is_punct(&tokens[place], '=') && gives_result(&tokens[place + 1..]))
        .then_some(place)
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

/// As after `timeout` in `timeout (a + b) { … }`, and not in `timeout(a).b = Name { … }`.
fn has_time_and_body(rest: &[TokenTree]) -> bool {
    let head = expression_length(rest, Until::Braces);
    let begins_time = tokens::delimiter(rest) == Some(Delimiter::Parenthesis)
        || tokens::operator(rest) == Some("*");
    begins_time
        && has_body(rest)
        && !rest[..head]
            .iter()
            .any(|token| tokens::is_punct(token, '='))
}

fn has_body(rest: &[TokenTree]) -> bool {
    let head = expression_length(rest, Until::Braces);
    tokens::delimiter(&rest[head..]) == Some(Delimiter::Brace)
}
