//! A thread's turn in step 4. In most ticks a command is still running or a `wait` is not over, and
//! the tick itself sees to that. Only then is the function with the steps called.

use super::memory::FIRST;
use super::values::{
    FINISHING, FLOW, LEFT_OVER, STATUS, VALUE, flow, flow_is, pace, status, swept,
};
use super::writer::Writer;
use super::{Job, Lowerer};
use crate::ir::{Builtin, Expr, Op, Pace, PlaceId, Point, Role, ThreadId};
use crate::model::{ROOT, StateId, StepKind};

impl Lowerer<'_> {
    /// The turn of a state's own sequence.
    pub(super) fn act(&mut self, id: StateId) -> Op {
        let (thread, job) = (ThreadId(id), self.function(Job::GoOn(id)));
        let go_on = |status: Expr, left_over: Expr| {
            let moves = Expr::Call(job, vec![status, left_over]);
            vec![Op::return_if(moves, swept::MOVED_IN_ACT)]
        };
        let at_once = go_on(status::DONE.into(), Expr::Number(0));
        let mut op = Op::when(
            self.is_at(thread, Point::Start..Point::Running(FIRST)),
            at_once,
        );
        if let Some((is_waiting, rest, waiting)) = self.count_down(thread) {
            let ended = go_on(status::DONE.into(), VALUE.into());
            op = Op::If(
                is_waiting,
                vec![Op::IfSome(VALUE, rest, ended, vec![waiting])],
                vec![op],
            );
        }
        if let Some((is_running, poll)) = self.poll(thread) {
            let has_ended = !Expr::from(STATUS).is(status::RUNNING);
            let ended = Op::when(has_ended, go_on(STATUS.into(), Expr::Number(0)));
            op = Op::If(is_running, vec![Op::Let(STATUS, poll), ended], vec![op]);
        }
        op
    }

    /// The turn of a branch or a `routine!`, or the finishing of any thread.
    pub(super) fn turn_of(&mut self, thread: ThreadId) -> Vec<Op> {
        let stay = || Op::Return(flow::PAUSED.into());
        let may_test = Expr::All(vec![
            !Expr::from(FINISHING),
            self.is_at(thread, Point::Start..Point::Forked(FIRST)),
        ]);
        let has_more = self.is_at(thread, Point::Forked(FIRST)..Point::Running(FIRST));
        let mut op = Op::when(!Expr::Any(vec![has_more, may_test]), vec![stay()]);
        if let Some((is_waiting, rest, waiting)) = self.count_down(thread) {
            let ended = vec![Op::Set(LEFT_OVER.into(), VALUE.into())];
            let count_down = vec![
                Op::when(FINISHING.into(), vec![stay()]),
                Op::IfSome(VALUE, rest, ended, vec![waiting, stay()]),
            ];
            op = Op::If(is_waiting, count_down, vec![op]);
        }
        if let Some((is_running, poll)) = self.poll(thread) {
            let goes_on = Op::when(Expr::from(STATUS).is(status::RUNNING), vec![stay()]);
            op = Op::If(
                is_running,
                vec![Op::Set(STATUS.into(), poll), goes_on],
                vec![op],
            );
        }
        let inputs = [STATUS.into(), LEFT_OVER.into(), FINISHING.into()];
        vec![
            Op::Let(STATUS, status::DONE.into()),
            Op::Let(LEFT_OVER, Expr::Number(0)),
            op,
            Op::Return(self.call(Job::Resume(thread), inputs)),
        ]
    }

    /// Whether a thread is at a `wait`, what lets this tick's time pass in it, and what follows if
    /// that does not end it.
    fn count_down(&self, thread: ThreadId) -> Option<(Expr, Expr, Op)> {
        let clock = self.slot(Role::Wait(thread))?;
        Some((
            self.is_at(thread, Point::Waiting(FIRST)..Point::Hearing(FIRST)),
            Builtin::CountDown.of([clock.clone()]),
            pace(Pace::Waiting, [clock]),
        ))
    }

    /// Whether a thread is at a `run`, and what polls its command.
    fn poll(&self, thread: ThreadId) -> Option<(Expr, Expr)> {
        let state = Expr::index(self.program.threads[thread.0].state);
        let poll = if self.takes_answers(thread) {
            Builtin::PollQuery
        } else {
            Builtin::Poll
        };
        let poll = poll.of([state, self.slot(Role::Command(thread))?]);
        Some((
            self.is_at(thread, Point::Running(FIRST)..Point::Waiting(FIRST)),
            poll,
        ))
    }

    pub(super) fn takes_answers(&self, thread: ThreadId) -> bool {
        let mut sites = self.plan.sites[self.program.threads[thread.0].state].iter();
        sites.any(|&site| {
            self.program.sites[site.0].thread == thread
                && matches!(self.kind_at(site), StepKind::Run { sink: Some(_), .. })
        })
    }

    /// Takes steps until one pauses, and completes the state if there are no more.
    pub(super) fn go_on(&mut self, id: StateId) -> Vec<Op> {
        let inputs = [STATUS.into(), LEFT_OVER.into(), Expr::Bool(false)];
        let has_ended = flow_is(&[flow::DONE, flow::FAILED]);
        let complete = self.call(Job::Complete(id), []);
        vec![
            Op::Let(FLOW, self.call(Job::Resume(ThreadId(id)), inputs)),
            Op::Return(Expr::select(has_ended, complete, flow_is(&[flow::MOVED]))),
        ]
    }

    /// Takes steps from the thread's point on.
    pub(super) fn resume(&mut self, id: ThreadId) -> Vec<Op> {
        let thread = self.program.threads[id.0];
        let Some((fork, index)) = thread.fork else {
            let steps = self.model.states[thread.state].sequence();
            return Writer::write(self, id, None, steps.unwrap_or_default());
        };
        let steps = self.kind_at(fork).bodies()[index];
        Writer::write(self, id, self.program.sites[fork.0].caller, steps)
    }

    /// The turn of a `routine!`, and what cuts it off.
    pub(super) fn exported(&mut self) -> (Expr, Expr) {
        let thread = ThreadId(ROOT + 1);
        let inputs = [status::DONE.into(), LEFT_OVER.into(), FINISHING.into()];
        let first = self.call(Job::Resume(thread), inputs);
        let later = self.call(Job::Turn(thread), [FINISHING.into()]);
        let is_new = self.is_at(thread, Point::Start..Point::Testing(FIRST));
        let turn = vec![
            Op::Let(FLOW, Expr::select(is_new, first, later)),
            Op::Set(LEFT_OVER.into(), self.planned(Role::LeftOver)),
        ];
        let mut leave = self.cut_off(thread);
        leave.push(Op::Go(self.tag(thread), PlaceId(0)));
        (
            Expr::After(turn, Box::new(FLOW.into())),
            Expr::After(leave, Box::new(Expr::Unit)),
        )
    }
}
