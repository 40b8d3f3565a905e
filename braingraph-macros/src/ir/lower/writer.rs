//! Cutting a thread's steps into blocks. It reads like a coroutine, but all that it remembers is a
//! place and some slots, so it can be cloned and saved.

use std::mem::take;

use super::Lowerer;
use super::values::{FINISHING, LEFT_OVER, flow, report};
use crate::ir::{
    Block, BlockId, Constant, Event, Expr, Op, Piece, PlaceId, Point, Role, SiteId, Tag, ThreadId,
};
use crate::model::{Action, ConditionId, StepId, StepKind};

const START: BlockId = BlockId(0);

pub struct Writer<'w, 'a> {
    pub lowerer: &'w mut Lowerer<'a>,
    pub thread: ThreadId,
    /// The `call` whose routine is being written out.
    pub caller: Option<SiteId>,
    /// What stands around the step that is being written, innermost last.
    pub frames: Vec<Frame>,
    /// What comes before the blocks.
    pub locals: Vec<Op>,
    blocks: Vec<Block>,
    /// The block that is being written.
    open: Block,
    last_id: BlockId,
    /// The block that each point goes on from.
    entries: Vec<(Point, BlockId)>,
}

#[derive(Clone, Copy)]
pub enum Frame {
    /// A `defer` that has been reached.
    Defer(SiteId),
    /// The block that takes a failure, a `break` or a `return` from inside.
    Takes(Constant, BlockId),
}

impl<'w, 'a> Writer<'w, 'a> {
    pub fn write(
        lowerer: &'w mut Lowerer<'a>,
        thread: ThreadId,
        caller: Option<SiteId>,
        steps: &[StepId],
    ) -> Vec<Op> {
        let (id, body) = (START, Vec::new());
        let mut writer = Self {
            lowerer,
            thread,
            caller,
            frames: Vec::new(),
            locals: Vec::new(),
            blocks: Vec::new(),
            open: Block { id, body },
            last_id: START,
            entries: Vec::new(),
        };
        writer.steps(steps);
        let done = writer.end_thread(flow::DONE);
        writer.close(done, START);

        let entries = writer.entries.iter();
        let entries =
            entries.map(|&(at, block)| (writer.lowerer.only(thread, at), Expr::index(block.0)));
        let (tag, start) = (writer.lowerer.tag(thread), Expr::index(START.0));
        let entry = Expr::ByPlace(tag, entries.collect(), Box::new(start));
        writer.locals.push(Op::Blocks(entry, writer.blocks));
        writer.locals
    }

    /// Writes the steps in a pair of braces, and the `defer`s at their end.
    pub fn steps(&mut self, steps: &[StepId]) {
        self.steps_after(None, steps);
    }

    /// The same, with one `defer` pending from the start.
    pub fn steps_after(&mut self, defer: Option<SiteId>, steps: &[StepId]) {
        let depth = self.frames.len();
        self.frames.extend(defer.map(Frame::Defer));
        for &id in steps {
            let (site, kind) = (
                self.lowerer.site(self.caller, id),
                &self.lowerer.model.steps[id].kind,
            );
            let state = self.lowerer.program.threads[self.thread.0].state;
            if takes_time(kind) && self.lowerer.can_be_finished(state) {
                let block = self.mark();
                let pause = self.pause(Point::Before(site), block);
                self.push(Op::when(FINISHING.into(), pause));
            }
            self.push(report(Event::Step, id));
            self.step(site, id);
        }
        for frame in self.frames.split_off(depth).into_iter().rev() {
            if let Frame::Defer(site) = frame {
                self.open.body.extend(self.lowerer.run_defer(site));
            }
        }
    }

    /// Writes steps out of which `how` leads to `block`.
    pub fn steps_within(&mut self, how: Constant, block: BlockId, steps: &[StepId]) {
        self.frames.push(Frame::Takes(how, block));
        self.steps(steps);
        self.frames.pop();
    }

