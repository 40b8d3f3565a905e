//! The ways in which steps can end, if every condition can be true and can be false.

use std::ops::Range;

use super::{Action, Arm, Callee, Fork, Model, Query, Reference, StepId, StepKind, complements};

#[derive(Clone, Copy, Default)]
pub struct Flow {
    pub goes_on: bool,
    breaks: bool,
    returns: bool,
    /// The first step whose failure nothing among these steps takes.
    pub fails_at: Option<StepId>,
}

impl Flow {
    pub fn can_end(self) -> bool {
        self.goes_on || self.returns || self.fails_at.is_some()
    }

    const NEVER: Self = Self {
        goes_on: false,
        breaks: false,
        returns: false,
        fails_at: None,
    };
    const ONWARD: Self = Self {
        goes_on: true,
        ..Self::NEVER
    };

    fn or(self, other: Self) -> Self {
        Self {
            goes_on: self.goes_on || other.goes_on,
            breaks: self.breaks || other.breaks,
            returns: self.returns || other.returns,
            fails_at: self.fails_at.or(other.fails_at),
        }
    }
}

/// Works out each step once, however many calls lead to it.
pub struct Flows<'a> {
    model: &'a Model,
    known: Vec<Option<Flow>>,
    /// The calls of `routine!`s that are taken to be able to fail.
    failing_calls: Range<StepId>,
}

impl<'a> Flows<'a> {
    pub fn new(model: &'a Model) -> Self {
        let known = vec![None; model.steps.len()];
        let failing_calls = 0..model.steps.len();
        Self {
            model,
            known,
            failing_calls,
        }
    }

    /// The first of `steps` whose failure nothing among them takes, if no `routine!` fails. Then, for
    /// each call of a `routine!` whose failure nothing takes, the step that fails and that call.
    pub fn failures(&mut self, steps: &[StepId]) -> (Option<StepId>, Vec<(StepId, StepId)>) {
        let (model, mut calls) = (self.model, Vec::new());
        if self.of(steps).fails_at.is_none() {
            return (None, calls);
        }
        let with = |failing_calls| {
            Self {
                failing_calls,
                ..Self::new(model)
            }
            .of(steps)
            .fails_at
        };
        let own = with(0..0);
        let state = model.steps[steps[0]].state;
        for (id, step) in model.steps.iter().enumerate().filter(|_| own.is_none()) {
            if step.kind.calls_external() && (step.state == state || step.routine.is_some()) {
                calls.extend(with(id..id + 1).map(|failed| (failed, id)));
            }
        }
        (own, calls)
    }

    /// For `steps` one after the other.
    pub fn of(&mut self, steps: &[StepId]) -> Flow {
        let mut flow = Flow::ONWARD;
        for &id in steps {
            if !std::mem::take(&mut flow.goes_on) {
                break;
            }
            let step = self.known[id].unwrap_or_else(|| self.step(id));
            self.known[id] = Some(step);
            flow = flow.or(step);
        }
        flow
    }

