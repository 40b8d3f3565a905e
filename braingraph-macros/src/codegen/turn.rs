//! What each active state does in one step of a tick, unless a gate suspends it.

use proc_macro2::TokenStream;

use super::Generator;
use super::names::call_condition;
use crate::model::{Kind, StateId};

#[derive(Clone, Copy)]
pub enum Pass {
    Advance,
    Search,
    Act,
}

impl Generator<'_> {
    /// One pass down `path`, as far as the gates allow. `None` if there is nothing to do.
    pub fn along(&self, path: &[StateId], pass: Pass) -> Option<TokenStream> {
        let turns = path.iter().rev().fold(TokenStream::new(), |below, &id| {
            let own = self.turn(id, pass);
            let gate = self
                .layout
                .gates
                .get(&id)
                .map(|_| self.method("gate", id))
                .map(|gate| code!(self.#gate()));
            let tests: Vec<_> = self.was_not_entered(id).into_iter().chain(gate).collect();
            if tests.is_empty() {
                code!(#own #below)
            } else {
                code!(if #(#tests)&&* { #own #below })
            }
        });
        (!turns.is_empty()).then_some(turns)
    }

    /// What one state does in a pass: first its own part, then that of what it holds.
    fn turn(&self, id: StateId, pass: Pass) -> TokenStream {
        let state = &self.model.states[id];
        let (name, moved) = match pass {
            Pass::Advance => (code!(Advance), code!(__Swept::Still)),
            Pass::Search => (code!(Search), code!(__Swept::MovedInSearch)),
            Pass::Act => (code!(Act), code!(__Swept::MovedInAct)),
        };
        let call = |verb: &str| {
            let name = self.method(verb, id);
            code!(self.#name())
        };
        let may_move = |call: TokenStream| code!(if #call { return #moved; });
        let stays = |call: TokenStream| code!(#call;);

        let own = match (pass, state.is_composite()) {
            (Pass::Advance, false) => self.advance(id),
            (Pass::Advance, true) => self.has_clocks(id).then(|| stays(call("advance"))),
            (Pass::Search, false) => self.search(id, &moved),
            (Pass::Search, true) => self.searches(id).then(|| may_move(call("search"))),
            (Pass::Act, _) => state.tick.as_ref().map(|_| stays(call("on_tick"))),
        };
        let held = match (&state.kind, pass) {
            (Kind::Parallel, _) => {
                let regions = self.method("regions", id);
                Some(code!(self.#regions::<__runtime::pass::#name>()))
            }
            (Kind::Embed(_), _) => Some(self.request(id, &name)),
            (Kind::Sequence(_), Pass::Act) => Some(call("sequence")),
            _ => None,
        };
        let held = held.map(|call| {
            if matches!(pass, Pass::Advance) {
                stays(call)
            } else {
                may_move(call)
            }
        });
        code!(#own #held)
    }

    /// Steps 2 and 3 of a composite state, as methods, since the arms of all its leaves take them.
    pub fn shared_turns(&self, id: StateId) -> Option<TokenStream> {
        self.model.states[id].is_composite().then(|| {
            let (hot, advance, search) = (
                self.hot(),
                self.method("advance", id),
                self.method("search", id),
            );
            let advance = self
                .advance(id)
                .map(|body| code!(#hot fn #advance(&mut self) { #body }));
            let search = self
                .search(id, &code!(true))
                .map(|body| code!(#hot fn #search(&mut self) -> bool { #body false }));
            code!(#advance #search)
        })
    }

    /// Reads a gate, at most once a tick for each entry of its state.
    pub fn gate(&self, id: StateId) -> Option<TokenStream> {
        let (place, gate) = (self.layout.gates.get(&id)?, self.model.states[id].gate?);
        let (name, condition, hot) = (self.method("gate", id), call_condition(gate), self.hot());
        Some(code! {
            #hot
            fn #name(&mut self) -> bool {
                if let __Some(open) = self.scratch.gates[#place] {
                    return open;
                }
                let open = #condition;
                self.scratch.gates[#place] = __Some(open);
                open
            }
        })
    }

    fn has_clocks(&self, id: StateId) -> bool {
        self.layout.ages.contains_key(&id)
            || self
                .layout
                .spans
                .range(self.model.states[id].rules.clone())
                .next()
                .is_some()
    }

    /// Step 2 for one state.
    fn advance(&self, id: StateId) -> Option<TokenStream> {
        let age = self.layout.ages.get(&id).into_iter();
        let samples = self.model.rules_of(id).filter_map(|(rule_id, rule)| {
            let (span, condition) = (
                self.layout.spans.get(&rule_id)?,
                call_condition(rule.condition?),
            );
            Some(code! {
                let value = #condition;
                __runtime::Clock::sample(&mut self.brain.clocks[#span], value, self.dt);
            })
        });
        let age = code!(#(__runtime::Clock::advance(&mut self.brain.clocks[#age], self.dt);)*);
        self.has_clocks(id).then(|| code!(#age #(#samples)*))
    }
}
