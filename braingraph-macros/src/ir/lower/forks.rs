//! `race`, `join` and `timeout`. Each branch is a thread, and the step gives each its turns.

use super::Job;
use super::values::{FINISHING, FLOW, LEFT_OVER, VALUE, begin_wait, flow, flow_is, pace, status};
use super::writer::Writer;
use crate::ir::{BlockId, Builtin, Expr, Local, Op, Pace, PlaceId, Point, Role, SiteId, ThreadId};
use crate::model::{Action, Fork, Model, StepId, StepKind};

/// The time left over in the branch that ends the step. Of a `join`'s, that is the one with the least.
const CARRIED: Local = Local("carried", 0);

impl Writer<'_, '_> {
    /// A race of the steps against a timer, which needs a clock and no thread.
    pub fn timeout(&mut self, site: SiteId, nanos: Expr, otherwise: Option<&[StepId]>) {
        self.fork(site, Fork::Race, Some(nanos), otherwise);
    }

    pub fn fork(
        &mut self,
        site: SiteId,
        kind: Fork,
        timer: Option<Expr>,
        otherwise: Option<&[StepId]>,
    ) {
        let [again, over, failure, end] = [(); 4].map(|()| self.new_block());
        let branches = self.lowerer.plan.branches[&site].clone();
        if self.locals.is_empty() {
            self.locals = vec![
                Op::Let(FLOW, flow::PAUSED.into()),
                Op::Let(CARRIED, Expr::Number(0)),
            ];
        }
        let is_idle = |writer: &Self, it| Expr::At(writer.lowerer.tag(it), PlaceId(0)..PlaceId(1));
        let mut rest = Vec::new();
        if kind == Fork::Join {
            let all_ended = Expr::All(branches.iter().map(|&it| is_idle(self, it)).collect());
            rest.push(Op::when(
                all_ended,
                vec![Op::Set(FLOW.into(), flow::DONE.into()), Op::Jump(over)],
            ));
        }
        rest.push(Op::Return(flow::PAUSED.into()));

        let forget = (kind == Fork::Join).then(|| Op::Set(CARRIED.into(), Expr::Number(u64::MAX)));

        self.push(self.lowerer.go(self.thread, Point::Forked(site)));
        self.extend(forget.clone());
        for &branch in &branches {
            // It is there already. Saying so lets the optimiser drop the branch's other entries.
            self.push(Op::Go(self.lowerer.tag(branch), PlaceId(0)));
            let inputs = [status::DONE.into(), LEFT_OVER.into(), Expr::Bool(false)];
            let start = self.lowerer.call(Job::Resume(branch), inputs);
            self.extend(self.after_turn(start, kind, over));
        }
        let clock = self.lowerer.slot(Role::Timeout(site));
        if let (Some(clock), Some(nanos)) = (clock.clone(), timer) {
            self.extend(begin_wait(clock, nanos));
        }
        self.close(rest.clone(), again);

        self.enter_at(Point::Forked(site), again);
        self.extend(forget);
        for &branch in &branches {
            let turn = self.next_turn(site, kind, branch);
            self.extend(self.after_turn(turn, kind, over));
        }
        if let Some(clock) = clock {
            let is_up = vec![
                Op::Set(CARRIED.into(), VALUE.into()),
                Op::Set(FLOW.into(), flow::FAILED.into()),
                Op::Jump(over),
            ];
            let waiting = vec![pace(Pace::Waiting, [clock.clone()])];
            let count_down = Op::IfSome(VALUE, Builtin::CountDown.of([clock]), is_up, waiting);
            self.push(Op::when(!Expr::from(FINISHING), vec![count_down]));
        }
        self.close(rest, over);
        self.end_fork(site, [failure, end], otherwise);
    }

    /// A branch that has ended only pauses again.
    fn next_turn(&mut self, site: SiteId, kind: Fork, branch: ThreadId) -> Expr {
        let lowerer = &*self.lowerer;
        let index = lowerer.program.threads[branch.0]
            .fork
            .map_or(0, |fork| fork.1);
        // All branches of a race run until it ends, so a lone `wait until` can be nowhere else.
        if let (Fork::Race, &[only]) = (kind, lowerer.kind_at(site).bodies()[index])
            && let StepKind::WaitUntil(condition) = lowerer.model.steps[only].kind
        {
            let is_met = Expr::All(vec![
                !Expr::from(FINISHING),
                self.condition(Some(condition)),
            ]);
            let end = vec![
                Op::Set(self.planned(Role::LeftOver), Expr::Number(0)),
                Op::Go(lowerer.tag(branch), PlaceId(0)),
            ];
            let ended = Expr::After(end, Box::new(flow::DONE.into()));
            return Expr::select(is_met, ended, flow::PAUSED.into());
        }
        self.lowerer.call(Job::Turn(branch), [FINISHING.into()])
    }

    /// Takes a branch's `turn`, and jumps to `over` if that ends the step.
    fn after_turn(&self, turn: Expr, kind: Fork, over: BlockId) -> [Op; 2] {
        let own = self.planned(Role::LeftOver);
        let (ends_step, carried) = match kind {
            Fork::Race => (Expr::Bool(true), own),
            Fork::Join => {
                let least = Builtin::Least.of([CARRIED.into(), own.clone()]);
                (
                    !flow_is(&[flow::DONE]),
                    Expr::select(flow_is(&[flow::DONE]), least, own),
                )
            }
        };
        let ended = vec![
            Op::return_if(flow_is(&[flow::MOVED]), flow::MOVED),
            Op::Set(CARRIED.into(), carried),
            Op::when(ends_step, vec![Op::Jump(over)]),
        ];
        [
            Op::Set(FLOW.into(), turn),
            Op::when(!flow_is(&[flow::PAUSED]), ended),
        ]
    }

    /// Cuts off the other branches, and goes on as the one that ended the step did.
    fn end_fork(
        &mut self,
        site: SiteId,
        [failure, end]: [BlockId; 2],
        otherwise: Option<&[StepId]>,
    ) {
        self.push(Op::Set(LEFT_OVER.into(), CARRIED.into()));
        let cut_off = self.lowerer.cut_off_branches(site);
        self.extend(cut_off);
        let (model, bodies) = (self.lowerer.model, self.lowerer.kind_at(site).bodies());
        let branches = &bodies[..self.lowerer.plan.branches[&site].len()];
        for (how, is_break) in [(flow::BROKE, true), (flow::RETURNED, false)] {
            if branches.iter().any(|steps| leaves(model, steps, is_break)) {
                self.push(Op::when(flow_is(&[how]), self.leave(how)));
            }
        }
        let last = Op::If(
            flow_is(&[flow::DONE]),
            vec![Op::Jump(end)],
            vec![Op::Jump(failure)],
        );
        self.finish(last, failure, otherwise, end);
    }
}

/// Whether a `break`, or else a `return`, leads out of these steps.
fn leaves(model: &Model, steps: &[StepId], is_break: bool) -> bool {
    steps.iter().any(|&id| match &model.steps[id].kind {
        StepKind::Action(Action::Break) => is_break,
        StepKind::Action(Action::Return(_)) => !is_break,
        StepKind::Repeat { .. } | StepKind::Loop { .. } | StepKind::For { .. } if is_break => false,
        kind => kind
            .bodies()
            .iter()
            .any(|body| leaves(model, body, is_break)),
    })
}
