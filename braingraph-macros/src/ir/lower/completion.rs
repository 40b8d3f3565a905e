//! Being done, becoming done, and being `committed` until then.

use super::values::{MOVED, case, note_move};
use super::{Job, Lowerer};
use crate::ir::{Builtin, Event, Expr, GuestId, Op, Point, Request, Role, ThreadId};
use crate::model::{Kind, ROOT, StateId};

impl Lowerer<'_> {
    /// Whether an active state is done.
    pub(super) fn is_done(&self, id: StateId) -> Expr {
        let state = &self.model.states[id];
        match state.kind {
            Kind::Plain | Kind::Final => Expr::Bool(false),
            Kind::Composite => {
                let finals = self.model.final_children(id);
                Expr::Any(finals.map(|child| self.is_active(child)).collect())
            }
            Kind::Parallel => {
                let regions = state.children.iter();
                Expr::All(regions.map(|&region| self.is_done(region)).collect())
            }
            Kind::Sequence(_) => self.is_at(ThreadId(id), Point::Done..Point::Owed),
            Kind::Embed(_) => Expr::Guest(GuestId(id), Request::IsFinished),
        }
    }

    /// Whether an active state's sequence ended by failing.
    pub(super) fn has_failed(&self, id: StateId) -> Expr {
        self.is_at(ThreadId(id), Point::Failed..Point::Owed)
    }

    /// Whether a `committed` state below `id` is active and not done.
    pub(super) fn is_committed_below(&self, id: StateId) -> Expr {
        let mut busy = Vec::new();
        for below in id..self.model.states[id].descendants.end {
            let state = &self.model.states[below];
            // An embedded brain's committed states can be active only while it is not finished.
            let test = if state.committed && below != id {
                !self.is_done(below)
            } else if state.embed().is_some() {
                Expr::Guest(GuestId(below), Request::IsCommitted)
            } else {
                continue;
            };
            busy.push(Expr::All(vec![self.is_active(below), test]));
        }
        Expr::Any(busy)
    }

    /// Says that a state is done, and lets its `done` and `failed` rules fire anew.
    pub(super) fn become_done(&self, id: StateId) -> Vec<Op> {
        let news = vec![Expr::index(id), self.has_failed(id)];
        let mut ops = vec![Op::Report(Event::Done, news)];
        for (rule_id, rule) in self.model.rules_of(id) {
            if rule.awaits_completion() {
                ops.extend(self.set(Role::Fired(rule_id), Expr::Bool(false)));
            }
        }
        ops
    }

    /// What happens as a state becomes done. Raised signals that wait come before its rules.
    pub(super) fn complete(&mut self, id: StateId) -> Vec<Op> {
        let mut ops = self.become_done(id);
        if id == ROOT {
            // That finishes the brain, and nothing runs after it.
            ops.push(Op::Return(Expr::Bool(false)));
            return ops;
        }
        let pending = self.planned(Role::Pending(self.model.states[id].region));
        let put_off = vec![
            Op::Set(pending.clone(), Expr::index(id)),
            Op::Return(Expr::Bool(false)),
        ];
        let now = vec![Op::Set(pending, Expr::index(ROOT))];
        let either = Op::If(Builtin::IsWaiting.of([]), put_off, now);
        ops.push(Op::when(Builtin::HasQueue.of([]), vec![either]));
        ops.push(Op::Return(self.call(Job::Conclude(id), [])));
        ops
    }

    /// Tries the rules of a state that has become done, and then those of its parallel state.
    pub(super) fn conclude(&mut self, id: StateId) -> Vec<Op> {
        let (model, mut ops) = (self.model, Vec::new());
        for (rule_id, rule) in model.rules_of(id) {
            // A committed state lets its ancestors come first.
            if rule.awaits_completion() && !model.states[id].committed {
                ops.push(self.attempt(rule_id, &Expr::Bool(true), Vec::new()));
            }
        }
        let mut onward = Expr::Bool(false);
        if let Some(parallel) = model.parallel_parent(id)
            && model.can_become_done(parallel)
        {
            let (is_done, is_pending) = (self.is_done(parallel), self.has_pending_region(parallel));
            let complete = self.call(Job::Complete(parallel), []);
            onward = Expr::All(vec![is_done, !is_pending, complete]);
        }
        ops.push(Op::Return(onward));
        ops
    }

    fn has_pending_region(&self, id: StateId) -> Expr {
        let state = &self.model.states[id];
        let mut tests = Vec::new();
        for &region in state.children.iter().filter(|_| state.is_parallel()) {
            let pending = self.planned(Role::Pending(self.model.states[region].region));
            tests.push(Builtin::Equal.of([pending, Expr::index(region)]));
            tests.push(self.has_pending_region(region));
        }
        Expr::Any(tests)
    }

    /// Concludes the states whose completion was put off, until one of them raises a signal.
    pub(super) fn settle(&mut self) -> Vec<Op> {
        let model = self.model;
        let mut states = vec![Vec::new(); model.regions];
        for id in (ROOT + 1..model.states.len()).filter(|&id| model.can_become_done(id)) {
            states[model.states[id].region].push(id);
        }

        let mut ops = vec![Op::Let(MOVED, Expr::Bool(false))];
        let stop = Op::return_if(Builtin::IsWaiting.of([]), MOVED);
        for (region, states) in states.iter().enumerate() {
            let Some(pending) = self.slot(Role::Pending(region)) else {
                continue;
            };
            let mut arms = Vec::new();
            for &id in states {
                let conclude = self.call(Job::Conclude(id), []);
                let moves = Expr::All(vec![self.is_active(id), self.is_done(id), conclude]);
                let clear = Op::Set(pending.clone(), Expr::index(ROOT));
                arms.push(case(id, vec![clear, note_move(moves), stop.clone()]));
            }
            ops.push(Op::Switch(pending, arms, Vec::new()));
            for &id in states
                .iter()
                .filter(|&&id| model.states[id].embed().is_some())
            {
                let moves = self.ask_guest(id, Request::Settle);
                let settle = vec![note_move(moves), stop.clone()];
                ops.push(Op::when(self.is_active(id), settle));
            }
        }
        ops.push(Op::Return(MOVED.into()));
        ops
    }
}
