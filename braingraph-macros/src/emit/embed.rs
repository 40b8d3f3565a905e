//! Running a guest: an embedded brain, or a `routine!`. The macro cannot see it, so all goes through
//! traits, and what can be wrong is left for the compiler to find.

use proc_macro2::{Ident, TokenStream};
use quote::quote_spanned;
use syn::spanned::Spanned;
use syn::{GenericParam, Path};

use super::Emitter;
use super::body::Body;
use super::names::{at, numbered, option, word};
use crate::ir::{Guest, GuestId, Request};
use crate::model::{Callee, Embed};

/// Its field in the instance and in the scratch, and the method that asks something of it.
pub fn guest_name(GuestId(id): GuestId) -> Ident {
    numbered("guest", id)
}

impl Emitter<'_> {
    pub fn as_brain(&self, embed: &Embed) -> TokenStream {
        let (krate, brain) = (self.crate_path(), &embed.brain);
        code!(<#brain as #krate::Brain>)
    }

    pub fn guest_type(&self, guest: &Guest) -> &Path {
        let path = match guest.call {
            Some(site) => {
                let step = &self.model.steps[self.program.sites[site.0].step];
                step.kind.callee().and_then(Callee::path)
            }
            None => self.model.states[guest.state].embed().map(|it| &it.brain),
        };
        path.expect("only an `embed` or the call of a `routine!` makes a guest")
    }

    /// That each guest accepts this context, these signals and this queue.
    pub fn guest_bounds(
        &self,
        lifetimes: &[GenericParam],
        signal: &TokenStream,
        queue: &TokenStream,
    ) -> Vec<TokenStream> {
        let context = &self.signature.context;
        let guests = self.program.guests.iter().filter(|_| self.model.is_sound);
        // With `for`, a bound that names no generic is checked where it is used, like any other.
        let bounds = guests.map(|guest| {
            let ty = self.guest_type(guest);
            code!(for<'__any #(, #lifetimes)*> #ty: __runtime::embed::Embeddable<#context, #signal, #queue>)
        });
        bounds.collect()
    }

    /// What lets a host run this brain or routine.
    pub fn embeddable_impl(&self, generics: &TokenStream, clause: &TokenStream) -> TokenStream {
        let (krate, name, params) = (
            self.crate_path(),
            &self.model.header.name,
            self.params_type(),
        );
        let (context, (signal, queue, _)) = (&self.signature.context, self.machine_types());
        let guest = code! {
            guest: __runtime::embed::Guest<'_, Self, #context, #queue, impl #krate::Observation, impl __runtime::Argument<#context, #params>>
        };
        let body = |last: TokenStream| {
            self.when_valid(|_| code! {
                let mut code = __Code::<_, #signal, _, _, _> {
                    brain: guest.brain, params: guest.params, context: guest.context,
                    scratch: &mut guest.scratch.inner, queue: guest.queue,
                    observation: guest.observation, dt: guest.dt, has_advanced: guest.has_advanced,
                    signal: ::core::marker::PhantomData,
                };
                #last
            })
        };
        let cool = self.has_cooldowns().then(|| {
            code!(if let __runtime::embed::Request::Advance = request {
                __runtime::Instance::__cool(code.brain, code.dt);
            })
        });
        let serve = body(code!(#cool __runtime::embed::serve(&mut code,
            &mut guest.scratch.root_gate,
            request
        )));
        let turn = self.model.exported.as_ref().map(|_| {
            let turn = body(code!(__runtime::Machine::turn(&mut code, left_over, finishing)));
            code!(#[inline] fn turn(#guest, left_over: u64, finishing: bool) -> (__runtime::Flow, u64) { #turn })
        });
        code! {
            #[doc(hidden)]
            #[automatically_derived]
            impl #generics __runtime::embed::Embeddable<#context, #signal, #queue> for #name #clause {
                #[cfg_attr(not(debug_assertions), inline(always))]
                fn serve(#guest, request: __runtime::embed::Request<'_, '_, #signal>) -> __runtime::Progress { #serve }
                #turn
            }
        }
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
            .program
            .guests
            .iter()
            .map(|guest| self.guest_method(guest));
        code!(#(#methods)*)
    }

    fn guest_method(&self, guest: &Guest) -> TokenStream {
        let (krate, ty, state) = (self.crate_path(), self.guest_type(guest), guest.state);
        let (name, (signal, queue, _)) = (guest_name(guest.id), self.machine_types());
        let embed = self.model.states[state].embed();
        let params = if embed.is_some_and(|embed| embed.params.is_some()) {
            let argument = self.new_argument(state);
            code!(let params = #argument;)
        } else {
            let none = quote_spanned!(at(ty.span())=> __runtime::embed::no_argument());
            code!(let params: &<#ty as #krate::Brain>::Params = #none;)
        };
        let call = option(guest.call.map(|site| self.program.sites[site.0].step));
        let lent = code! {
            #params
            let guest = __runtime::embed::Guest {
                brain: &mut self.brain.#name,
                params,
                context: &mut *self.context,
                scratch: &mut self.scratch.#name,
                queue: &mut *self.queue,
                observation: &mut __Observation::inside(self.observation, #state, #call, <#ty as #krate::Brain>::GRAPH),
                dt: self.dt,
                has_advanced: self.has_advanced,
            };
        };
        let turn = guest.call.map(|_| {
            let (name, context) = (numbered("turn_guest", guest.id.0), &self.signature.context);
            code! {
                #[inline]
                fn #name(&mut self, left_over: u64, finishing: bool) -> (__runtime::Flow, u64) {
                    #lent
                    __runtime::embed::Embeddable::<#context, #signal, #queue>::turn(guest, left_over, finishing)
                }
            }
        });
        code! {
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn #name(&mut self, request: __runtime::embed::Request<'_, '_, #signal>) -> __runtime::Progress {
                #lent
                __runtime::embed::Embeddable::serve(guest, request)
            }
            #turn
        }
    }
}

impl Body<'_> {
    pub fn request(&self, id: GuestId, request: Request) -> TokenStream {
        let (krate, brain) = (self.emitter.crate_path(), self.brain());
        let guest = guest_name(id);
        let request = match request {
            Request::IsFinished => return code!(#krate::Brain::is_finished(&#brain.#guest)),
            Request::Cool => return code!(__runtime::Instance::__cool(&mut #brain.#guest, dt)),
            Request::MayBeIdle => return code!(#krate::Brain::may_be_idle(&#brain.#guest)),
            Request::IsCommitted => return code!(#krate::Brain::is_committed(&#brain.#guest)),
            Request::EndedAs(rule) => {
                let index = numbered("__FINAL", rule);
                return code!(__runtime::embed::is_in(&#brain.#guest, #index));
            }
            Request::Begin => {
                return code!(__runtime::embed::Routine::begin(&mut #brain.#guest, arguments));
            }
            Request::Turn => {
                let name = numbered("turn_guest", id.0);
                return code!(({
                    let (flow, rest) = self.#name(left_over, finishing);
                    left_over = rest;
                    flow
                }));
            }
            Request::Forget => return code!((self.scratch.#guest = __runtime::embed::Scratch::NEW)),
            Request::Hear => code!(Hear(delivery)),
            plain => {
                let name = word(&format!("{plain:?}"));
                code!(#name)
            }
        };
        code!(self.#guest(__runtime::embed::Request::#request))
    }
}
