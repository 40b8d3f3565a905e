//! Transitions: the exits, the effect, the entries, and any completion.
//!
//! The *top* of a transition is the outermost state that it enters. Where the target lies outside
//! the source, the top is known here. Where it lies inside, the top depends on what is active.

use proc_macro2::TokenStream;

use super::Generator;
use super::names::{instance, number, numbered, report};
use crate::model::{History, ROOT, Rule, RuleId, StateId};

impl Generator<'_> {
    /// Statements that make a polled rule's transition.
    pub fn fire(&self, id: RuleId) -> TokenStream {
        if self.is_bare(id) {
            return self.rule_transition(id, &TokenStream::new());
        }
        let name = numbered("fire", id);
        code!(self.fork().#name();)
    }

    /// Whether a rule only changes a slot, which is less to write than a call.
    fn is_bare(&self, id: RuleId) -> bool {
        let (rule, states) = (&self.model.rules[id], &self.model.states);
        rule.effect.is_none()
            && self.has_bare_exit(rule.state)
            && rule.target_state().is_some_and(|target| {
                states[target].parent == states[rule.state].parent
                    && !states[target].is_final()
                    && self.has_bare_entry(target)
            })
    }

    /// A method `fire_n` for each polled transition that is not bare.
    pub fn polled_transitions(&self) -> TokenStream {
        let (rules, rare) = (self.model.rules.iter().enumerate(), self.rare());
        let transitions = rules
            .filter(|&(id, rule)| rule.is_polled() && rule.target.is_some() && !self.is_bare(id));
        let method = |(id, rule): (RuleId, &Rule)| {
            let effect = rule
                .effect
                .as_ref()
                .map(|_| numbered("effect", id))
                .into_iter();
            let (name, body) = (
                numbered("fire", id),
                self.rule_transition(id, &code!(#(self.#effect();)*)),
            );
            code!(#rare fn #name(&mut self) { #body })
        };
        let methods = transitions.map(method);
        code!(#(#methods)*)
    }

    /// The statements of a rule's result. For a reaction that is the effect alone.
    pub fn rule_transition(&self, id: RuleId, effect: &TokenStream) -> TokenStream {
        let (rule, index) = (&self.model.rules[id], number(id));
        let Some(target) = rule.target_state().filter(|_| self.is_valid) else {
            let reaction = report(&code!(reaction(#index)));
            return code!(#reaction #effect);
        };
        let transition = self.transition(rule.state, target, rule.history, effect);
        let fired = report(&code!(rule(self.brain, #index)));
        code!(#fired #transition)
    }

    pub fn transition(
        &self,
        source: StateId,
        target: StateId,
        history: Option<History>,
        effect: &TokenStream,
    ) -> TokenStream {
        let is_leaf = |&top: &StateId| self.model.states[top].children.is_empty();
        let completion = self.completion_by(target);
        let tops = self.possible_tops(source, target);
        let route = (!tops.iter().all(is_leaf)).then(|| self.route(target, history));
        if let [top] = tops[..] {
            let (leave, enter) = (self.make_room(top, Some(source)), self.call_enter(top));
            return code!(#leave; #effect #route #enter; #completion);
        }

        let outer = tops[..tops.len() - 1].iter().map(|&top| {
            let is_active = self.is_active(&instance(), top);
            code!(if !#is_active { #top } else)
        });
        let (leave, enter) = self.by_top(&tops);
        code! {
            let top = #(#outer)* { #target };
            #leave #effect #route #enter #completion
        }
    }

    /// The transition to any state, with the top found from the tables.
    pub fn force(&self) -> TokenStream {
        let model = self.model;
        let arms = (ROOT..model.states.len()).map(|id| {
            let below = model.states[id].is_composite().then(|| {
                let (leave, enter) = (self.call_leave_below(id), self.enter_inside(id));
                code!((__Some(#id), _) => { #leave; #enter })
            });
            let region = model.parallel_parent(id).map(|_| {
                let (leave, enter) = (self.call_leave(id), self.call_enter(id));
                code!((_, #id) => { #leave; #enter; })
            });
            code!(#below #region)
        });
        let length = self.route_length();
        let finals = (ROOT + 1..model.states.len()).filter_map(|state| {
            let completion = self.completion_by(state)?;
            Some(code!(#state => { #completion }))
        });
        code! {
            fn force(&mut self, top: usize, target: usize) {
                let route = [target; #length];
                match (__GRAPH.states[top].parent, top) { #(#arms)* _ => {} }
                match target { #(#finals)* _ => {} }
            }
        }
    }

    /// Outermost first. The first of them that is not active is the top, or else the last.
    fn possible_tops(&self, source: StateId, target: StateId) -> Vec<StateId> {
        let model = self.model;
        let below_shared = model
            .lineage(target)
            .take_while(|&state| !model.contains(state, source));
        let mut path: Vec<_> = below_shared.collect();
        path.reverse();
        match path.first() {
            None => vec![target],
            Some(&top) if !model.contains(source, target) => vec![top],
            // A region is active whenever its parallel state is.
            Some(_) => path
                .into_iter()
                .filter(|&top| top == target || model.parallel_parent(top).is_none())
                .collect(),
        }
    }

    /// The exits and the entries, as a `match` on the local `top` each.
    fn by_top(&self, tops: &[StateId]) -> (TokenStream, TokenStream) {
        let leaves = tops.iter().map(|&top| self.make_room(top, None));
        let enters = tops.iter().map(|&top| self.call_enter(top));
        (
            code!(match top { #(#tops => #leaves,)* _ => {} }),
            code!(match top { #(#tops => #enters,)* _ => {} }),
        )
    }

    /// Leaves what is active in the place of `top`. A state `known` to be active may tell which.
    fn make_room(&self, top: StateId, known: Option<StateId>) -> TokenStream {
        let model = self.model;
        let parent = model.states[top].parent.unwrap_or(ROOT);
        let occupant = match model.parallel_parent(top) {
            Some(_) => Some(top),
            None => known.and_then(|known| {
                model
                    .lineage(known)
                    .find(|&state| model.states[state].parent == Some(parent))
            }),
        };
        match occupant {
            Some(state) => self.call_leave(state),
            None => self.call_leave_below(parent),
        }
    }

    /// Declares the local `route`. It comes after the exits, which may write the history.
    fn route(&self, target: StateId, history: Option<History>) -> TokenStream {
        let length = self.route_length();
        let route = match history.zip(self.layout.record_of(target)) {
            None => self.route_to(target),
            Some((History::Shallow, record)) => {
                let first = record.first;
                code!(__runtime::history::shallow::<#length>(&__GRAPH, #target, __runtime::index(self.brain.records[#first])))
            }
            Some((History::Deep, record)) => {
                let places = record.first..record.first + record.regions.len();
                code!(__runtime::history::deep::<#length>(&__GRAPH, #target, [#(__runtime::index(self.brain.records[#places])),*]))
            }
        };
        code!(let route = #route;)
    }

    /// Entering a final state makes its parent done.
    fn completion_by(&self, target: StateId) -> Option<TokenStream> {
        let state = &self.model.states[target];
        let complete = self.method("complete", state.parent.filter(|_| state.is_final())?);
        Some(code!(self.#complete();))
    }
}
