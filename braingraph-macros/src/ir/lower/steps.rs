//! Cutting a sequence's steps into blocks. It reads like a coroutine, but all that it remembers is
//! a place and some slots, so it can be cloned and saved.

use std::mem::take;

use super::Lowerer;
use super::values::{FINISHING, LEFT_OVER, STATUS, case, flow, report, status};
use crate::ir::{Block, BlockId, Builtin, Event, Expr, Local, Op, Piece, PlaceId, Point, Role};
use crate::model::{Action, Arm, Choice, ConditionId, StateId, StepId, StepKind};

const START: BlockId = BlockId(0);
const FAILED: BlockId = BlockId(1);

pub struct Writer<'w, 'a> {
    lowerer: &'w mut Lowerer<'a>,
    state: StateId,
    /// What comes before the blocks.
    locals: Vec<Op>,
    blocks: Vec<Block>,
    /// The block that is being written.
    open: Block,
    last_id: BlockId,
    /// The block that each point goes on from.
    entries: Vec<(Point, BlockId)>,
    /// Where `break` goes, innermost last.
    loop_ends: Vec<BlockId>,
}

impl<'w, 'a> Writer<'w, 'a> {
    pub fn write(lowerer: &'w mut Lowerer<'a>, state: StateId, steps: &[StepId]) -> Vec<Op> {
        let (id, body) = (START, Vec::new());
        let mut writer = Self {
            lowerer,
            state,
            locals: Vec::new(),
            blocks: Vec::new(),
            open: Block { id, body },
            last_id: FAILED,
            entries: Vec::new(),
            loop_ends: Vec::new(),
        };
        writer.steps(steps);
        for point in [Point::Done, Point::Failed] {
            writer.push(writer.lowerer.go(state, point));
            writer.close(Op::Return(flow::ENDED.into()), FAILED);
        }

        let entries = writer.entries.iter().map(|&(point, block)| {
            let place = writer.lowerer.place(state, point);
            (place..PlaceId(place.0 + 1), Expr::index(block.0))
        });
        let (region, start) = (writer.lowerer.region(state), Expr::index(START.0));
        let entry = Expr::ByPlace(region, entries.collect(), Box::new(start));
        writer.locals.push(Op::Blocks(entry, writer.blocks));
        writer.locals
    }

    fn new_block(&mut self) -> BlockId {
        self.last_id.0 += 1;
        self.last_id
    }

    fn push(&mut self, op: Op) {
        self.open.body.push(op);
    }

    /// Ends the open block with `last`, and opens `next`.
    fn close(&mut self, last: Op, next: BlockId) {
        self.push(last);
        let (id, body) = (self.open.id, take(&mut self.open.body));
        self.blocks.push(Block { id, body });
        self.open.id = next;
    }

    /// Goes straight on into a new block.
    fn mark(&mut self) -> BlockId {
        let id = self.new_block();
        self.close(Op::Jump(id), id);
        id
    }

    /// Ends this turn. The next goes on from `block`.
    fn pause(&mut self, point: Point, block: BlockId) -> Vec<Op> {
        self.entries.push((point, block));
        let go = self.lowerer.go(self.state, point);
        vec![go, Op::Return(flow::PAUSED.into())]
    }

    fn steps(&mut self, steps: &[StepId]) {
        for &id in steps {
            let step = &self.lowerer.model.steps[id];
            let runs = self.lowerer.slot(Role::Command(self.state)).is_some();
            if runs && (step.is_run() || step.is_timed()) {
                let block = self.mark();
                let pause = self.pause(Point::Before(id), block);
                self.push(Op::when(FINISHING.into(), pause));
            }
            self.push(report(Event::Step, id));
            self.step(id);
        }
    }