    fn step(&mut self, id: StepId) -> Flow {
        let kind = &self.model.steps[id].kind;
        let fails = Flow {
            fails_at: Some(id),
            ..Flow::NEVER
        };
        // The step's own failure, which its `else` takes.
        let failure = kind.otherwise().map_or(fails, |steps| self.of(steps));
        let or_else = |inside: Flow| match kind.otherwise() {
            Some(_) => Flow {
                fails_at: None,
                ..inside
            }
            .or(failure),
            None => inside,
        };
        match kind {
            StepKind::Action(Action::Break) => Flow {
                breaks: true,
                ..Flow::NEVER
            },
            StepKind::Action(Action::Return(_)) => Flow {
                returns: true,
                ..Flow::NEVER
            },
            StepKind::Action(Action::Fail) => fails,
            // It has an error already, and may have been meant to leave.
            StepKind::Action(Action::Rust(code)) if code.tokens.is_empty() => Flow::NEVER,
            StepKind::Goto(target) if self.is_unguarded(id, target) => fails,
            StepKind::Goto(_) => Flow::NEVER,
            StepKind::Action(
                Action::Rust(_) | Action::Wait(_) | Action::WaitBetween(..) | Action::Defer(_),
            )
            | StepKind::WaitUntil(_)
            | StepKind::WaitOn { .. }
            | StepKind::Let {
                is_tried: false, ..
            } => Flow::ONWARD,
            StepKind::Call {
                callee: Callee::External(_),
                ..
            } if !self.failing_calls.contains(&id) => Flow::ONWARD,
            StepKind::Run { .. }
            | StepKind::Let { .. }
            | StepKind::Call {
                callee: Callee::External(_),
                ..
            } => Flow::ONWARD.or(failure),
            StepKind::Call {
                callee: Callee::Routine(routine),
                ..
            } => {
                let body = self.of(&self.model.routines[*routine].steps);
                or_else(Flow {
                    goes_on: body.goes_on || body.returns,
                    fails_at: body.fails_at.and(Some(id)),
                    ..Flow::NEVER
                })
            }
            StepKind::Timeout { body, .. } => or_else(fails.or(self.of(body))),
            StepKind::Fork { kind, branches, .. } => {
                let branches: Vec<_> = branches.iter().map(|steps| self.of(steps)).collect();
                let mut any = branches.iter().copied().fold(Flow::NEVER, Flow::or);
                if *kind == Fork::Join {
                    any.goes_on = branches.iter().all(|branch| branch.goes_on);
                }
                or_else(any)
            }
            StepKind::If {
                then, otherwise, ..
            } => self
                .of(then)
                .or(self.of(otherwise.as_deref().unwrap_or_default())),
            StepKind::Loop {
                condition: None,
                body,
            } => {
                let pass = self.of(body);
                Flow {
                    goes_on: pass.breaks,
                    breaks: false,
                    ..pass
                }
            }
            StepKind::Repeat { body, .. }
            | StepKind::Loop { body, .. }
            | StepKind::For { body, .. } => Flow {
                goes_on: true,
                breaks: false,
                ..self.of(body)
            },
            StepKind::Choice {
                arms, otherwise, ..
            } => self.choice(arms, otherwise.is_some(), failure),
        }
    }

    /// `failure` is how it ends with no arm eligible.
    fn choice(&mut self, arms: &[Arm], has_else: bool, failure: Flow) -> Flow {
        // An arm with no condition is taken to be eligible, though its weight could be zero.
        let (mut has_fallback, mut conditions) = (false, Vec::new());
        for arm in arms {
            let may_be_blocked = self
                .leading_goto(arm)
                .is_some_and(|(id, target)| self.is_unguarded(id, target));
            if arm.cooldown.is_none() && !may_be_blocked {
                has_fallback |= arm.condition.is_none();
                conditions.extend(arm.condition.map(|id| &self.model.conditions[id]));
            }
        }
        let has_fallback = has_fallback || complements::cover_all(&conditions);
        let no_arm = if has_fallback && !has_else {
            Flow::NEVER
        } else {
            failure
        };
        // An arm that begins with a `goto` is picked only if that can go.
        let mut flow = no_arm;
        for arm in arms {
            if self.leading_goto(arm).is_none() {
                flow = flow.or(self.of(&arm.steps));
            }
        }
        flow
    }

    fn leading_goto(&self, arm: &Arm) -> Option<(StepId, &'a Reference)> {
        let &first = arm.steps.first()?;
        Some((first, self.model.steps[first].target()?))
    }

    /// Whether a cooldown can fail this `goto`. Where the brain asks `ready` of that state, it is
    /// taken to have made sure.
    fn is_unguarded(&self, id: StepId, target: &Reference) -> bool {
        let model = self.model;
        let mut blockers = model.blockers(model.steps[id].state, target.state);
        blockers.any(|state| !model.is_queried(Query::Ready, state))
    }
}
