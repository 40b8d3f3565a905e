//! Leaving states, from the inside out.

use super::values::report;
use super::{Job, Lowerer};
use crate::ir::{Builtin, Event, Expr, GuestId, Op, Piece, PlaceId, Request, Role, ThreadId};
use crate::model::{Kind, StateId};

impl Lowerer<'_> {
    /// Whether leaving a state is only news for an observer.
    pub(super) fn has_bare_exit(&self, id: StateId) -> bool {
        let state = &self.model.states[id];
        let holds_nothing = state.children.is_empty() && state.embed().is_none();
        holds_nothing
            && state.exit.is_none()
            && state.cooldown.is_none()
            && self.remember_arguments(id).is_empty()
            && !self.needs_clean_up(id)
    }

    pub(super) fn call_leave(&mut self, id: StateId) -> Op {
        if self.has_bare_exit(id) {
            return report(Event::Exited, id);
        }
        Op::Do(self.call(Job::Leave(id), []))
    }

    pub(super) fn call_leave_below(&mut self, id: StateId) -> Op {
        Op::Do(self.call(Job::LeaveBelow(id), []))
    }

    /// Leaves an active state, with all that is active in it.
    pub(super) fn leave(&mut self, id: StateId) -> Vec<Op> {
        let (state, mut ops) = (&self.model.states[id], Vec::new());
        for (region, record) in self.records(id) {
            let innermost = Builtin::Innermost.of([Expr::index(region)]);
            ops.push(Op::Set(record, Builtin::StateAt.of([innermost])));
        }
        match state.kind {
            Kind::Composite => ops.push(self.call_leave_below(id)),
            Kind::Parallel => {
                for &region in state.children.iter().rev() {
                    ops.push(self.call_leave(region));
                    ops.push(Op::Go(self.region(region), PlaceId(0)));
                }
            }
            Kind::Embed(_) => ops.push(Op::Do(Expr::Guest(GuestId(id), Request::Leave))),
            Kind::Sequence(_) => ops.extend(self.cut_off(ThreadId(id))),
            Kind::Plain | Kind::Final => {}
        }
        ops.extend(self.run(Piece::Exit(id)));
        ops.extend(self.remember_arguments(id));
        if let Some(time) = &state.cooldown {
            ops.extend(self.begin_cooldown(Role::Cooldown(id), None, Piece::Cooldown(id), time));
        }
        ops.push(report(Event::Exited, id));
        ops
    }

    /// Leaves whichever child of a composite state is active.
    pub(super) fn leave_below(&mut self, id: StateId) -> Vec<Op> {
        let (state, mut arms) = (&self.model.states[id], Vec::new());
        for &child in &state.children {
            if !self.has_bare_exit(child) {
                arms.push((self.subtree(child), vec![self.call_leave(child)]));
            }
        }
        let innermost = Builtin::Innermost.of([Expr::index(state.region)]);
        let bare = vec![Op::Report(Event::Exited, vec![innermost])];
        vec![Op::Dispatch(self.region(id), arms, bare)]
    }
}
