//! The fragments of a sequence's steps.

use super::{Scope, Source};
use crate::ir::lower::Lowerer;
use crate::ir::{Piece, Referrer, Type};
use crate::model::{Action, Sink, StepId, StepKind};

impl Lowerer<'_> {
    pub(super) fn declare_steps(&mut self, steps: &[StepId], mut scope: Scope) {
        for &id in steps {
            let kind = &self.model.steps[id].kind;
            self.declare_step(id, &scope);
            for body in kind.bodies() {
                let mut inside = scope.clone();
                if let StepKind::For { variable, .. } = kind {
                    inside.variables.push(*variable);
                }
                self.declare_steps(body, inside);
            }
            if let (StepKind::Let { variable, .. }, _) | (_, Some(Sink::Let(variable))) =
                (kind, kind.sink())
            {
                scope.variables.push(*variable);
            }
        }
    }

    fn declare_step(&mut self, id: StepId, scope: &Scope) {
        let (step, piece) = (&self.model.steps[id], Piece::Step(id));
        let (source, ty) = match &step.kind {
            StepKind::Action(Action::Rust(code) | Action::Defer(code)) => {
                (Source::Code(code), Type::Unit)
            }
            StepKind::Action(Action::Wait(time)) | StepKind::Timeout { time, .. } => {
                return self.declare_time(piece, time, scope);
            }
            StepKind::Action(Action::WaitBetween(low, high)) => {
                self.declare_time(piece, low, scope);
                return self.declare_time(Piece::StepEnd(id), high, scope);
            }
            StepKind::Action(Action::Return(Some(value))) => {
                (Source::Value(value), Type::Output(step.routine))
            }
            StepKind::Run { .. } if self.model.declarations.commands.is_none() => return,
            StepKind::Run { command, .. } => (Source::Code(command), Type::Command),
            StepKind::Let {
                variable,
                value,
                is_tried,
                ..
            } => {
                let ty = if *is_tried {
                    Type::Tried
                } else {
                    Type::Variable
                };
                (Source::Value(value), ty(*variable))
            }
            StepKind::Repeat { count, .. } => (Source::Code(count), Type::Count),
            StepKind::For {
                variable, items, ..
            } => (Source::Code(items), Type::Item(*variable)),
            StepKind::Call { arguments, .. } => (Source::Arguments(arguments), Type::Arguments(id)),
            StepKind::WaitUntil(condition) | StepKind::If { condition, .. } => {
                return self.declare_condition(Some(*condition), scope);
            }
            StepKind::Loop { condition, .. } => return self.declare_condition(*condition, scope),
            StepKind::WaitOn {
                pattern,
                condition,
                effect,
            } => {
                let mut scope = scope.clone();
                self.declare_pattern(piece, pattern, &mut scope);
                self.declare_condition(*condition, &scope);
                if let Some(effect) = effect {
                    self.declare(Piece::StepEnd(id), Source::Code(effect), Type::Unit, &scope);
                }
                return;
            }
            StepKind::Choice { arms, .. } => {
                for (index, arm) in arms.iter().enumerate() {
                    self.declare_condition(arm.condition, scope);
                    if let Some(time) = &arm.cooldown {
                        self.declare_time(Piece::ArmCooldown(id, index), time, scope);
                    }
                    self.declare(
                        Piece::Weight(id, index),
                        Source::Code(&arm.weight),
                        Type::Weight,
                        scope,
                    );
                }
                return;
            }
            StepKind::Action(Action::Break | Action::Fail | Action::Return(None))
            | StepKind::Fork { .. } => return,
            StepKind::Goto(target) => {
                return self.declare_target(Referrer::Goto(id), target, scope);
            }
        };
        self.declare(piece, source, ty, scope);
    }
}
