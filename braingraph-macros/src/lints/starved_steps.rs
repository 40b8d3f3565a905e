//! The steps, and the arms of steps, that no play of the brain takes.

use super::Linter;
use super::starved::never_picked;
use crate::diagnostics::Lint;
use crate::explore::Reached;
use crate::model::{Flows, StepId, StepKind};

impl Linter<'_> {
    /// Says whether any of `steps` is starved. `reason` tells why the first would be.
    pub fn starved_steps(
        &mut self,
        steps: &[StepId],
        reached: &Reached,
        flows: &mut Flows,
        reason: &str,
    ) -> bool {
        let (model, mut is_any_starved) = (self.model, false);
        for (at, &id) in steps.iter().enumerate() {
            let step = &model.steps[id];
            if !reached.steps[id] {
                let before = steps[..at].last();
                let is_explained = is_any_starved
                    || before.map_or(reason.is_empty(), |&it| {
                        !flows.of(&[it]).goes_on || self.waits_on_others(it, reached)
                    });
                if !is_explained {
                    let reason = before.map_or_else(
                        || reason.to_owned(),
                        |&it| format!("the sequence never gets past `{}`", model.steps[it].label),
                    );
                    let message = format!(
                        "this step is never taken, as {reason}: change that, or remove the step{}",
                        self.way_to(step.state)
                    );
                    self.starve(Lint::UnreachableStep, &step.levels, step.span, message);
                }
                return true;
            }
            let mut reason = format!("`{}` never leads here", step.label);
            if self.waits_on_others(id, reached) {
                reason.clear();
            }
            let arms = match &step.kind {
                StepKind::Choice { arms, .. } => &arms[..],
                _ => &[],
            };
            for (index, body) in step.kind.bodies().into_iter().enumerate() {
                match arms.get(index).filter(|_| !reached.step_arms[id][index]) {
                    Some(arm) if self.asks_of_unreached(arm.condition, reached) => {
                        is_any_starved = true;
                    }
                    Some(arm) => {
                        let levels = body
                            .first()
                            .map_or(&step.levels, |&it| &model.steps[it].levels);
                        self.starve(
                            Lint::UnreachableStep,
                            levels,
                            arm.weight.first,
                            never_picked(&arm.label),
                        );
                        is_any_starved = true;
                    }
                    None if matches!(&step.kind, StepKind::Fork { branches, .. } if index < branches.len()) =>
                    {
                        let reason =
                            format!("an earlier branch always ends `{}` first", step.label);
                        is_any_starved |= self.starved_steps(body, reached, flows, &reason);
                    }
                    None => is_any_starved |= self.starved_steps(body, reached, flows, &reason),
                }
            }
        }
        is_any_starved
    }

    /// Whether the way on from a step depends on something else that is never reached.
    fn waits_on_others(&self, id: StepId, reached: &Reached) -> bool {
        match self.model.steps[id].kind {
            StepKind::WaitUntil(condition) | StepKind::If { condition, .. } => {
                self.asks_of_unreached(Some(condition), reached)
            }
            StepKind::Loop { condition, .. } | StepKind::WaitOn { condition, .. } => {
                self.asks_of_unreached(condition, reached)
            }
            StepKind::Call { .. } => (0..reached.steps.len())
                .any(|it| !reached.steps[it] && self.model.steps[it].routine.is_some()),
            _ => false,
        }
    }
}
