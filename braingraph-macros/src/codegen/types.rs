//! The public types: the brain, its states, its params and its blackboard.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, quote_spanned};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Attribute, Path, Token};

use super::Generator;
use super::names::{at, number, numbered, unsigned};
use super::sequence::last_point;
use crate::model::{Field, Notes, ROOT, Record};

/// One of the instance's private fields.
struct Stored {
    name: Ident,
    ty: TokenStream,
    initial: TokenStream,
}

impl Generator<'_> {
    pub fn types(&self) -> TokenStream {
        let header = &self.model.header;
        let (visibility, name, state) = (&header.visibility, &header.name, self.type_name("State"));

        let brain_docs = docs(&self.model.states[ROOT].notes, "A brain, made by `brain!`.");
        let brain_attributes = self.attributes(&["Clone", "Debug", "Default"]);
        let fields = self
            .stored()
            .into_iter()
            .map(|Stored { name, ty, .. }| code!(#name: #ty));

        let state_docs = format!("The states of [`{name}`].");
        let state_attributes = self.attributes(&[
            "Clone",
            "Copy",
            "Debug",
            "Default",
            "PartialEq",
            "Eq",
            "Hash",
        ]);
        let variants = self
            .model
            .states
            .iter()
            .enumerate()
            .skip(1)
            .map(|(id, state)| {
                let (docs, name, index) = (docs(&state.notes, "A state."), &state.name, number(id));
                code!(#docs #name = #index)
            });

        let declared = &self.model.declarations;
        let params = declared.params.as_ref().map(|record| {
            self.record(
                record,
                "Params",
                &format!("The numbers that tune [`{name}`], shared by all its instances."),
            )
        });
        let blackboard = declared.blackboard.as_ref().map(|record| {
            self.record(
                record,
                "Blackboard",
                &format!("What each [`{name}`] remembers."),
            )
        });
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

            #params
            #blackboard
        }
    }

    fn record(&self, record: &Record, suffix: &str, summary: &str) -> TokenStream {
        let (visibility, name) = (&self.model.header.visibility, self.type_name(suffix));
        let record_docs = docs(&record.notes, summary);
        let attributes = self.attributes(&["Clone", "Debug", "Default"]);
        let fields = record.fields.iter().map(
            |Field {
                 notes,
                 attributes,
                 name,
                 ty,
                 ..
             }| {
                let docs = docs(notes, "Declared in the `brain!` block.");
                code!(#docs #(#attributes)* pub #name: #ty)
            },
        );
        code! {
            #record_docs
            #[derive(::core::clone::Clone, ::core::fmt::Debug)]
            #attributes
            #visibility struct #name { #(#fields,)* }
        }
    }

    /// The header's attributes, without the derives of what the type has anyway.
    fn attributes(&self, implemented: &[&str]) -> TokenStream {
        let is_new = |path: &&Path| {
            let name = path
                .segments
                .last()
                .map(|segment| segment.ident.to_string());
            !name.is_some_and(|name| implemented.contains(&&*name))
        };
        let pass_on = |attribute: &Attribute| {
            let derives =
                attribute.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated);
            match derives {
                Ok(derives) if attribute.path().is_ident("derive") => {
                    let derives = derives.iter().filter(is_new);
                    code!(#[derive(#(#derives),*)])
                }
                _ => super::relaxed(attribute),
            }
        };
        let attributes = self.model.header.attributes.iter().map(pass_on);
        // Tools read these types by name, so what the program itself never reads is not dead.
        code!(#[allow(dead_code)] #(#attributes)*)
    }

    fn stored(&self) -> Vec<Stored> {
        let (model, layout, krate) = (self.model, &self.layout, self.crate_path());
        let (state, none) = (self.type_name("State"), code!(::core::option::Option::None));
        let slot = code!(::core::option::Option<#state>);
        let cursor = unsigned(
            layout
                .cursors
                .keys()
                .map(|&id| last_point(model, id))
                .max()
                .unwrap_or(0),
        );
        let command = &model.declarations.commands;
        let commands = if model.header.context.is_some() {
            layout.shared.commands
        } else {
            0
        };
        let arrays = [
            ("slots", model.regions, slot.clone(), none.clone()),
            (
                "clocks",
                layout.shared.clocks,
                code!(#krate::runtime::Clock),
                code!(#krate::runtime::Clock::ZERO),
            ),
            ("flags", layout.shared.flags, code!(bool), code!(false)),
            ("cursors", layout.shared.cursors, cursor, code!(0)),
            (
                "commands",
                commands,
                code!(::core::option::Option<#command>),
                code!(const { #none }),
            ),
            ("counters", layout.shared.counters, code!(u32), code!(0)),
            ("picks", layout.picks.len(), code!(u8), code!(0)),
            ("records", layout.records_length, slot, none.clone()),
        ];
        let arrays =
            arrays
                .into_iter()
                .filter(|array| array.1 > 0)
                .map(|(name, length, ty, zero)| {
                    let (name, length) = (
                        Ident::new(name, proc_macro2::Span::mixed_site()),
                        number(length),
                    );
                    Stored {
                        name,
                        ty: code!([#ty; #length]),
                        initial: code!([#zero; #length]),
                    }
                });

        let by_default = |name, ty| Stored {
            name,
            ty,
            initial: code!(::core::default::Default::default()),
        };
        let guests = model
            .embeds()
            .map(|(id, embed)| by_default(numbered("guest", id), embed.brain.to_token_stream()));
        let blackboard = by_default(
            Ident::new("blackboard", proc_macro2::Span::mixed_site()),
            self.blackboard_type(),
        );
        arrays.chain(guests).chain([blackboard]).collect()
    }

    /// The standard traits, where a derive would not do.
    pub fn type_impls(&self) -> TokenStream {
        let (krate, name, state) = (
            self.crate_path(),
            &self.model.header.name,
            self.type_name("State"),
        );
        let fields = self
            .stored()
            .into_iter()
            .map(|Stored { name, initial, .. }| code!(#name: #initial));
        let variants = self.model.states[1..].iter().map(|state| &state.name);
        let declared = &self.model.declarations;
        let params = declared
            .params
            .as_ref()
            .map(|record| self.record_default(record, "Params"));
        let blackboard = declared
            .blackboard
            .as_ref()
            .map(|record| self.record_default(record, "Blackboard"));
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

    fn record_default(&self, record: &Record, suffix: &str) -> TokenStream {
        let name = self.type_name(suffix);
        let fields = record.fields.iter().map(|field| {
            let cfgs = field
                .attributes
                .iter()
                .filter(|attribute| attribute.path().is_ident("cfg"));
            let (name, value) = (&field.name, self.default_value(field));
            code!(#(#cfgs)* #name: #value)
        });
        code! {
            #[automatically_derived]
            impl ::core::default::Default for #name {
                fn default() -> Self {
                    Self { #(#fields,)* }
                }
            }
        }
    }

    fn default_value(&self, field: &Field) -> TokenStream {
        match &field.default {
            _ if self.model.header.context.is_none() => code!(__runtime::missing()),
            None => quote_spanned!(at(field.ty.span())=> ::core::default::Default::default()),
            Some(default) => match default.nanos.map(Literal::u64_unsuffixed) {
                Some(nanos) => {
                    quote_spanned!(at(default.code.first)=> ::core::time::Duration::from_nanos(#nanos))
                }
                None => super::fragments::value(&default.code),
            },
        }
    }
}

/// The user's doc comment, or else `fallback`, so that `missing_docs` has nothing to say.
fn docs(notes: &Notes, fallback: &str) -> TokenStream {
    match &notes.docs[..] {
        [] => code!(#[doc = #fallback]),
        docs => code!(#(#docs)*),
    }
}
