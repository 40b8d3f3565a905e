//! What a brain does at its first call after a load, if it was edited since the save.

use super::Lowerer;
use super::values::{MOVED, ROUTE, STATE, case, note_move, route_to};
use crate::ir::{Builtin, Event, Expr, Op, Piece, Request};
use crate::model::{Kind, ROOT};

impl Lowerer<'_> {
    /// Makes the repairs, which `save::Repair` lists, and returns whether a state was entered.
    pub(super) fn mend(&mut self) -> Vec<Op> {
        let model = self.model;
        let (mut arrivals, mut descents) = (Vec::new(), Vec::new());
        let (mut regions, mut guests) = (Vec::new(), Vec::new());
        for (id, state) in model.states.iter().enumerate().skip(1) {
            if !state.children.is_empty() {
                arrivals.extend(self.run(Piece::Enter(id)).map(|op| case(id, vec![op])));
            }
            if matches!(state.kind, Kind::Composite | Kind::Embed(_)) {
                descents.push(case(id, self.enter_inside(id)));
            }
            if model.parallel_parent(id).is_some() {
                regions.push(case(id, vec![self.call_enter(id)]));
            }
            if state.embed().is_some() {
                guests.push(case(id, vec![note_move(self.ask_guest(id, Request::Mend))]));
            }
        }

        let mut defers = Vec::new();
        for site in self.plan.sites.concat() {
            defers.extend(self.run_defer(site).map(|op| case(site.0, vec![op])));
            if self.kind_at(site).calls_external() {
                let guest = self.guest_at(site);
                guests.push(case(
                    guest.0,
                    vec![Op::Do(Expr::Guest(guest, Request::Mend))],
                ));
            }
        }

        let by_state = |arms| Op::Switch(STATE.into(), arms, Vec::new());
        let moved = Op::Set(MOVED.into(), Expr::Bool(true));
        let entered = Op::Report(Event::Entered, vec![STATE.into()]);
        let commands = model.declarations.commands.iter();
        let abandon = commands.map(|_| Op::Do(Builtin::Abandon.of([STATE.into()])));
        let repairs = vec![
            ("Cancel", abandon.collect()),
            ("Arrive", vec![entered, by_state(arrivals), moved.clone()]),
            ("Descend", vec![by_state(descents), moved.clone()]),
            ("Enter", vec![by_state(regions), moved]),
            ("Guest", vec![by_state(guests)]),
            ("Defer", vec![by_state(defers)]),
        ];
        vec![
            Op::return_if(!Builtin::TakeOwed.of([]), Expr::Bool(false)),
            Op::Let(MOVED, Expr::Bool(false)),
            Op::Let(ROUTE, route_to(ROOT)),
            Op::Repair(repairs),
            Op::Return(MOVED.into()),
        ]
    }
}
