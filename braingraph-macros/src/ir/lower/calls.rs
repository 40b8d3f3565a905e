//! `call`. A routine of this brain is written out in place, and a `routine!` is given its turns.

use super::values::{FLOW, flow, flow_is};
use super::writer::{Frame, Writer};
use crate::ir::{BlockId, Expr, Local, Op, Origin, Piece, Point, Request, Role, SiteId};
use crate::model::{Callee, RoutineId, Sink, StepId};

const ARGUMENTS: Local = Local("arguments", 0);

impl Writer<'_, '_> {
    pub fn call(
        &mut self,
        site: SiteId,
        callee: &Callee,
        sink: Option<&Sink>,
        otherwise: Option<&[StepId]>,
    ) {
        let id = self.lowerer.program.sites[site.0].step;
        let [returned, failure, end] = [(); 3].map(|()| self.new_block());
        self.push(Op::Let(ARGUMENTS, self.rust(Piece::Step(id))));
        let origin = match *callee {
            Callee::Routine(routine) => self.write_out(site, routine, returned, failure),
            Callee::External(_) => Some(self.give_turns(site, returned, failure)),
        };
        let last = match sink.zip(origin) {
            Some((sink, origin)) => self.take(id, sink, origin, [end, failure]),
            None => Op::Jump(end),
        };
        self.finish(last, failure, otherwise, end);
    }

    fn write_out(
        &mut self,
        site: SiteId,
        id: RoutineId,
        returned: BlockId,
        failure: BlockId,
    ) -> Option<Origin> {
        let routine = &self.lowerer.model.routines[id];
        for (index, &variable) in routine.arguments.iter().enumerate() {
            let slot = self.planned(Role::Variable(Some(site), variable));
            self.push(Op::Set(slot, Expr::Part(ARGUMENTS, index)));
        }
        let caller = self.caller.replace(site);
        self.frames.push(Frame::Takes(flow::FAILED, failure));
        self.steps_within(flow::RETURNED, returned, &routine.steps);
        self.frames.pop();
        self.caller = caller;
        self.close([Op::Jump(returned)], returned);

        let output = self.lowerer.plan.slots.get(&Role::Output(Some(id)));
        output.copied().map(Origin::Routine)
    }

    fn give_turns(&mut self, site: SiteId, returned: BlockId, failure: BlockId) -> Origin {
        let guest = self.lowerer.guest_at(site);
        self.push(Op::Do(Expr::Guest(guest, Request::Begin)));
        let again = self.mark();
        let pause = self.pause(Point::Calling(site), again);
        let turn = [
            Op::Let(FLOW, Expr::Guest(guest, Request::Turn)),
            Op::when(flow_is(&[flow::PAUSED]), pause),
            Op::If(
                flow_is(&[flow::DONE]),
                vec![Op::Jump(returned)],
                vec![Op::Jump(failure)],
            ),
        ];
        self.close(turn, returned);
        Origin::Guest(guest)
    }
}
