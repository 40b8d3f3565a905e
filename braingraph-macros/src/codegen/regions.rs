//! Taking the regions of a parallel state in turn, when each may leave or enter the others.

use proc_macro2::TokenStream;

use super::Generator;
use super::names::instance;
use crate::model::StateId;

impl Generator<'_> {
    /// One pass over the regions of a parallel state.
    pub fn regions(&self, id: StateId) -> Option<TokenStream> {
        let state = Some(&self.model.states[id]).filter(|state| state.is_parallel())?;
        let sweeps = state.children.iter().map(|&region| {
            let sweep = self.method("sweep", region);
            code!(self.#sweep::<__Pass>().moved())
        });
        let (name, body) = (self.method("regions", id), self.each_region(id, sweeps));
        Some(code! {
            #[inline]
            fn #name<__Pass: __runtime::Pass>(&mut self) -> bool { #body }
        })
    }

    /// Makes the `calls` in turn until one leaves the parallel state, and gives whether any moved.
    pub fn each_region(
        &self,
        id: StateId,
        calls: impl Iterator<Item = TokenStream>,
    ) -> TokenStream {
        let (flag, flags) = (self.layout.entered[&id], self.layout.entered.len());
        let is_outermost = self.model.states[id].region == 0;
        let clear = is_outermost.then(|| code!(self.scratch.entered = [false; #flags];));
        let is_active = self.is_active(&instance(), id);
        code! {
            #clear
            let mut moved = false;
            #(
                let stepped = #calls;
                if stepped && (!#is_active || self.scratch.entered[#flag]) {
                    return true;
                }
                moved |= stepped;
            )*
            moved
        }
    }

    /// A state that an earlier region's transition has entered sits out the rest of that pass.
    pub fn was_not_entered(&self, id: StateId) -> Option<TokenStream> {
        let flag = self
            .layout
            .entered
            .get(&id)
            .filter(|_| self.model.states[id].region != 0)?;
        Some(code!(!self.scratch.entered[#flag]))
    }
}
