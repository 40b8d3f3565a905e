//! States, rules, steps and arms that no play of the brain takes.
//!
//! What is starved starves all that only it leads to. Only the first of them gets a warning.

use proc_macro2::Span;

use super::Linter;
use crate::diagnostics::{Levels, Lint};
use crate::explore::Reached;
use crate::model::{ConditionId, Flows, RuleId, StateId, Trigger};

impl Linter<'_> {
    pub fn starved(&mut self, reached: &Reached) {
        let model = self.model;
        let mut flows = Flows::new(model);
        for routine in &model.routines {
            // One that is never called is no step's fault.
            if routine.steps.first().is_some_and(|&it| reached.steps[it]) {
                self.starved_steps(&routine.steps, reached, &mut flows, "");
            }
        }
        for (id, state) in model.states.iter().enumerate() {
            if !reached.states[id] || self.churning.contains(&id) {
                continue;
            }
            self.starved_initials(id, reached);
            let steps = state.sequence().unwrap_or_default();
            let reason = format!(
                "`{}` is always left or suspended before it acts",
                state.name
            );
            self.starved_steps(steps, reached, &mut flows, &reason);

            let mut reasons = Vec::new();
            for (rule_id, rule) in model.rules_of(id) {
                if self.shadowed.contains(&rule_id) {
                    continue;
                }
                if reached.rules[rule_id] || reached.rule_arms[rule_id].contains(&true) {
                    self.starved_arms(rule_id, reached);
                } else if let Some(reason) = self.why_starved(rule_id, reached)
                    && !reasons.contains(&reason)
                {
                    let message = format!(
                        "`{}` can never fire: {reason}{}",
                        rule.label,
                        self.way_to(id)
                    );
                    self.starve(
                        Lint::ShadowedRule,
                        &rule.notes.levels,
                        rule.keyword,
                        message,
                    );
                    reasons.push(reason);
                }
            }
        }
    }

    /// `former` is the warning that finds the plainest cases of the same mistake.
    pub fn starve(&mut self, former: Lint, levels: &Levels, span: Span, message: String) {
        let levels = levels.with_former(Lint::Starved, former, false);
        self.warn(Lint::Starved, &levels, span, message);
    }

    /// Whether it asks about a state that is never entered. That has its own warning, or is for `force`.
    pub fn asks_of_unreached(&self, condition: Option<ConditionId>, reached: &Reached) -> bool {
        condition.is_some_and(|id| {
            let mut queries = self.model.conditions[id].queries.iter();
            queries.any(|(_, about)| !reached.states[about.state])
        })
    }

    /// `None` if it only follows from something else that is never reached.
    fn why_starved(&self, id: RuleId, reached: &Reached) -> Option<String> {
        let (model, rule) = (self.model, &self.model.rules[id]);
        let state = &model.states[rule.state];
        let is_missed = |inner: StateId| {
            !reached.states[inner] || model.steps_of(inner).any(|(step, _)| !reached.steps[step])
        };
        let mut arms = rule.arms.iter();
        if self.asks_of_unreached(rule.condition, reached)
            || arms.any(|arm| self.asks_of_unreached(arm.condition, reached))
            || rule.awaits_completion() && (rule.state..state.descendants.end).any(is_missed)
        {
            return None;
        }
        let can_end = |steps| Flows::new(model).of(steps).can_end();
        if matches!(rule.trigger, Trigger::Failed) && !reached.failures[rule.state] {
            return Some(format!(
                "the sequence of `{}` never fails, so remove the rule",
                state.name
            ));
        }
        if rule.awaits_completion() && state.sequence().is_some_and(|steps| !can_end(steps)) {
            return Some(format!(
                "the sequence of `{}` never ends, so add a `break` or remove the rule",
                state.name
            ));
        }

        let facts =
            |id: Option<ConditionId>| id.map_or_else(Vec::new, |id| self.operands.facts_of(id));
        let is_related = |other| {
            facts(other)
                .iter()
                .any(|it| facts(rule.condition).contains(it))
        };
        let (mut related, mut others) = (Vec::new(), Vec::new());
        let mut can_move_up = false;
        for around in model.lineage(rule.state) {
            let (name, gate) = (&model.states[around].name, model.states[around].gate);
            if rule.is_polled() && is_related(gate) {
                related.push(format!("the gate of `{name}`"));
            }
            for (other_id, other) in model.rules_of(around) {
                let comes_first = other_id < id || other.awaits_completion() && other_id != id;
                if comes_first
                    && reached.rules[other_id]
                    && other.targets().next().is_some()
                    && other.is_polled() == rule.is_polled()
                {
                    let list = if is_related(other.condition) {
                        &mut related
                    } else {
                        &mut others
                    };
                    list.push(format!("`{}` in `{name}`", other.label));
                    can_move_up |= around == rule.state && is_related(other.condition);
                }
            }
        }
        let winners = if related.is_empty() { others } else { related };
        let has_queries = rule
            .condition
            .is_some_and(|it| !model.conditions[it].queries.is_empty());
        Some(if winners.is_empty() || has_queries {
            format!(
                "in `{}` it never matches, or is always passed over, so change its condition or remove it",
                state.name
            )
        } else if let ([winner], true) = (&winners[..], can_move_up) {
            format!("whenever it would, {winner} comes first, so move this rule above that one")
        } else {
            format!(
                "whenever it would, {} comes first, so narrow that or remove this rule",
                winners.join(" or ")
            )
        })
    }

    fn starved_arms(&mut self, id: RuleId, reached: &Reached) {
        let (model, rule) = (self.model, &self.model.rules[id]);
        for (arm, &is_picked) in rule.arms.iter().zip(&reached.rule_arms[id]) {
            let (label, target) = (&arm.label, &arm.target.name);
            let message = if model.parallel_parent(arm.target.state) == Some(rule.state) {
                format!(
                    "the arm `{label}` can never fire: the region `{target}` is always active, so give each region a `best` of its own"
                )
            } else if !is_picked && !self.asks_of_unreached(arm.condition, reached) {
                never_picked(label)
            } else {
                continue;
            };
            return self.starve(
                Lint::ShadowedRule,
                &rule.notes.levels,
                arm.score.first,
                message,
            );
        }
    }

    fn starved_initials(&mut self, id: StateId, reached: &Reached) {
        let model = self.model;
        // Entry may never come to these lines. If it does, it takes one of them.
        let lines = &model.states[id].initial;
        let Some(taken) = lines
            .iter()
            .find(|it| reached.states[it.target.state] && it.condition.is_some())
        else {
            return;
        };
        for line in lines {
            let state = &model.states[line.target.state];
            if !reached.states[line.target.state]
                && self.reachable[line.target.state]
                && !lines
                    .iter()
                    .any(|it| self.asks_of_unreached(it.condition, reached))
            {
                let message = format!(
                    "state `{}` is never entered: an earlier line such as `initial {}` always comes first, or its condition cannot hold, so change a condition or remove it",
                    state.name, taken.target.name
                );
                self.starve(
                    Lint::UnreachableState,
                    &state.notes.levels,
                    state.name.span(),
                    message,
                );
            }
        }
    }
}

pub fn never_picked(arm: &str) -> String {
    format!(
        "the arm `{arm}` is never picked: it is never eligible, or another always scores higher, so change or remove it"
    )
}
