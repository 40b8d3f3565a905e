//! Steps that cannot be reached, and failures that nothing takes.

use super::Linter;
use crate::diagnostics::Lint;
use crate::model::{Action, Flows, StateId, StepId, StepKind};

impl Linter<'_> {
    pub fn sequences(&mut self) {
        let model = self.model;
        let mut flows = Flows::new(model);
        for routine in &model.routines {
            self.unreachable_steps(&routine.steps, &mut flows);
        }
        for (id, state) in model.states.iter().enumerate() {
            let steps = state.sequence().unwrap_or_default();
            self.unreachable_steps(steps, &mut flows);
            // The failure of a `routine!` is for its caller.
            let is_noticed = model.exported.is_some() || self.notices_end(id);
            if let Some(step) = flows.of(steps).fails_at.filter(|_| !is_noticed) {
                let (step, name) = (&model.steps[step], &state.name);
                let message = match step.kind {
                    StepKind::Action(Action::Fail) => {
                        format!(
                            "nothing in `{name}` takes this failure: add a `failed` or `done` rule"
                        )
                    }
                    StepKind::Goto(_) => format!(
                        "`{}` fails during a cooldown, and nothing in `{name}` takes the failure: test `ready` first, or add a `failed` or `done` rule",
                        step.label
                    ),
                    _ => format!(
                        "`{}` can fail, and nothing in `{name}` takes the failure: add `else {{ … }}`, or a `failed` or `done` rule",
                        step.label
                    ),
                };
                self.warn(Lint::UnhandledFailure, &step.levels, step.span, message);
            }
        }
    }

    /// The end of a region is also noticed by the `done` of its parallel state.
    fn notices_end(&self, state: StateId) -> bool {
        let model = self.model;
        let mut states = std::iter::successors(Some(state), |&state| model.parallel_parent(state));
        states.any(|state| {
            model
                .rules_of(state)
                .any(|(_, rule)| rule.awaits_completion())
        })
    }

    fn unreachable_steps(&mut self, steps: &[StepId], flows: &mut Flows) {
        let model = self.model;
        for (at, &id) in steps.iter().enumerate() {
            for body in model.steps[id].kind.bodies() {
                self.unreachable_steps(body, flows);
            }
            if let Some(&next) = steps.get(at + 1).filter(|_| !flows.of(&[id]).goes_on) {
                let next = &model.steps[next];
                let message = format!(
                    "this step cannot be reached, as the sequence never gets past `{}`: move or remove it",
                    model.steps[id].label
                );
                return self.warn(Lint::UnreachableStep, &next.levels, next.span, message);
            }
        }
    }
}
