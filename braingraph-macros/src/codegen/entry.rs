//! Entering a state, and going on below it.
//!
//! Entry follows a *route*: a state to go on to, for each region. Below that, `initial` decides.
//! Only deep history needs more than one state, so other brains have routes of length one.

use proc_macro2::{Literal, TokenStream};

use super::Generator;
use super::names::{instance, number, numbered};
use super::sequence::START;
use crate::model::{Kind, StateId};

impl Generator<'_> {
    pub fn route_length(&self) -> Literal {
        number(if self.layout.has_deep_history {
            self.model.regions
        } else {
            1
        })
    }

    pub fn route_to(&self, target: StateId) -> TokenStream {
        let (target, length) = (number(target), self.route_length());
        code!([#target; #length])
    }

    /// Calls `enter`, with the local `route` if the state has anywhere to go on to.
    pub fn call_enter(&self, state: StateId) -> TokenStream {
        let name = self.method("enter", state);
        if self.model.states[state].children.is_empty() {
            code!(self.#name())
        } else {
            code!(self.#name(route))
        }
    }

    pub fn enter(&self, id: StateId) -> TokenStream {
        let state = &self.model.states[id];
        let (name, index, length) = (self.method("enter", id), number(id), self.route_length());
        let route = (!state.children.is_empty()).then(|| code!(route: [usize; #length]));
        let occupy = (!state.is_composite()).then(|| {
            let (slot, value) = (self.slot(&instance(), id), self.in_slot(id));
            code!(#slot = #value;)
        });
        let zeroes = self.zeroes(id);
        let block = state
            .enter
            .as_ref()
            .map(|_| self.method("on_enter", id))
            .into_iter();
        let onward = self.enter_inside(id);
        code! {
            #[inline]
            fn #name(&mut self, #route) {
                #occupy
                #zeroes
                self.0.watch.entered(#index);
                #(self.#block();)*
                #onward
            }
        }
    }

    /// Goes on into what a state holds, by the local `route`.
    pub fn enter_inside(&self, id: StateId) -> TokenStream {
        let state = &self.model.states[id];
        match &state.kind {
            Kind::Composite => self.enter_child(id),
            Kind::Parallel => {
                let regions = state.children.iter().map(|&region| self.call_enter(region));
                code!(#(#regions;)*)
            }
            Kind::Embed(_) => {
                let request = self.request(id, &code!(Enter));
                code!(#request;)
            }
            _ => TokenStream::new(),
        }
    }

    /// Clears what other states, or an earlier entry, left in the places of this one.
    fn zeroes(&self, id: StateId) -> TokenStream {
        let layout = &self.layout;
        let place = |places: &std::collections::BTreeMap<usize, usize>| {
            places.get(&id).copied().map(number).into_iter()
        };
        let (age, cursor, gate, entered) = (
            place(&layout.ages),
            place(&layout.cursors),
            place(&layout.gates),
            place(&layout.entered),
        );
        let spans = self
            .model
            .rules_of(id)
            .filter_map(|(rule, _)| layout.spans.get(&rule));
        let flags = layout
            .fired
            .range(self.model.states[id].rules.clone())
            .map(|(_, flag)| flag);
        let start = number(START);
        code! {
            #(self.0.brain.clocks[#age] = self.0.new_clock();)*
            #(self.0.brain.clocks[#spans] = __runtime::Clock::IDLE;)*
            #(self.0.brain.flags[#flags] = false;)*
            #(self.0.brain.cursors[#cursor] = #start;)*
            #(self.0.scratch.gates[#gate] = ::core::option::Option::None;)*
            #(self.0.scratch.entered[#entered] = true;)*
        }
    }

    fn enter_child(&self, id: StateId) -> TokenStream {
        let state = &self.model.states[id];
        let place = number(if self.layout.has_deep_history {
            state.region
        } else {
            0
        });
        let (first, last) = (
            number(state.descendants.start),
            number(state.descendants.end - 1),
        );
        let initial = state.initial.iter().map(|line| {
            let route = self.route_to(line.target.state);
            if let Some(condition) = line
                .condition
                .map(|condition| numbered("condition", condition))
            {
                code!(if self.#condition() { #route } else)
            } else {
                code!({ #route })
            }
        });
        let arms = state.children.iter().map(|&child| {
            let (states, enter) = (self.subtree(child), self.call_enter(child));
            code!(#states => #enter,)
        });
        code! {
            let route = if #first <= route[#place] && route[#place] <= #last { route } else #(#initial)*;
            match route[#place] { #(#arms)* _ => {} }
        }
    }
}