    fn step(&mut self, id: StepId) {
        let piece = Piece::Step(id);
        match &self.lowerer.model.steps[id].kind {
            StepKind::Action(Action::Rust(_)) => self.push(Op::Do(self.lowerer.rust(piece))),
            StepKind::Action(Action::Wait(time)) => self.wait(id, self.lowerer.nanos(piece, time)),
            StepKind::Action(Action::WaitBetween(low, high)) => {
                let low = self.lowerer.nanos(piece, low);
                let high = self.lowerer.nanos(Piece::StepEnd(id), high);
                let draw = self.lowerer.rust(Piece::Random);
                self.wait(id, Builtin::Between.of([low, high, draw]));
            }
            StepKind::Action(Action::Break) => {
                let end = self.loop_ends.last().copied().unwrap_or(FAILED);
                self.push(Op::Jump(end));
            }
            StepKind::WaitUntil(condition) => {
                let again = self.mark();
                let pause = self.pause(Point::Testing(id), again);
                self.push(Op::when(!self.lowerer.condition(Some(*condition)), pause));
            }
            StepKind::Run { otherwise, .. } => self.run(id, otherwise.as_deref()),
            StepKind::If {
                condition,
                then,
                otherwise,
            } => self.branch(*condition, then, otherwise.as_deref()),
            StepKind::Repeat { body, .. } => self.repeat(id, body),
            StepKind::Loop { condition, body } => self.cycle(id, *condition, body),
            StepKind::Choice {
                kind,
                arms,
                otherwise,
            } => self.choice(id, *kind, arms, otherwise.as_deref()),
            StepKind::Action(Action::Defer(_) | Action::Return(_) | Action::Fail)
            | StepKind::Let { .. }
            | StepKind::For { .. }
            | StepKind::Fork { .. }
            | StepKind::Timeout { .. }
            | StepKind::WaitOn { .. }
            | StepKind::Call { .. } => {}
            StepKind::Goto(target) => {
                let news = vec![Expr::index(id), Expr::index(target.state)];
                self.push(Op::Report(Event::Goto, news));
                let transition = self
                    .lowerer
                    .transition(self.state, target.state, None, None);
                self.open.body.extend(transition);
                self.push(Op::Return(flow::MOVED.into()));
            }
        }
    }

    fn wait(&mut self, id: StepId, nanos: Expr) {
        let clock = self.lowerer.planned(Role::Wait(self.state));
        self.push(Op::Set(
            clock,
            Builtin::Countdown.of([nanos, LEFT_OVER.into()]),
        ));
        let waited = self.new_block();
        let pause = self.pause(Point::Waiting(id), waited);
        self.close(Op::when(Expr::Bool(true), pause), waited);
    }

    /// Where a step's own failure goes.
    fn failure(&mut self, otherwise: Option<&[StepId]>) -> BlockId {
        otherwise.map_or(FAILED, |_| self.new_block())
    }

    /// Ends the open block with `last`, writes any `else` as the block `start`, and opens `end`.
    fn finish(&mut self, last: Op, start: BlockId, otherwise: Option<&[StepId]>, end: BlockId) {
        let Some(steps) = otherwise else {
            return self.close(last, end);
        };
        self.close(last, start);
        self.steps(steps);
        self.close(Op::Jump(end), end);
    }

    fn run(&mut self, id: StepId, otherwise: Option<&[StepId]>) {
        const COMMAND: Local = Local("command", 0);

        let (ended, failure, end) = (self.new_block(), self.failure(otherwise), self.new_block());
        let slot = self.lowerer.planned(Role::Command(self.state));
        let start = Builtin::Start.of([Expr::index(self.state), slot, COMMAND.into()]);
        self.push(Op::Let(COMMAND, self.lowerer.rust(Piece::Step(id))));
        self.push(Op::Set(STATUS.into(), start));
        let pause = self.pause(Point::Running(id), ended);
        self.push(Op::when(Expr::from(STATUS).is(status::RUNNING), pause));
        self.close(Op::Jump(ended), ended);
        let last = either(Expr::from(STATUS).is(status::DONE), end, failure);
        self.finish(last, failure, otherwise, end);
    }

    fn branch(&mut self, condition: ConditionId, then: &[StepId], otherwise: Option<&[StepId]>) {
        let (yes, end) = (self.new_block(), self.new_block());
        let no = otherwise.map_or(end, |_| self.new_block());
        self.close(
            either(self.lowerer.condition(Some(condition)), yes, no),
            yes,
        );
        self.steps(then);
        self.finish(Op::Jump(end), no, otherwise, end);
    }

