//! Letting half-typed code parse, by filling its gaps for a while.
//!
//! To complete after `c.`, rust-analyzer expands the block twice, once with a name put in at the
//! cursor, and needs the two outputs to agree up to there. So both must be taken apart alike.

use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};

use super::is_punct;

const FILLER: &str = "__gap";

/// Puts a name after each `.` that has none, and after an operator at the very end.
pub fn fill(tokens: TokenStream) -> TokenStream {
    let tokens = Vec::from_iter(tokens);
    let mut output = TokenStream::new();
    for (at, token) in tokens.iter().enumerate() {
        output.extend([inside(token.clone(), fill)]);
        let is_range = at > 0 && is_punct(&tokens[at - 1], '.');
        let is_gap = match tokens.get(at + 1) {
            None => {
                !is_range
                    && ['.', '&', '|', '!', '<', '=']
                        .iter()
                        .any(|&end| is_punct(token, end))
            }
            Some(next @ TokenTree::Punct(_)) => {
                is_punct(token, '.') && !is_punct(next, '.') && !is_range
            }
            Some(_) => false,
        };
        if is_gap {
            output.extend([TokenTree::from(Ident::new(FILLER, Span::call_site()))]);
        }
    }
    output
}

/// Takes out what [`fill`] put in.
pub fn reopen(tokens: TokenStream) -> TokenStream {
    let is_written = |token: &TokenTree| !matches!(token, TokenTree::Ident(name) if name == FILLER);
    tokens
        .into_iter()
        .filter(is_written)
        .map(|token| inside(token, reopen))
        .collect()
}

fn inside(token: TokenTree, rewrite: fn(TokenStream) -> TokenStream) -> TokenTree {
    let TokenTree::Group(old) = token else {
        return token;
    };
    let mut group = Group::new(old.delimiter(), rewrite(old.stream()));
    group.set_span(old.span());
    group.into()
}