    /// A failure, a `break` or a `return`: the `defer`s of all that it leaves, and then a jump.
    pub fn leave(&self, how: Constant) -> Vec<Op> {
        let mut ops = Vec::new();
        for frame in self.frames.iter().rev() {
            match *frame {
                Frame::Defer(site) => ops.extend(self.lowerer.run_defer(site)),
                Frame::Takes(taken, block) if taken == how => {
                    ops.push(Op::Jump(block));
                    return ops;
                }
                Frame::Takes(..) => {}
            }
        }
        ops.extend(self.end_thread(how));
        ops
    }

    fn end_thread(&self, how: Constant) -> Vec<Op> {
        let (lowerer, tag) = (&*self.lowerer, self.lowerer.tag(self.thread));
        let (go, how) = match tag {
            Tag::Branch(_) => (Op::Go(tag, PlaceId(0)), how),
            Tag::Region(_) if how == flow::FAILED => (lowerer.go(self.thread, Point::Failed), how),
            Tag::Region(_) => (lowerer.go(self.thread, Point::Done), flow::DONE),
        };
        let goes_on = matches!(tag, Tag::Branch(_)) || lowerer.model.exported.is_some();
        let mut ops = Vec::from_iter(lowerer.set(Role::LeftOver, LEFT_OVER).filter(|_| goes_on));
        ops.extend([go, Op::Return(how.into())]);
        ops
    }

    pub fn rust(&self, piece: Piece) -> Expr {
        self.lowerer.rust_for(self.caller, piece)
    }

    pub fn condition(&self, id: Option<ConditionId>) -> Expr {
        self.lowerer.condition_for(self.caller, None, id)
    }

    pub fn new_block(&mut self) -> BlockId {
        self.last_id.0 += 1;
        self.last_id
    }

    pub fn push(&mut self, op: Op) {
        self.open.body.push(op);
    }

    pub fn extend(&mut self, ops: impl IntoIterator<Item = Op>) {
        self.open.body.extend(ops);
    }

    /// Ends the open block with `last`, and opens `next`.
    pub fn close(&mut self, last: impl IntoIterator<Item = Op>, next: BlockId) {
        self.extend(last);
        let (id, body) = (self.open.id, take(&mut self.open.body));
        self.blocks.push(Block { id, body });
        self.open.id = next;
    }

    /// Goes straight on into a new block.
    pub fn mark(&mut self) -> BlockId {
        let id = self.new_block();
        self.close([Op::Jump(id)], id);
        id
    }

    /// Says that a turn which finds the thread at `point` goes on from `block`.
    pub fn enter_at(&mut self, point: Point, block: BlockId) {
        self.entries.push((point, block));
    }

    /// Ends this turn. The next goes on from `block`.
    pub fn pause(&mut self, point: Point, block: BlockId) -> Vec<Op> {
        self.enter_at(point, block);
        vec![
            self.lowerer.go(self.thread, point),
            Op::Return(flow::PAUSED.into()),
        ]
    }

    /// Ends the open block with `last`, writes a step's `else` as the block `failure`, or else what
    /// passes the failure on, and opens `end`.
    pub fn finish(
        &mut self,
        last: Op,
        failure: BlockId,
        otherwise: Option<&[StepId]>,
        end: BlockId,
    ) {
        self.close([last], failure);
        let last = match otherwise {
            Some(steps) => {
                self.steps(steps);
                vec![Op::Jump(end)]
            }
            None => self.leave(flow::FAILED),
        };
        self.close(last, end);
    }
}

/// Whether it begins a command or a wait, which a thread that is being finished may not.
fn takes_time(kind: &StepKind) -> bool {
    matches!(
        kind,
        StepKind::Run { .. }
            | StepKind::Action(Action::Wait(_) | Action::WaitBetween(..))
            | StepKind::WaitOn { .. }
            | StepKind::Fork { .. }
            | StepKind::Timeout { .. }
    )
}

pub fn either(test: Expr, yes: BlockId, no: BlockId) -> Op {
    Op::If(test, vec![Op::Jump(yes)], vec![Op::Jump(no)])
}
