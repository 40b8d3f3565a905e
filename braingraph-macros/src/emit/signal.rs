//! Which signals a brain takes, and matching one against a pattern.

use proc_macro2::TokenStream;
use quote::quote_spanned;
use syn::spanned::Spanned;

use super::Emitter;
use super::body::Body;
use super::names::at;
use crate::ir::{Expr, FragmentId, Op};

impl Emitter<'_> {
    /// Says which signals this brain can take, and shows them.
    pub fn hears_impl(&self) -> TokenStream {
        let name = &self.model.header.name;
        let signal = self
            .signature
            .signal
            .as_ref()
            .filter(|signal| !signal.is_generic);
        let (generics, ty) = signal.map_or(
            (code!(__Signal: ::core::fmt::Debug), code!(__Signal)),
            |signal| {
                let (lifetimes, ty) = (&signal.lifetimes, &signal.ty);
                (code!(#(#lifetimes),*), code!(#ty))
            },
        );
        let shown = quote_spanned!(at(ty.span())=> signal);
        code! {
            #[doc(hidden)]
            #[automatically_derived]
            impl<#generics> __runtime::Hears<#ty> for #name {
                #[inline]
                fn show<'__shown>(signal: &'__shown #ty) -> &'__shown dyn ::core::fmt::Debug { #shown }
            }
        }
    }

    /// The one place that needs `Clone`, so that a missing derive is one error.
    pub fn clone_signal_method(&self) -> Option<TokenStream> {
        let ty = &self.signature.signal.as_ref()?.ty;
        Some(code! {
            #[inline(always)]
            fn clone_signal(signal: &#ty) -> #ty { <#ty as ::core::clone::Clone>::clone(signal) }
        })
    }
}

impl Body<'_> {
    pub fn hear(&self, pattern: FragmentId, guard: &Expr, ops: &[Op]) -> TokenStream {
        let code = self.emitter.sources[pattern.0].code();
        if code.tokens.is_empty() || self.emitter.signature.signal.is_none() {
            return TokenStream::new();
        }
        let (pattern, levels, ops) = (&code.tokens, &code.lint_levels, self.ops(ops));
        let has_guard = !matches!(guard, Expr::Bool(true));
        let guard = has_guard.then(|| self.expr(guard)).into_iter();
        code! {
            #levels
            match delivery.lend(Self::clone_signal) {
                #pattern #(if #guard)* => {
                    #ops
                }
                other => delivery.give_back(other),
            };
        }
    }
}
