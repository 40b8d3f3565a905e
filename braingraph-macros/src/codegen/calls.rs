//! The public calls: the traits `Brain`, `Think` and `Listen`.

use proc_macro2::TokenStream;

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
        let inside = self.innermost_inside();
        let phase = self.phase_method();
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

                const SCRATCH: __Scratch = __Scratch::NEW;
                const GRAPH: &'static __graph::Graph = &__GRAPH;

                #[inline(always)]
                fn is_finished(&self) -> bool { #finished }
                #[inline]
                fn blackboard(&self) -> &#blackboard { &self.blackboard }
                #[inline]
                fn blackboard_mut(&mut self) -> &mut #blackboard { &mut self.blackboard }
                #[inline(always)]
                fn innermost(&self, region: usize) -> usize { __runtime::index(self.slots[region]) }
                #inside
                #committed
                #phase
            }
        }
    }

    /// A call has a queue if this brain can raise a signal, or if one that it embeds might.
    fn has_queue(&self) -> bool {
        let may_raise =
            self.model.declarations.out.is_some() || self.model.embeds().next().is_some();
        may_raise && self.signature.signal.is_some()
    }

    pub fn queue_for(&self, signal: &TokenStream) -> TokenStream {
        let krate = self.crate_path();
        if self.has_queue() {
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
        let (params, tick) = (self.params_type(), self.tick(&driver));
        let inputs = code!(call: &mut #krate::Call<'_, Self, impl __runtime::Watch>, context: &mut (#context));
        code! {
            #[automatically_derived]
            impl #generics #krate::Think<#context> for #name #clause {
                #[inline(always)]
                fn run_tick(
                    &mut self,
                    params: &#params,
                    mut watch: impl __runtime::Watch,
                    context: &mut (#context),
                    dt: ::core::time::Duration,
                ) -> #krate::Report {
                    #tick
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

    /// Most ticks end with the first sweep. That much is written here and not in the driver, since a
    /// debug build pays for each call on the way, inlined or not.
    fn tick(&self, driver: &TokenStream) -> TokenStream {
        if !self.is_valid {
            return code!(__runtime::missing());
        }
        let (krate, signal, sweep) = (
            self.crate_path(),
            self.owned_signal(),
            self.method("sweep", ROOT),
        );
        let queue = self.queue_for(&signal);
        let mut sweep = code!(code.#sweep::<__runtime::pass::Whole>());
        if self.is_saved() {
            sweep = code!(if #krate::save::Repairs::are_owed(&code.brain.repairs) { __Swept::Unready } else { #sweep });
        }
        let is_over = self
            .has_queue()
            .then(|| code!(if !__runtime::Queue::was_used(code.queue)));
        code! {
            let (mut scratch, mut queue) = (__Scratch::NEW, <#queue as __runtime::Queue<#signal>>::EMPTY);
            let mut code = __Code::<_, #signal, _, _> {
                brain: self, params, context, scratch: &mut scratch, queue: &mut queue,
                watch: &mut watch, dt, after_advance: true, signal: ::core::marker::PhantomData,
            };
            match #sweep {
                __Swept::Still #is_over => #krate::Report::NOTHING,
                __Swept::Suspended => #krate::Report::SUSPENDED,
                __Swept::Finished => #krate::Report::FINISHED,
                swept => #driver::finish_tick(__Code::run(&mut code), swept),
            }
        }
    }

    fn listen_impl(&self) -> TokenStream {
        let (krate, name, context) = (
            self.crate_path(),
            &self.model.header.name,
            &self.signature.context,
        );
        let (signal, params) = (
            self.signature.signal_type(),
            self.signature.signal_generics(),
        );
        let (driver, mut bounds) = self.driver(&signal);
        if self.signature.signal.is_none() {
            bounds.push(code!(#signal: ::core::fmt::Debug));
        }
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
                    #driver::signal(call, context, &signal)
                }
            }
        }
    }
}