    fn repeat(&mut self, id: StepId, body: &[StepId]) {
        let left = self.lowerer.planned(Role::Passes(id));
        self.push(Op::Set(left.clone(), self.lowerer.rust(Piece::Step(id))));
        let (head, test) = (
            self.mark(),
            !Builtin::Equal.of([left.clone(), Expr::Number(0)]),
        );
        self.passes(
            head,
            test,
            vec![Op::Do(Builtin::Decrement.of([left]))],
            body,
        );
    }

    /// `loop` and `while`. A pass that has to wait goes on from the head, and so tests again.
    fn cycle(&mut self, id: StepId, condition: Option<ConditionId>, body: &[StepId]) {
        let (began, head) = (Local("began", id), self.mark());
        self.locals.push(Op::Let(began, Expr::Bool(false)));
        let opening = vec![
            Op::when(began.into(), self.pause(Point::Testing(id), head)),
            Op::Set(began.into(), Expr::Bool(true)),
        ];
        self.passes(head, self.lowerer.condition(condition), opening, body);
    }

    /// Runs `opening` and `body` while `test` holds. The open block is the loop's `head`.
    fn passes(&mut self, head: BlockId, test: Expr, opening: Vec<Op>, body: &[StepId]) {
        let end = self.new_block();
        self.push(Op::when(!test, vec![Op::Jump(end)]));
        self.open.body.extend(opening);
        self.loop_ends.push(end);
        self.steps(body);
        self.loop_ends.pop();
        self.close(Op::Jump(head), end);
    }

    fn choice(&mut self, id: StepId, kind: Choice, arms: &[Arm], otherwise: Option<&[StepId]>) {
        const WEIGHTS: Local = Local("weights", 0);
        const PICK: Local = Local("pick", 0);

        let lowerer = &*self.lowerer;
        let weights = arms.iter().enumerate().map(|(index, arm)| {
            let weight = Builtin::Some.of([lowerer.rust(Piece::Weight(id, index))]);
            Expr::select(
                lowerer.condition(arm.condition),
                weight,
                Builtin::None.of([]),
            )
        });
        let weights = Expr::Builtin(Builtin::List, weights.collect());
        let kept = lowerer.slot(Role::Pick(id));
        let last = kept
            .clone()
            .map_or(Builtin::None.of([]), |it| Builtin::LastPick.of([it]));
        let pick = match kind {
            Choice::Best => Builtin::Best.of([WEIGHTS.into()]),
            Choice::Weighted | Choice::NoRepeat => {
                Builtin::Choose.of([WEIGHTS.into(), last, lowerer.rust(Piece::Random)])
            }
        };
        self.push(Op::Let(WEIGHTS, weights));
        self.push(Op::Let(PICK, pick));
        let news = vec![Expr::index(id), WEIGHTS.into(), PICK.into()];
        self.push(Op::Report(Event::Choice, news));

        let starts: Vec<_> = arms.iter().map(|_| self.new_block()).collect();
        let (failure, end) = (self.failure(otherwise), self.new_block());
        let jumps = starts.iter().enumerate();
        let jumps = jumps.map(|(arm, &start)| case(arm, vec![Op::Jump(start)]));
        let picked = Builtin::PickedArm.of([PICK.into()]);
        let mut last = Op::Switch(picked, jumps.collect(), vec![Op::Jump(failure)]);
        for (index, (arm, start)) in arms.iter().zip(starts).enumerate() {
            self.close(last, start);
            let keep = kept
                .clone()
                .map(|kept| Op::Set(kept, Expr::index(index + 1)));
            self.open.body.extend(keep);
            self.steps(&arm.steps);
            last = Op::Jump(end);
        }
        self.finish(last, failure, otherwise, end);
    }
}

fn either(test: Expr, yes: BlockId, no: BlockId) -> Op {
    Op::If(test, vec![Op::Jump(yes)], vec![Op::Jump(no)])
}
