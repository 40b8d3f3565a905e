//! The user's own Rust.

use std::time::Duration;

use super::Run;
use crate::chart::{Action, Block, Condition, StateId, Time};

pub const MAX_RAISED: usize = 64;

impl Run<'_, '_> {
    /// A condition that is left out is true.
    pub fn holds(&mut self, state: StateId, condition: Option<&Condition>) -> bool {
        condition.is_none_or(|condition| self.test(state, condition))
    }

    pub fn test(&mut self, state: StateId, condition: &Condition) -> bool {
        match condition {
            Condition::Flag(flag) => self.world.flag(*flag),
            Condition::CountBelow(limit) => {
                let count = self.memory(state).count;
                self.world.echo(count) < *limit
            }
            Condition::Not(inner) => !self.test(state, inner),
            Condition::And(left, right) => self.test(state, left) && self.test(state, right),
            Condition::Or(left, right) => self.test(state, left) || self.test(state, right),
        }
    }

    pub fn duration(&self, state: StateId, time: Time) -> Duration {
        match time {
            Time::Millis(millis) => Duration::from_millis(millis),
            Time::Param => Duration::from_millis(self.chart.header_of(state).pause.unwrap()),
            Time::Asked(millis) => self.world.time(millis),
        }
    }

    pub fn run_block(&mut self, state: StateId, block: Option<&Block>) {
        if let Some(block) = block {
            self.world.block(block.tag);
            self.perform(state, &block.actions);
        }
    }

    pub fn perform(&mut self, state: StateId, actions: &[Action]) {
        for action in actions {
            match action {
                Action::Flip(flag) => self.world.flip(*flag),
                Action::Count => self.memory(state).count = (self.memory(state).count + 1) % 4,
                Action::Raise(signal) => {
                    self.raised += 1;
                    if self.raised <= MAX_RAISED {
                        self.queue.push_back(*signal);
                    }
                }
                Action::ReturnIf(condition) => {
                    if self.test(state, condition) {
                        return;
                    }
                }
            }
        }
    }
}
