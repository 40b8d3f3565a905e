//! Steps 2 to 4 of a tick: one `match` for each region, with one arm for each of its leaves.

use proc_macro2::TokenStream;

use super::Generator;
use super::names::{call_condition, instance};
use super::turn::Pass;
use crate::model::{Kind, ROOT, StateId};

impl Generator<'_> {
    /// The sweep of the region that begins at `head`: the root, or a child of a parallel state.
    pub fn sweep(&self, head: StateId) -> Option<TokenStream> {
        let model = self.model;
        if head != ROOT && model.parallel_parent(head).is_none() {
            return None;
        }
        let is_leaf = |&id: &StateId| {
            let state = &model.states[id];
            state.region == model.states[head].region
                && !state.is_composite()
                && !state.finishes_brain()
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
            // Of these, a sweep finds only a final state in the slot: a loaded save is mended first.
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
            fn #name<__Pass: __runtime::Pass>(&mut self) -> __Swept {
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
            .map(call_condition)
            .map(|gate| code!(if __Pass::IS_WHOLE && !#gate { return __Swept::Suspended; }));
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
}
