//! `Brain::phase`, by which a crowd tells apart the agents of one state.

use proc_macro2::TokenStream;

use super::Generator;
use super::names::number;
use crate::model::StateId;

impl Generator<'_> {
    pub fn phase_method(&self) -> Option<TokenStream> {
        let krate = self.crate_path();
        let outer = (1..self.model.states.len()).filter(|&id| self.model.states[id].region == 0);
        let arm = |id| {
            let (state, phase) = (number(id), self.phase(id)?);
            Some(code!(#state => #phase,))
        };
        let arms: Vec<_> = outer.filter_map(arm).collect();
        (!arms.is_empty()).then(|| {
            code! {
                #[inline(always)]
                fn phase(&self) -> usize {
                    match #krate::Brain::innermost(self, 0) { #(#arms)* _ => 0 }
                }
            }
        })
    }

    fn phase(&self, id: StateId) -> Option<TokenStream> {
        let (krate, state) = (self.crate_path(), &self.model.states[id]);
        if let Some(cursor) = self.layout.cursors.get(&id).copied().map(number) {
            return Some(code!(self.cursors[#cursor] as usize));
        }
        if state.is_parallel() {
            let region = self.model.states[*state.children.first()?].region;
            return Some(code!(#krate::Brain::innermost(self, #region)));
        }
        state
            .embed()
            .map(|_| code!(#krate::Brain::innermost_inside(self, &[#id], 0)))
    }
}
