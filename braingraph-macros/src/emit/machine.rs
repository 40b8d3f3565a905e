//! The methods of `__Code`, and the impls through which the runtime and a host reach them.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::quote_spanned;
use syn::{GenericParam, parse_quote};

use super::Emitter;
use super::body::Body;
use super::names::at;
use crate::ir::{Interface, Storage};
use crate::model::{Callee, StepKind, Trigger};

impl Emitter<'_> {
    pub fn machine(&self) -> TokenStream {
        let (krate, context) = (self.crate_path(), &self.signature.context);
        let (signal, queue, mut params) = self.machine_types();
        let mut bounds = self.context_bounds(&signal);
        bounds.extend(self.guest_bounds(&[], &signal, &queue));
        let (generics, clause) = self.signature.split(&params, &bounds);
        let embeddable = self.embeddable_impl(&generics, &clause);

        let own_params = self.params_type();
        params.push(parse_quote!(__Observation: #krate::Observation));
        params.push(parse_quote!(__Params));
        bounds.push(code!(__Params: __runtime::Argument<#context, #own_params>));
        let (generics, clause) = self.signature.split(&params, &bounds);
        let code = code!(__Code<'_, #context, #signal, #queue, __Observation, __Params>);
        let machine = self.program.interface.as_ref().map(|interface| {
            let items = self.machine_items(interface);
            code!(impl #generics __runtime::Machine for #code #clause { #items })
        });

        let (methods, arguments) = (self.methods(), self.arguments());
        let rest = [
            self.receiver(),
            self.place_tables(),
            self.hears_impl(),
            self.guest_checks(),
            self.mentions(),
        ];
        code! {
            impl #generics #code #clause { #methods }

            #arguments
            #machine
            #embeddable
            #(#rest)*
        }
    }

    /// The signal and queue types, and their generics. What the brain does not fix is left to a host.
    pub fn machine_types(&self) -> (TokenStream, TokenStream, Vec<GenericParam>) {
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
        let mut bounds = self.command_bounds();
        if self
            .signature
            .signal
            .as_ref()
            .is_some_and(|signal| signal.is_generic)
        {
            bounds.push(code!(#signal: ::core::clone::Clone + ::core::fmt::Debug));
        }
        bounds
    }

    pub fn command_bounds(&self) -> Vec<TokenStream> {
        let (krate, context) = (self.crate_path(), &self.signature.context);
        let is_generic = self.signature.is_generic && self.model.usable_context().is_some();
        let commands = self
            .model
            .declarations
            .commands
            .iter()
            .filter(|_| is_generic);
        let bounds = commands.map(|command| {
            let answers = self.answer_types();
            code!(#context: #krate::Execute<#command> #(+ #krate::Answer<#command, #answers>)*)
        });
        bounds.collect()
    }

    fn machine_items(&self, interface: &Interface) -> TokenStream {
        let (name, (signal, queue, _)) = (&self.model.header.name, self.machine_types());
        let body = Body {
            emitter: self,
            is_on_instance: false,
            is_inlined: true,
        };
        let methods = [
            (code!(mend(&mut self) -> bool), &interface.mend),
            (
                code!(has_started(&mut self) -> bool),
                &interface.has_started,
            ),
            (code!(gate(&mut self) -> bool), &interface.gate),
            (code!(enter(&mut self)), &interface.enter),
            (code!(leave(&mut self)), &interface.leave),
            (
                code!(sweep<__Steps: __runtime::Steps>(&mut self) -> __runtime::Swept),
                &interface.sweep,
            ),
            (
                code!(hear(&mut self, delivery: &mut __runtime::Delivery<'_, #signal>) -> bool),
                &interface.hear,
            ),
            (code!(settle(&mut self) -> bool), &interface.settle),
            (code!(finish(&mut self) -> bool), &interface.finish),
            (
                code!(force(&mut self, top: usize, target: usize)),
                &interface.force,
            ),
        ];
        let methods = methods.iter().map(|(signature, value)| {
            let value = body.expr(value);
            code!(#[inline(always)] fn #signature { #value })
        });
        let turn = body.expr(&interface.turn);
        code! {
            type Brain = #name;
            type Signal = #signal;
            type Queue = #queue;
            type Observation = __Observation;

            #[inline(always)]
            fn brain(&mut self) -> &mut #name { self.brain }
            #[inline(always)]
            fn queue(&mut self) -> &mut #queue { self.queue }
            #[inline(always)]
            fn observation(&mut self) -> (&mut __Observation, &#name) { (self.observation, self.brain) }
            #[inline(always)]
            fn set_advanced(&mut self, has_advanced: bool) { self.has_advanced = has_advanced; }

            #[inline(always)]
            fn turn(&mut self, mut left_over: u64, finishing: bool) -> (__runtime::Flow, u64) { (#turn, left_over) }

            #(#methods)*
        }
    }

    fn methods(&self) -> TokenStream {
        if self.model.usable_context().is_none() {
            return TokenStream::new();
        }
        let functions = self.program.functions.iter();
        let functions = functions.map(|function| self.function(function));
        let (fragments, guests) = (self.fragment_methods(), self.guest_methods());
        let (command, clone) = (self.command_method(), self.clone_signal_method());
        code!(#fragments #(#functions)* #command #clone #guests)
    }

    /// The one place that needs `Execute`, so that a missing impl is one error.
    fn command_method(&self) -> Option<TokenStream> {
        let command = self.model.declarations.commands.as_ref()?;
        let (context, ty) = (self.model.usable_context()?, &self.signature.context);
        let running = if self.length(Storage::Commands) == 0 {
            code!(&mut __None)
        } else {
            code!(&mut self.brain.commands[slot])
        };
        let function =
            quote_spanned!(at(context.name.span())=> __runtime::command::<#ty, #command, _>);
        Some(code! {
            #[inline(always)]
            fn command(&mut self, state: usize, slot: usize, order: __runtime::Order<#command>) -> __runtime::Status {
                #function(&mut *self.context, #running, &mut *self.observation, state, order)
            }
        })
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
        let names = names.chain(&model.other_mentions);
        let routines = self.routine_mentions();
        code!(const _: &[#state] = &[#(#state::#names),*]; #routines)
    }

    /// The same for each call of one of the brain's routines.
    fn routine_mentions(&self) -> Option<TokenStream> {
        let (mut called, mut calls) = (BTreeSet::new(), Vec::new());
        for step in &self.model.steps {
            if let StepKind::Call {
                callee: Callee::Routine(id),
                name,
                ..
            } = &step.kind
            {
                called.insert(*id);
                calls.push(name);
            }
        }
        let declared = called.iter().map(|&id| &self.model.routines[id].name);
        (!calls.is_empty()).then(|| {
            code! {
                #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
                enum __Routines { #(#declared,)* }
                const _: &[__Routines] = &[#(__Routines::#calls),*];
            }
        })
    }
}
