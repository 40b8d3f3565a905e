//! What routines take and give, and where a step stores a result or an answer.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote_spanned};
use syn::Type;

use super::Emitter;
use super::body::Body;
use super::embed::guest_name;
use super::instance::Stored;
use super::names::{at, number, numbered};
use crate::ir::{Origin, PlaceId, Point, Role};
use crate::model::{Callee, Flows, Routine, RoutineId, Sink, State, StepId, StepKind};

impl Emitter<'_> {
    fn tuple(&self, routine: &Routine) -> TokenStream {
        let types = routine
            .arguments
            .iter()
            .map(|&id| &self.model.variables[id].ty);
        code!((#(#types,)*))
    }

    pub fn arguments_type(&self, step: StepId) -> TokenStream {
        match self.model.steps[step].kind.callee() {
            Some(Callee::Routine(id)) => self.tuple(&self.model.routines[*id]),
            Some(Callee::External(path)) => code!(<#path as __runtime::embed::Routine>::Arguments),
            None => code!(()),
        }
    }

    /// The result of a routine of this brain, or else of this `routine!`.
    pub fn output_type(&self, routine: Option<RoutineId>) -> TokenStream {
        let routine = routine
            .map(|id| &self.model.routines[id])
            .or(self.model.exported.as_ref());
        let output = routine.and_then(|routine| routine.output.as_ref());
        output.map_or_else(|| code!(()), ToTokens::to_token_stream)
    }

    pub fn output_fields(&self) -> Vec<Stored> {
        let mut fields = Vec::new();
        for slot in self.program.slots.iter().filter(|_| self.model.is_sound) {
            if let Role::Output(routine) = slot.role {
                let ty = self.output_type(routine);
                fields.push(Stored {
                    name: numbered("output", slot.index),
                    ty: code!(::core::option::Option<#ty>),
                    initial: code!(__None),
                });
            }
        }
        fields
    }

    fn sink_type<'s>(&'s self, sink: &'s Sink) -> &'s Type {
        match sink {
            Sink::Let(id) | Sink::Variable(id) => &self.model.variables[*id].ty,
            Sink::Field(_, ty) => ty,
        }
    }

    /// The type of each answer that a step asks for.
    pub fn answer_types(&self) -> Vec<&Type> {
        let mut types = Vec::new();
        for step in &self.model.steps {
            if let StepKind::Run {
                sink: Some(sink), ..
            } = &step.kind
            {
                types.push(self.sink_type(sink));
            }
        }
        types
    }

    /// What a `routine!` has in place of a brain's calls.
    pub fn routine_impl(&self, routine: &Routine) -> TokenStream {
        let (name, program) = (&self.model.header.name, self.program);
        let (arguments, output) = (self.tuple(routine), self.output_type(None));
        let mut taken = code!(__Some(()));
        let mut stores = TokenStream::new();
        for slot in &program.slots {
            if let Role::Variable(None, id) = slot.role
                && let Some(index) = routine
                    .arguments
                    .iter()
                    .position(|&it| it == id)
                    .map(number)
            {
                stores.extend(self.write_variable(
                    &code!(self),
                    slot.index,
                    id,
                    &code!(arguments.#index),
                ));
            } else if let Role::Output(None) = slot.role {
                let field = numbered("output", slot.index);
                taken = code!(::core::option::Option::take(&mut scratch.#field));
            }
        }
        let start = program
            .places
            .iter()
            .rposition(|place| place.point == Point::Start);
        let start = self.place(PlaceId(start.unwrap_or(0)));
        let begin = self.when_valid(|_| code!(self.places[0] = #start; #stores));
        let taken = self.when_valid(|_| taken);
        let can_fail = self.can_fail();
        code! {
            #[doc(hidden)]
            #[automatically_derived]
            impl __runtime::embed::Routine for #name {
                type Arguments = #arguments;
                type Output = #output;
                const CAN_FAIL: bool = #can_fail;

                #[inline]
                fn begin(&mut self, arguments: #arguments) { #begin }
                #[inline]
                fn output(scratch: &mut __Scratch) -> ::core::option::Option<#output> { #taken }
            }

            #[allow(dead_code)]
            impl #name {
                /// The static tables: steps, labels and source lines.
                pub const GRAPH: &'static __graph::Graph = &__GRAPH;
            }
        }
    }

    /// Whether a step of its own can fail it, or else a `routine!` that it calls.
    fn can_fail(&self) -> TokenStream {
        let model = self.model;
        let steps = model
            .states
            .iter()
            .find_map(State::sequence)
            .filter(|_| self.program.interface.is_some());
        let (own, calls) = Flows::new(model).failures(steps.unwrap_or_default());
        let (own, mut others) = (own.is_some(), Vec::new());
        for (_, call) in calls {
            others.extend(model.steps[call].kind.callee().and_then(Callee::path));
        }
        code!(#own #(|| <#others as __runtime::embed::Routine>::CAN_FAIL)*)
    }
}

impl Body<'_> {
    pub fn field(&self, step: StepId) -> TokenStream {
        match self.emitter.model.steps[step].kind.sink() {
            Some(Sink::Field(name, _)) => code!(self.brain.blackboard.#name),
            _ => TokenStream::new(),
        }
    }

    /// An option of what a step stores. A type that does not fit is marked on the step.
    pub fn take(&self, id: StepId, origin: Origin) -> TokenStream {
        let (emitter, step) = (self.emitter, &self.emitter.model.steps[id]);
        let (span, ty) = (
            at(step.span),
            step.kind.sink().map(|sink| emitter.sink_type(sink)),
        );
        let taken = match origin {
            Origin::Answer(slot) => {
                let (context, command) = (
                    &emitter.signature.context,
                    &emitter.model.declarations.commands,
                );
                let function = quote_spanned!(span=> __runtime::answer::<#context, #command, #ty>);
                let slot = self.slot(slot);
                return code!(#function(&mut *self.context, &mut #slot));
            }
            Origin::Routine(slot) => {
                let slot = self.slot(slot);
                quote_spanned!(span=> ::core::option::Option::take(&mut #slot))
            }
            Origin::Guest(guest) => {
                let (path, guest) = (step.kind.callee().and_then(Callee::path), guest_name(guest));
                let scratch = code!(&mut self.scratch.#guest.inner);
                quote_spanned!(span=> <#path as __runtime::embed::Routine>::output(#scratch))
            }
        };
        quote_spanned!(span=> ::core::convert::identity::<::core::option::Option<#ty>>(#taken))
    }
}
