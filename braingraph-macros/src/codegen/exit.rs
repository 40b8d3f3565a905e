//! Leaving states, from the inside out.

use proc_macro2::TokenStream;

use super::Generator;
use super::names::{instance, number, report};
use crate::model::{Kind, StateId};

impl Generator<'_> {
    /// Whether leaving a state is only news for an observer. Such states share one method.
    pub fn has_bare_exit(&self, id: StateId) -> bool {
        let state = &self.model.states[id];
        let holds_nothing = state.children.is_empty() && state.embed().is_none();
        holds_nothing && state.exit.is_none() && !self.layout.commands.contains_key(&id)
    }

    pub fn call_leave(&self, id: StateId) -> TokenStream {
        if self.has_bare_exit(id) {
            let index = number(id);
            return code!(self.vacate(#index));
        }
        let name = self.method("leave", id);
        code!(self.#name())
    }

    pub fn vacate() -> TokenStream {
        let exited = report(&code!(exited(state)));
        code!(#[inline] fn vacate(&mut self, state: usize) { #exited })
    }

    /// Leaves an active state, with all that is active in it.
    pub fn leave(&self, id: StateId) -> Option<TokenStream> {
        let state = Some(&self.model.states[id]).filter(|_| !self.has_bare_exit(id))?;
        let (name, index) = (self.method("leave", id), number(id));
        let record = self.layout.record_of(id).into_iter().flat_map(|record| {
            (record.first..).zip(&record.regions).map(
                |(place, region)| code!(self.brain.records[#place] = self.brain.slots[#region];),
            )
        });
        let inside = match &state.kind {
            Kind::Composite => vec![self.call_leave_below(id)],
            Kind::Parallel => state
                .children
                .iter()
                .rev()
                .map(|&region| {
                    let (leave, slot) = (self.call_leave(region), self.slot(&instance(), region));
                    code!(#leave; #slot = __None)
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
        let exited = report(&code!(exited(#index)));
        let rare = self.rare();
        Some(code! {
            #rare
            fn #name(&mut self) {
                #(#record)*
                #(#inside;)*
                #(self.#block();)*
                #exited
            }
        })
    }

    /// Leaves whichever child of a composite state is active.
    pub fn leave_below(&self, id: StateId) -> Option<TokenStream> {
        let state = Some(&self.model.states[id]).filter(|state| state.is_composite())?;
        let (name, slot) = (
            self.method("leave_below", id),
            self.innermost(&instance(), id),
        );
        let busy = state
            .children
            .iter()
            .filter(|&&child| !self.has_bare_exit(child));
        let arms = busy.map(|&child| {
            let (states, leave) = (self.subtree(child), self.call_leave(child));
            code!(#states => #leave,)
        });
        let rare = self.rare();
        Some(code! {
            #rare
            fn #name(&mut self) {
                match #slot { #(#arms)* child => self.vacate(child) }
            }
        })
    }

    pub fn call_leave_below(&self, state: StateId) -> TokenStream {
        let name = self.method("leave_below", state);
        code!(self.#name())
    }
}
