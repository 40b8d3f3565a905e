//! What each step does. Those with more to them are in `choices`, `forks` and `calls`.

use super::values::{STATUS, VALUE, begin_wait, flow, status};
use super::writer::{Frame, Writer, either};
use crate::ir::{
    BlockId, Builtin, Event, Expr, Local, Op, Origin, Piece, Point, Referrer, Role, SiteId,
};
use crate::model::{Action, Duration, Reference, Sink, StepId, StepKind, VariableId};

impl Writer<'_, '_> {
    pub fn step(&mut self, site: SiteId, id: StepId) {
        let (piece, kind) = (Piece::Step(id), self.lowerer.kind_at(site));
        let otherwise = kind.otherwise();
        match kind {
            StepKind::Action(action) => self.action(site, id, action),
            StepKind::WaitUntil(condition) => {
                let again = self.mark();
                let pause = self.pause(Point::Testing(site), again);
                self.push(Op::when(!self.condition(Some(*condition)), pause));
            }
            StepKind::WaitOn { .. } => {
                let (heard, go) = (
                    self.new_block(),
                    self.lowerer.go(self.thread, Point::Hearing(site)),
                );
                self.enter_at(Point::Heard(site), heard);
                self.close([go, Op::Return(flow::PAUSED.into())], heard);
            }
            StepKind::Run { sink, .. } => self.run(site, id, sink.as_ref(), otherwise),
            StepKind::Let {
                variable,
                is_tried: false,
                ..
            } => {
                self.push(Op::Set(self.variable(*variable), self.rust(piece)));
            }
            StepKind::Let { variable, .. } => {
                let (failure, end) = (self.new_block(), self.new_block());
                let store = store(self.variable(*variable), self.rust(piece), end, failure);
                self.finish(store, failure, otherwise, end);
            }
            StepKind::If {
                condition, then, ..
            } => {
                let [yes, no, end] = [(); 3].map(|()| self.new_block());
                self.close([either(self.condition(Some(*condition)), yes, no)], yes);
                self.steps(then);
                self.finish(Op::Jump(end), no, Some(otherwise.unwrap_or_default()), end);
            }
            StepKind::Repeat { body, .. } => self.repeat(site, id, body),
            StepKind::For { variable, body, .. } => self.each(site, id, *variable, body),
            StepKind::Loop { condition, body } => {
                let (began, head, end) = (
                    self.planned(Role::Began(site)),
                    self.mark(),
                    self.new_block(),
                );
                // A pass that has to wait goes on from the head, and so tests again.
                let wait = self.pause(Point::Testing(site), head);
                self.push(Op::when(!self.condition(*condition), vec![Op::Jump(end)]));
                self.extend([
                    Op::when(began.clone(), wait),
                    Op::Set(began, Expr::Bool(true)),
                ]);
                self.pass(head, body, end);
            }
            StepKind::Choice { kind, arms, .. } => self.choice(site, *kind, arms, otherwise),
            StepKind::Fork { kind, .. } => self.fork(site, *kind, None, otherwise),
            StepKind::Timeout { time, .. } => {
                self.timeout(site, self.nanos(piece, time), otherwise);
            }
            StepKind::Call { callee, sink, .. } => {
                self.call(site, callee, sink.as_ref(), otherwise);
            }
            StepKind::Goto(target) => self.goto(site, id, target),
        }
    }

    fn action(&mut self, site: SiteId, id: StepId, action: &Action) {
        let piece = Piece::Step(id);
        match action {
            Action::Rust(_) => self.push(Op::Do(self.rust(piece))),
            Action::Wait(time) => self.wait(site, self.nanos(piece, time)),
            Action::WaitBetween(low, high) => {
                let (low, high) = (self.nanos(piece, low), self.nanos(Piece::StepEnd(id), high));
                self.wait(
                    site,
                    Builtin::Between.of([low, high, self.rust(Piece::Random)]),
                );
            }
            Action::Defer(_) => self.frames.push(Frame::Defer(site)),
            Action::Break => self.extend(self.leave(flow::BROKE)),
            Action::Fail => self.extend(self.leave(flow::FAILED)),
            Action::Return(value) => {
                if value.is_some() {
                    let output = self.planned(Role::Output(self.lowerer.model.steps[id].routine));
                    self.push(Op::Set(output, Builtin::Some.of([self.rust(piece)])));
                }
                self.extend(self.leave(flow::RETURNED));
            }
        }
    }

    pub fn planned(&self, role: Role) -> Expr {
        self.lowerer.planned(role)
    }

    fn variable(&self, id: VariableId) -> Expr {
        self.planned(Role::Variable(self.caller, id))
    }

    fn nanos(&self, piece: Piece, time: &Duration) -> Expr {
        time.nanos.map_or_else(|| self.rust(piece), Expr::Number)
    }

