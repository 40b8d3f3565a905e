//! Running another brain inside a state. The macro cannot see that brain, so all goes through
//! traits, and what can be wrong is left for the compiler to find.

use proc_macro2::TokenStream;
use quote::quote_spanned;
use syn::spanned::Spanned;
use syn::{GenericParam, parse_quote};

use super::Emitter;
use super::body::Body;
use super::fragments::value;
use super::names::{at, numbered, word};
use crate::ir::{FragmentId, Piece, Request};
use crate::model::{Embed, RuleId, StateId, Trigger};

impl Emitter<'_> {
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
        let bound = |(_, Embed { brain, .. }): (_, &Embed)| code!(for<'__any #(, #lifetimes)*> #brain: __runtime::embed::Embeddable<#context, #signal, #queue>);
        embeds.map(bound).collect()
    }

    /// What lets a host run this brain.
    pub fn embeddable_impl(&self, generics: &TokenStream, clause: &TokenStream) -> TokenStream {
        let (krate, name) = (self.crate_path(), &self.model.header.name);
        let (context, (signal, queue, _)) = (&self.signature.context, self.machine_types());
        let body = self.when_valid(|_| {
            code! {
                let mut code = __Code::<_, #signal, _, _, _> {
                    brain: guest.brain, params: guest.params, context: guest.context,
                    scratch: &mut guest.scratch.inner, queue: guest.queue,
                    observation: guest.observation, dt: guest.dt, has_advanced: guest.has_advanced,
                    signal: ::core::marker::PhantomData,
                };
                __runtime::embed::serve(&mut code, &mut guest.scratch.root_gate, request)
            }
        });
        let params = self.params_type();
        code! {
            #[doc(hidden)]
            #[automatically_derived]
            impl #generics __runtime::embed::Embeddable<#context, #signal, #queue> for #name #clause {
                #[cfg_attr(not(debug_assertions), inline(always))]
                fn serve(
                    guest: __runtime::embed::Guest<'_, Self, #context, #queue, impl #krate::Observation, impl __runtime::Argument<#context, #params>>,
                    request: __runtime::embed::Request<'_, '_, #signal>,
                ) -> __runtime::Progress {
                    #body
                }
            }
        }
    }

    /// A type for the argument of each `embed`, which evaluates it when the guest asks.
    pub fn arguments(&self) -> TokenStream {
        let fragments = self.program.fragments.iter().enumerate();
        let arguments = fragments.filter_map(|(id, fragment)| match fragment.piece {
            Piece::Argument(state) => Some(self.argument(FragmentId(id), state)),
            _ => None,
        });
        code!(#(#arguments)*)
    }

    fn argument(&self, id: FragmentId, state: StateId) -> Option<TokenStream> {
        let (context, source) = (&self.signature.context, self.sources[id.0]);
        let as_brain = self.as_brain(self.model.states[state].embed()?);
        let (own_params, blackboard) = (self.params_type(), self.blackboard_type());
        let mut bounds = self.command_bounds();
        bounds.push(code!(__Params: __runtime::Argument<#context, #own_params>));
        let (generics, clause) = self.signature.split(&[parse_quote!(__Params)], &bounds);

        let places = [
            code!(*__Holder::as_ref(holder)),
            code!(*self.blackboard),
            code!(),
        ];
        let (bindings, tokens) = (self.bindings(id, places, &[]), value(source));
        let argument = quote_spanned!(at(source.first)=> &#tokens);
        let mut body =
            code!(#bindings let argument: &#as_brain::Params = #argument; run(holder, argument));
        if self.program.fragments[id.0].uses_params {
            body = code!(__Params::lend(self.params, holder, |holder, params| { #body }));
        }
        let (name, levels) = (argument_type(state), &source.lint_levels);
        Some(code! {
            #[derive(::core::clone::Clone, ::core::marker::Copy)]
            struct #name<'a, __Params> { params: __Params, blackboard: &'a #blackboard }

            impl #generics __runtime::Argument<#context, #as_brain::Params> for #name<'_, __Params> #clause {
                #levels
                #[inline(always)]
                fn lend<__Holder: ::core::convert::AsRef<#context>, __Result>(
                    self,
                    holder: &mut __Holder,
                    run: impl ::core::ops::FnOnce(&mut __Holder, &#as_brain::Params) -> __Result,
                ) -> __Result {
                    #body
                }
            }
        })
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
        let (guest, signal) = (numbered("guest", id), self.signature.signal_type());
        let as_brain = self.as_brain(embed);
        let params = if embed.params.is_some() {
            let ty = argument_type(id);
            code!(let params = #ty { params: self.params, blackboard: &self.brain.blackboard };)
        } else {
            let none = quote_spanned!(at(embed.brain.span())=> __runtime::embed::no_argument());
            code!(let params: &#as_brain::Params = #none;)
        };
        code! {
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn #guest(&mut self, request: __runtime::embed::Request<'_, '_, #signal>) -> __runtime::Progress {
                #params
                let guest = __runtime::embed::Guest {
                    brain: &mut self.brain.#guest,
                    params,
                    context: &mut *self.context,
                    scratch: &mut self.scratch.#guest,
                    queue: &mut *self.queue,
                    observation: &mut __Observation::inside(self.observation, #id, #as_brain::GRAPH),
                    dt: self.dt,
                    has_advanced: self.has_advanced,
                };
                __runtime::embed::Embeddable::serve(guest, request)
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

fn argument_type(state: StateId) -> proc_macro2::Ident {
    word(&format!("__Argument{state}"))
}

impl Body<'_> {
    pub fn request(&self, state: StateId, request: Request) -> TokenStream {
        let (krate, brain) = (self.emitter.crate_path(), self.brain());
        let guest = numbered("guest", state);
        let request = match request {
            Request::IsFinished => return code!(#krate::Brain::is_finished(&#brain.#guest)),
            Request::IsCommitted => return code!(#krate::Brain::is_committed(&#brain.#guest)),
            Request::EndedAs(rule) => {
                let index = numbered("__FINAL", rule);
                return code!(__runtime::embed::is_in(&#brain.#guest, #index));
            }
            Request::Hear => code!(Hear(delivery)),
            plain => {
                let name = word(&format!("{plain:?}"));
                code!(#name)
            }
        };
        code!(self.#guest(__runtime::embed::Request::#request))
    }
}
