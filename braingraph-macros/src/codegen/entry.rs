//! Entering a state, and going on below it.
//!
//! Entry follows a *route*: a state to go on to, for each region. Below that, `initial` decides.
//! Only deep history needs more than one state, so other brains have routes of length one.

use std::collections::BTreeMap;

use proc_macro2::{Literal, TokenStream};

use super::Generator;
use super::names::{call_condition, instance, number, report};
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

    /// Whether entering a state only puts it in its slot. Such states share one method.
    pub fn has_bare_entry(&self, id: StateId) -> bool {
        let state = &self.model.states[id];
        matches!(state.kind, Kind::Plain | Kind::Final)
            && state.enter.is_none()
            && self.zeroes(id).is_empty()
    }

    /// Enters a state, with the local `route` if it has anywhere to go on to.
    pub fn call_enter(&self, id: StateId) -> TokenStream {
        let state = &self.model.states[id];
        if self.has_bare_entry(id) {
            let (region, value) = (number(state.region), self.in_slot(id));
            return code!(self.occupy(#region, #value));
        }
        let name = self.method("enter", id);
        if state.children.is_empty() {
            code!(self.#name())
        } else {
            code!(self.#name(route))
        }
    }

    pub fn occupy(&self) -> TokenStream {
        let (state, entered) = (
            self.type_name("State"),
            report(&code!(entered(__runtime::index(state)))),
        );
        code! {
            #[inline]
            fn occupy(&mut self, region: usize, state: ::core::option::Option<#state>) {
                self.brain.slots[region] = state;
                #entered
            }
        }
    }

    pub fn enter(&self, id: StateId) -> Option<TokenStream> {
        let state = Some(&self.model.states[id]).filter(|_| !self.has_bare_entry(id))?;
        let (name, index, length) = (self.method("enter", id), number(id), self.route_length());
        let route = (!state.children.is_empty()).then(|| code!(route: [usize; #length]));
        let occupy = (!state.is_composite()).then(|| {
            let (slot, value) = (self.slot(&instance(), id), self.in_slot(id));
            code!(#slot = #value;)
        });
        let (zeroes, entered) = (self.zeroes(id), report(&code!(entered(#index))));
        let block = state
            .enter
            .as_ref()
            .map(|_| self.method("on_enter", id))
            .into_iter();
        let onward = self.enter_inside(id);
        let rare = self.rare();
        Some(code! {
            #rare
            fn #name(&mut self, #route) {
                #occupy
                #zeroes
                #entered
                #(self.#block();)*
                #onward
            }
        })
    }

    /// Goes on into what a state holds, by the local `route`.
    pub fn enter_inside(&self, id: StateId) -> TokenStream {
        let state = &self.model.states[id];
        match &state.kind {
            Kind::Composite => {
                let name = self.method("enter_below", id);
                code!(self.#name(route);)
            }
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
        let place =
            |places: &BTreeMap<usize, usize>| places.get(&id).copied().map(number).into_iter();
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
            #(self.brain.clocks[#age] = __runtime::Clock::new(self.after_advance);)*
            #(self.brain.clocks[#spans] = __runtime::Clock::IDLE;)*
            #(self.brain.flags[#flags] = false;)*
            #(self.brain.cursors[#cursor] = #start;)*
            #(self.scratch.gates[#gate] = __None;)*
            #(self.scratch.entered[#entered] = true;)*
        }
    }

    /// Enters the child of a composite state that `route` leads to, or else that `initial` does.
    pub fn enter_below(&self, id: StateId) -> Option<TokenStream> {
        let state = Some(&self.model.states[id]).filter(|state| state.is_composite())?;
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
            if let Some(condition) = line.condition.map(call_condition) {
                code!(if #condition { #route } else)
            } else {
                code!({ #route })
            }
        });
        let (bare, others): (Vec<_>, Vec<_>) = state
            .children
            .iter()
            .partition(|&&child| self.has_bare_entry(child));
        let arms = others.into_iter().map(|child| {
            let (states, enter) = (self.subtree(child), self.call_enter(child));
            code!(#states => #enter,)
        });
        let (krate, region) = (self.crate_path(), number(state.region));
        let rest = if bare.is_empty() {
            code!(_ => {})
        } else {
            code!(child => self.occupy(#region, #krate::BrainState::from_index(child)),)
        };
        let (name, length) = (self.method("enter_below", id), self.route_length());
        let rare = self.rare();
        Some(code! {
            #rare
            fn #name(&mut self, route: [usize; #length]) {
                let route = if #first <= route[#place] && route[#place] <= #last { route } else #(#initial)*;
                match route[#place] { #(#arms)* #rest }
            }
        })
    }
}
