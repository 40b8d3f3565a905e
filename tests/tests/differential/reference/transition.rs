//! Leaving and entering.

use std::collections::BTreeSet;

use super::branch::Branch;
use super::{Run, Visit};
use crate::chart::{Block, History, Item, Kind, ROOT, StateId};
use crate::coverage::Cause;

/// The states that an entry must take. Where it names no child, `initial` decides.
type Route = BTreeSet<StateId>;

impl Run<'_, '_> {
    pub fn transition(
        &mut self,
        target: StateId,
        history: Option<History>,
        effect: Option<&Block>,
    ) {
        let chart = self.chart;
        self.tell_observer(format!("going to S{target}"));
        let parent_of = |state: StateId| chart.states[state].parent.unwrap();
        let outermost = self.outermost_entered(target);
        self.leave(self.outermost_left(target));
        self.run_block(target, effect);

        let mut route: Route = chart.lineage(target).collect();
        if let Some(history) = history {
            let record = self
                .memory(target)
                .histories
                .get(&target)
                .into_iter()
                .flatten();
            route.extend(record.filter(|&&state| {
                !chart.is_final(state) && (history == History::Deep || parent_of(state) == target)
            }));
        }
        self.enter(outermost, &route);
        if chart.is_final(target) {
            self.complete(parent_of(target));
        }
    }

    fn outermost_entered(&self, target: StateId) -> StateId {
        let has_active_parent = |&state: &StateId| {
            self.brain
                .is_active(self.chart.states[state].parent.unwrap())
        };
        self.chart.lineage(target).find(has_active_parent).unwrap()
    }

    pub fn outermost_left(&self, target: StateId) -> StateId {
        let entered = self.outermost_entered(target);
        let kept = self.chart.states[entered].parent.unwrap();
        match self.chart.states[kept].kind {
            Kind::Parallel => entered,
            _ => self.brain.active_children(kept)[0],
        }
    }

    pub fn enter_root(&mut self) {
        self.enter(ROOT, &Route::new());
    }

    fn enter(&mut self, id: StateId, route: &Route) {
        let state = &self.chart.states[id];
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
        self.run_block(id, state.enter.as_ref());

        match state.kind {
            Kind::Parallel => state
                .children
                .iter()
                .for_each(|&region| self.enter(region, route)),
            Kind::Embed => {
                self.brain.memories.remove(&state.children[0]);
                self.enter(state.children[0], &Route::new());
            }
            Kind::Composite => self.enter_child(id, route),
            Kind::Plain | Kind::Final | Kind::Sequence => {}
        }
    }

    fn enter_child(&mut self, id: StateId, route: &Route) {
        let state = &self.chart.states[id];
        if let Some(&child) = state.children.iter().find(|child| route.contains(child)) {
            return self.enter(child, route);
        }
        let line = state
            .initial
            .iter()
            .find(|(_, condition)| self.holds(id, condition.as_ref()));
        self.enter_child(id, &self.chart.lineage(line.unwrap().0).collect());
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
        self.brain.active.remove(&id);
        self.report.changed = true;
        self.tell_observer(format!("exited S{id}"));
    }
}
