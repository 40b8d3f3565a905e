//! Steps 2 to 4 of a tick: one `match` for each region, with one arm for each of its leaves.

use proc_macro2::TokenStream;

use super::Generator;
use super::names::{instance, numbered};
use crate::model::{Kind, ROOT, StateId};

#[derive(Clone, Copy)]
enum Pass {
    Advance,
    Search,
    Act,
}

impl Generator<'_> {
    /// The sweep of the region that begins at `head`: the root, or a child of a parallel state.
    pub fn sweep(&self, head: StateId) -> Option<TokenStream> {
        let model = self.model;
        if head != ROOT && model.parallel_parent(head).is_none() {
            return None;
        }
        let is_leaf = |&id: &StateId| {
            let state = &model.states[id];
            let finishes = state.is_final() && state.parent == Some(ROOT);
            state.region == model.states[head].region && !state.is_composite() && !finishes
        };
        let subtree = head..model.states[head].descendants.end;
        let arms = subtree.filter(is_leaf).map(|leaf| self.arm(head, leaf));

        // With every value named, the jump needs no test of its range.
        let rest = if head == ROOT {
            let idle = model.states[ROOT]
                .descendants
                .clone()
                .filter(|id| !is_leaf(id));
            let idle = idle.map(|id| self.in_slot(id));
            code!(#(#idle => {})* ::core::option::Option::None => return __runtime::Swept::Unstarted,)
        } else {
            code!(_ => {})
        };
        let (name, hot, slot) = (
            self.method("sweep", head),
            self.hot(),
            self.slot(&instance(), head),
        );
        Some(code! {
            #hot
            fn #name<__Pass: __runtime::Pass>(&mut self, dt: ::core::time::Duration) -> __runtime::Swept {
                match #slot { #(#arms)* #rest }
                __runtime::Swept::Still
            }
        })
    }

    fn arm(&self, head: StateId, leaf: StateId) -> TokenStream {
        let model = self.model;
        let mut path: Vec<_> = model
            .lineage(leaf)
            .take_while(|&id| model.contains(head, id))
            .collect();
        path.reverse();
        let [advance, search, act] =
            [Pass::Advance, Pass::Search, Pass::Act].map(|pass| self.along(&path, pass));
        let root_gate = model.states[ROOT].gate.filter(|_| head == ROOT);
        let root_gate = root_gate
            .map(|gate| numbered("condition", gate))
            .into_iter();
        let leaf = self.in_slot(leaf);
        code! {
            #leaf => {
                #(if __Pass::OPENS_TICK && !self.#root_gate() { return __runtime::Swept::Suspended; })*
                if __Pass::ADVANCE { #advance }
                if __Pass::SEARCH { #search }
                if __Pass::ACT { #act }
            }
        }
    }

    /// One pass down `path`, as far as the gates allow.
    fn along(&self, path: &[StateId], pass: Pass) -> TokenStream {
        path.iter().rev().fold(TokenStream::new(), |below, &id| {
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
        })
    }

    /// A state that an earlier region's transition has entered sits out the rest of that pass.
    pub fn was_not_entered(&self, id: StateId) -> Option<TokenStream> {
        let flag = self
            .layout
            .entered
            .get(&id)
            .filter(|_| self.model.states[id].region != 0)?;
        Some(code!(!self.0.scratch.entered[#flag]))
    }

    /// What one state does in a pass: first its own part, then that of what it holds.
    fn turn(&self, id: StateId, pass: Pass) -> TokenStream {
        let state = &self.model.states[id];
        let call = |verb: &str, arguments: TokenStream| {
            let name = self.method(verb, id);
            code!(self.#name #arguments)
        };
        let (name, request, moved) = match pass {
            Pass::Advance => (code!(Advance), code!(Advance(dt)), code!(Still)),
            Pass::Search => (code!(Search), code!(Search), code!(MovedInSearch)),
            Pass::Act => (code!(Act), code!(Act(dt)), code!(MovedInAct)),
        };
        let may_move = |call: TokenStream| code!(if #call { return __runtime::Swept::#moved; });
        let stays = |call: TokenStream| code!(#call;);

        let own = match pass {
            Pass::Advance => self
                .has_clocks(id)
                .then(|| stays(call("advance", code!((dt))))),
            Pass::Search => self
                .searches(id)
                .then(|| may_move(call("search", code!(())))),
            Pass::Act => state
                .tick
                .as_ref()
                .map(|_| stays(call("on_tick", code!((dt))))),
        };
        let held = match (&state.kind, pass) {
            (Kind::Parallel, _) => Some(call("regions", code!(::<__runtime::pass::#name>(dt)))),
            (Kind::Embed(_), _) => Some(self.request(id, &request)),
            (Kind::Sequence(_), Pass::Act) => Some(call("sequence", code!((dt)))),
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

    /// One pass over the regions of a parallel state.
    pub fn regions(&self, id: StateId) -> Option<TokenStream> {
        let state = Some(&self.model.states[id]).filter(|state| state.is_parallel())?;
        let sweeps = state.children.iter().map(|&region| {
            let sweep = self.method("sweep", region);
            code!(self.#sweep::<__Pass>(dt).moved())
        });
        let (name, body) = (self.method("regions", id), self.each_region(id, sweeps));
        Some(code! {
            #[inline]
            fn #name<__Pass: __runtime::Pass>(&mut self, dt: ::core::time::Duration) -> bool { #body }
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
        let clear = is_outermost.then(|| code!(self.0.scratch.entered = [false; #flags];));
        let is_active = self.is_active(&instance(), id);
        code! {
            #clear
            let mut moved = false;
            #(
                let stepped = #calls;
                if stepped && (!#is_active || self.0.scratch.entered[#flag]) {
                    return true;
                }
                moved |= stepped;
            )*
            moved
        }
    }

    /// Reads a gate, at most once a tick for each entry of its state.
    pub fn gate(&self, id: StateId) -> Option<TokenStream> {
        let (place, gate) = (self.layout.gates.get(&id)?, self.model.states[id].gate?);
        let (name, condition, hot) = (
            self.method("gate", id),
            numbered("condition", gate),
            self.hot(),
        );
        Some(code! {
            #hot
            fn #name(&mut self) -> bool {
                if let ::core::option::Option::Some(open) = self.0.scratch.gates[#place] {
                    return open;
                }
                let open = self.#condition();
                self.0.scratch.gates[#place] = ::core::option::Option::Some(open);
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
    pub fn advance(&self, id: StateId) -> Option<TokenStream> {
        let age = self.layout.ages.get(&id).into_iter();
        let samples = self.model.rules_of(id).filter_map(|(rule_id, rule)| {
            let (span, condition) = (
                self.layout.spans.get(&rule_id)?,
                numbered("condition", rule.condition?),
            );
            Some(code! {
                let value = self.#condition();
                self.0.brain.clocks[#span].sample(value, dt);
            })
        });
        self.has_clocks(id).then(|| {
            let (name, hot) = (self.method("advance", id), self.hot());
            code! {
                #hot
                fn #name(&mut self, dt: ::core::time::Duration) {
                    #(self.0.brain.clocks[#age].advance(dt);)*
                    #(#samples)*
                }
            }
        })
    }
}
