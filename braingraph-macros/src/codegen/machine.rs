//! The impl of `runtime::Machine`, and the methods behind it.

use proc_macro2::TokenStream;
use syn::{GenericParam, parse_quote};

use super::Generator;
use super::names::numbered;
use crate::model::{ROOT, Trigger};

impl Generator<'_> {
    pub fn machine(&self) -> TokenStream {
        let (name, context) = (&self.model.header.name, &self.signature.context);
        let (signal, queue, mut params) = self.machine_types();
        let mut bounds = self.context_bounds(&signal);
        bounds.extend(self.guest_bounds(&[], &signal, &queue));
        let (generics, clause) = self.signature.split(&params, &bounds);
        params.push(parse_quote!(__Watch: __runtime::Watch));
        let (code_generics, _) = self.signature.split(&params, &[]);

        let run =
            code!(run: __runtime::Run<'_, Self, #context, #signal, #queue, impl __runtime::Watch>);
        let [gate, enter, leave, sweep, hear, force] = self.entry_points();
        let mend = (self.is_valid && self.is_saved())
            .then(|| code!(#[inline(always)] fn mend(#run) -> bool { __Code::mend(&mut __Code::from(run)) }));
        let (hears, checks) = (self.hears_impl(), self.guest_checks());
        let (mentions, methods, receiver) = (self.mentions(), self.methods(), self.receiver());
        code! {
            impl #code_generics __Code<'_, #context, #signal, #queue, __Watch> #clause {
                #methods
            }

            #receiver

            #[doc(hidden)]
            #[automatically_derived]
            impl #generics __runtime::Machine<#context, #signal, #queue> for #name #clause {
                #[inline(always)]
                fn gate(#run) -> bool { #gate }
                #[inline]
                fn enter(#run) { #enter }
                #[inline]
                fn leave(#run) { #leave }
                #[inline(always)]
                fn sweep<__Pass: __runtime::Pass>(#run) -> __runtime::Swept { #sweep }
                #[inline]
                fn hear(#run, delivery: &mut __runtime::Delivery<'_, #signal>) -> bool { #hear }
                fn force(#run, top: usize, target: usize) { #force }
                #mend
            }

            #hears
            #checks
            #mentions
        }
    }

    /// The signal and queue types, and their generics. What the brain does not fix is left to a host.
    fn machine_types(&self) -> (TokenStream, TokenStream, Vec<GenericParam>) {
        let (signal, mut params) = (
            self.signature.signal_type(),
            self.signature.signal_generics(),
        );
        if self.model.declarations.out.is_some() && self.signature.signal.is_some() {
            let queue = self.queue_for(&signal);
            return (signal, queue, params);
        }
        params.push(parse_quote!(__Queue: __runtime::Queue<#signal>));
        (signal, code!(__Queue), params)
    }

    /// What the macro adds to the header's bounds. A concrete type needs none: it meets them or not.
    pub fn context_bounds(&self, signal: &TokenStream) -> Vec<TokenStream> {
        let (krate, context) = (self.crate_path(), &self.signature.context);
        let is_generic = self.signature.is_generic && self.model.usable_context().is_some();
        let commands = self
            .model
            .declarations
            .commands
            .iter()
            .filter(|_| is_generic);
        let execute = commands.map(|command| code!(#context: #krate::Execute<#command>));
        let signals = self
            .signature
            .signal
            .iter()
            .filter(|signal| signal.is_generic);
        execute
            .chain(signals.map(|_| code!(#signal: ::core::clone::Clone + ::core::fmt::Debug)))
            .collect()
    }

    fn entry_points(&self) -> [TokenStream; 6] {
        if !self.is_valid {
            return std::array::from_fn(|_| code!(__runtime::missing()));
        }
        let gate = self.model.states[ROOT]
            .gate
            .map(|gate| numbered("condition", gate));
        let (leave, sweep) = (self.method("leave", ROOT), self.method("sweep", ROOT));
        let (enter, route) = (self.method("enter", ROOT), self.route_to(ROOT));
        let hear = self.method("hear", ROOT);
        [
            gate.map_or_else(|| code!(true), |gate| code!(__Code::from(run).#gate())),
            code!(__Code::from(run).#enter(#route);),
            code!(__Code::from(run).#leave();),
            code!(__Code::from(run).#sweep::<__Pass>()),
            if self.listens(ROOT) {
                code!(__Code::from(run).#hear(delivery))
            } else {
                code!(false)
            },
            code!(__Code::force(&mut __Code::from(run), top, target);),
        ]
    }

    fn methods(&self) -> TokenStream {
        if self.model.usable_context().is_none() {
            return TokenStream::new();
        }
        let written = [
            self.fragments(),
            self.command_method(),
            self.signal_rules(),
            self.guest_methods(),
        ];
        if !self.is_valid {
            return code!(#(#written)*);
        }
        let of_states = (0..self.model.states.len()).map(|state| {
            let optional = [
                self.enter(state),
                self.enter_below(state),
                self.leave(state),
                self.leave_below(state),
                self.sweep(state),
                self.regions(state),
                self.gate(state),
                self.shared_turns(state),
                self.complete(state),
                self.hear(state),
                self.sequence(state),
            ];
            code!(#(#optional)*)
        });
        let shared = [
            self.occupy(),
            Self::vacate(),
            self.polled_transitions(),
            self.force(),
        ];
        let mend = self.mend();
        code!(#(#written)* #(#of_states)* #(#shared)* #mend)
    }

    /// Each mention of a state, as a variant. That is what lets an editor go to it, or rename it.
    fn mentions(&self) -> TokenStream {
        let (model, state) = (self.model, self.type_name("State"));
        let names = (0..model.states.len()).flat_map(|id| {
            let initial = model.states[id].initial.iter().map(|line| &line.target);
            let finals = model
                .rules_of(id)
                .filter_map(move |(_, rule)| match &rule.trigger {
                    Trigger::Done(name) => name
                        .as_ref()
                        .filter(|name| model.child_named(id, name).is_some()),
                    _ => None,
                });
            initial
                .chain(model.targets_of(id))
                .map(|target| &target.name)
                .chain(finals)
        });
        code!(const _: &[#state] = &[#(#state::#names),*];)
    }
}
