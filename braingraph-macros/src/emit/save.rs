//! What `#[brain(serde)]` adds to a brain: a key to its places and slots, and its repairs.

use proc_macro2::TokenStream;

use super::Emitter;
use super::body::Body;
use super::embed::guest_name;
use super::instance::array_name;
use super::names::word;
use super::record::serde_traits;
use crate::ir::{Op, Point, Role, SiteId, Storage};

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
        let (command, layout) = (self.saved_command(), self.layout());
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
        let place = self.true_place(&code!(region));
        let numbered = self.place_numbered(&code!(place));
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

                const LAYOUT: #krate::save::Layout = #layout;

                fn place(&self, region: usize) -> usize { #place }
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

    /// A `save::Layout`. Its points and roles have the names, and the order, that they have here.
    fn layout(&self) -> TokenStream {
        let krate = self.crate_path();
        let places = self.program.places.iter().map(|place| {
            let (state, point) = (place.thread.0, variant::<Point>(&place.point));
            code!((#state, Point::#point))
        });
        let mut slots: Vec<_> = self.program.slots.iter().collect();
        slots.retain(|slot| slot.role < Role::Began(SiteId(0)));
        slots.sort_by_key(|slot| slot.role);
        let slots = slots.iter().map(|slot| {
            let (role, index) = (variant::<Role>(&slot.role), slot.index);
            code!((Role::#role, #index))
        });
        code!({
            use ::core::option::Option::{None, Some};
            use #krate::save::{Layout, Point, Role};
            Layout { places: &[#(#places),*], slots: &[#(#slots),*] }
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

/// A variant whose fields are numbers, as it is written in Rust.
fn variant<T: std::fmt::Debug>(value: &T) -> TokenStream {
    format!("{value:?}").parse().unwrap_or_default()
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
            while let __Some(repair) = #krate::save::Repairs::pop(&mut self.brain.repairs) {
                match repair { #(#arms)* }
            }
        }
    }
}
