//! What `#[brain(serde)]` adds to a brain: a way to write its places and slots, and its repairs.

use proc_macro2::{Ident, TokenStream};
use quote::quote_spanned;
use syn::spanned::Spanned;

use super::Emitter;
use super::body::Body;
use super::embed::guest_name;
use super::instance::array_name;
use super::names::{at, word};
use super::record::serde_traits;
use crate::ir::{Op, Storage};
use crate::model::VariableId;

impl Emitter<'_> {
    pub fn is_saved(&self) -> bool {
        self.model.header.serde.is_some()
    }

    pub fn saved_command(&self) -> TokenStream {
        let krate = self.crate_path();
        let command = self
            .model
            .declarations
            .commands
            .as_ref()
            .filter(|_| self.model.usable_context().is_some());
        command.map_or_else(|| code!(#krate::save::NoCommand), |command| code!(#command))
    }

    pub fn save_impls(&self) -> Option<TokenStream> {
        self.model.header.serde?;
        let (krate, name) = (self.crate_path(), &self.model.header.name);
        let (command, variables) = (self.saved_command(), self.variable_methods());
        let [shared, mutable] = [code!(&), code!(&mut)].map(|borrow| {
            let arrays =
                Storage::KEPT.map(
                    |storage| match (array_name(storage), self.length(storage)) {
                        (name, 0) => code!(#name: #borrow []),
                        (name, _) => code!(#name: #borrow self.#name),
                    },
                );
            code!(#(#arrays,)* repairs: #borrow self.repairs)
        });
        let guests = self.program.guests.iter().map(|guest| {
            let (id, ty, guest) = (guest.id.0, self.guest_type(guest), guest_name(guest.id));
            code!(#id => __Some(visitor.visit::<#ty>(|host| &host.#guest, |host| &mut host.#guest)),)
        });
        let numbered = self.place_numbered(&code!(place));
        let set_branch = (self.length(Storage::Branches) > 0).then(|| {
            code!(fn set_branch(&mut self, slot: usize, place: usize) { self.branches[slot] = #numbered; })
        });
        let traits = serde_traits(
            &self.model.header,
            name,
            &code!(#krate::save::serialize(self, serializer)),
            &code!(#krate::save::deserialize(deserializer)),
        );
        Some(code! {
            #[doc(hidden)]
            #[automatically_derived]
            impl #krate::save::Saved for #name {
                type Command = #command;

                const LAYOUT: &'static __runtime::layout::Layout = &__LAYOUT;

                #set_branch
                #variables
                fn set_place(&mut self, region: usize, place: usize) { self.places[region] = #numbered; }
                fn slots(&self) -> #krate::save::Slots<'_, Self> { #krate::save::Slots { #shared } }
                fn slots_mut(&mut self) -> #krate::save::SlotsMut<'_, Self> { #krate::save::SlotsMut { #mutable } }
                fn visit_guest<__V: #krate::save::GuestVisitor<Self>>(id: usize, visitor: __V) -> ::core::option::Option<__V::Output> {
                    match id { #(#guests)* _ => __None }
                }
            }

            #traits
        })
    }

    /// How the variables are saved and loaded. A type that cannot be is one error, on the type.
    fn variable_methods(&self) -> Option<TokenStream> {
        let (krate, cells) = (self.crate_path(), self.cells());
        let function = |id: VariableId, name| {
            let ty = &self.model.variables[id].ty;
            let name = Ident::new(name, at(ty.span()));
            quote_spanned!(name.span()=> <#ty as __SavedVariable>::#name)
        };
        let written = self.by_cell(|id| function(id, "save"))?;
        let mut loads = TokenStream::new();
        for (cell, variables) in cells.iter().enumerate() {
            for &id in variables {
                let (load, store) = (
                    function(id, "load"),
                    self.write_variable(&code!(self), cell, id, &code!(value)),
                );
                loads.extend(code!((#cell, #id) => __Some(::core::result::Result::map(#load(value), |value| { #store })),));
            }
        }
        let result = |ty| code!(::core::option::Option<::core::result::Result<#ty, #krate::save::ValueError>>);
        let (saved, loaded) = (result(code!(#krate::save::Value)), result(code!(())));
        Some(code! {
            fn save_variable(&self, cell: usize) -> #saved {
                use #krate::save::Variable as __SavedVariable;
                #written
            }
            fn load_variable(&mut self, cell: usize, variable: usize, value: &#krate::save::Value) -> #loaded {
                use #krate::save::Variable as __SavedVariable;
                match (cell, variable) { #loads _ => __None }
            }
        })
    }

    /// Lets the debugger edit a brain without a bound on its type.
    pub fn editable_method(&self) -> Option<TokenStream> {
        let krate = self.crate_path();
        self.is_saved().then(|| code! {
            #[inline]
            fn __editable(&mut self) -> ::core::option::Option<&mut dyn #krate::save::Editable> { __Some(self) }
        })
    }

    /// Lets `force` see the arguments that a debugger has staged.
    pub fn staged_method(&self) -> Option<TokenStream> {
        let (krate, mut states) = (self.crate_path(), self.model.states.iter());
        (self.is_saved() && states.any(|state| !state.arguments.is_empty())).then(|| code! {
            #[inline]
            fn __staged(&mut self, target: usize) -> __runtime::Staged { #krate::save::plan_force(self, target) }
        })
    }

    /// Puts a brain that is owed repairs in its true place, and gives whether it was one.
    pub fn take_owed(&self) -> TokenStream {
        let (krate, owed) = (
            self.crate_path(),
            self.program.owed_place().map(|it| self.place(it)),
        );
        let place = self.place_numbered(&code!(#krate::save::Repairs::place(&self.brain.repairs)));
        code! {
            (match self.brain.places[0] {
                #owed => {
                    __runtime::cold();
                    self.brain.places[0] = #place;
                    true
                }
                _ => false,
            })
        }
    }
}

impl Body<'_> {
    pub fn repair(&self, kinds: &[(&str, Vec<Op>)]) -> TokenStream {
        let krate = self.emitter.crate_path();
        let arms = kinds.iter().map(|(kind, ops)| {
            let command = (*kind == "Cancel").then(|| code!(command));
            let (kind, ops) = (word(kind), self.ops(ops));
            code!(#krate::save::Repair::#kind(state, #command) => { #ops })
        });
        code! {
            while let __Some(repair) = #krate::save::next_repair(&mut *self.brain) {
                match repair { #(#arms)* }
            }
        }
    }
}
