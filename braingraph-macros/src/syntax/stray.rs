//! Finding what plain Rust may not hold.

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};

use super::number::has_unit;
use super::variable::is_typed_for;
use crate::tokens;
use crate::tokens::extent::{self, Until};

/// A piece of the brain's language that has strayed into plain Rust.
pub struct Stray {
    pub span: Span,
    pub message: String,
    pub is_step: bool,
}

/// The first in `tokens`.
pub fn stray(tokens: TokenStream) -> Option<Stray> {
    search(tokens, false)
}

fn search(tokens: TokenStream, in_braces: bool) -> Option<Stray> {
    let tokens = Vec::from_iter(tokens);
    (0..tokens.len()).find_map(|at| match (&tokens[..at], &tokens[at..]) {
        (before, [TokenTree::Group(_), ..]) if is_foreign(before) => None,
        // A label or a lifetime.
        ([.., quote], _) if tokens::is_punct(quote, '\'') => None,
        (_, [TokenTree::Group(group), ..]) => {
            search(group.stream(), group.delimiter() == Delimiter::Brace)
        }
        (_, [TokenTree::Literal(literal), ..]) if has_unit(literal) => Some(Stray {
            span: literal.span(),
            message: format!(
                "`{literal}` cannot be part of an expression: a unit literal is a whole duration, \
                 so use a param or `Duration::from_millis(…)` here"
            ),
            is_step: false,
        }),
        // A member, though what follows it may be half typed.
        ([.., dot], _) if tokens::is_punct(dot, '.') => None,
        (before, rest @ [TokenTree::Ident(word), ..])
            if is_step(rest, in_braces && ends_statement(before)) =>
        {
            let step = if word == "for" {
                "a `for` with a type".to_owned()
            } else {
                format!("`{word}`")
            };
            Some(Stray {
                span: word.span(),
                message: format!(
                    "{step} is a step, and plain Rust holds none: steps stand in a `sequence` or a \
                     routine, and in the braces of other steps"
                ),
                is_step: true,
            })
        }
        ([.., last], rest @ [TokenTree::Ident(word), TokenTree::Ident(_), ..])
            if in_braces
                && (word == "in" || tokens::is_ready_query(rest))
                && begins_operand(last) =>
        {
            Some(Stray {
                span: word.span(),
                message: format!(
                    "`{word}` stands only in the brain's own conditions, and this is plain Rust: \
                     test it in a rule, or in an `if` step"
                ),
                is_step: false,
            })
        }
        _ => None,
    })
}

/// Whether an operand comes after `token`. No pattern of a `for` ends so.
fn begins_operand(token: &TokenTree) -> bool {
    matches!(&*token.to_string(), "if" | "while" | "!" | "&" | "|" | "=")
}

/// Whether the group after `before` belongs to a macro or an attribute, which gives it its meaning.
fn is_foreign(before: &[TokenTree]) -> bool {
    match before {
        [.., hash] if tokens::is_punct(hash, '#') => true,
        [.., TokenTree::Ident(word), _, TokenTree::Ident(_)] if word == "macro_rules" => true,
        _ => tokens::ends_with_macro_name(before),
    }
}

fn ends_statement(before: &[TokenTree]) -> bool {
    match before.last() {
        Some(TokenTree::Group(group)) => group.delimiter() == Delimiter::Brace,
        last => last.is_none_or(|token| tokens::is_punct(token, ';')),
    }
}

fn is_step(tokens: &[TokenTree], begins_statement: bool) -> bool {
    let next = &tokens[1..];
    let has_operand = match next.first() {
        Some(TokenTree::Ident(ident)) => !tokens::is_keyword(&ident.to_string()),
        Some(TokenTree::Literal(_)) => true,
        _ => false,
    };
    match &*tokens[0].to_string() {
        "run" | "wait" | "goto" | "call" | "timeout" => has_operand,
        "repeat" => has_operand && tokens::delimiter(&next[1..]) == Some(Delimiter::Brace),
        "race" | "join" | "defer" => {
            begins_statement && matches!(next, [TokenTree::Group(group), ..] if is_block(group))
        }
        "fail" => begins_statement && tokens::operator(next) == Some(";"),
        _ => is_typed_for(tokens),
    }
}

/// Whether these are braces that can hold no struct's fields.
fn is_block(group: &Group) -> bool {
    let inner = Vec::from_iter(group.stream());
    let names_field = match &inner[..] {
        [] | [TokenTree::Ident(_)] | [TokenTree::Punct(_), ..] => true,
        [_, rest @ ..] => matches!(tokens::operator(rest), Some(":" | ",")),
    };
    group.delimiter() == Delimiter::Brace && !names_field
}

/// The first `return` that belongs to no closure, function or `async` block in `tokens`.
pub fn outer_return(tokens: TokenStream) -> Option<Span> {
    let tokens = Vec::from_iter(tokens);
    let (mut at, mut after_operand) = (0, false);
    while let rest @ [first, ..] = tokens.get(at..).unwrap_or_default() {
        let through_block = || {
            let block = (0..rest.len())
                .find(|&at| tokens::delimiter(&rest[at..]) == Some(Delimiter::Brace));
            block.map_or(1, |at| at + 1)
        };
        let (length, is_operand) = match first {
            TokenTree::Ident(word) if word == "return" => return Some(word.span()),
            TokenTree::Ident(word)
                if word == "async" || word == "fn" && tokens::word(&rest[1..]).is_some() =>
            {
                (through_block(), true)
            }
            TokenTree::Ident(word) => (1, !tokens::is_keyword(&word.to_string())),
            TokenTree::Group(group) if !is_foreign(&tokens[..at]) => {
                match outer_return(group.stream()) {
                    None => (1, true),
                    found => return found,
                }
            }
            TokenTree::Punct(_) => match tokens::operator(rest).unwrap_or("?") {
                "|" | "||" if !after_operand => (extent::expression(rest, Until::End).max(1), true),
                operator => (operator.len(), operator == "?"),
            },
            _ => (1, true),
        };
        at += length;
        after_operand = is_operand;
    }
    None
}
