//! The pieces of Rust in a block.

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};

use super::keywords::{at_keyword_and_operand, expression_length};
use super::number::has_unit;
use super::parser::Parser;
use super::tree::Code;
use crate::tokens::extent::Until;
use crate::tokens::{self, Cursor, label};

impl Parser<'_> {
    /// The next `length` tokens, as they are.
    pub fn verbatim(&self, input: &mut Cursor, length: usize) -> Code {
        let first = input.span();
        let tokens = input.take(length);
        Code {
            label: label::expression(&tokens),
            tokens,
            first,
            last: input.previous_span(),
            lint_levels: self.lint_levels.clone(),
        }
    }

    /// The next `length` tokens, which must be plain Rust.
    pub fn rust(&mut self, input: &mut Cursor, length: usize) -> Code {
        let mut code = self.verbatim(input, length);
        if let Some((span, message)) = stray(code.tokens.clone()) {
            self.error(span, message);
            self.skip_tokens(std::mem::take(&mut code.tokens));
        }
        code
    }

    pub fn expression(&mut self, input: &mut Cursor, until: Until, what: &str) -> Code {
        let length = expression_length(input.rest(), until);
        if length == 0 {
            self.expected(input, what);
        }
        self.rust(input, length)
    }

    pub fn condition(&mut self, input: &mut Cursor, until: Until) -> Code {
        let binds = input.at_word("let");
        let mut code = self.expression(input, until, "a condition");
        if binds {
            self.error(
                code.first,
                "a condition cannot bind names: test with `matches!(…)`",
            );
            code.tokens = TokenStream::new();
        }
        code
    }

    /// `if cond`, where that comes next. No other word can, so a misspelling is taken too.
    pub fn guard(&mut self, input: &mut Cursor) -> Option<Code> {
        let has_operand = at_keyword_and_operand(input);
        if has_operand && input.at_word("when") && !ends_with_arrow(input) {
            self.error(
                input.span(),
                "a condition is added with `if` here, not `when`",
            );
            input.skip(1);
        } else {
            self.keyword(input, &["if"], has_operand && !input.at_word("on"))?;
        }
        Some(self.condition(input, Until::End))
    }

    pub fn block(&mut self, input: &mut Cursor, example: &str) -> Option<Code> {
        if input.at_braces() {
            return Some(self.rust(input, 1));
        }
        self.braces(input, example);
        None
    }
}

/// Whether the line ahead is a rule of its own.
fn ends_with_arrow(input: &Cursor) -> bool {
    let condition = expression_length(input.ahead(1), Until::End);
    tokens::operator(input.ahead(1 + condition)) != Some(";")
}

/// The first piece of the brain's language that has strayed into plain Rust.
fn stray(tokens: TokenStream) -> Option<(Span, String)> {
    let tokens = Vec::from_iter(tokens);
    (0..tokens.len()).find_map(|at| match (&tokens[..at], &tokens[at..]) {
        (before, [TokenTree::Group(_), ..]) if is_foreign(before) => None,
        // A label or a lifetime.
        ([.., quote], _) if tokens::is_punct(quote, '\'') => None,
        (_, [TokenTree::Group(group), ..]) => stray(group.stream()),
        (_, [TokenTree::Literal(literal), ..]) if has_unit(literal) => Some((
            literal.span(),
            format!(
                "`{literal}` cannot be part of an expression: a unit literal is a whole duration, \
                 so use a param or `Duration::from_millis(…)` here"
            ),
        )),
        (_, [TokenTree::Ident(word), next @ ..]) if is_step(&word.to_string(), next) => Some((
            word.span(),
            format!(
                "`{word}` is a step, and plain Rust holds none: steps stand in a `sequence`, and \
                 in its `if`, `repeat`, `loop`, `while` and arms"
            ),
        )),
        _ => None,
    })
}

/// Whether the group after `before` belongs to a macro or an attribute, which gives it its meaning.
fn is_foreign(before: &[TokenTree]) -> bool {
    match before {
        [.., hash] if tokens::is_punct(hash, '#') => true,
        [.., TokenTree::Ident(word), _, TokenTree::Ident(_)] if word == "macro_rules" => true,
        _ => tokens::ends_with_macro_name(before),
    }
}

fn is_step(word: &str, next: &[TokenTree]) -> bool {
    let has_operand = match next.first() {
        Some(TokenTree::Ident(ident)) => !tokens::is_keyword(&ident.to_string()),
        Some(TokenTree::Literal(_)) => true,
        _ => false,
    };
    let has_body = tokens::delimiter(next.get(1..).unwrap_or_default()) == Some(Delimiter::Brace);
    has_operand && (matches!(word, "run" | "wait" | "goto") || word == "repeat" && has_body)
}
