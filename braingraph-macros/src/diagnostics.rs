//! The errors and warnings of one block.

use std::fmt::Display;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};

/// A warning, by the name that `#[allow(…)]` knows it by.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lint {
    UnreachableState,
    ShadowedRule,
    FlipFlop,
    UnhandledFailure,
    UnreachableStep,
    DeadEnd,
}

impl Lint {
    pub const ALL: [Self; 6] = [
        Self::UnreachableState,
        Self::ShadowedRule,
        Self::FlipFlop,
        Self::UnhandledFailure,
        Self::UnreachableStep,
        Self::DeadEnd,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::UnreachableState => "unreachable_state",
            Self::ShadowedRule => "shadowed_rule",
            Self::FlipFlop => "flip_flop",
            Self::UnhandledFailure => "unhandled_failure",
            Self::UnreachableStep => "unreachable_step",
            Self::DeadEnd => "dead_end",
        }
    }
}

pub struct Warning {
    pub lint: Lint,
    pub span: Span,
    pub message: String,
}

#[derive(Default)]
pub struct Diagnostics {
    pub errors: Vec<syn::Error>,
    pub warnings: Vec<Warning>,
}

impl Diagnostics {
    pub fn error(&mut self, span: Span, message: impl Display) {
        self.errors.push(syn::Error::new(span, message));
    }

    /// An error that underlines all of `tokens`.
    pub fn error_on(&mut self, tokens: impl ToTokens, message: impl Display) {
        self.errors.push(syn::Error::new_spanned(tokens, message));
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    pub fn into_tokens(self) -> TokenStream {
        let errors = self.errors.iter().map(syn::Error::to_compile_error);
        let warnings = self.warnings.iter().map(Warning::to_deprecation);
        quote!(#(#errors)* #(#warnings)*)
    }
}

impl Warning {
    /// On stable Rust, a macro can warn only by using something deprecated at the user's span.
    fn to_deprecation(&self) -> TokenStream {
        let name = self.lint.name();
        let note = format!("{} (`#[allow({name})]` silences this)", self.message);
        let declared = Ident::new(name, Span::call_site());
        let used = Ident::new(name, self.span);
        quote! {
            const _: () = {
                #[deprecated(note = #note)]
                const #declared: () = ();
                #used
            };
        }
    }
}
