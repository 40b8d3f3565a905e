//! The impl of `runtime::Machine`, and the methods behind it.

use proc_macro2::TokenStream;
use syn::{GenericParam, parse_quote};

use super::Generator;
use super::names::{number, numbered};
use crate::model::ROOT;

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
            .then(|| code!(#[inline(always)] fn mend(#run) -> bool { __Code(run).mend() }));
        let (hears, checks) = (self.hears_impl(), self.guest_checks());
        let (mentions, methods) = (self.mentions(), self.methods());
        code! {
            struct __Code<R>(R);

            impl #code_generics __Code<__runtime::Run<'_, #name, #context, #signal, #queue, __Watch>> #clause {
                #methods
            }

            #[automatically_derived]
            impl #generics __runtime::Machine<#context, #signal, #queue> for #name #clause {
                #[inline(always)]
                fn gate(#run) -> bool { #gate }
                #[inline]
                fn enter(#run) { #enter }
                #[inline]
                fn leave(#run) { #leave }
                #[inline(always)]
                fn sweep<__Pass: __runtime::Pass>(#run, dt: ::core::time::Duration) -> __runtime::Swept { #sweep }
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
        let Some(super::signature::Signal { ty, lifetimes, .. }) = &self.signature.signal else {
            return (
                code!(__Signal),
                code!(__Queue),
                vec![parse_quote!(__Signal), parse_quote!(__Queue)],
            );
        };
        let mut params = lifetimes.clone();
        if self.model.declarations.out.is_some() {
            let krate = self.crate_path();
            return (code!(#ty), code!(#krate::Out<#ty>), params);
        }
        params.push(parse_quote!(__Queue));
        (code!(#ty), code!(__Queue), params)
    }

    /// What the macro adds to the header's bounds. A concrete type needs none: it meets them or not.
    pub fn context_bounds(&self, signal: &TokenStream) -> Vec<TokenStream> {
        let (krate, context) = (self.crate_path(), &self.signature.context);
        let is_generic = self.signature.is_generic && self.model.header.context.is_some();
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
            gate.map_or_else(|| code!(true), |gate| code!(__Code(run).#gate())),
            code!(__Code(run).#enter(#route);),
            code!(__Code(run).#leave();),
            code!(__Code(run).#sweep::<__Pass>(dt)),
            if self.listens(ROOT) {
                code!(__Code(run).#hear(delivery))
            } else {
                code!(false)
            },
            code!(__Code(run).force(top, target);),
        ]
    }

    fn methods(&self) -> TokenStream {
        if self.model.header.context.is_none() {
            return TokenStream::new();
        }
        let mut methods = self.fragments();
        methods.extend([
            self.command_method(),
            self.signal_rules(),
            self.guest_methods(),
        ]);
        if !self.is_valid {
            return methods;
        }
        for state in 0..self.model.states.len() {
            methods.extend([self.enter(state), self.leave(state)]);
            let optional = [
                self.leave_below(state),
                self.sweep(state),
                self.regions(state),
                self.gate(state),
                self.advance(state),
                self.search(state),
                self.complete(state),
                self.hear(state),
                self.sequence(state),
            ];
            methods.extend(optional.into_iter().flatten());
        }
        methods.extend([self.polled_transitions(), self.force()]);
        methods.extend(self.mend());
        methods
    }

    /// What a call remembers between its steps.
    pub fn scratch(&self) -> TokenStream {
        let (gates, entered) = (
            number(self.layout.gates.len()),
            number(self.layout.entered.len()),
        );
        let brains: Vec<_> = self.model.embeds().map(|(_, embed)| &embed.brain).collect();
        code! {
            #[doc(hidden)]
            pub struct __Scratch {
                gates: [::core::option::Option<bool>; #gates],
                entered: [bool; #entered],
                guests: (#(__runtime::embed::Scratch<#brains>,)*),
            }

            #[automatically_derived]
            impl ::core::default::Default for __Scratch {
                #[inline(always)]
                fn default() -> Self {
                    Self {
                        gates: [::core::option::Option::None; #gates],
                        entered: [false; #entered],
                        guests: (#(<__runtime::embed::Scratch<#brains> as ::core::default::Default>::default(),)*),
                    }
                }
            }
        }
    }

    /// Each mention of a state, as a variant. That is what lets an editor go to it, or rename it.
    fn mentions(&self) -> TokenStream {
        let (model, state) = (self.model, self.type_name("State"));
        let names = (0..model.states.len()).flat_map(|id| {
            let initial = model.states[id].initial.iter().map(|line| &line.target);
            let finals = model
                .rules_of(id)
                .filter_map(move |(_, rule)| match &rule.trigger {
                    crate::model::Trigger::Done(name) => name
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
