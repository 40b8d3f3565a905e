//! Questions about states that several stages ask.

use proc_macro2::Ident;
use syn::ext::IdentExt;

use super::{
    Callee, Context, Embed, Kind, Model, Query, ROOT, Rule, RuleId, State, StateId, Step, StepId,
    StepKind, Variable,
};

impl Model {
    /// The context, unless compiling the user's Rust against it would only add noise to an error.
    pub fn usable_context(&self) -> Option<&Context> {
        self.header.context.as_ref().filter(|_| self.is_sound)
    }

    /// `state`, then its parent, and so on out to the root.
    pub fn lineage(&self, state: StateId) -> impl Iterator<Item = StateId> {
        std::iter::successors(Some(state), |&state| self.states[state].parent)
    }

    /// Whether `inner` is `outer`, or lies in it.
    pub fn contains(&self, outer: StateId, inner: StateId) -> bool {
        (outer..self.states[outer].descendants.end).contains(&inner)
    }

    /// The innermost state that contains both.
    pub fn meeting_point(&self, one: StateId, other: StateId) -> StateId {
        let shared = self.lineage(one).find(|&state| self.contains(state, other));
        shared.unwrap_or(ROOT)
    }

    /// Whether the two lie in different regions of one parallel state.
    pub fn are_side_by_side(&self, one: StateId, other: StateId) -> bool {
        let shared = self.meeting_point(one, other);
        shared != one && shared != other && self.states[shared].is_parallel()
    }

    pub fn can_be_active_together(&self, one: StateId, other: StateId) -> bool {
        self.contains(one, other) || self.contains(other, one) || self.are_side_by_side(one, other)
    }

    /// The parallel state of which `state` is a region.
    pub fn parallel_parent(&self, state: StateId) -> Option<StateId> {
        let parent = self.states[state].parent;
        parent.filter(|&parent| self.states[parent].is_parallel())
    }

    pub fn child_named(&self, state: StateId, name: &Ident) -> Option<StateId> {
        let mut children = self.states[state].children.iter().copied();
        children.find(|&child| self.states[child].name.unraw() == name.unraw())
    }

    pub fn final_children(&self, state: StateId) -> impl Iterator<Item = StateId> {
        let children = self.states[state].children.iter().copied();
        children.filter(|&child| self.states[child].is_final())
    }

    pub fn can_become_done(&self, state: StateId) -> bool {
        let children = &self.states[state].children;
        match self.states[state].kind {
            Kind::Plain | Kind::Final => false,
            Kind::Sequence(_) | Kind::Embed(_) => true,
            Kind::Composite => self.final_children(state).next().is_some(),
            Kind::Parallel => children.iter().all(|&region| self.can_become_done(region)),
        }
    }

    pub fn rules_of(&self, state: StateId) -> impl Iterator<Item = (RuleId, &Rule)> {
        self.states[state]
            .rules
            .clone()
            .map(|id| (id, &self.rules[id]))
    }

    pub fn steps_of(&self, state: StateId) -> impl Iterator<Item = (StepId, &Step)> {
        self.states[state]
            .steps
            .clone()
            .map(|id| (id, &self.steps[id]))
    }

    /// Whether the sequence of `state` may come to a step that passes `test`, in routines too.
    /// A `routine!` could hold any step.
    pub fn may_reach_step(&self, state: StateId, test: impl Fn(&Step) -> bool) -> bool {
        let mut is_called = vec![false; self.routines.len()];
        let mut pending = self.states[state].sequence().unwrap_or_default().to_vec();
        while let Some(id) = pending.pop() {
            let step = &self.steps[id];
            match step.kind {
                StepKind::Call {
                    callee: Callee::External(_),
                    ..
                } => return true,
                StepKind::Call {
                    callee: Callee::Routine(routine),
                    ..
                } if !is_called[routine] => {
                    is_called[routine] = true;
                    pending.extend(&self.routines[routine].steps);
                }
                _ if test(step) => return true,
                _ => {}
            }
            pending.extend(step.kind.bodies().concat());
        }
        false
    }

    /// Whether any condition asks this of `state`.
    pub fn is_queried(&self, query: Query, state: StateId) -> bool {
        let mut queries = self.conditions.iter().flat_map(|it| &it.queries);
        queries.any(|(asked, of)| *asked == query && of.state == state)
    }

    /// The arguments and then the `let`s of `state`.
    pub fn variables_of(&self, state: StateId) -> impl Iterator<Item = &Variable> {
        let state = &self.states[state];
        state
            .arguments
            .iter()
            .chain(&state.lets)
            .map(|&id| &self.variables[id])
    }

    pub fn embeds(&self) -> impl Iterator<Item = (StateId, &Embed)> {
        let states = self.states.iter().enumerate();
        states.filter_map(|(id, state)| Some((id, state.embed()?)))
    }
}

impl State {
    /// Its name without any `r#`.
    pub fn label(&self) -> String {
        self.name.unraw().to_string()
    }

    pub fn is_final(&self) -> bool {
        matches!(self.kind, Kind::Final)
    }

    pub fn finishes_brain(&self) -> bool {
        self.is_final() && self.parent == Some(ROOT)
    }

    pub fn is_parallel(&self) -> bool {
        matches!(self.kind, Kind::Parallel)
    }

    pub fn is_composite(&self) -> bool {
        matches!(self.kind, Kind::Composite)
    }

    pub fn embed(&self) -> Option<&Embed> {
        match &self.kind {
            Kind::Embed(embed) => Some(embed),
            _ => None,
        }
    }

    pub fn sequence(&self) -> Option<&[StepId]> {
        match &self.kind {
            Kind::Sequence(steps) => Some(steps),
            _ => None,
        }
    }
}
