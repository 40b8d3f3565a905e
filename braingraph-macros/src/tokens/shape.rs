//! What an expression is at its outermost level.

use proc_macro2::{Delimiter, TokenTree};

use super::extent::{self, LineStarts, Until};
use super::scanner;
use super::token::{ends_with_macro_name, is_keyword, operator, word};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// `a = b`.
    Assignment,
    /// `a || b`, and where its `||` stands.
    Or(usize),
    /// `a && b`, and where its `&&` stands.
    And(usize),
    /// Another binary operation, a cast or a range.
    Infix,
    /// `!a`, `-a`, `*a`, `&a` or a closure.
    Prefix,
    /// `Name { … }`.
    Struct,
    /// What no operator beside it can take apart, or what is not one expression.
    Other,
}

impl Shape {
    pub fn of(tokens: &[TokenTree]) -> Self {
        let scan = scanner::scan(tokens, Until::End, &LineStarts::NONE);
        if scan.length < tokens.len() {
            return Self::Other;
        }
        let mut loosest = None;
        for at in scan.joints {
            let (looseness, shape) = match operator(&tokens[at..]).unwrap_or("as") {
                // Assignments group from the right, so the first is the outermost.
                "=" => return Self::Assignment,
                "+=" | "-=" | "*=" | "/=" | "%=" | "^=" | "&=" | "|=" | "<<=" | ">>=" => {
                    return Self::Infix;
                }
                ".." | "..=" => (3, Self::Infix),
                "||" => (2, Self::Or(at)),
                "&&" => (1, Self::And(at)),
                _ => (0, Self::Infix),
            };
            if loosest.is_none_or(|(most, _)| looseness >= most) {
                loosest = Some((looseness, shape));
            }
        }
        loosest.map_or_else(|| Self::of_operand(tokens), |(_, shape)| shape)
    }

    fn of_operand(tokens: &[TokenTree]) -> Self {
        let is_qualifier = |token: &&TokenTree| matches!(token, TokenTree::Ident(word) if word == "async" || word == "move");
        let unqualified = &tokens[tokens.iter().take_while(is_qualifier).count()..];
        if let Some("!" | "-" | "*" | "&" | "&&" | "|" | "||") = operator(unqualified) {
            return Self::Prefix;
        }
        let is_control =
            extent::is_block_like(tokens) || word(tokens).is_some_and(|word| is_keyword(&word));
        match tokens {
            [path @ .., TokenTree::Group(fields)]
                if fields.delimiter() == Delimiter::Brace
                    && !is_control
                    && !ends_with_macro_name(path) =>
            {
                Self::Struct
            }
            _ => Self::Other,
        }
    }
}

/// Whether `tokens` are one expression, or the beginning of one.
pub fn is_expression(tokens: &[TokenTree]) -> bool {
    !tokens.is_empty() && extent::expression(tokens, Until::End) == tokens.len()
}
