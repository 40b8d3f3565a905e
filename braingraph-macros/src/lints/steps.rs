//! Steps that cannot be reached, and failures that nothing takes.

use super::Linter;
use crate::diagnostics::Lint;
use crate::model::{Action, Arm, StateId, StepId, StepKind};

/// The ways in which some steps can end.
#[derive(Clone, Copy, Default)]
struct Flow {
    goes_on: bool,
    breaks: bool,
    /// The first step whose failure would end the sequence.
    fails_at: Option<StepId>,
}

impl Flow {
    const ONWARD: Self = Self {
        goes_on: true,
        breaks: false,
        fails_at: None,
    };

    fn or(self, other: Self) -> Self {
        Self {
            goes_on: self.goes_on || other.goes_on,
            breaks: self.breaks || other.breaks,
            fails_at: self.fails_at.or(other.fails_at),
        }
    }
}

impl Linter<'_> {
    pub fn sequences(&mut self) {
        let model = self.model;
        for (id, state) in model.states.iter().enumerate() {
            let flow = self.flow(state.sequence().unwrap_or_default());
            if let Some(step) = flow.fails_at.filter(|_| !self.notices_end(id)) {
                let step = &model.steps[step];
                let message = format!(
                    "`{}` can fail, and nothing in `{}` takes the failure: add `else {{ … }}`, or a `failed` or `done` rule",
                    step.label, state.name
                );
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

    fn flow(&mut self, steps: &[StepId]) -> Flow {
        let mut flow = Flow::ONWARD;
        for (at, &id) in steps.iter().enumerate() {
            if !flow.goes_on {
                let (step, last) = (&self.model.steps[id], &self.model.steps[steps[at - 1]]);
                let message = format!(
                    "this step cannot be reached, as the sequence never gets past `{}`: move or remove it",
                    last.label
                );
                self.warn(Lint::UnreachableStep, &step.levels, step.span, message);
                break;
            }
            flow = Flow {
                goes_on: false,
                ..flow
            }
            .or(self.step_flow(id));
        }
        flow
    }

    fn step_flow(&mut self, id: StepId) -> Flow {
        let fails = Flow {
            fails_at: Some(id),
            ..Flow::default()
        };
        match &self.model.steps[id].kind {
            StepKind::Action(Action::Break) => Flow {
                breaks: true,
                ..Flow::default()
            },
            StepKind::Action(Action::Rust(_) | Action::Wait(_) | Action::WaitBetween(..))
            | StepKind::WaitUntil(_) => Flow::ONWARD,
            StepKind::Goto(_) => Flow::default(),
            StepKind::Run { otherwise, .. } => {
                Flow::ONWARD.or(otherwise.as_ref().map_or(fails, |steps| self.flow(steps)))
            }
            StepKind::If {
                then, otherwise, ..
            } => self
                .flow(then)
                .or(self.flow(otherwise.as_deref().unwrap_or_default())),
            StepKind::Loop {
                condition: None,
                body,
            } => {
                let pass = self.flow(body);
                Flow {
                    goes_on: pass.breaks,
                    breaks: false,
                    ..pass
                }
            }
            StepKind::Repeat { body, .. } | StepKind::Loop { body, .. } => Flow {
                fails_at: self.flow(body).fails_at,
                ..Flow::ONWARD
            },
            StepKind::Choice {
                arms, otherwise, ..
            } => {
                let no_arm = match otherwise {
                    Some(steps) => self.flow(steps),
                    None if arms.iter().any(is_fallback) => Flow::default(),
                    None => fails,
                };
                arms.iter()
                    .fold(no_arm, |flow, arm| flow.or(self.flow(&arm.steps)))
            }
        }
    }
}

/// An arm with no condition is taken to be eligible, though a param could make its weight zero.
fn is_fallback(arm: &Arm) -> bool {
    arm.condition.is_none()
}
