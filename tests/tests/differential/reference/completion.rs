//! What follows when a state becomes done.

use super::Run;
use super::calls::Next;
use crate::chart::{Kind, StateId, Trigger};
use crate::coverage::Situation;

impl Run<'_, '_> {
    /// `state` has just become done.
    pub fn complete(&mut self, state: StateId) {
        self.announce_done(state);
        let written = &self.chart.states[state];
        if written.header.is_some() || self.queue.is_empty() {
            self.pending.remove(&state);
            return self.try_endings(state);
        }
        self.pending.insert(state);
        self.cover(match written.kind {
            Kind::Sequence => Situation::SequencePending,
            Kind::Parallel => Situation::ParallelPending,
            Kind::Embed => Situation::HostPending,
            _ => Situation::CompositePending,
        });
    }

    /// Tells the observer, and lets the `done` and `failed` rules fire again.
    pub fn announce_done(&mut self, state: StateId) {
        let failed = self.visit(state).failed == Some(true);
        self.tell_observer(format!("done S{state}, failed: {failed}"));
        for rule in &self.chart.states[state].rules {
            if matches!(rule.trigger, Trigger::Done(_) | Trigger::Failed) {
                self.visit(state).spent.remove(&rule.tag);
            }
        }
    }

    /// The signals that `state` was pending for have been delivered.
    pub fn resume_completion(&mut self, state: StateId) {
        if self.brain.is_active(state) && self.brain.is_done(state) {
            self.cover(Situation::PendingResumed);
            self.try_endings(state);
        } else {
            self.cover(Situation::PendingUndoneBySignal);
        }
    }

    /// Tries the state's own rules, and then sees whether its parent is done too.
    fn try_endings(&mut self, state: StateId) {
        let written = &self.chart.states[state];
        for rule in written.rules.iter().filter(|_| !written.committed) {
            if self.takes_ending(state, rule) && self.fire(state, rule) == Next::Onwards {
                return;
            }
        }
        if let Some(parent) = written.parent
            && matches!(self.chart.states[parent].kind, Kind::Parallel | Kind::Embed)
            && self.brain.is_done(parent)
        {
            if self.has_pending_region(parent) {
                self.cover(Situation::ParallelWaitsForPendingRegion);
            } else {
                self.complete(parent);
            }
        }
    }

    fn has_pending_region(&self, state: StateId) -> bool {
        let written = &self.chart.states[state];
        let is_pending =
            |&region: &StateId| self.pending.contains(&region) || self.has_pending_region(region);
        written.kind == Kind::Parallel && written.children.iter().any(is_pending)
    }
}
