//! The `best` rule, which keeps the best of its state's descendants active.

use super::values::{PICK, VALUE, WEIGHTS, case};
use super::{Job, Lowerer};
use crate::ir::{Builtin, Event, Expr, Op, Piece, Referrer};
use crate::model::{RuleId, StateId};

impl Lowerer<'_> {
    /// Does `hold` if the pick is active, and otherwise goes to it and returns `moved`.
    pub(super) fn best(&mut self, id: RuleId, hold: &[Op], moved: &Expr) -> Op {
        let mut cases = Vec::new();
        for (index, arm) in self.model.rules[id].arms.iter().enumerate() {
            let fire = vec![
                Op::Do(self.call(Job::FireArm(id, index), [])),
                Op::Return(moved.clone()),
            ];
            let is_active = self.is_active(arm.target.state);
            cases.push(case(index, vec![Op::If(is_active, hold.to_vec(), fire)]));
        }
        Op::Switch(self.pick(id, None), cases, Vec::new())
    }

    /// Sets the route of an entry. The first arm stands in if none is eligible.
    pub(super) fn best_at_entry(&self, id: RuleId) -> Op {
        let rule = &self.model.rules[id];
        let lead = |index: usize| self.lead_to(Referrer::Arm(id, index), &rule.arms[index].target);
        let cases = (1..rule.arms.len())
            .map(|index| case(index, lead(index)))
            .collect();
        let pick = Op::Let(VALUE, self.pick(id, Some(rule.state)));
        Op::when(
            Expr::Bool(true),
            vec![pick, Op::Switch(VALUE.into(), cases, lead(0))],
        )
    }

    pub(super) fn fire_arm(&mut self, id: RuleId, index: usize) -> Vec<Op> {
        let (rule, target) = (
            &self.model.rules[id],
            &self.model.rules[id].arms[index].target,
        );
        let mut ops = self.evaluate_arguments(Referrer::Arm(id, index), target);
        ops.extend(self.transition((Event::Rule, id), rule.state, target, None, None));
        ops
    }

    /// Scores the arms, and gives the number of the best.
    fn pick(&self, id: RuleId, entering: Option<StateId>) -> Expr {
        let (rule, mut scores) = (&self.model.rules[id], Vec::new());
        for (index, arm) in rule.arms.iter().enumerate() {
            let is_active = self.is_in(arm.target.state, entering);
            let is_open = self.is_blocked(rule.state, &arm.target, entering);
            let is_open = is_open.map_or(Expr::Bool(true), |it| {
                Expr::Any(vec![is_active.clone(), !it])
            });
            let is_eligible = Expr::All(vec![
                is_open,
                self.condition_for(None, entering, arm.condition),
            ]);

            let mut score = self.rust(Piece::Score(id, index));
            if rule.margin.is_some() {
                let margin = Expr::select(
                    is_active,
                    self.rust(Piece::Margin(id)),
                    Builtin::Zero.of([]),
                );
                score = Builtin::Add.of([score, margin]);
            }
            scores.push(Expr::select(
                is_eligible,
                Builtin::Some.of([score]),
                Builtin::None.of([]),
            ));
        }
        let ops = vec![
            Op::Let(WEIGHTS, Expr::Builtin(Builtin::List, scores)),
            Op::Let(PICK, Builtin::Best.of([WEIGHTS.into()])),
            Op::Report(
                Event::Scores,
                vec![Expr::index(id), WEIGHTS.into(), PICK.into()],
            ),
        ];
        Expr::After(ops, Box::new(Builtin::PickedArm.of([PICK.into()])))
    }
}
