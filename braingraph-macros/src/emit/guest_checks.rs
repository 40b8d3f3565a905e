//! Constants that make the compiler check each `embed` and each `call` where it is written.

use proc_macro2::TokenStream;
use quote::quote_spanned;
use syn::Path;
use syn::spanned::Spanned;

use super::Emitter;
use super::names::{at, numbered};
use crate::model::{Embed, RuleId, Trigger};

impl Emitter<'_> {
    pub fn guest_checks(&self) -> TokenStream {
        let mut checks = TokenStream::new();
        if self.model.usable_context().is_none() {
            return checks;
        }
        for (id, embed) in self.model.embeds() {
            let rules = self.model.rules_of(id);
            checks.extend(rules.filter_map(|(rule, _)| self.done_check(rule, embed)));
            let as_brain = self.as_brain(embed);
            let is_brain = code!(#as_brain::GRAPH.exported.is_none());
            let message = "this is a routine: `call` it, in a `sequence`";
            checks.extend(quote_spanned!(at(embed.brain.span())=> const _: () = ::core::assert!(#is_brain, #message);));
        }
        checks.extend(
            self.program
                .guests
                .iter()
                .filter_map(|it| self.fit_check(self.guest_type(it))),
        );
        checks
    }

    /// A generic context is only known at the call, so there only the signals are checked.
    fn fit_check(&self, brain: &Path) -> Option<TokenStream> {
        if self
            .signature
            .signal
            .as_ref()
            .is_some_and(|signal| signal.is_generic)
        {
            return None;
        }
        let (signal, context) = (self.owned_signal(), &self.signature.context);
        if self.signature.is_generic {
            return Some(code!(const _: () = <#brain as __runtime::Hears<#signal>>::CHECK;));
        }
        let ((generics, clause), queue) = (self.signature.split(&[], &[]), self.queue_for(&signal));
        Some(code! {
            const _: () = {
                fn fits #generics () #clause {
                    __runtime::embed::fits::<#brain, #context, #signal, #queue>();
                }
            };
        })
    }

    fn done_check(&self, id: RuleId, embed: &Embed) -> Option<TokenStream> {
        let (rule, as_brain) = (&self.model.rules[id], self.as_brain(embed));
        let Trigger::Done(name) = &rule.trigger else {
            return None;
        };
        let Some(name) = name else {
            let message =
                "the embedded brain never finishes: give it a `final` state under its root";
            let check = code!(__runtime::embed::can_finish(#as_brain::GRAPH));
            return Some(
                quote_spanned!(at(rule.keyword)=> const _: () = ::core::assert!(#check, #message);),
            );
        };
        let message = format!(
            "`{name}` does not finish the embedded brain: name a `final` state under its root"
        );
        let (constant, check) = (
            numbered("__FINAL", id),
            code!(__runtime::embed::finishes(#as_brain::GRAPH, index)),
        );
        let assertion = quote_spanned!(name.span()=> ::core::assert!(#check, #message););
        Some(code! {
            const #constant: usize = {
                let index = <#as_brain::State>::#name as usize;
                #assertion
                index
            };
        })
    }
}
