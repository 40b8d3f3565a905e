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
        let (arms, methods): (Vec<_>, Vec<_>) = subtree
            .filter(is_leaf)
            .map(|leaf| self.arm(head, leaf))
            .unzip();

        // With every value named, the jump needs no test of its range.
        let rest = if head == ROOT {
            let others = model.states[ROOT]
                .descendants
                .clone()
                .filter(|id| !is_leaf(id));
            let others = others.map(|id| self.in_slot(id));
            // Of these, only a final state is ever in the slot.
            code! {
                #(#others => __Swept::Finished,)*
                __None => __Swept::Unready,
            }
        } else {
            code!(_ => __Swept::Still)
        };
        let (name, hot, slot) = (
            self.method("sweep", head),
            self.hot(),
            self.slot(&instance(), head),
        );
        Some(code! {
            #hot
            fn #name<__Pass: __runtime::Pass>(&mut self) -> __runtime::Swept {
                match #slot { #(#arms)* #rest }
            }

            #(#methods)*
        })
    }

    /// A leaf's arm, and the method that it calls, if any. The time to check one function's borrows
    /// grows with the square of its length, so a large brain has a method for each arm.
    fn arm(&self, head: StateId, leaf: StateId) -> (TokenStream, Option<TokenStream>) {
        let (pattern, turns) = (self.in_slot(leaf), self.turns(head, leaf));
        if self.is_small() {
            return (code!(#pattern => { #turns }), None);
        }
        let name = self.method("arm", leaf);
        let method =
            code!(#[inline] fn #name<__Pass: __runtime::Pass>(&mut self) -> __Swept { #turns });
        (code!(#pattern => self.#name::<__Pass>(),), Some(method))
    }

    /// All that a sweep does while `leaf` is active.
    fn turns(&self, head: StateId, leaf: StateId) -> TokenStream {
        let model = self.model;
        let mut path: Vec<_> = model
            .lineage(leaf)
            .take_while(|&id| model.contains(head, id))
            .collect();
        path.reverse();
        let root_gate = model.states[ROOT]
            .gate
            .filter(|_| head == ROOT)
            .map(|gate| {
                let gate = numbered("condition", gate);
                code!(if __Pass::IS_WHOLE && !self.#gate() { return __Swept::Suspended; })
            });
        let interruption = (head == ROOT && self.may_raise_in_search(&path)).then(|| {
            code!(
                if __Pass::IS_WHOLE && __runtime::Queue::was_used(self.queue) {
                    return __Swept::Interrupted;
                }
            )
        });
        let passes = [
            (Pass::Advance, code!(ADVANCE)),
            (Pass::Search, code!(SEARCH)),
            (Pass::Act, code!(ACT)),
        ];
        let [advance, search, act] = passes.map(|(pass, is_taken)| {
            let turns = self.along(&path, pass)?;
            Some(code!(if __Pass::#is_taken { #turns }))
        });
        code!(#root_gate #advance #search #interruption #act __Swept::Still)
    }

    /// Whether step 3 can raise a signal on `path` and yet make no transition.
    fn may_raise_in_search(&self, path: &[StateId]) -> bool {
        let model = self.model;
        let reacts = |&id: &StateId| {
            let mut rules = model.rules_of(id);
            model.declarations.out.is_some()
                && rules.any(|(_, rule)| rule.is_polled() && rule.target.is_none())
        };
        let holds_more =
            |&id: &StateId| matches!(model.states[id].kind, Kind::Parallel | Kind::Embed(_));
        path.iter().any(|id| reacts(id) || holds_more(id))
    }

    /// One pass down `path`, as far as the gates allow. `None` if there is nothing to do.
    fn along(&self, path: &[StateId], pass: Pass) -> Option<TokenStream> {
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

    /// A state that an earlier region's transition has entered sits out the rest of that pass.
    pub fn was_not_entered(&self, id: StateId) -> Option<TokenStream> {
        let flag = self
            .layout
            .entered
            .get(&id)
            .filter(|_| self.model.states[id].region != 0)?;
        Some(code!(!self.scratch.entered[#flag]))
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
                if let __Some(open) = self.scratch.gates[#place] {
                    return open;
                }
                let open = self.#condition();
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
                numbered("condition", rule.condition?),
            );
            Some(code! {
                let value = self.#condition();
                self.brain.clocks[#span].sample(value, self.dt);
            })
        });
        self.has_clocks(id)
            .then(|| code!(#(self.brain.clocks[#age].advance(self.dt);)* #(#samples)*))
    }
}
