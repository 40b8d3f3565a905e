//! The public calls: the traits `Brain`, `Think` and `Listen`, and the same as inherent methods.

use proc_macro2::TokenStream;
use syn::parse_quote;

use super::Generator;
use crate::model::ROOT;

impl Generator<'_> {
    pub fn calls(&self) -> TokenStream {
        let parts = [
            self.brain_impl(),
            self.think_impl(),
            self.listen_impl(),
            self.inherent_impl(),
        ];
        code!(#(#parts)*)
    }

    fn brain_impl(&self) -> TokenStream {
        let (krate, name, state) = (
            self.crate_path(),
            &self.model.header.name,
            self.type_name("State"),
        );
        let (params, blackboard, scratch) =
            (self.params_type(), self.blackboard_type(), self.scratch());
        let finished = self.is_done(&code!(self), ROOT);
        let committed = self.is_committed_below(&code!(self), ROOT).map(|busy| {
            code! {
                #[inline]
                fn is_committed(&self) -> bool { #busy }
            }
        });
        code! {
            #scratch

            #[automatically_derived]
            impl #krate::Brain for #name {
                type State = #state;
                type Params = #params;
                type Blackboard = #blackboard;
                type Scratch = __Scratch;

                const GRAPH: &'static __graph::Graph = &__GRAPH;

                #[inline(always)]
                fn is_finished(&self) -> bool { #finished }
                #[inline]
                fn blackboard(&self) -> &#blackboard { &self.blackboard }
                #[inline]
                fn blackboard_mut(&mut self) -> &mut #blackboard { &mut self.blackboard }
                #[inline(always)]
                fn innermost(&self, region: usize) -> usize { __runtime::index(self.slots[region]) }
                #committed
            }
        }
    }

    /// A call has a queue if this brain can raise a signal, or if one that it embeds might.
    pub fn queue_for(&self, signal: &TokenStream) -> TokenStream {
        let may_raise =
            self.model.declarations.out.is_some() || self.model.embeds().next().is_some();
        let krate = self.crate_path();
        if may_raise && self.signature.signal.is_some() {
            code!(#krate::Out<#signal>)
        } else {
            code!(__runtime::NoQueue)
        }
    }

    /// The driver of calls with these signals, and what must hold for it to exist.
    fn driver(&self, signal: &TokenStream) -> (TokenStream, Vec<TokenStream>) {
        let (context, queue) = (&self.signature.context, self.queue_for(signal));
        let mut bounds = self.context_bounds(signal);
        // `Listen` needs its guests at the signal's lifetimes, and its supertrait at `'static`.
        let (any, lifetimes) = super::signature::Signature::any_signal(self.model)
            .unwrap_or_else(|| (signal.clone(), Vec::new()));
        bounds.extend(self.guest_bounds(&lifetimes, &any, &self.queue_for(&any)));
        (
            code!(__runtime::drive::Driver::<Self, #context, #signal, #queue>),
            bounds,
        )
    }

    /// The signals of a call that is given none.
    pub fn owned_signal(&self) -> TokenStream {
        let owned = self.signature.signal.as_ref().map(|signal| &signal.owned);
        owned.map_or_else(|| code!(__runtime::NoSignal), |ty| code!(#ty))
    }

    fn think_impl(&self) -> TokenStream {
        let (krate, name, context) = (
            self.crate_path(),
            &self.model.header.name,
            &self.signature.context,
        );
        let (driver, bounds) = self.driver(&self.owned_signal());
        let (generics, clause) = self.signature.split(&[], &bounds);
        let inputs = code!(call: &mut #krate::Call<'_, Self, impl __runtime::Watch>, context: &mut (#context));
        code! {
            #[automatically_derived]
            impl #generics #krate::Think<#context> for #name #clause {
                #[inline(always)]
                fn run_tick(#inputs, dt: ::core::time::Duration) -> #krate::Report {
                    #driver::tick(call, context, dt)
                }
                #[inline]
                fn run_start(#inputs) -> #krate::Report { #driver::start(call, context) }
                #[inline]
                fn run_stop(#inputs) -> #krate::Report { #driver::stop(call, context) }
                #[inline]
                fn run_force(#inputs, state: usize) -> #krate::Report { #driver::force(call, context, state) }
            }
        }
    }

    fn listen_impl(&self) -> TokenStream {
        let (krate, name, context) = (
            self.crate_path(),
            &self.model.header.name,
            &self.signature.context,
        );
        let (signal, params) = match &self.signature.signal {
            Some(super::signature::Signal { ty, lifetimes, .. }) => (code!(#ty), lifetimes.clone()),
            None => (
                code!(__Signal),
                vec![parse_quote!(__Signal: ::core::fmt::Debug)],
            ),
        };
        let (driver, mut bounds) = self.driver(&signal);
        if self.model.embeds().next().is_some() || self.signature.is_generic {
            bounds.push(code!(for<'__any> Self: #krate::Think<#context>));
        }
        let (generics, clause) = self.signature.split(&params, &bounds);
        code! {
            #[automatically_derived]
            impl #generics #krate::Listen<#context, #signal> for #name #clause {
                #[inline]
                fn run_signal(
                    call: &mut #krate::Call<'_, Self, impl __runtime::Watch>,
                    context: &mut (#context),
                    signal: #signal,
                ) -> #krate::Report {
                    #driver::signal(call, context, signal)
                }
            }
        }
    }

    /// The methods that need no trait in scope, and that the brain's own page of docs lists.
    fn inherent_impl(&self) -> TokenStream {
        let (krate, name, state) = (
            self.crate_path(),
            &self.model.header.name,
            self.type_name("State"),
        );
        let (params, blackboard, runs) = (
            self.params_type(),
            self.blackboard_type(),
            self.running_methods(),
        );
        code! {
            #[allow(dead_code)]
            impl #name {
                /// The static tables: states, rules, steps, labels, docs and source lines.
                pub const GRAPH: &'static __graph::Graph = &__GRAPH;

                /// A brain that has not started. No block runs.
                #[inline]
                #[must_use]
                pub fn new() -> Self { ::core::default::Default::default() }

                /// Lends the brain its params, for a call that runs it.
                #[inline(always)]
                pub fn with<'a>(&'a mut self, params: &'a #params) -> #krate::Call<'a, Self> {
                    #krate::Brain::with(self, params)
                }

                #runs

                /// Makes it equal to a new brain. No block runs, and nothing is cancelled.
                #[inline]
                pub fn reset(&mut self) { #krate::Brain::reset(self); }

                /// The active leaf, or the outermost active parallel state. `None` before the start.
                #[inline]
                #[must_use]
                pub fn state(&self) -> ::core::option::Option<#state> { #krate::Brain::state(self) }

                /// Whether `state` is active.
                #[inline]
                #[must_use]
                pub fn is_in(&self, state: #state) -> bool { #krate::Brain::is_in(self, state) }

                /// All the active states, in written order.
                #[inline]
                pub fn active(&self) -> #krate::Active<'_, Self> { #krate::Brain::active(self) }

                /// Whether a final state directly under the root is active.
                #[inline]
                #[must_use]
                pub fn is_finished(&self) -> bool { #krate::Brain::is_finished(self) }

                /// This instance's own memory.
                #[inline]
                #[must_use]
                pub fn blackboard(&self) -> &#blackboard { &self.blackboard }

                /// This instance's own memory, to change.
                #[inline]
                pub fn blackboard_mut(&mut self) -> &mut #blackboard { &mut self.blackboard }
            }
        }
    }

    /// A brain with params has these too, but hidden: using one says that `.with` is missing.
    fn running_methods(&self) -> TokenStream {
        let (krate, state, params) = (
            self.crate_path(),
            self.type_name("State"),
            self.params_type(),
        );
        let has_params = self.model.declarations.params.is_some();
        let hidden = has_params.then(|| code!(#[doc(hidden)]));
        let context = code!(__Context: ?::core::marker::Sized);
        let omitted = code!(#params: __runtime::ParamsOmitted<__Context>);
        let thinks = code!(-> #krate::Report where Self: #krate::Think<__Context>, #omitted);
        let call = code!(self.with(<#params as __runtime::ParamsOmitted<__Context>>::NONE));
        code! {
            /// Lets `dt` pass: advances the clocks, searches the polled rules, and acts.
            #hidden
            #[inline(always)]
            pub fn tick<#context>(&mut self, context: &mut __Context, dt: ::core::time::Duration) #thinks {
                #call.tick(context, dt)
            }

            /// Searches the `on` rules at once, whatever the gates say.
            #hidden
            #[inline]
            pub fn signal<#context, __Signal>(&mut self, context: &mut __Context, signal: __Signal) -> #krate::Report
            where
                Self: #krate::Listen<__Context, __Signal>,
                #omitted,
            {
                #call.signal(context, signal)
            }

            /// Enters the root and goes on through `initial`, whatever the gate says.
            #hidden
            #[inline]
            pub fn start<#context>(&mut self, context: &mut __Context) #thinks { #call.start(context) }

            /// Cancels running commands and leaves every active state, then resets the brain.
            #hidden
            #[inline]
            pub fn stop<#context>(&mut self, context: &mut __Context) #thinks { #call.stop(context) }

            /// Makes a transition to `state`, even from a final one.
            #hidden
            #[inline]
            pub fn force<#context>(&mut self, context: &mut __Context, state: #state) #thinks {
                #call.force(context, state)
            }

            /// Tells `observer` of everything that the next call does.
            #hidden
            #[inline]
            pub fn observe<'a>(
                &'a mut self,
                observer: &'a mut dyn #krate::Observer,
            ) -> #krate::Call<'a, Self, #krate::Observed<'a>>
            where
                #params: __runtime::ParamsOmitted<&'a ()>,
            {
                self.with(<#params as __runtime::ParamsOmitted<&'a ()>>::NONE).observe(observer)
            }
        }
    }
}
