//! Taking the regions of a parallel state in turn, when each may leave or enter the others.

use super::values::{MOVED, swept};
use super::{Job, Lowerer};
use crate::ir::{Builtin, Expr, Local, Op, Role};
use crate::model::StateId;

impl Lowerer<'_> {
    /// One step of a tick, for each region of a parallel state.
    pub(super) fn regions(&mut self, id: StateId) -> Vec<Op> {
        const SWEPT: Local = Local("swept", 0);

        let mut turns = Vec::new();
        for &region in &self.model.states[id].children {
            let sweep = Expr::Sweep(self.function(Job::Sweep(region)), None);
            let outcomes = [swept::MOVED_IN_SEARCH, swept::MOVED_IN_ACT];
            let moved = Expr::Any(outcomes.map(|it| Expr::from(SWEPT).is(it)).into());
            turns.push(Expr::After(vec![Op::Let(SWEPT, sweep)], Box::new(moved)));
        }
        self.each_region(id, turns)
    }

    /// Takes the `turns` until one leaves the parallel state, and returns whether any moved.
    pub(super) fn each_region(&self, id: StateId, turns: Vec<Expr>) -> Vec<Op> {
        let mut ops = vec![Op::Let(MOVED, Expr::Bool(false))];
        if self.model.states[id].region == 0 {
            ops.push(Op::Do(Builtin::ClearEntered.of([])));
        }
        let was_left = Expr::Any(vec![!self.is_active(id), self.planned(Role::Entered(id))]);
        for turn in turns {
            let moved = vec![
                Op::return_if(was_left.clone(), Expr::Bool(true)),
                Op::Set(MOVED.into(), Expr::Bool(true)),
            ];
            ops.push(Op::when(turn, moved));
        }
        ops.push(Op::Return(MOVED.into()));
        ops
    }

    /// A state that an earlier region's transition has entered sits out the rest of that step.
    pub(super) fn was_not_entered(&self, id: StateId) -> Option<Expr> {
        let entered = self.slot(Role::Entered(id))?;
        (self.model.states[id].region != 0).then(|| !entered)
    }
}
