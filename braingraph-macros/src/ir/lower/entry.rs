//! Entering a state, and going on below it.

use super::values::{IDLE_CLOCK, ROUTE, STATE, report, route_to};
use super::{Job, Lowerer};
use crate::ir::{
    Builtin, Event, Expr, GuestId, Op, Piece, Point, Referrer, Request, Role, ThreadId,
};
use crate::model::{Kind, Reference, StateId, Trigger};

/// The one function for all the states of a region whose entry only changes its place.
pub fn enter_bare(region: usize) -> Vec<Op> {
    vec![
        Op::Do(Builtin::GoToState.of([Expr::index(region), STATE.into()])),
        Op::Report(Event::Entered, vec![STATE.into()]),
    ]
}

impl Lowerer<'_> {
    pub(super) fn has_bare_entry(&self, id: StateId) -> bool {
        let state = &self.model.states[id];
        matches!(state.kind, Kind::Plain | Kind::Final)
            && state.enter.is_none()
            && state.lets.is_empty()
            && self.slot(Role::Given(id)).is_none()
            && self.resets(id).is_empty()
    }

    /// Enters a state, by the local [`ROUTE`] if it has anywhere to go on to.
    pub(super) fn call_enter(&mut self, id: StateId) -> Op {
        let state = &self.model.states[id];
        Op::Do(if self.has_bare_entry(id) {
            self.call(Job::EnterBare(state.region), [Expr::index(id)])
        } else if state.children.is_empty() {
            self.call(Job::Enter(id), [])
        } else {
            self.call(Job::Enter(id), [ROUTE.into()])
        })
    }

    pub(super) fn enter(&mut self, id: StateId) -> Vec<Op> {
        let mut ops = Vec::new();
        if !self.model.states[id].is_composite() {
            ops.push(self.go(ThreadId(id), Point::Start));
        }
        ops.extend(self.resets(id));
        ops.extend(self.fill_arguments(id));
        ops.push(report(Event::Entered, id));
        ops.extend(
            self.model.states[id]
                .lets
                .iter()
                .map(|&it| self.evaluate(it)),
        );
        ops.extend(self.run(Piece::Enter(id)));
        ops.extend(self.enter_inside(id));
        ops
    }

    /// Goes on into what a state holds, by the local [`ROUTE`].
    pub(super) fn enter_inside(&mut self, id: StateId) -> Vec<Op> {
        let state = &self.model.states[id];
        match state.kind {
            Kind::Composite => vec![Op::Do(self.call(Job::EnterBelow(id), [ROUTE.into()]))],
            Kind::Parallel => {
                let regions = state.children.iter();
                regions.map(|&region| self.call_enter(region)).collect()
            }
            Kind::Embed(_) => vec![Op::Do(Expr::Guest(GuestId(id), Request::Enter))],
            Kind::Plain | Kind::Final | Kind::Sequence(_) => Vec::new(),
        }
    }

    /// Clears what other states, or an earlier entry, left in the slots of this one.
    fn resets(&self, id: StateId) -> Vec<Op> {
        let mut ops = Vec::from_iter(self.set(Role::Age(id), Builtin::NewClock.of([])));
        for rule in self.model.states[id].rules.clone() {
            ops.extend(self.set(Role::Span(rule), IDLE_CLOCK));
            ops.extend(self.set(Role::Fired(rule), Expr::Bool(false)));
        }
        for &site in &self.plan.sites[id] {
            ops.extend(self.set(Role::Began(site), Expr::Bool(false)));
            if self.kind_at(site).calls_external() {
                ops.push(Op::Do(Expr::Guest(self.guest_at(site), Request::Forget)));
            }
        }
        ops.extend(self.set(Role::Gate(id), Builtin::None.of([])));
        ops.extend(self.set(Role::Entered(id), Expr::Bool(true)));
        ops
    }

    /// Lets an entry that is under way go on to `target`.
    pub(super) fn lead_to(&self, referrer: Referrer, target: &Reference) -> Vec<Op> {
        let mut ops = self.evaluate_arguments(referrer, target);
        ops.extend(self.store_arguments(target));
        ops.push(Op::Set(ROUTE.into(), route_to(target.state)));
        ops
    }

    /// Enters the child of a composite state that the route leads to, or else that `initial` does.
    pub(super) fn enter_below(&mut self, id: StateId) -> Vec<Op> {
        let state = &self.model.states[id];
        let region = state.region.min(self.program.route_length - 1);
        let next = Builtin::RouteIn.of([ROUTE.into(), Expr::index(region)]);

        let mut rules = self.model.rules_of(id);
        let best = rules
            .find(|(_, rule)| matches!(rule.trigger, Trigger::Best) && state.initial.is_empty());
        let mut by_initial = Vec::from_iter(best.map(|(rule, _)| self.best_at_entry(rule)));
        for (index, line) in state.initial.iter().enumerate().rev() {
            let test = self.condition_for(None, Some(id), line.condition);
            by_initial = vec![Op::If(
                test,
                self.lead_to(Referrer::Initial(id, index), &line.target),
                by_initial,
            )];
        }
        let routed = vec![(state.descendants.clone(), Vec::new())];

        let (mut arms, mut bare) = (Vec::new(), Vec::new());
        for &child in &state.children {
            if !self.has_bare_entry(child) {
                let states = child..self.model.states[child].descendants.end;
                arms.push((states, vec![self.call_enter(child)]));
            } else if bare.is_empty() {
                let job = Job::EnterBare(state.region);
                bare.push(Op::Do(self.call(job, [next.clone()])));
            }
        }
        vec![
            Op::Switch(next.clone(), routed, by_initial),
            Op::Switch(next, arms, bare),
        ]
    }
}
