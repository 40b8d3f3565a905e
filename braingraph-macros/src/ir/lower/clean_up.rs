//! Cutting off a thread: it cancels what it waits for, and then runs its pending `defer`s.

use super::{Job, Lowerer};
use crate::ir::{Builtin, Expr, Op, Piece, PlaceId, Point, Request, Role, SiteId, Tag, ThreadId};
use crate::model::{Action, StateId, StepKind};

impl Lowerer<'_> {
    pub(super) fn needs_clean_up(&self, id: StateId) -> bool {
        self.slot(Role::Command(ThreadId(id))).is_some() || self.clean_up_needs_place(id)
    }

    /// Whether there is more to cutting off a state's sequence than cancelling one command.
    pub(super) fn clean_up_needs_place(&self, id: StateId) -> bool {
        self.has_step(id, |kind| {
            let holds = matches!(
                kind,
                StepKind::Fork { .. }
                    | StepKind::Timeout { .. }
                    | StepKind::Action(Action::Defer(_))
            );
            let cools = matches!(kind, StepKind::Choice { arms, .. } if arms.iter().any(|it| it.cooldown.is_some()));
            holds || cools || kind.calls_external()
        })
    }

    pub(super) fn cut_off(&mut self, id: ThreadId) -> Vec<Op> {
        let (state, tag) = (self.program.threads[id.0].state, self.tag(id));
        let command = self.slot(Role::Command(id));
        let cancel = command.map(|slot| Op::Do(Builtin::Cancel.of([Expr::index(state), slot])));
        if !self.clean_up_needs_place(state) {
            return Vec::from_iter(cancel);
        }

        let mut arms = Vec::new();
        for place in self.plan.first_places[id.0].0..self.plan.first_places[id.0 + 1].0 {
            let (site, mut ops) = match self.program.places[place].point {
                Point::Start | Point::Done | Point::Failed | Point::Owed => continue,
                Point::Running(site) => (site, Vec::from_iter(cancel.clone())),
                Point::Forked(site) => (site, self.cut_off_branches(site)),
                Point::Calling(site) => (
                    site,
                    vec![Op::Do(Expr::Guest(self.guest_at(site), Request::Leave))],
                ),
                Point::Testing(site)
                | Point::Before(site)
                | Point::Heard(site)
                | Point::Waiting(site)
                | Point::Hearing(site) => (site, Vec::new()),
            };
            let sites = &self.program.sites;
            let holders = std::iter::successors(sites[site.0].holder, |it| sites[it.0].holder);
            let own = holders.take_while(|holder| sites[holder.0].thread == id);
            ops.extend(own.flat_map(|holder| self.run_defer(holder)));
            if !ops.is_empty() {
                arms.push((PlaceId(place)..PlaceId(place + 1), ops));
            }
        }
        let mut ops = vec![Op::Dispatch(tag, arms, Vec::new())];
        if let Tag::Branch(_) = tag {
            ops.push(Op::Go(tag, PlaceId(0)));
        }
        ops
    }

    /// In reverse order. For a branch that has not started, or has ended, it does nothing.
    pub(super) fn cut_off_branches(&mut self, fork: SiteId) -> Vec<Op> {
        let branches = self.plan.branches[&fork].clone().into_iter().rev();
        branches
            .map(|it| Op::Do(self.call(Job::CutOff(it), [])))
            .collect()
    }

    /// Runs the block of the step at `site`, if that is a `defer`, or begins an arm's cooldown.
    pub(super) fn run_defer(&self, id: SiteId) -> Vec<Op> {
        let site = self.program.sites[id.0];
        if let (Some(index), StepKind::Choice { arms, .. }) = (site.arm, self.kind_at(id)) {
            let (role, piece) = (Role::ArmCooldown(id), Piece::ArmCooldown(site.step, index));
            let times = arms[index].cooldown.iter();
            let begin = |time| self.begin_cooldown(role, site.caller, piece, time);
            return times.flat_map(begin).collect();
        }
        let is_defer = matches!(self.kind_at(id), StepKind::Action(Action::Defer(_)));
        Vec::from_iter(is_defer.then(|| Op::Do(self.rust_for(site.caller, Piece::Step(site.step)))))
    }
}
