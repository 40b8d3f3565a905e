//! Leaving and entering.

use std::collections::BTreeSet;

use super::arguments::Arguments;
use super::branch::Branch;
use super::cooldown::Owner;
use super::{Run, Visit};
use crate::chart::{Block, History, Item, Kind, ROOT, StateId, Target};
use crate::coverage::{Cause, Situation};

#[derive(Default)]
struct Route {
    /// The states that an entry must take. Where it names no child, `initial` decides.
    states: BTreeSet<StateId>,
    arguments: Arguments,
}

impl Run<'_, '_> {
    pub fn transition(&mut self, target: &Target, arguments: Arguments, effect: Option<&Block>) {
        let (chart, id) = (self.chart, target.state);
        self.tell_observer(format!("going to S{id}"));
        let outermost = self.outermost_entered(target);
        let keeps_arguments = target.given.is_empty() && self.brain.is_active(id);
        self.leave(self.outermost_left(target));
        self.run_block(id, effect);

        let mut route = Route {
            states: chart.lineage(id).collect(),
            arguments,
        };
        if keeps_arguments {
            self.cover_if(
                !chart.states[id].arguments.is_empty(),
                Situation::RestartKeptArguments,
            );
            route.arguments.insert(id, self.present_arguments(id));
        }
        if let Some(history) = target.history {
            self.restore(id, history, &mut route);
        }
        self.enter(outermost, &route);
        if chart.is_final(id) {
            self.complete(chart.states[id].parent.unwrap());
        }
    }

    /// Adds what the record of `target` holds, if it has one.
    fn restore(&mut self, target: StateId, history: History, route: &mut Route) {
        let chart = self.chart;
        let Some(mut record) = self.memory(target).histories.get(&target).cloned() else {
            self.cover_if(
                route.arguments.contains_key(&target),
                Situation::HistoryUsedGivenArguments,
            );
            return;
        };
        record.retain(|&state| {
            !chart.is_final(state)
                && (history == History::Deep || chart.states[state].parent == Some(target))
        });
        for state in record.into_iter().chain([target]) {
            let arguments = self.memory(target).arguments[&state].clone();
            self.cover_if(
                !arguments.is_empty(),
                if state == target {
                    Situation::HistoryRestoredOwnArguments
                } else {
                    Situation::HistoryRestoredInnerArguments
                },
            );
            route.states.insert(state);
            route.arguments.insert(state, arguments);
        }
    }

    fn outermost_entered(&self, target: &Target) -> StateId {
        let has_active_parent = |&state: &StateId| {
            self.brain
                .is_active(self.chart.states[state].parent.unwrap())
        };
        self.chart
            .lineage(target.outermost_afresh())
            .find(has_active_parent)
            .unwrap()
    }

    pub fn outermost_left(&self, target: &Target) -> StateId {
        let entered = self.outermost_entered(target);
        let kept = self.chart.states[entered].parent.unwrap();
        match self.chart.states[kept].kind {
            Kind::Parallel => entered,
            _ => self.brain.active_children(kept)[0],
        }
    }

    pub fn enter_root(&mut self) {
        self.enter(ROOT, &Route::default());
    }

    fn enter(&mut self, id: StateId, route: &Route) {
        let state = &self.chart.states[id];
        self.set_arguments(id, route.arguments.get(&id).map_or(&[], Vec::as_slice));
        let visit = Visit {
            serial: self.brain.entries,
            skips_advance: !self.has_advanced,
            sequence: Branch::new(&state.sequence, &[]),
            ..Visit::default()
        };
        self.brain.entries += 1;
        self.brain.active.insert(id, visit);
        self.report.changed = true;
        self.reach(Item::State(id));
        self.tell_observer(format!("entered S{id}"));
        self.set_lets(id);
        self.run_block(id, state.enter.as_ref());

        match state.kind {
            Kind::Parallel => state
                .children
                .iter()
                .for_each(|&region| self.enter(region, route)),
            Kind::Embed => {
                self.brain.memories.remove(&state.children[0]);
                self.enter(state.children[0], &Route::default());
            }
            Kind::Composite => self.enter_child(id, route),
            Kind::Plain | Kind::Final | Kind::Sequence => {}
        }
    }

    fn enter_child(&mut self, id: StateId, route: &Route) {
        let state = &self.chart.states[id];
        if let Some(&child) = state
            .children
            .iter()
            .find(|child| route.states.contains(child))
        {
            return self.enter(child, route);
        }
        let line = state
            .initial
            .iter()
            .find(|(_, condition)| self.holds(id, condition.as_ref()));
        let target = line.map_or_else(|| self.pick_at_entry(id), |line| &line.0);
        let route = Route {
            states: self.chart.lineage(target.state).collect(),
            arguments: self.arguments(id, target, false),
        };
        self.enter_child(id, &route);
    }

    pub fn leave(&mut self, id: StateId) {
        let record = self
            .chart
            .own_descendants(id)
            .filter(|&state| self.brain.is_active(state))
            .collect();
        self.memory(id).histories.insert(id, record);

        for child in self.brain.active_children(id).into_iter().rev() {
            self.leave(child);
        }
        let sequence = std::mem::take(&mut self.visit(id).sequence);
        let cause = if self.going_from.take_if(|from| *from == id).is_some() {
            Cause::Goto
        } else {
            Cause::Exit
        };
        self.cut_off(id, sequence, cause);
        self.run_block(id, self.chart.states[id].exit.as_ref());
        let arguments = self.present_arguments(id);
        self.memory(id).arguments.insert(id, arguments);
        if let Some(time) = self.chart.states[id].cooldown {
            self.start_cooldown(id, Owner::State(id), time);
        }
        self.brain.active.remove(&id);
        self.report.changed = true;
        self.tell_observer(format!("exited S{id}"));
    }
}
