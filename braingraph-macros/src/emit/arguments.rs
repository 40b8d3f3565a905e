//! The argument of an `embed`: a type that evaluates it whenever the embedded brain asks.

use proc_macro2::{Ident, TokenStream};
use quote::quote_spanned;
use syn::parse_quote;

use super::Emitter;
use super::names::{at, numbered, word};
use super::values::value;
use crate::ir::{FragmentId, Piece, Role};
use crate::model::StateId;

fn argument_type(state: StateId) -> Ident {
    word(&format!("__Argument{state}"))
}

impl Emitter<'_> {
    pub fn arguments(&self) -> TokenStream {
        let fragments = self.program.fragments.iter().enumerate();
        let arguments = fragments.filter_map(|(id, fragment)| match fragment.piece {
            Piece::Argument(state) => Some(self.argument(FragmentId(id), state)),
            _ => None,
        });
        code!(#(#arguments)*)
    }

    /// The argument of the `embed` in `state`, with copies of the variables that it names.
    pub fn new_argument(&self, state: StateId) -> TokenStream {
        let (program, ty) = (self.program, argument_type(state));
        let fragment = program
            .fragments
            .iter()
            .find(|it| it.piece == Piece::Argument(state));
        let values = fragment
            .iter()
            .flat_map(|it| &it.variables)
            .filter_map(|&id| {
                let slot = program
                    .slots
                    .iter()
                    .find(|it| it.role == Role::Variable(None, id))?;
                Some(self.read_variable(&code!(self.brain), slot.index, id))
            });
        code!(#ty { params: self.params, blackboard: &self.brain.blackboard, variables: (#(#values,)*) })
    }

    fn argument(&self, id: FragmentId, state: StateId) -> Option<TokenStream> {
        let (context, source) = (&self.signature.context, self.sources[id.0].code());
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
        let fragment = &self.program.fragments[id.0];
        let types = fragment
            .variables
            .iter()
            .map(|&id| &self.model.variables[id].ty);
        let inputs = (0..fragment.variables.len()).map(|index| numbered("input", index));
        let variables = self.variable_bindings(fragment);
        let mut body = code!(let (#(#inputs,)*) = self.variables; #bindings #variables let argument: &#as_brain::Params = #argument; run(holder, argument));
        if fragment.uses_params {
            body = code!(__Params::lend(self.params, holder, |holder, params| { #body }));
        }
        let (name, levels) = (argument_type(state), &source.lint_levels);
        Some(code! {
            #[derive(::core::clone::Clone, ::core::marker::Copy)]
            struct #name<'a, __Params> { params: __Params, blackboard: &'a #blackboard, variables: (#(#types,)*) }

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
}
