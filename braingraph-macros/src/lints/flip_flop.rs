//! Two states that would swap on every tick, on the same condition.

use proc_macro2::Ident;

use super::Linter;
use crate::diagnostics::{Level, Lint};
use crate::model::{Code, Rule, RuleId, StateId, Trigger};
use crate::tokens;

impl<'a> Linter<'a> {
    pub fn flip_flops(&mut self) {
        let model = self.model;
        for (there_id, there) in model.rules.iter().enumerate() {
            let Some((back_id, back)) = self.way_back(there) else {
                continue;
            };
            // A pair that is found from both ends is reported at its later rule.
            let is_found_again = self.way_back(back).is_some_and(|(id, _)| id == there_id);
            let levels = [&back.notes.levels, &there.notes.levels];
            let with_level = |level| {
                let mut both = levels.into_iter();
                both.find(|levels| levels.of(Lint::FlipFlop) == Some(level))
            };
            if with_level(Level::Allow).is_some() || is_found_again && back_id < there_id {
                continue;
            }
            let (one, other) = (
                &model.states[there.state].name,
                &model.states[back.state].name,
            );
            let message = format!(
                "`{one}` and `{other}` would swap on every tick, as both say `{}`: negate one condition, or add a `for`",
                back.label
            );
            let levels = with_level(Level::Deny).unwrap_or(levels[0]);
            self.warn(Lint::FlipFlop, levels, back.keyword, message);
        }
    }

    /// The rule that undoes `there` on the next tick.
    fn way_back(&self, there: &Rule) -> Option<(RuleId, &'a Rule)> {
        let model = self.model;
        let entered = self.entered_by(there)?;
        let mut rules = entered.flat_map(|state| model.rules_of(state));
        rules.find(|(_, back)| {
            back.label == there.label
                && self
                    .entered_by(back)
                    .is_some_and(|mut states| states.any(|state| state == there.state))
                && !self.may_change_condition(there, [there.state, back.state])
        })
    }

    /// The states that a bare `when` surely enters, if it leaves its own for them.
    fn entered_by(&self, rule: &Rule) -> Option<impl Iterator<Item = StateId> + use<'a>> {
        let (model, from) = (self.model, rule.state);
        let is_bare = matches!(rule.trigger, Trigger::When(None)) && rule.effect.is_none();
        let is_bare = is_bare && !self.may_be_blocked(rule) && !self.depends_on_state(rule);
        let mut innermost = rule
            .target_state()
            .filter(|&target| is_bare && !model.can_be_active_together(target, from))?;
        while let ([only], None) = (&model.states[innermost].initial[..], rule.history) {
            innermost = only.target.state;
        }
        Some(
            model
                .lineage(innermost)
                .take_while(move |&state| !model.contains(state, from)),
        )
    }

    /// Whether its condition can change just because a state is entered or left.
    fn depends_on_state(&self, rule: &Rule) -> bool {
        let model = self.model;
        let has_queries = rule
            .condition
            .is_some_and(|id| !model.conditions[id].queries.is_empty());
        has_queries || self.reads_variables(rule, model.lineage(rule.state))
    }

    /// Whether code of these states touches what the condition reads, as an `enter` that sets the
    /// next waypoint does. Nearly every `tick` touches the context, so that alone is no excuse.
    fn may_change_condition(&self, rule: &Rule, states: [StateId; 2]) -> bool {
        let model = self.model;
        let Some(condition) = rule.condition.map(|id| &model.conditions[id].code) else {
            return false;
        };
        let shares = |name: Option<&Ident>, block: &Code| {
            name.map(Ident::to_string).is_some_and(|name| {
                [condition, block]
                    .iter()
                    .all(|code| tokens::mentions(&code.tokens, &name))
            })
        };
        let context = model.usable_context().map(|context| &context.name);
        let blackboard = model
            .declarations
            .blackboard
            .as_ref()
            .map(|record| &record.name);

        states.iter().map(|&id| &model.states[id]).any(|state| {
            let lets = state
                .lets
                .iter()
                .filter_map(|&id| model.variables[id].value.as_ref());
            let mut edges = state
                .enter
                .iter()
                .chain(&state.exit)
                .chain(lets.map(|it| &it.code));
            !state.steps.is_empty()
                || edges.any(|block| shares(context, block) || shares(blackboard, block))
                || state
                    .tick
                    .as_ref()
                    .is_some_and(|tick| shares(blackboard, &tick.block))
        })
    }
}
