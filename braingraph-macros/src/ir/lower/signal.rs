//! Searching the `on` rules, and the `wait on` steps.

use super::values::DELIVERY;
use super::{Job, Lowerer};
use crate::ir::{Builtin, Expr, Op, Piece, Point, Request, SiteId};
use crate::model::{Kind, ROOT, RuleId, StateId, StepKind};

impl Lowerer<'_> {
    /// Whether a signal could match in this state, or below it.
    fn listens(&self, id: StateId) -> bool {
        let model = self.model;
        (id..model.states[id].descendants.end).any(|id| {
            model.states[id].embed().is_some()
                || self.has_step(id, |it| {
                    matches!(it, StepKind::WaitOn { .. }) || it.calls_external()
                })
                || model.rules_of(id).any(|(_, rule)| !rule.is_polled())
        })
    }

    pub(super) fn call_hear(&mut self, id: StateId) -> Expr {
        if !self.listens(id) {
            return Expr::Bool(false);
        }
        self.call(Job::Hear(id), [DELIVERY.into()])
    }

    /// Searches a state, and then what is active below it.
    pub(super) fn hear(&mut self, id: StateId) -> Vec<Op> {
        let (model, state) = (self.model, &self.model.states[id]);
        let sits_out = match id {
            ROOT => Some(self.is_done(ROOT)),
            _ => self.was_not_entered(id).map(|test| !test),
        };
        let mut ops = Vec::from_iter(sits_out.map(|test| Op::return_if(test, Expr::Bool(false))));
        for (rule, _) in model.rules_of(id).filter(|(_, rule)| !rule.is_polled()) {
            let moves = self.call(Job::TryOn(rule), [DELIVERY.into()]);
            ops.push(Op::return_if(moves, Expr::Bool(true)));
        }

        for site in self.plan.sites[id].clone() {
            let (point, hear) = match self.kind_at(site) {
                StepKind::WaitOn { .. } => (
                    Point::Hearing(site),
                    self.call(Job::TryWait(site), [DELIVERY.into()]),
                ),
                kind if kind.calls_external() => (
                    Point::Calling(site),
                    Expr::Guest(self.guest_at(site), Request::Hear),
                ),
                _ => continue,
            };
            let thread = self.program.sites[site.0].thread;
            let is_there = Expr::At(self.tag(thread), self.only(thread, point));
            ops.push(Op::when(is_there, vec![Op::Do(hear)]));
        }

        let mut below = Vec::new();
        for &child in &state.children {
            if self.listens(child) {
                below.push((self.subtree(child), self.call_hear(child)));
            }
        }
        let moved = match state.kind {
            Kind::Embed(_) => self.ask_guest(id, Request::Hear),
            _ if below.is_empty() => Expr::Bool(false),
            Kind::Parallel => {
                let turns = below.into_iter().map(|(_, turn)| turn).collect();
                ops.extend(self.each_region(id, turns));
                return ops;
            }
            _ => Expr::ByPlace(self.region(id), below, Box::new(Expr::Bool(false))),
        };
        ops.push(Op::Return(moved));
        ops
    }

    pub(super) fn try_wait(&mut self, id: SiteId) -> Vec<Op> {
        let site = self.program.sites[id.0];
        let StepKind::WaitOn {
            condition, effect, ..
        } = self.kind_at(id)
        else {
            return Vec::new();
        };
        let rust = |piece| self.rust_for(site.caller, piece);
        let guard = self.condition_for(site.caller, None, *condition);
        let mut taken = vec![
            Op::Do(Builtin::Handled.of([])),
            self.go(site.thread, Point::Heard(id)),
        ];
        taken.extend(
            effect
                .iter()
                .map(|_| Op::Do(rust(Piece::StepEnd(site.step)))),
        );
        vec![Op::Hear(
            self.fragments[&Piece::Step(site.step)],
            guard,
            taken,
        )]
    }

    pub(super) fn try_on(&mut self, id: RuleId) -> Vec<Op> {
        let rule = &self.model.rules[id];
        let mut result = vec![Op::Do(Builtin::Handled.of([]))];
        result.extend(self.result(id));
        result.push(Op::Return(Expr::Bool(rule.target.is_some())));
        let (mut guard, condition) = (vec![self.is_open(id)], self.condition(rule.condition));
        if self.binds(id) {
            result = vec![Op::Bind(
                id,
                condition.with_inputs([Expr::Bool(true)]),
                result,
                Vec::new(),
            )];
        } else {
            guard.push(condition);
        }
        vec![
            Op::Hear(
                self.fragments[&Piece::Pattern(id)],
                Expr::All(guard),
                result,
            ),
            Op::Return(Expr::Bool(false)),
        ]
    }
}
