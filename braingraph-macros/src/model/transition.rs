//! Questions about rules, and the transitions that they make.

use super::{History, Model, Reference, Rule, State, StateId, Trigger};

impl Model {
    /// Where the rules and the `goto`s of `state` lead.
    pub fn targets_of(&self, state: StateId) -> impl Iterator<Item = &Reference> {
        let by_rule = self.rules_of(state).flat_map(|(_, rule)| rule.targets());
        by_rule.chain(self.steps_of(state).filter_map(|(_, step)| step.target()))
    }

    /// The states whose cooldowns can block a transition from `source` to `target`.
    pub fn blockers(&self, source: StateId, target: StateId) -> impl Iterator<Item = StateId> {
        self.lineage(target).filter(move |&state| {
            self.states[state].cooldown.is_some() && !self.contains(state, source)
        })
    }

    pub fn may_be_blocked(&self, source: StateId, target: StateId) -> bool {
        self.blockers(source, target).next().is_some()
    }

    /// A target as it is written if it has arguments, and else nothing.
    pub fn target_label(&self, target: &Reference) -> String {
        let mut parts = Vec::new();
        for (state, arguments) in &target.given {
            parts.push(self.states[*state].label() + &arguments.label());
        }
        if target
            .given
            .last()
            .is_some_and(|last| last.0 != target.state)
        {
            parts.push(self.states[target.state].label());
        }
        parts.join(".")
    }

    /// Whether its target lies below its own state, which it therefore does not leave.
    pub fn leads_inwards(&self, rule: &Rule) -> bool {
        let descendants = &self.states[rule.state].descendants;
        rule.target_state()
            .is_some_and(|target| descendants.contains(&target))
    }

    pub fn finishes_brain(&self, rule: &Rule) -> bool {
        let target = rule.target_state().map(|target| &self.states[target]);
        target.is_some_and(State::finishes_brain)
    }

    /// Whether it holds while its target is active.
    pub fn can_hold(&self, rule: &Rule) -> bool {
        rule.is_best() || matches!(rule.trigger, Trigger::When(_)) && self.leads_inwards(rule)
    }

    /// Whether it is passed over while an earlier rule of its state holds.
    pub fn yields_to_holding(&self, rule: &Rule) -> bool {
        let is_final = |target: StateId| self.states[target].is_final();
        self.can_hold(rule) && !rule.target_state().is_some_and(is_final)
    }

    /// Whether it is passed over while a `committed` state below is busy.
    pub fn yields_to_committed(&self, rule: &Rule) -> bool {
        // A state that is done has nothing busy below it.
        rule.is_best()
            || matches!(rule.trigger, Trigger::When(_) | Trigger::After(_))
                && rule.target.is_some()
                && !self.finishes_brain(rule)
    }

    /// The states that a history transition to `state` may enter again as they were.
    pub fn restored_by(&self, state: StateId, history: History) -> impl Iterator<Item = StateId> {
        let is_deep = history == History::Deep;
        let inside = self.states[state]
            .descendants
            .clone()
            .filter(move |&inner| {
                let inner = &self.states[inner];
                !inner.is_final() && (is_deep || inner.parent == Some(state))
            });
        std::iter::once(state).chain(inside)
    }
}

impl Reference {
    /// The outermost state that is entered afresh even if it is active.
    pub fn fresh(&self) -> StateId {
        self.given.first().map_or(self.state, |given| given.0)
    }
}

impl Rule {
    pub fn target_state(&self) -> Option<StateId> {
        self.target.as_ref().map(|target| target.state)
    }

    /// Its target, or those of its arms.
    pub fn targets(&self) -> impl Iterator<Item = &Reference> {
        self.target
            .iter()
            .chain(self.arms.iter().map(|arm| &arm.target))
    }

    pub fn is_best(&self) -> bool {
        matches!(self.trigger, Trigger::Best)
    }

    pub fn is_polled(&self) -> bool {
        !matches!(self.trigger, Trigger::On(_))
    }

    /// Whether it is a `done` or a `failed` rule.
    pub fn awaits_completion(&self) -> bool {
        matches!(self.trigger, Trigger::Done(_) | Trigger::Failed)
    }
}
