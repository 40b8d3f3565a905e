//! The public types: the brain, its states, its params and its blackboard.

use proc_macro2::TokenStream;
use quote::quote_spanned;
use syn::spanned::Spanned;

use super::Emitter;
use super::attributes::{ENUM_TRAITS, STRUCT_TRAITS, docs, passed_on};
use super::instance::Stored;
use super::names::{at, number};
use super::record::FieldsType;
use crate::model::ROOT;

impl Emitter<'_> {
    pub fn types(&self) -> TokenStream {
        let header = &self.model.header;
        let (visibility, name, state) = (&header.visibility, &header.name, self.type_name("State"));

        let brain_docs = docs(&self.model.states[ROOT].notes, "A brain, made by `brain!`.");
        let brain_attributes = passed_on(header, STRUCT_TRAITS);
        let fields = self.stored().into_iter();
        let fields = fields.map(|Stored { mut name, ty, .. }| {
            // A command type that is not `Clone` is marked through its field.
            let command = self
                .model
                .declarations
                .commands
                .as_ref()
                .filter(|_| name == "commands");
            let span = command.map_or(name.span(), |command| at(command.span()));
            name.set_span(span);
            quote_spanned!(span=> #name: (#ty))
        });

        let state_docs = format!("The states of [`{name}`].");
        let state_attributes = passed_on(header, ENUM_TRAITS);
        let states = self.model.states.iter().enumerate().skip(1);
        let variants = states.map(|(id, state)| {
            let (docs, name, index) = (docs(&state.notes, "A state."), &state.name, number(id));
            let levels = &state.notes.lint_levels;
            code!(#docs #levels #name = #index)
        });

        let records = [self.params(), self.blackboard()];
        let records = records.iter().flatten().map(FieldsType::definition);
        let (places, cells) = (self.place_enum(), self.cell_enums());
        // A routine has no states to speak of.
        let hidden = self.model.exported.as_ref().map(|_| code!(#[doc(hidden)]));
        code! {
            #brain_docs
            #[derive(::core::clone::Clone)]
            #brain_attributes
            #visibility struct #name { #(#fields,)* }

            #[doc = #state_docs]
            #hidden
            #[derive(
                ::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug,
                ::core::cmp::PartialEq, ::core::cmp::Eq, ::core::hash::Hash,
            )]
            #state_attributes
            #visibility enum #state { #(#variants,)* }

            #(#records)*
            #places
            #cells
        }
    }

    pub fn params(&self) -> Option<FieldsType<'_>> {
        let header = &self.model.header;
        Some(FieldsType {
            header,
            record: self.model.declarations.params.as_ref()?,
            name: self.type_name("Params"),
            summary: format!(
                "The numbers that tune [`{}`], shared by all its instances.",
                header.name
            ),
            is_params: true,
            is_sound: self.model.is_sound,
        })
    }

    pub fn blackboard(&self) -> Option<FieldsType<'_>> {
        let header = &self.model.header;
        Some(FieldsType {
            header,
            record: self.model.declarations.blackboard.as_ref()?,
            name: self.type_name("Blackboard"),
            summary: format!("What each [`{}`] remembers.", header.name),
            is_params: false,
            is_sound: self.model.is_sound,
        })
    }

    /// The standard traits, where a derive would not do.
    pub fn type_impls(&self) -> TokenStream {
        let (krate, name, state) = (
            self.crate_path(),
            &self.model.header.name,
            self.type_name("State"),
        );
        let fields = self.stored().into_iter();
        let fields = fields.map(|Stored { name, initial, .. }| code!(#name: #initial));
        let cells = self.cell_impls();
        let variants = self.model.states[1..].iter().map(|state| &state.name);
        let params = self
            .params()
            .map(|record| record.impls(&code!(__GRAPH.params)));
        let blackboard = self
            .blackboard()
            .map(|record| record.impls(&code!(__GRAPH.blackboard)));
        code! {
            #[automatically_derived]
            impl ::core::default::Default for #name {
                #[inline]
                fn default() -> Self {
                    Self { #(#fields,)* }
                }
            }

            #[automatically_derived]
            impl ::core::fmt::Debug for #name {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    __runtime::debug(self, f)
                }
            }

            #[automatically_derived]
            impl #krate::BrainState for #state {
                const ALL: &'static [Self] = &[#(Self::#variants),*];
                const GRAPH: &'static __graph::Graph = &__GRAPH;

                #[inline(always)]
                fn index(self) -> usize {
                    self as usize
                }
            }

            #[automatically_derived]
            impl ::core::fmt::Display for #state {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    f.pad(__GRAPH.states[#krate::BrainState::index(*self)].name)
                }
            }

            #params
            #blackboard
            #cells
        }
    }
}
