//! Listing each piece of the user's Rust, with its type and what it may see.

use super::Lowerer;
use crate::ir::{Access, Expr, Fragment, FragmentId, Piece, Type};
use crate::model::{Action, Code, Duration, RuleId, StateId, StepId, StepKind, Trigger};
use crate::tokens;

impl<'a> Lowerer<'a> {
    pub(super) fn declare_fragments(&mut self) {
        let model = self.model;
        if model.usable_context().is_none() {
            return;
        }
        (0..model.states.len()).for_each(|id| self.declare_state(id));
        (0..model.rules.len()).for_each(|id| self.declare_rule(id));
        (0..model.steps.len()).for_each(|id| self.declare_step(id));
        for (id, condition) in model.conditions.iter().enumerate() {
            self.declare(Piece::Condition(id), &condition.code, Type::Bool);
        }
        if let Some(draw) = &model.declarations.random {
            self.declare(Piece::Random, draw, Type::Draw);
        }
    }

    /// The nanoseconds of a duration. A unit literal needs no fragment.
    pub(super) fn nanos(&self, piece: Piece, time: &Duration) -> Expr {
        time.nanos.map_or_else(|| self.rust(piece), Expr::Number)
    }

    fn declare_state(&mut self, id: StateId) {
        let state = &self.model.states[id];
        let tick = state.tick.as_ref().map(|tick| &tick.block);
        let argument = state.embed().and_then(|embed| embed.params.as_ref());
        for (piece, code, ty) in [
            (Piece::Enter(id), state.enter.as_ref(), Type::Unit),
            (Piece::Exit(id), state.exit.as_ref(), Type::Unit),
            (Piece::Tick(id), tick, Type::Unit),
            (Piece::Argument(id), argument, Type::Params),
        ] {
            if let Some(code) = code {
                self.declare(piece, code, ty);
            }
        }
    }

    fn declare_rule(&mut self, id: RuleId) {
        let (model, rule) = (self.model, &self.model.rules[id]);
        let mut seen_by_pattern = Vec::new();
        if let Some(effect) = &rule.effect {
            seen_by_pattern.push(self.declare(Piece::Effect(id), effect, Type::Unit));
        }
        match &rule.trigger {
            Trigger::When(Some(time)) | Trigger::After(time) => {
                self.declare_time(Piece::Time(id), time);
            }
            Trigger::On(pattern) => {
                if let Some(guard) = rule.condition {
                    let code = &model.conditions[guard].code;
                    seen_by_pattern.push(self.declare(Piece::Condition(guard), code, Type::Bool));
                }
                let pattern = self.declare(Piece::Pattern(id), pattern, Type::Pattern);
                for fragment in seen_by_pattern {
                    self.program.fragments[fragment.0].pattern = Some(pattern);
                }
            }
            Trigger::When(None) | Trigger::Done(_) | Trigger::Failed => {}
        }
    }

    fn declare_step(&mut self, id: StepId) {
        let piece = Piece::Step(id);
        match &self.model.steps[id].kind {
            StepKind::Action(Action::Rust(statement)) => {
                self.declare(piece, statement, Type::Unit);
            }
            StepKind::Action(Action::Wait(time)) => self.declare_time(piece, time),
            StepKind::Action(Action::WaitBetween(low, high)) => {
                self.declare_time(piece, low);
                self.declare_time(Piece::StepEnd(id), high);
            }
            StepKind::Run { command, .. } => {
                if self.model.declarations.commands.is_some() {
                    self.declare(piece, command, Type::Command);
                }
            }
            StepKind::Repeat { count, .. } => _ = self.declare(piece, count, Type::Count),
            StepKind::Choice { arms, .. } => {
                for (index, arm) in arms.iter().enumerate() {
                    self.declare(Piece::Weight(id, index), &arm.weight, Type::Weight);
                }
            }
            StepKind::Action(Action::Break)
            | StepKind::WaitUntil(_)
            | StepKind::If { .. }
            | StepKind::Loop { .. }
            | StepKind::Goto(_)
            | StepKind::Action(Action::Defer(_) | Action::Return(_) | Action::Fail)
            | StepKind::Let { .. }
            | StepKind::For { .. }
            | StepKind::Fork { .. }
            | StepKind::Timeout { .. }
            | StepKind::WaitOn { .. }
            | StepKind::Call { .. } => {}
        }
    }

    fn declare_time(&mut self, piece: Piece, time: &'a Duration) {
        if time.nanos.is_none() {
            self.declare(piece, &time.code, Type::Nanos);
        }
    }

    fn declare(&mut self, piece: Piece, code: &'a Code, ty: Type) -> FragmentId {
        let params = self.model.declarations.params.as_ref();
        let access = match ty {
            Type::Unit | Type::Command | Type::Count | Type::Draw => Access::Write,
            _ => Access::Read,
        };
        *self.fragments.entry(piece).or_insert_with(|| {
            self.sources.push(code);
            self.program.fragments.push(Fragment {
                piece,
                ty,
                access,
                uses_params: params.is_some_and(|it| tokens::uses(&code.tokens, &it.name)),
                pattern: None,
            });
            FragmentId(self.sources.len() - 1)
        })
    }
}
