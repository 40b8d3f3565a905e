//! Rules that can never fire, because an earlier one always wins.

use super::{Linter, pattern};
use crate::diagnostics::Lint;
use crate::model::{Duration, ROOT, Rule, RuleId, StateId, Step, StepKind, Trigger};
use crate::tokens::pattern::Pattern;

impl Linter<'_> {
    pub fn shadowed_rules(&mut self) {
        let model = self.model;
        let patterns: Vec<_> = model
            .rules
            .iter()
            .map(|rule| match &rule.trigger {
                Trigger::On(code) => Some(Pattern::new(&code.tokens)),
                _ => None,
            })
            .collect();
        for (id, rule) in model.rules.iter().enumerate() {
            let searched = model
                .lineage(rule.state)
                .flat_map(|state| model.states[state].rules.clone());
            let mut earlier = searched.filter(|&other| other < id);
            let reason = if rule.state == ROOT && rule.awaits_completion() {
                "a final state under the root finishes the brain, and no rule runs after that"
                    .to_owned()
            } else if let Some(winner) = earlier.find(|&other| self.shadows(other, id, &patterns)) {
                let winner = &model.rules[winner];
                let place = &model.states[winner.state].name;
                let mend = if winner.state == rule.state {
                    "reorder or remove one"
                } else {
                    "narrow it or remove one: a state's rules are tried before those of the states in it"
                };
                format!(
                    "`{}` in `{place}` comes first and always wins, so {mend}",
                    winner.label
                )
            } else {
                continue;
            };
            self.shadowed.push(id);
            let message = format!("`{}` can never fire: {reason}", rule.label);
            self.warn(
                Lint::ShadowedRule,
                &rule.notes.levels,
                rule.keyword,
                message,
            );
        }
    }

    fn shadows(&self, first_id: RuleId, second_id: RuleId, patterns: &[Option<Pattern>]) -> bool {
        let (first, second) = (&self.model.rules[first_id], &self.model.rules[second_id]);
        let same_state = first.state == second.state;
        let same_condition = self.condition_label(first) == self.condition_label(second);
        if first.target.is_none() || first.condition.is_some() && !same_condition {
            return false;
        }
        let between = self
            .model
            .lineage(second.state)
            .take_while(|&state| state != first.state);
        if self.may_be_blocked(first) || self.reads_variables(first, between) {
            return false;
        }
        if first.condition.is_some() && self.reacts_between(first_id, second_id) {
            return false;
        }

        match (&first.trigger, &second.trigger) {
            // The same guard could mean something else, with other bindings.
            (Trigger::On(wide), Trigger::On(narrow)) if first.condition.is_some() => {
                wide.label == narrow.label
            }
            (Trigger::On(_), Trigger::On(_)) => match (&patterns[first_id], &patterns[second_id]) {
                (Some(wide), Some(narrow)) => pattern::covers(wide, narrow),
                _ => false,
            },
            (Trigger::Done(None), Trigger::Done(_) | Trigger::Failed)
            | (Trigger::Failed, Trigger::Failed) => same_state,
            (Trigger::Done(one), Trigger::Done(other)) => same_state && one == other,
            _ if self.may_yield_to_committed(first, second) => false,
            (Trigger::When(None), Trigger::When(_) | Trigger::After(_)) => {
                self.ends_search_or_holds_off(first_id, second)
            }
            (Trigger::When(Some(short)), Trigger::When(Some(long))) => {
                same_state && !self.model.leads_inwards(first) && at_most(short, long)
            }
            (Trigger::After(short), Trigger::After(long)) => {
                // A command that has ended can pass over the first, and a reaction then fires.
                let gets_turn = second.target.is_none() && self.runs_commands(first.state);
                !gets_turn && !self.model.leads_inwards(first) && at_most(short, long)
            }
            _ => false,
        }
    }

    /// Whether code can run between the two, and so make the condition true after the first has
    /// tested it: a reaction, anything in a neighbouring region, or the steps that an `after`
    /// lets its sequence finish.
    fn reacts_between(&self, first: RuleId, second: RuleId) -> bool {
        let (model, last) = (self.model, &self.model.rules[second]);
        // A `wait on` in an earlier region runs its block before this region hears the signal.
        let keeps = |step: &Step| {
            matches!(
                step.kind,
                StepKind::WaitOn {
                    effect: Some(_),
                    ..
                }
            )
        };
        let is_neighbour = |&state: &StateId| model.are_side_by_side(state, last.state);
        let mut neighbours = (model.rules[first].state..last.state).filter(is_neighbour);
        if !last.is_polled() && neighbours.any(|state| model.may_reach_step(state, keeps)) {
            return true;
        }
        model.rules[first..second].iter().any(|rule| {
            let is_reaction_above =
                rule.targets().next().is_none() && model.contains(rule.state, last.state);
            let finishes_sequence = matches!(rule.trigger, Trigger::After(_))
                && rule.state == last.state
                && self.runs_commands(rule.state);
            rule.is_polled() == last.is_polled()
                && (is_reaction_above
                    || finishes_sequence
                    || model.are_side_by_side(rule.state, last.state))
        })
    }

    fn runs_commands(&self, state: StateId) -> bool {
        self.model.may_reach_step(state, Step::is_run)
    }

    /// Whether a `committed` state could hold off `first`, and not `second`.
    fn may_yield_to_committed(&self, first: &Rule, second: &Rule) -> bool {
        let model = self.model;
        if !model.yields_to_committed(first)
            || first.state == second.state && model.yields_to_committed(second)
        {
            return false;
        }
        (first.state..model.states[first.state].descendants.end).any(|id| {
            let state = &model.states[id];
            (state.committed && id != first.state || state.embed().is_some())
                && model.can_be_active_together(id, second.state)
        })
    }

    /// Whether a `when` with a true condition keeps `second` from firing, holding or not.
    fn ends_search_or_holds_off(&self, first_id: RuleId, second: &Rule) -> bool {
        let (model, first) = (self.model, &self.model.rules[first_id]);
        if !model.can_hold(first) {
            return true;
        }
        if first.state == second.state {
            return model.yields_to_holding(second);
        }
        // It can hold only in a state that is active along with that of `second`.
        let mut up_to_first = model
            .rules_of(first.state)
            .take_while(|&(id, _)| id <= first_id);
        !up_to_first.any(|(_, rule)| {
            model.can_hold(rule)
                && rule
                    .targets()
                    .any(|target| model.can_be_active_together(target.state, second.state))
        })
    }
}

fn at_most(short: &Duration, long: &Duration) -> bool {
    match (short.nanos, long.nanos) {
        (Some(short), Some(long)) => short <= long,
        _ => short.code.label == long.code.label,
    }
}
