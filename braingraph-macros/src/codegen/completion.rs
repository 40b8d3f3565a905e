//! Being done, becoming done, and being `committed` until then.

use proc_macro2::TokenStream;

use super::Generator;
use super::names::{instance, number, numbered, report};
use super::sequence::{FAILED, START};
use crate::model::{Kind, ROOT, StateId, Trigger};

impl Generator<'_> {
    /// Whether an active state is done.
    pub fn is_done(&self, brain: &TokenStream, id: StateId) -> TokenStream {
        let state = &self.model.states[id];
        match &state.kind {
            Kind::Plain | Kind::Final => code!(false),
            Kind::Composite => {
                let finals = self
                    .model
                    .final_children(id)
                    .map(|child| self.is_active(brain, child));
                code!((false #(|| #finals)*))
            }
            Kind::Parallel => {
                let regions = state
                    .children
                    .iter()
                    .map(|&region| self.is_done(brain, region));
                code!((#(#regions)&&*))
            }
            Kind::Sequence(_) => {
                let (cursor, start) = (self.layout.cursors[&id], number(START));
                code!((#brain.cursors[#cursor] < #start))
            }
            Kind::Embed(embed) => {
                let (as_brain, guest) = (self.as_brain(embed), numbered("guest", id));
                code!(#as_brain::is_finished(&#brain.#guest))
            }
        }
    }

    /// Whether a state can still be done when the call that made it so is over.
    pub fn can_stay_done(&self, id: StateId) -> bool {
        let state = &self.model.states[id];
        let always_moves_on = self.model.rules_of(id).any(|(_, rule)| {
            matches!(rule.trigger, Trigger::Done(None))
                && rule.condition.is_none()
                && rule.target.is_some()
        });
        // A save may come from before the rule was written.
        !always_moves_on || state.committed || state.is_parallel() || self.is_saved()
    }

    /// Whether an active state's sequence ended by failing.
    pub fn has_failed(&self, id: StateId) -> TokenStream {
        let failed = number(FAILED);
        let cursor = self.layout.cursors.get(&id);
        cursor.map_or_else(
            || code!(false),
            |cursor| code!((self.brain.cursors[#cursor] == #failed)),
        )
    }

    /// Whether a `committed` state below `id` is active and not done. `None` if there can be none.
    pub fn is_committed_below(&self, brain: &TokenStream, id: StateId) -> Option<TokenStream> {
        let mut busy = Vec::new();
        for below in id..self.model.states[id].descendants.end {
            let state = &self.model.states[below];
            // An embedded brain's committed states can be active only while it is not finished.
            let test = if state.committed && below != id {
                let is_done = self.is_done(brain, below);
                code!(!#is_done)
            } else if let Some(embed) = state.embed() {
                let (as_brain, guest) = (self.as_brain(embed), numbered("guest", below));
                code!(#as_brain::is_committed(&#brain.#guest))
            } else {
                continue;
            };
            let is_active = self.is_active(brain, below);
            busy.push(code!(#is_active && #test));
        }
        (!busy.is_empty()).then(|| code!(#(#busy)||*))
    }

    /// What happens as a state becomes done. The method says whether a transition was made.
    pub fn complete(&self, id: StateId) -> Option<TokenStream> {
        let model = self.model;
        if !model.can_become_done(id) {
            return None;
        }
        let (name, index, failed) = (self.method("complete", id), number(id), self.has_failed(id));
        let done = report(&code!(done(#index, #failed)));
        let rules: Vec<_> = model
            .rules_of(id)
            .filter(|(_, rule)| rule.awaits_completion())
            .collect();
        let flags = rules
            .iter()
            .filter_map(|(rule, _)| self.layout.fired.get(rule));

        // The root's end finishes the brain, and a committed state lets its ancestors come first.
        let tried_at_once = rules
            .iter()
            .filter(|_| id != ROOT && !model.states[id].committed);
        let attempts = tried_at_once.map(|&(rule, _)| self.attempt(rule, &code!(true)));
        let parallel = model
            .parallel_parent(id)
            .filter(|&parallel| model.can_become_done(parallel));
        let outcome = parallel.map_or(code!(false), |parallel| {
            let (is_done, complete) = (
                self.is_done(&instance(), parallel),
                self.method("complete", parallel),
            );
            code!(#is_done && self.#complete())
        });
        let rare = self.rare();
        Some(code! {
            #rare
            fn #name(&mut self) -> bool {
                #done
                #(self.brain.flags[#flags] = false;)*
                #(#attempts)*
                #outcome
            }
        })
    }
}
