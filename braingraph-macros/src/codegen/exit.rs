//! Leaving states, from the inside out.

use proc_macro2::TokenStream;

use super::Generator;
use super::names::{instance, number};
use crate::model::{Kind, StateId};

impl Generator<'_> {
    /// Leaves an active state, with all that is active in it.
    pub fn leave(&self, id: StateId) -> TokenStream {
        let state = &self.model.states[id];
        let (name, index) = (self.method("leave", id), number(id));
        let record = self.layout.records.get(&id).into_iter().flat_map(|record| {
            (record.first..).zip(&record.regions).map(|(place, region)| code!(self.0.brain.records[#place] = self.0.brain.slots[#region];))
        });
        let inside = match &state.kind {
            Kind::Composite => vec![self.call_leave_below(id)],
            Kind::Parallel => state
                .children
                .iter()
                .rev()
                .map(|&region| {
                    let (leave, slot) =
                        (self.method("leave", region), self.slot(&instance(), region));
                    code!(self.#leave(); #slot = ::core::option::Option::None)
                })
                .collect(),
            Kind::Embed(_) => vec![self.request(id, &code!(Leave))],
            _ => Vec::from_iter(self.order(id, &code!(Cancel))),
        };
        let block = state
            .exit
            .as_ref()
            .map(|_| self.method("on_exit", id))
            .into_iter();
        code! {
            #[inline]
            fn #name(&mut self) {
                #(#record)*
                #(#inside;)*
                #(self.#block();)*
                self.0.watch.exited(#index);
            }
        }
    }

    /// Leaves whichever child of a composite state is active.
    pub fn leave_below(&self, id: StateId) -> Option<TokenStream> {
        let state = Some(&self.model.states[id]).filter(|state| state.is_composite())?;
        let (name, slot) = (
            self.method("leave_below", id),
            self.innermost(&instance(), id),
        );
        let arms = state.children.iter().map(|&child| {
            let (states, leave) = (self.subtree(child), self.method("leave", child));
            code!(#states => self.#leave(),)
        });
        Some(code! {
            #[inline]
            fn #name(&mut self) {
                match #slot { #(#arms)* _ => {} }
            }
        })
    }

    pub fn call_leave_below(&self, state: StateId) -> TokenStream {
        let name = self.method("leave_below", state);
        code!(self.#name())
    }
}
