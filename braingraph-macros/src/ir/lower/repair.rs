//! What a brain does at its first call after a load, if it was edited since the save.

use super::Lowerer;
use super::values::{MOVED, ROUTE, STATE, TARGET, case, note_move, route_to};
use crate::ir::{Builtin, Event, Expr, Op, Piece, Request, Role};
use crate::model::{Kind, ROOT};

impl Lowerer<'_> {
    /// Makes the repairs, which `save::Repair` lists, and returns whether a state was entered.
    pub(super) fn mend(&mut self) -> Vec<Op> {
        let model = self.model;
        let (mut arrivals, mut descents) = (Vec::new(), Vec::new());
        let (mut regions, mut guests) = (Vec::new(), Vec::new());
        let mut values = Vec::new();
        for (id, state) in model.states.iter().enumerate().skip(1) {
            for &variable in state.arguments.iter().chain(&state.lets) {
                if model.variables[variable].value.is_some() {
                    values.push(case(variable, vec![self.evaluate(variable)]));
                }
            }
            let lets = state.lets.iter().map(|&it| self.evaluate(it));
            let arrival: Vec<_> = lets.chain(self.run(Piece::Enter(id))).collect();
            if !state.children.is_empty() && !arrival.is_empty() {
                arrivals.push(case(id, arrival));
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
            let ops = self.run_defer(site);
            defers.extend((!ops.is_empty()).then(|| case(site.0, ops)));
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
            ("Evaluate", vec![by_state(values)]),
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

    /// What a `force` does between its exits and its entries, to take the arguments that a debugger gave.
    pub(super) fn take_staged(&self) -> Vec<Op> {
        let mut ops = Vec::new();
        for (id, state) in self.model.states.iter().enumerate() {
            if self.model.header.serde.is_some() && !state.arguments.is_empty() {
                let take = |otherwise| Builtin::TakeArguments.of([Expr::index(id), otherwise]);
                let take = match self.slot(Role::Given(id)) {
                    Some(given) => Op::Set(given.clone(), take(given)),
                    None => Op::Do(take(Expr::Number(0))),
                };
                // States off the way to the target may share their slots with those on it.
                let on_the_way = (id..state.descendants.end, vec![take]);
                ops.push(Op::Switch(TARGET.into(), vec![on_the_way], Vec::new()));
            }
        }
        if !ops.is_empty() {
            ops.push(Op::Do(Builtin::DropArguments.of([])));
        }
        ops
    }
}
