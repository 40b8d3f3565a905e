//! Small wrappers that make an expression or a block of the user's tokens.

use proc_macro2::{Delimiter, Group, Ident, Literal, TokenStream, TokenTree};
use quote::quote_spanned;

use super::names::at;
use crate::model::{Arguments, Code, Value};
use crate::tokens;

/// The expression, in such a form that a `return` in it gives its value.
pub fn contained(tokens: &TokenStream) -> TokenStream {
    if tokens.is_empty() {
        code!(__runtime::missing())
    } else if tokens::mentions(tokens, "return") {
        code!(__runtime::block(|| #tokens))
    } else {
        tokens.clone()
    }
}

/// The value of an expression. The parentheses are where the compiler marks one that is cut short.
pub fn value(code: &Code) -> TokenStream {
    let tokens = contained(&code.tokens);
    quote_spanned!(at(code.last)=> (#tokens))
}

pub fn tuple(arguments: &Arguments) -> TokenStream {
    if arguments.values.is_empty() {
        // Clippy would call a `()` needless, in the user's crate.
        return code!({});
    }
    let values = arguments.values.iter().map(value_or_time);
    quote_spanned!(at(arguments.written.first)=> (#(#values,)*))
}

/// The same as [`value`], where a unit literal may be the whole expression.
pub fn value_or_time(written: &Value) -> TokenStream {
    match written.nanos.map(Literal::u64_unsuffixed) {
        Some(nanos) => {
            quote_spanned!(at(written.code.first)=> ::core::time::Duration::from_nanos(#nanos))
        }
        None => value(&written.code),
    }
}

/// The value of an expression, passed through a trait of the runtime that words its own errors.
pub fn converted(of: &str, function: &str, code: &Code) -> TokenStream {
    let tokens = contained(&code.tokens);
    if code.tokens.is_empty() {
        return tokens;
    }
    let (of, function) = (
        Ident::new(of, at(code.first)),
        Ident::new(function, at(code.first)),
    );
    quote_spanned!(at(code.last)=> __runtime::#of::#function(#tokens))
}

/// A block, with braces that lints know to be the macro's: the user cannot leave them out.
pub fn block(code: &Code) -> TokenStream {
    let Some(TokenTree::Group(written)) = code.tokens.clone().into_iter().next() else {
        return TokenStream::new();
    };
    let mut braces = Group::new(Delimiter::Brace, written.stream());
    braces.set_span(at(written.span()));
    code!(#braces)
}

/// The `(a + b)` of `(a + b)?`, with parentheses that no lint calls needless once the `?` is gone.
pub fn keeping_parentheses(code: &Code) -> Code {
    let mut code = code.clone();
    if let [TokenTree::Group(group)] = &mut Vec::from_iter(code.tokens.clone())[..]
        && group.delimiter() == Delimiter::Parenthesis
    {
        group.set_span(at(group.span()));
        code.tokens = code!(#group);
    }
    code
}
