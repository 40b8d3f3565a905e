//! Reading the plan: which slot, site or place stands for what.

use std::ops::Range;

use super::Lowerer;
use crate::ir::{Expr, GuestId, Op, PlaceId, Point, Role, SiteId, SlotId, Tag, ThreadId};
use crate::model::{StateId, StepId, StepKind};

/// The first of all sites, to name where a kind of point begins.
pub const FIRST: SiteId = SiteId(0);

impl<'a> Lowerer<'a> {
    pub(super) fn slot(&self, role: Role) -> Option<Expr> {
        self.plan.slots.get(&role).copied().map(Expr::Slot)
    }

    /// A slot that the plan is sure to have.
    pub(super) fn planned(&self, role: Role) -> Expr {
        Expr::Slot(self.plan.slots[&role])
    }

    /// Sets a slot, if the brain has it.
    pub(super) fn set(&self, role: Role, value: impl Into<Expr>) -> Option<Op> {
        Some(Op::Set(self.slot(role)?, value.into()))
    }

    /// The records that are kept of a state for `history`, each with its region.
    pub(super) fn records(&self, id: StateId) -> Vec<(usize, Expr)> {
        let kept = Role::History(id, 0)..Role::History(id + 1, 0);
        let record = |(role, &slot): (&Role, &SlotId)| match *role {
            Role::History(_, region) => Some((region, Expr::Slot(slot))),
            _ => None,
        };
        self.plan.slots.range(kept).filter_map(record).collect()
    }

    pub(super) fn site(&self, caller: Option<SiteId>, step: StepId) -> SiteId {
        caller.map_or(SiteId(step), |caller| {
            self.plan.called_sites[&(caller, step)]
        })
    }

    pub(super) fn kind_at(&self, site: SiteId) -> &'a StepKind {
        &self.model.steps[self.program.sites[site.0].step].kind
    }

    /// The instance of the `routine!` that is called at `site`.
    pub(super) fn guest_at(&self, site: SiteId) -> GuestId {
        GuestId(self.model.states.len() + site.0)
    }

    pub(super) fn region(&self, id: StateId) -> Tag {
        self.tag(ThreadId(id))
    }

    pub(super) fn tag(&self, thread: ThreadId) -> Tag {
        self.program.threads[thread.0].tag
    }

    /// The places of a state and of all that lies in it.
    pub(super) fn subtree(&self, id: StateId) -> Range<PlaceId> {
        let first = &self.plan.first_places;
        first[id]..first[self.model.states[id].descendants.end]
    }

    /// The place of a thread's point, or else of the next that it has.
    pub(super) fn place(&self, ThreadId(id): ThreadId, point: Point) -> PlaceId {
        let first = &self.plan.first_places;
        let own = &self.program.places[first[id].0..first[id + 1].0];
        PlaceId(first[id].0 + own.partition_point(|place| place.point < point))
    }

    /// The place of a point that the thread has, as a range.
    pub(super) fn only(&self, thread: ThreadId, point: Point) -> Range<PlaceId> {
        let place = self.place(thread, point);
        place..PlaceId(place.0 + 1)
    }

    /// Whether a thread is at one of these points.
    pub(super) fn is_at(&self, thread: ThreadId, points: Range<Point>) -> Expr {
        let places = self.place(thread, points.start)..self.place(thread, points.end);
        Expr::At(self.tag(thread), places)
    }

    pub(super) fn is_active(&self, id: StateId) -> Expr {
        Expr::At(self.region(id), self.subtree(id))
    }

    pub(super) fn go(&self, thread: ThreadId, point: Point) -> Op {
        Op::Go(self.tag(thread), self.place(thread, point))
    }

    /// Whether any step of a state's sequence, or of a routine that it calls, passes `test`.
    pub(super) fn has_step(&self, id: StateId, test: fn(&StepKind) -> bool) -> bool {
        let mut sites = self.plan.sites[id].iter();
        sites.any(|&site| test(self.kind_at(site)))
    }
}
