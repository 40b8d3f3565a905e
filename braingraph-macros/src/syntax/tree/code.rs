//! The pieces of the user's Rust.

use proc_macro2::{Span, TokenStream};

/// An expression, a pattern, a statement or a block with its braces.
#[derive(Clone)]
pub struct Code {
    /// Empty if the code is missing, or has a mistake that is already reported.
    pub tokens: TokenStream,
    pub label: String,
    pub first: Span,
    pub last: Span,
    /// The compiler's lint attributes that apply to it.
    pub lint_levels: TokenStream,
}

#[derive(Clone)]
pub struct Duration {
    pub code: Code,
    /// Its value, if it is a unit literal.
    pub nanos: Option<u64>,
}

/// Any expression, or a unit literal.
pub type Value = Duration;
