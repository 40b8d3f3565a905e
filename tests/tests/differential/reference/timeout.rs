//! A command that has ended beats an `after` that would leave its state.

use super::Run;
use super::sequence::Outcome;
use crate::chart::{StateId, Target};
use crate::coverage::Situation;

/// What becomes of an `after` that is due.
pub enum Verdict {
    Fires,
    /// Its state's sequence has ended, and the search goes on.
    PassedOver,
    /// Another transition was made instead, which ends the search of this state and all in it.
    SearchOver(StateId),
}

impl Run<'_, '_> {
    /// Polls the commands that a transition from `state` to `target` would cancel.
    pub fn before_timeout(&mut self, state: StateId, target: &Target) -> Verdict {
        if self.is_running_command(state) {
            match self.finish(state) {
                Outcome::Paused if self.is_running_command(state) => {
                    self.cover(Situation::OwnCommandStillRunning);
                }
                Outcome::Paused => self.cover(Situation::OwnSequenceStopped),
                Outcome::Left => {
                    self.cover(Situation::OwnGoto);
                    return Verdict::SearchOver(state);
                }
                Outcome::Ended => {
                    self.cover(Situation::OwnSequenceEnded);
                    let entries = self.brain.entries;
                    self.complete(state);
                    // Every transition enters a state.
                    return if self.brain.entries == entries {
                        Verdict::PassedOver
                    } else {
                        Verdict::SearchOver(state)
                    };
                }
            }
        }

        let (chart, outermost) = (self.chart, self.outermost_left(target));
        for other in std::iter::once(outermost).chain(chart.descendants(outermost)) {
            // A state that was entered in this search has not yet started a command.
            if other == state || !self.is_running_command(other) {
                continue;
            }
            // Inside a suspended state, no gate has been read.
            if self.visit(other).gate != Some(true) {
                self.cover(Situation::OtherSuspended);
                continue;
            }
            if !chart.contains(state, other) {
                self.cover(Situation::OtherInAnotherRegion);
            }
            if chart.root_of(other) != chart.root_of(state) {
                self.cover(Situation::OtherInEmbeddedBrain);
            }
            match self.finish(other) {
                Outcome::Paused if self.is_running_command(other) => {
                    self.cover(Situation::OtherCommandStillRunning);
                }
                Outcome::Paused => self.cover(Situation::OtherSequenceStopped),
                Outcome::Left => {
                    self.cover(Situation::OtherGoto);
                    let holds_both = |&outer: &StateId| chart.contains(outer, other);
                    return Verdict::SearchOver(chart.lineage(state).find(holds_both).unwrap());
                }
                Outcome::Ended => {
                    self.cover(Situation::OtherSequenceEnded);
                    self.announce_done(other);
                }
            }
        }
        Verdict::Fires
    }
}
