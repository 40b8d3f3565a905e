//! Running another brain inside a state. The macro cannot see that brain, so all goes through
//! traits, and what can be wrong is left for the compiler to find.

use proc_macro2::TokenStream;
use quote::quote_spanned;
use syn::GenericParam;
use syn::spanned::Spanned;

use super::Generator;
use super::fragments::{Access, value};
use super::names::{at, number, numbered};
use crate::model::{Embed, RuleId, StateId, Trigger};

impl Generator<'_> {
    pub fn as_brain(&self, embed: &Embed) -> TokenStream {
        let (krate, brain) = (self.crate_path(), &embed.brain);
        code!(<#brain as #krate::Brain>)
    }

    /// That each embedded brain accepts this context, these signals and this queue.
    pub fn guest_bounds(
        &self,
        lifetimes: &[GenericParam],
        signal: &TokenStream,
        queue: &TokenStream,
    ) -> Vec<TokenStream> {
        let context = &self.signature.context;
        let embeds = self
            .model
            .embeds()
            .filter(|_| self.model.usable_context().is_some());
        // With `for`, a bound that names no generic is checked where it is used, like any other.
        let bound = |(_, Embed { brain, .. }): (_, &Embed)| code!(for<'__any #(, #lifetimes)*> #brain: __runtime::Machine<#context, #signal, #queue>);
        embeds.map(bound).collect()
    }

    /// Sends a `runtime::embed::Request`, and gives whether a transition was made.
    pub fn request(&self, state: StateId, request: &TokenStream) -> TokenStream {
        let name = self.method("guest", state);
        code!(self.#name(__runtime::embed::Request::#request))
    }

    /// Whether the brain that `state` embeds is in the final state that `rule` names.
    pub fn guest_ended_in(state: StateId, rule: RuleId) -> TokenStream {
        let (guest, index) = (numbered("guest", state), numbered("__FINAL", rule));
        code!(__runtime::embed::is_in(&self.brain.#guest, #index))
    }

    /// Lets tools read the active states of embedded brains.
    pub fn innermost_inside(&self) -> Option<TokenStream> {
        self.model.embeds().next()?;
        let krate = self.crate_path();
        let arms = self.model.embeds().map(|(id, embed)| {
            let (guest, as_brain) = (numbered("guest", id), self.as_brain(embed));
            code!([#id, rest @ ..] => #as_brain::innermost_inside(&self.#guest, rest, region),)
        });
        Some(code! {
            #[inline]
            fn innermost_inside(&self, hosts: &[usize], region: usize) -> usize {
                match hosts { #(#arms)* _ => #krate::Brain::innermost(self, region) }
            }
        })
    }

    pub fn guest_methods(&self) -> TokenStream {
        let methods = self
            .model
            .embeds()
            .map(|(id, embed)| self.guest_method(id, embed));
        code!(#(#methods)*)
    }

    fn guest_method(&self, id: StateId, embed: &Embed) -> TokenStream {
        let (name, guest, signal) = (
            self.method("guest", id),
            numbered("guest", id),
            self.signature.signal_type(),
        );
        let (as_brain, bindings) = (self.as_brain(embed), self.bindings(Access::Read, &[]));
        let params = if let Some(argument) = &embed.params {
            let tokens = value(argument);
            quote_spanned!(at(argument.first)=> &#tokens)
        } else {
            quote_spanned!(at(embed.brain.span())=> __runtime::embed::no_argument())
        };
        let place = number(
            self.model
                .embeds()
                .take_while(|&(other, _)| other < id)
                .count(),
        );
        let complete = self
            .is_valid
            .then(|| self.method("complete", id))
            .into_iter();
        code! {
            #[inline(always)]
            fn #name(&mut self, request: __runtime::embed::Request<'_, '_, #signal>) -> bool {
                let progress = {
                    #bindings
                    let params: &#as_brain::Params = #params;
                    __runtime::embed::Guest {
                        brain: &mut self.brain.#guest,
                        params,
                        context: &mut *self.context,
                        scratch: &mut self.scratch.guests.#place,
                        queue: &mut *self.queue,
                        watch: &mut *self.watch,
                        dt: self.dt,
                        after_advance: self.after_advance,
                        host_state: #id,
                    }
                    .serve(request)
                };
                match progress {
                    __runtime::embed::Progress::Still => false,
                    __runtime::embed::Progress::Moved => true,
                    __runtime::embed::Progress::Finished => {
                        #(self.fork().#complete();)*
                        true
                    }
                }
            }
        }
    }

    /// Constants that make the compiler check each `embed` where it is written.
    pub fn guest_checks(&self) -> TokenStream {
        let embeds = self
            .model
            .embeds()
            .filter(|_| self.model.usable_context().is_some());
        let checks = embeds.map(|(id, embed)| {
            let rules = self
                .model
                .rules_of(id)
                .filter_map(|(rule, _)| self.done_check(rule, embed));
            let fit = self.fit_check(embed);
            code!(#(#rules)* #fit)
        });
        code!(#(#checks)*)
    }

    /// A generic context is only known at the call, so there only the signals are checked.
    fn fit_check(&self, Embed { brain, .. }: &Embed) -> Option<TokenStream> {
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
