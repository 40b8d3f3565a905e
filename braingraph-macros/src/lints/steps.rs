//! Steps that cannot be reached.

use super::Linter;
use crate::diagnostics::Lint;
use crate::model::{Flows, StepId};

impl Linter<'_> {
    pub fn sequences(&mut self) {
        let model = self.model;
        let mut flows = Flows::new(model);
        for routine in &model.routines {
            self.unreachable_steps(&routine.steps, &mut flows);
        }
        for state in &model.states {
            self.unreachable_steps(state.sequence().unwrap_or_default(), &mut flows);
        }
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
