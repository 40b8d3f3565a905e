//! The public calls: the traits `Brain`, `Think` and `Listen`.

use proc_macro2::TokenStream;

use super::Emitter;
use super::body::Body;
use super::names::word;
use crate::ir::{Expr, Interface, Storage};

impl Emitter<'_> {
    pub fn calls(&self) -> TokenStream {
        if let Some(routine) = &self.model.exported {
            let (brain, routine) = (self.brain_impl(), self.routine_impl(routine));
            return code!(#brain #routine);
        }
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
        let (is_innermost, phase) = (self.is_innermost_method(), self.phase_method());
        let body = Body {
            emitter: self,
            is_on_instance: true,
            is_inlined: true,
        };
        let finished = self.when_valid(|interface| body.expr(&interface.is_finished));
        let committed = self.when_valid(|interface| body.expr(&interface.is_committed));
        let innermost = self.innermost();
        let has_clocks = self.length(Storage::Clocks) > 0;
        let guests = self.program.guests.iter().filter(|_| self.model.is_sound);
        let guests = guests.map(|guest| self.guest_type(guest));
        let idle = self.when_valid(|interface| body.expr(&interface.may_be_idle));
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
                const HAS_CLOCKS: bool = #has_clocks #(|| <#guests as #krate::Brain>::HAS_CLOCKS)*;

                #[inline(always)]
                fn is_finished(&self) -> bool { #finished }
                #[inline]
                fn blackboard(&self) -> &#blackboard { &self.blackboard }
                #[inline]
                fn blackboard_mut(&mut self) -> &mut #blackboard { &mut self.blackboard }
                #[inline(always)]
                fn innermost(&self, region: usize) -> usize { #innermost }
                #[inline]
                fn is_committed(&self) -> bool { #committed }
                #[inline(always)]
                fn may_be_idle(&self) -> bool { #idle }
                #inside
                #is_innermost
                #phase
            }
        }
    }

    pub fn has_cooldowns(&self) -> bool {
        let interface = self.program.interface.as_ref();
        interface.is_some_and(|interface| !matches!(interface.cool, Expr::Unit))
    }

    /// A brain with errors has nothing to run.
    pub fn when_valid(&self, write: impl FnOnce(&Interface) -> TokenStream) -> TokenStream {
        let interface = self.program.interface.as_ref();
        interface.map_or_else(|| code!(__runtime::missing()), write)
    }

    /// A call has a queue if this brain can raise a signal, or if a guest might.
    fn has_queue(&self) -> bool {
        let may_raise = self.model.declarations.out.is_some() || !self.program.guests.is_empty();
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

    /// What must hold for a call with these signals.
    fn call_bounds(&self, signal: &TokenStream) -> Vec<TokenStream> {
        let mut bounds = self.context_bounds(signal);
        // `Listen` needs its guests at the signal's lifetimes, and its supertrait at `'static`.
        let (any, lifetimes) = super::signature::Signature::any_signal(self.model)
            .unwrap_or_else(|| (signal.clone(), Vec::new()));
        bounds.extend(self.guest_bounds(&lifetimes, &any, &self.queue_for(&any)));
        bounds
    }

    /// The signals of a call that is given none.
    pub fn owned_signal(&self) -> TokenStream {
        let owned = self.signature.signal.as_ref().map(|signal| &signal.owned);
        owned.map_or_else(|| code!(__runtime::NoSignal), |ty| code!(#ty))
    }

    /// The inputs that every method of `Think` and `Listen` has.
    fn call_inputs(&self) -> TokenStream {
        let (krate, params) = (self.crate_path(), self.params_type());
        let context = &self.signature.context;
        code!(&mut self, params: &#params, mut observation: impl #krate::Observation, context: &mut (#context))
    }

    /// The body of a call that is not a tick.
    fn rare_call(&self, signal: &TokenStream, call: &TokenStream) -> TokenStream {
        let new = self.new_code(signal, false);
        self.when_valid(|_| code!(#new __runtime::calls::#call))
    }

    fn think_impl(&self) -> TokenStream {
        let (krate, name) = (self.crate_path(), &self.model.header.name);
        let (context, signal) = (&self.signature.context, self.owned_signal());
        let (generics, clause) = self.signature.split(&[], &self.call_bounds(&signal));
        let (inputs, tick) = (self.call_inputs(), self.when_valid(|it| self.tick(it)));
        let [start, stop, force] = [
            code!(start(&mut code)),
            code!(stop(&mut code)),
            code!(force(&mut code, state)),
        ]
        .map(|call| self.rare_call(&signal, &call));
        code! {
            #[automatically_derived]
            impl #generics #krate::Think<#context> for #name #clause {
                #[inline(always)]
                fn run_tick(#inputs, dt: ::core::time::Duration) -> #krate::Report { #tick }
                #[inline]
                fn run_start(#inputs) -> #krate::Report { #start }
                #[inline]
                fn run_stop(#inputs) -> #krate::Report { #stop }
                fn run_force(#inputs, state: usize) -> #krate::Report { #force }
            }
        }
    }

    /// Most ticks end with the first sweep. That much is written here and not in the runtime, since
    /// a debug build pays for each call on the way, inlined or not.
    fn tick(&self, interface: &Interface) -> TokenStream {
        let (krate, new) = (self.crate_path(), self.new_code(&self.owned_signal(), true));
        let sweep = match interface.sweep {
            Expr::Sweep(id, _) => Some(word(&self.program.functions[id.0].name)),
            _ => None,
        };
        let is_over = self
            .has_queue()
            .then(|| code!(if !__runtime::Queue::was_used(code.queue)));
        let cool = self
            .has_cooldowns()
            .then(|| code!(__runtime::Instance::__cool(self, dt);));
        code! {
            #cool
            #new
            match code.#sweep::<__runtime::sweep::Whole>() {
                __runtime::Swept::Still #is_over => #krate::Report::NOTHING,
                __runtime::Swept::Suspended => #krate::Report::SUSPENDED,
                __runtime::Swept::Finished => #krate::Report::FINISHED,
                swept => __runtime::calls::rest_of_tick(&mut code, swept),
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
        let (inputs, mut bounds) = (self.call_inputs(), self.call_bounds(&signal));
        let body = self.rare_call(&signal, &code!(signal(&mut code, &signal)));
        if self.signature.signal.is_none() {
            bounds.push(code!(#signal: ::core::fmt::Debug));
        }
        if !self.program.guests.is_empty() || self.signature.is_generic {
            bounds.push(code!(for<'__any> Self: #krate::Think<#context>));
        }
        let (generics, clause) = self.signature.split(&params, &bounds);
        code! {
            #[automatically_derived]
            impl #generics #krate::Listen<#context, #signal> for #name #clause {
                #[inline]
                fn run_signal(#inputs, signal: #signal) -> #krate::Report { #body }
            }
        }
    }
}
