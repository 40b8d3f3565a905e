//! Conditions: what they ask about states, and those that bind.

use super::values::FIRES;
use super::{Job, Lowerer};
use crate::ir::{Expr, Op, Piece, SiteId};
use crate::model::{ConditionId, Query, RuleId, StateId};

impl Lowerer<'_> {
    /// A condition that is left out is true.
    pub(super) fn condition(&self, id: Option<ConditionId>) -> Expr {
        self.condition_for(None, None, id)
    }

    /// The same, for the routine of `caller`, or while entry goes on below the state `entering`.
    pub(super) fn condition_for(
        &self,
        caller: Option<SiteId>,
        entering: Option<StateId>,
        id: Option<ConditionId>,
    ) -> Expr {
        let Some(id) = id else {
            return Expr::Bool(true);
        };
        let answers = self.model.conditions[id]
            .queries
            .iter()
            .map(|(query, about)| {
                let is_in = self.is_in(about.state, entering);
                match query {
                    Query::In => is_in,
                    Query::Ready => !Expr::Any(vec![is_in, self.is_cooling(about.state)]),
                }
            });
        self.rust_for(caller, Piece::Condition(id))
            .with_inputs(answers)
    }

    /// During an entry, the place of the region is still that of the state which was left.
    pub(super) fn is_in(&self, state: StateId, entering: Option<StateId>) -> Expr {
        match entering {
            Some(entering) if !self.model.are_side_by_side(state, entering) => {
                Expr::Bool(self.model.contains(state, entering))
            }
            _ => self.is_active(state),
        }
    }

    pub(super) fn binds(&self, rule: RuleId) -> bool {
        let condition = self.model.rules[rule].condition;
        condition.is_some_and(|id| self.model.conditions[id].binds())
    }

    /// Whether a polled rule's condition is true, without firing the rule.
    pub(super) fn test(&mut self, rule: RuleId) -> Expr {
        if self.binds(rule) {
            return self.call(Job::TryBound(rule), [Expr::Bool(false)]);
        }
        self.condition(self.model.rules[rule].condition)
    }

    /// The result needs the bindings, and so shares a function with the condition. That returns
    /// whether the condition is true.
    pub(super) fn try_bound(&mut self, rule: RuleId) -> Vec<Op> {
        let mut fired = self.use_up(rule);
        fired.extend(self.result(rule));
        fired.push(Op::Return(Expr::Bool(true)));
        let condition = self
            .condition(self.model.rules[rule].condition)
            .with_inputs([FIRES.into()]);
        vec![
            Op::Bind(rule, condition, fired, vec![Op::Return(Expr::Bool(true))]),
            Op::Return(Expr::Bool(false)),
        ]
    }
}
