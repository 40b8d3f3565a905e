//! The private fields of an instance: the arrays that `layout` plans, and what else it holds.

use proc_macro2::{Ident, Span, TokenStream};
use quote::ToTokens;

use super::Generator;
use super::names::{number, numbered, unsigned};
use super::sequence::last_point;

/// One of the instance's private fields.
pub struct Stored {
    pub name: Ident,
    pub ty: TokenStream,
    pub initial: TokenStream,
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
        let commands = model.usable_context().map_or(0, |_| shared.commands);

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

    pub fn stored(&self) -> Vec<Stored> {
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
}