    /// Stores what the step `id` gives and goes on to `end`. If it gives nothing, it fails.
    pub fn take(&self, id: StepId, sink: &Sink, origin: Origin, ends: [BlockId; 2]) -> Op {
        let target = match *sink {
            Sink::Let(variable) | Sink::Variable(variable) => self.variable(variable),
            Sink::Field(..) => Expr::Field(id),
        };
        store(target, Expr::Take(id, origin), ends[0], ends[1])
    }

    fn wait(&mut self, site: SiteId, nanos: Expr) {
        let clock = self.planned(Role::Wait(self.thread));
        self.extend(begin_wait(clock, nanos));
        let waited = self.new_block();
        let pause = self.pause(Point::Waiting(site), waited);
        self.close(pause, waited);
    }

    fn run(&mut self, site: SiteId, id: StepId, sink: Option<&Sink>, otherwise: Option<&[StepId]>) {
        const COMMAND: Local = Local("command", 0);

        let [ended, failure, end] = [(); 3].map(|()| self.new_block());
        let slot = self.lowerer.plan.slots[&Role::Command(self.thread)];
        let state = Expr::index(self.lowerer.program.threads[self.thread.0].state);
        let keeps = self.lowerer.takes_answers(self.thread);
        let start = if keeps {
            Builtin::StartQuery
        } else {
            Builtin::Start
        };
        self.push(Op::Let(COMMAND, self.rust(Piece::Step(id))));
        self.push(Op::Set(
            STATUS.into(),
            start.of([state, Expr::Slot(slot), COMMAND.into()]),
        ));
        let pause = self.pause(Point::Running(site), ended);
        let goes_on = Op::when(Expr::from(STATUS).is(status::RUNNING), pause);
        self.close([goes_on, Op::Jump(ended)], ended);

        let done = match sink {
            Some(sink) => vec![self.take(id, sink, Origin::Answer(slot), [end, failure])],
            None if keeps => vec![
                Op::Set(Expr::Slot(slot), Builtin::None.of([])),
                Op::Jump(end),
            ],
            None => vec![Op::Jump(end)],
        };
        let last = Op::If(
            Expr::from(STATUS).is(status::DONE),
            done,
            vec![Op::Jump(failure)],
        );
        self.finish(last, failure, otherwise, end);
    }

    fn repeat(&mut self, site: SiteId, id: StepId, body: &[StepId]) {
        let left = self.planned(Role::Passes(site));
        self.push(Op::Set(left.clone(), self.rust(Piece::Step(id))));
        let (head, end) = (self.mark(), self.new_block());
        let is_over = Builtin::Equal.of([left.clone(), Expr::Number(0)]);
        self.push(Op::when(is_over, vec![Op::Jump(end)]));
        self.push(Op::Do(Builtin::Decrement.of([left])));
        self.pass(head, body, end);
    }

    fn each(&mut self, site: SiteId, id: StepId, variable: VariableId, body: &[StepId]) {
        let position = self.planned(Role::Passes(site));
        self.push(Op::Set(position.clone(), Expr::Number(0)));
        let (head, end) = (self.mark(), self.new_block());
        let item = self.rust(Piece::Step(id)).with_inputs([position.clone()]);
        let taken = vec![
            Op::Set(self.variable(variable), VALUE.into()),
            Op::Do(Builtin::Increment.of([position])),
        ];
        self.push(Op::IfSome(VALUE, item, taken, vec![Op::Jump(end)]));
        self.pass(head, body, end);
    }

    /// One pass of a loop, and the jump back to its `head`.
    fn pass(&mut self, head: BlockId, body: &[StepId], end: BlockId) {
        self.steps_within(flow::BROKE, end, body);
        self.close([Op::Jump(head)], end);
    }

    /// Leaving the state cuts the sequence off, and the place tells it what is pending.
    fn goto(&mut self, site: SiteId, id: StepId, target: &Reference) {
        let state = self.lowerer.program.threads[self.thread.0].state;
        if let Some(is_blocked) = self.lowerer.is_blocked(state, target, None) {
            self.push(Op::when(is_blocked, self.leave(flow::FAILED)));
        }
        self.extend(self.lowerer.evaluate_arguments(Referrer::Goto(id), target));
        if self.lowerer.clean_up_needs_place(state) {
            self.push(self.lowerer.go(self.thread, Point::Before(site)));
        }
        let transition = self
            .lowerer
            .transition((Event::Goto, id), state, target, None, None);
        self.extend(transition);
        self.push(Op::Return(flow::MOVED.into()));
    }
}

fn store(target: Expr, option: Expr, end: BlockId, failure: BlockId) -> Op {
    let stored = vec![Op::Set(target, VALUE.into()), Op::Jump(end)];
    Op::IfSome(VALUE, option, stored, vec![Op::Jump(failure)])
}
