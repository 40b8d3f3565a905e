//! The private fields of an instance, and of the scratch that lasts for one call.

use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;

use super::Emitter;
use super::body::Body;
use super::embed::guest_name;
use super::names::{number, numbered, word};
use crate::ir::{PlaceId, SlotId, Storage};

/// A private field.
pub struct Stored {
    pub name: Ident,
    pub ty: TokenStream,
    pub initial: TokenStream,
}

pub fn array_name(storage: Storage) -> Ident {
    word(&format!("{storage:?}").to_lowercase())
}

fn array(name: Ident, (element, zero): (TokenStream, TokenStream), length: usize) -> Stored {
    let length = number(length);
    Stored {
        name,
        ty: code!([#element; #length]),
        initial: code!([#zero; #length]),
    }
}

impl Emitter<'_> {
    /// The length of an array. One that is empty has no field.
    pub fn length(&self, storage: Storage) -> usize {
        let is_broken = storage == Storage::Commands && !self.model.is_sound;
        if is_broken {
            0
        } else {
            self.program.length(storage)
        }
    }

    /// The type of an array's elements, and what they start as.
    fn element(&self, storage: Storage) -> (TokenStream, TokenStream) {
        let (krate, state) = (self.crate_path(), self.type_name("State"));
        let command = &self.model.declarations.commands;
        let (option, none) = (code!(::core::option::Option), code!(const { __None }));
        match storage {
            Storage::Clocks => (code!(#krate::runtime::Clock), code!(__runtime::Clock::ZERO)),
            Storage::Branches => (self.place_type(), self.place(PlaceId(0))),
            Storage::Carried => (code!(u64), code!(0)),
            Storage::Variables | Storage::Outputs => (code!(()), code!(())),
            Storage::Flags | Storage::Entered | Storage::Began => (code!(bool), code!(false)),
            Storage::Commands => (code!(#option<#command>), none),
            Storage::Counters => (code!(u32), code!(0)),
            Storage::Picks => (code!(u8), code!(0)),
            Storage::Histories => (code!(#option<#state>), none),
            Storage::Gates => (code!(#option<bool>), none),
            Storage::Given | Storage::Pending => (code!(u16), code!(0)),
        }
    }

    fn arrays(&self, storages: &[Storage]) -> Vec<Stored> {
        let mut arrays = Vec::new();
        for &storage in storages {
            if let length @ 1.. = self.length(storage) {
                arrays.push(array(array_name(storage), self.element(storage), length));
            }
        }
        arrays
    }

    pub fn stored(&self) -> Vec<Stored> {
        let place = (self.place_type(), self.place(PlaceId(0)));
        let mut fields = vec![array(word("places"), place, self.program.regions)];
        fields.extend(self.arrays(&Storage::KEPT));
        fields.extend(self.arrays(&[Storage::Branches]));
        fields.extend(self.cell_fields());
        if self.is_saved() {
            let (krate, command) = (self.crate_path(), self.saved_command());
            fields.push(Stored {
                name: word("repairs"),
                ty: code!(#krate::save::Repairs<#command>),
                initial: code!(#krate::save::Repairs::NONE),
            });
        }
        let by_default = |name, ty| Stored {
            name,
            ty,
            initial: code!(::core::default::Default::default()),
        };
        for guest in &self.program.guests {
            fields.push(by_default(
                guest_name(guest.id),
                self.guest_type(guest).to_token_stream(),
            ));
        }
        fields.push(by_default(word("blackboard"), self.blackboard_type()));
        fields
    }

    /// What a call remembers between its steps.
    pub fn scratch(&self) -> TokenStream {
        let mut fields = self.arrays(&Storage::SCRATCH);
        fields.extend(self.output_fields());
        for guest in &self.program.guests {
            let brain = self.guest_type(guest);
            fields.push(Stored {
                name: guest_name(guest.id),
                ty: code!(__runtime::embed::Scratch<#brain>),
                initial: code!(__runtime::embed::Scratch::NEW),
            });
        }
        let declared = fields
            .iter()
            .map(|Stored { name, ty, .. }| code!(#name: #ty));
        let new = fields
            .iter()
            .map(|Stored { name, initial, .. }| code!(#name: #initial));
        code! {
            #[doc(hidden)]
            pub struct __Scratch { #(#declared,)* }

            impl __Scratch {
                const NEW: Self = Self { #(#new,)* };
            }
        }
    }
}

impl Body<'_> {
    pub fn slot(&self, id: SlotId) -> TokenStream {
        let slot = &self.emitter.program.slots[id.0];
        let storage = slot.role.storage();
        let (array, index) = (array_name(storage), number(slot.index));
        if let Some(variable) = slot.role.variable() {
            return self
                .emitter
                .read_variable(&self.brain(), slot.index, variable);
        }
        if storage == Storage::Outputs {
            let name = numbered("output", slot.index);
            return code!(self.scratch.#name);
        }
        if Storage::SCRATCH.contains(&storage) {
            return code!(self.scratch.#array[#index]);
        }
        let brain = self.brain();
        code!(#brain.#array[#index])
    }
}
