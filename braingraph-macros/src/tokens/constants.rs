//! Parsing types that have any constant in them, such as `[u8; if BIG { 64 } else { 8 }]`.
//!
//! Without its `full` feature, `syn` refuses most expressions, but takes any macro call. So each
//! constant goes through the parser as the argument of one.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::Expr;
use syn::parse::Parse;
use syn::visit_mut::VisitMut;

use super::shape;
use super::token::{ends_with_macro_name, is_punct, regroup, stream};

/// Parses a type, generics or a `where` clause. `visit` is the method of [`VisitMut`] for it.
pub fn parse_with_constants<T: Parse>(
    tokens: &TokenStream,
    visit: fn(&mut Unwrapper, &mut T),
) -> syn::Result<T> {
    syn::parse2(tokens.clone()).or_else(|_| {
        let mut parsed = syn::parse2(wrap(&Vec::from_iter(tokens.clone())))?;
        visit(&mut Unwrapper, &mut parsed);
        Ok(parsed)
    })
}

fn wrap(tokens: &[TokenTree]) -> TokenStream {
    let mut output = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        output.push(match token {
            TokenTree::Group(group) if !ends_with_macro_name(&tokens[..at]) => {
                let inner = Vec::from_iter(group.stream());
                let inner = match inner.iter().position(|token| is_punct(token, ';')) {
                    _ if group.delimiter() == Delimiter::Brace => quote!(__constant!(#group)),
                    Some(at) if shape::is_expression(&inner[at + 1..]) => {
                        let (element, length) = (wrap(&inner[..=at]), stream(&inner[at + 1..]));
                        quote!(#element __constant!(#length))
                    }
                    _ => wrap(&inner),
                };
                regroup(group.delimiter(), inner, group.span())
            }
            _ => token.clone(),
        });
    }
    stream(&output)
}

/// Puts each constant back as it was written.
pub struct Unwrapper;

impl VisitMut for Unwrapper {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if let Some(written) = unwrap(expr.to_token_stream()) {
            *expr = Expr::Verbatim(written);
        }
    }
}

fn unwrap(tokens: TokenStream) -> Option<TokenStream> {
    match &Vec::from_iter(tokens)[..] {
        [TokenTree::Group(block)] => unwrap(block.stream()),
        [TokenTree::Ident(name), _, TokenTree::Group(argument)] if name == "__constant" => {
            Some(argument.stream())
        }
        _ => None,
    }
}
