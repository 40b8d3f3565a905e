//! A sequence's turn in step 4. In most ticks a command is still running or a `wait` is not over,
//! and the tick itself sees to that. Only then is the function with the steps called.

use super::steps::Writer;
use super::values::{LEFT_OVER, STATUS, flow, status, swept};
use super::{Job, Lowerer};
use crate::ir::{Builtin, Expr, Local, Op, Point, Role};
use crate::model::StateId;

impl Lowerer<'_> {
    pub(super) fn act(&mut self, id: StateId) -> Op {
        const REST: Local = Local("rest", 0);

        let job = self.function(Job::GoOn(id));
        let go_on = |status: Expr, left_over: Expr| {
            let moves = Expr::Call(job, vec![status, left_over]);
            vec![Op::return_if(moves, swept::MOVED_IN_ACT)]
        };
        let at = |first, end| Expr::At(self.region(id), self.points(id, first, end));

        let at_once = go_on(status::DONE.into(), Expr::Number(0));
        let mut op = Op::when(at(Point::Start, Point::Running(0)), at_once);
        if let Some(clock) = self.slot(Role::Wait(id)) {
            let left_over = Builtin::OrDefault.of([REST.into()]);
            let count_down = vec![
                Op::Let(REST, Builtin::CountDown.of([clock])),
                Op::when(
                    Builtin::IsSome.of([REST.into()]),
                    go_on(status::DONE.into(), left_over),
                ),
            ];
            op = Op::If(at(Point::Waiting(0), Point::Done), count_down, vec![op]);
        }
        if let Some(command) = self.slot(Role::Command(id)) {
            let has_ended = !Expr::from(STATUS).is(status::RUNNING);
            let poll = vec![
                Op::Let(STATUS, Builtin::Poll.of([Expr::index(id), command])),
                Op::when(has_ended, go_on(STATUS.into(), Expr::Number(0))),
            ];
            op = Op::If(self.is_running(id), poll, vec![op]);
        }
        op
    }

    /// Takes steps until one pauses, and completes the state if there are no more.
    pub(super) fn go_on(&mut self, id: StateId) -> Vec<Op> {
        const FLOW: Local = Local("flow", 0);

        let inputs = [STATUS.into(), LEFT_OVER.into(), Expr::Bool(false)];
        let is = |constant| Expr::from(FLOW).is(constant);
        let complete = self.call(Job::Complete(id), []);
        vec![
            Op::Let(FLOW, self.call(Job::Resume(id), inputs)),
            Op::Return(Expr::select(is(flow::ENDED), complete, is(flow::MOVED))),
        ]
    }

    /// Takes steps from the state's point on.
    pub(super) fn resume(&mut self, id: StateId) -> Vec<Op> {
        let steps = self.model.states[id].sequence().unwrap_or_default();
        Writer::write(self, id, steps)
    }
}
