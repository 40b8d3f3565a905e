//! Variables. Those that are never alive together share a *cell*: a field whose type is an enum of
//! them all.

use std::collections::BTreeSet;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote_spanned};
use syn::spanned::Spanned;

use super::Emitter;
use super::attributes::{STRUCT_TRAITS, passed_on};
use super::body::Body;
use super::instance::Stored;
use super::names::{at, numbered};
use crate::ir::{Expr, Storage};
use crate::model::VariableId;

pub fn variant(id: VariableId) -> Ident {
    format_ident!("V{id}")
}

impl Emitter<'_> {
    pub fn cell_type(&self, cell: usize) -> Ident {
        format_ident!("__{}Cell{cell}", self.model.header.name)
    }

    /// The variables of each cell.
    pub fn cells(&self) -> Vec<BTreeSet<VariableId>> {
        let count = if self.model.is_sound {
            self.program.length(Storage::Variables)
        } else {
            0
        };
        let mut cells = vec![BTreeSet::new(); count];
        for slot in &self.program.slots {
            if let (Some(id), Some(cell)) = (slot.role.variable(), cells.get_mut(slot.index)) {
                cell.insert(id);
            }
        }
        cells
    }

    pub fn cell_fields(&self) -> Vec<Stored> {
        let field = |cell| {
            let ty = self.cell_type(cell);
            Stored {
                name: numbered("cell", cell),
                ty: code!(#ty),
                initial: code!(#ty::Empty),
            }
        };
        (0..self.cells().len()).map(field).collect()
    }

    /// They are part of the instance, and so take the header's derives.
    pub fn cell_enums(&self) -> TokenStream {
        let attributes = passed_on(&self.model.header, STRUCT_TRAITS);
        let mut enums = TokenStream::new();
        for (cell, variables) in self.cells().iter().enumerate() {
            let name = self.cell_type(cell);
            let variants = variables.iter().map(|&id| variant(id));
            let types = variables.iter().map(|&id| &self.model.variables[id].ty);
            enums.extend(code!(#attributes enum #name { Empty, #(#variants(#types),)* }));
        }
        enums
    }

    /// A derive would report a type that is not `Copy` a second time.
    pub fn cell_impls(&self) -> TokenStream {
        let mut impls = TokenStream::new();
        for (cell, variables) in self.cells().iter().enumerate() {
            let name = self.cell_type(cell);
            let variants: Vec<_> = variables.iter().map(|&id| variant(id)).collect();
            let copies = variables
                .iter()
                .map(|&id| self.variable_function(id, "copy"));
            impls.extend(code! {
                #[automatically_derived]
                impl ::core::clone::Clone for #name {
                    #[inline]
                    fn clone(&self) -> Self {
                        match self {
                            Self::Empty => Self::Empty,
                            #(Self::#variants(value) => Self::#variants(#copies(value)),)*
                        }
                    }
                }
            });
        }
        impls
    }

    /// A function of `runtime::Variable`. Wherever it is used, a wrong type is one error, on the type.
    pub fn variable_function(&self, id: VariableId, name: &str) -> TokenStream {
        let ty = &self.model.variables[id].ty;
        let name = Ident::new(name, at(ty.span()));
        quote_spanned!(name.span()=> <#ty as __runtime::Variable>::#name)
    }

    pub fn read_variable(&self, brain: &TokenStream, cell: usize, id: VariableId) -> TokenStream {
        let (field, ty, variant) = (numbered("cell", cell), self.cell_type(cell), variant(id));
        let copy = self.variable_function(id, "copy");
        code!((match &#brain.#field { #ty::#variant(value) => #copy(value), _ => __runtime::dead_variable() }))
    }

    pub fn write_variable(
        &self,
        brain: &TokenStream,
        cell: usize,
        id: VariableId,
        value: &TokenStream,
    ) -> TokenStream {
        let (field, ty, variant) = (numbered("cell", cell), self.cell_type(cell), variant(id));
        code!(#brain.#field = #ty::#variant(#value);)
    }
}

impl Body<'_> {
    /// A statement that changes a local, a slot or a field.
    pub fn set(&self, target: &Expr, value: &TokenStream) -> TokenStream {
        if let Expr::Slot(slot) = target
            && let slot = &self.emitter.program.slots[slot.0]
            && let Some(id) = slot.role.variable()
        {
            return self
                .emitter
                .write_variable(&self.brain(), slot.index, id, value);
        }
        let target = self.expr(target);
        code!(#target = #value;)
    }
}
