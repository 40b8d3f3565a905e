//! The public types: the brain, its states, its params and its blackboard.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote_spanned};
use syn::spanned::Spanned;

use super::Generator;
use super::attributes::{ENUM_TRAITS, STRUCT_TRAITS, docs, passed_on};
use super::names::{at, number, numbered, unsigned};
use super::record::RecordType;
use super::sequence::last_point;
use crate::model::ROOT;

/// One of the instance's private fields.
struct Stored {
    name: Ident,
    ty: TokenStream,
    initial: TokenStream,
}

/// One of the instance's arrays. It has no field if it is empty.
pub struct Array {
    pub name: Ident,
    pub length: usize,
    element: TokenStream,
    zero: TokenStream,
}

fn field(name: &str) -> Ident {
    Ident::new(name, Span::mixed_site())
}

impl Generator<'_> {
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
        let records = records.iter().flatten().map(RecordType::definition);
        code! {
            #brain_docs
            #[derive(::core::clone::Clone)]
            #brain_attributes
            #visibility struct #name { #(#fields,)* }

            #[doc = #state_docs]
            #[derive(
                ::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug,
                ::core::cmp::PartialEq, ::core::cmp::Eq, ::core::hash::Hash,
            )]
            #state_attributes
            #visibility enum #state { #(#variants,)* }

            #(#records)*
        }
    }

    pub fn params(&self) -> Option<RecordType<'_>> {
        let header = &self.model.header;
        Some(RecordType {
            header,
            record: self.model.declarations.params.as_ref()?,
            name: self.type_name("Params"),
            summary: format!(
                "The numbers that tune [`{}`], shared by all its instances.",
                header.name
            ),
            is_params: true,
            is_sound: header.context.is_some(),
        })
    }

    pub fn blackboard(&self) -> Option<RecordType<'_>> {
        let header = &self.model.header;
        Some(RecordType {
            header,
            record: self.model.declarations.blackboard.as_ref()?,
            name: self.type_name("Blackboard"),
            summary: format!("What each [`{}`] remembers.", header.name),
            is_params: false,
            is_sound: header.context.is_some(),
        })
    }

    pub fn arrays(&self) -> [Array; 8] {
        let (model, layout, krate) = (self.model, &self.layout, self.crate_path());
        let (shared, state) = (layout.shared, self.type_name("State"));
        let (option, none) = (
            code!(::core::option::Option),
            code!(::core::option::Option::None),
        );
        let clock = code!(#krate::runtime::Clock);

        let last = layout.cursors.keys().map(|&id| last_point(model, id)).max();
        // The code that saves is shared by all brains, and so knows one width.
        let cursor = if self.is_saved() {
            code!(u32)
        } else {
            unsigned(last.unwrap_or(0))
        };
        let command = &model.declarations.commands;
        let commands = model.header.context.as_ref().map_or(0, |_| shared.commands);

        let array = |name, length, element, zero| Array {
            name: field(name),
            length,
            element,
            zero,
        };
        [
            array("slots", model.regions, code!(#option<#state>), none.clone()),
            array("clocks", shared.clocks, clock.clone(), code!(#clock::ZERO)),
            array("flags", shared.flags, code!(bool), code!(false)),
            array("cursors", shared.cursors, cursor, code!(0)),
            array(
                "commands",
                commands,
                code!(#option<#command>),
                code!(const { #none }),
            ),
            array("counters", shared.counters, code!(u32), code!(0)),
            array("picks", layout.picks.len(), code!(u8), code!(0)),
            array(
                "records",
                layout.records_length,
                code!(#option<#state>),
                none,
            ),
        ]
    }

    fn stored(&self) -> Vec<Stored> {
        let arrays = self.arrays().into_iter().filter(|array| array.length > 0);
        let arrays = arrays.map(|array| {
            let (element, zero, length) = (array.element, array.zero, number(array.length));
            Stored {
                name: array.name,
                ty: code!([#element; #length]),
                initial: code!([#zero; #length]),
            }
        });
        let repairs = self.is_saved().then(|| {
            let (krate, command) = (self.crate_path(), self.saved_command());
            Stored {
                name: field("repairs"),
                ty: code!(#krate::save::Repairs<#command>),
                initial: code!(#krate::save::Repairs::NONE),
            }
        });

        let by_default = |name, ty| Stored {
            name,
            ty,
            initial: code!(::core::default::Default::default()),
        };
        let guests = self.model.embeds();
        let guests = guests
            .map(|(id, embed)| by_default(numbered("guest", id), embed.brain.to_token_stream()));
        let blackboard = by_default(field("blackboard"), self.blackboard_type());
        arrays
            .chain(repairs)
            .chain(guests)
            .chain([blackboard])
            .collect()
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
        }
    }
}
