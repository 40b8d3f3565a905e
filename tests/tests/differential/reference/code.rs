//! The user's own Rust.

use std::time::Duration;

use super::Run;
use crate::chart::{Action, Argument, Block, Condition, StateId, Time};
use crate::coverage::Situation;

pub const MAX_RAISED: usize = 64;

impl Run<'_, '_> {
    /// Comes before each piece of Rust that is written in `state`.
    pub fn read_argument(&self, state: StateId, mentions_params: bool) {
        let root = self.chart.root_of(state);
        let Some(argument) = self
            .chart
            .header_of(root)
            .argument
            .filter(|_| mentions_params)
        else {
            return;
        };
        // The argument is itself a piece of the host's Rust.
        let host = self.chart.states[root].parent.unwrap();
        self.read_argument(host, argument != Argument::Built);
        if argument != Argument::Field {
            if let Some(variable) = self.chart.states[host].embed_variable {
                self.world.echo(self.read(host, variable));
                self.cover(Situation::VariableInEmbedArgument);
            }
            self.world.argument(root, ());
            self.cover(Situation::ArgumentRead);
        }
        if argument == Argument::Copied
            && matches!(
                self.chart.header_of(host).argument,
                Some(Argument::Copied | Argument::Built)
            )
        {
            self.cover(Situation::ArgumentReadForArgument);
        }
    }

    /// A condition that is left out is true.
    pub fn holds(&mut self, state: StateId, condition: Option<&Condition>) -> bool {
        condition.is_none_or(|condition| {
            self.read_argument(state, condition.mentions_params());
            self.test(state, condition)
        })
    }

    fn test(&mut self, state: StateId, condition: &Condition) -> bool {
        match condition {
            Condition::Flag(flag) => self.world.flag(*flag),
            Condition::CountBelow(limit) => {
                let count = self.memory(state).count;
                self.world.echo(count) < *limit
            }
            Condition::IsEven(variable) => self
                .world
                .echo(self.read(state, *variable))
                .is_multiple_of(2),
            Condition::PauseIsZero => self.world.echo(self.pause(state).is_zero()),
            Condition::In(other) => self.brain.is_active(*other),
            Condition::Ready(other) => self.is_ready(*other),
            Condition::Let(variable, flag, value) => {
                let found = self.world.find(*flag, self.origin(state, *value));
                self.brain
                    .values
                    .extend(found.map(|found| (variable.tag, found)));
                found.is_some()
            }
            Condition::Binding(operands) => {
                operands.iter().all(|operand| self.test(state, operand))
            }
            Condition::Not(inner) => !self.test(state, inner),
            Condition::And(left, right) => self.test(state, left) && self.test(state, right),
            Condition::Or(left, right) => self.test(state, left) || self.test(state, right),
        }
    }

    fn pause(&self, state: StateId) -> Duration {
        Duration::from_millis(self.chart.header_of(state).pause.unwrap())
    }

    pub fn duration(&self, state: StateId, time: Time) -> Duration {
        self.read_argument(state, matches!(time, Time::Param));
        match time {
            Time::Millis(millis) => Duration::from_millis(millis),
            Time::Param => self.pause(state),
            Time::Asked(millis) => self.world.time(millis),
            Time::Variable(variable) => self.world.time(self.read(state, variable).into()),
        }
    }

    pub fn run_block(&mut self, state: StateId, block: Option<&Block>) {
        if let Some(block) = block {
            self.read_argument(state, block.mentions_params());
            self.world.block(block.tag);
            self.perform(state, &block.actions);
        }
    }

    pub fn perform(&mut self, state: StateId, actions: &[Action]) {
        for action in actions {
            match action {
                Action::Flip(flag) => self.world.flip(*flag),
                Action::Count => self.memory(state).count = (self.memory(state).count + 1) % 4,
                Action::ReadPause => {
                    self.world.echo(self.pause(state));
                }
                Action::Raise(signal) => {
                    self.raised += 1;
                    if self.raised <= MAX_RAISED {
                        self.queue.push_back(*signal);
                    }
                }
                Action::Show(variable) => {
                    self.world.echo(self.read(state, *variable));
                }
                Action::Change(variable) => {
                    let value = self.world.value(self.read(state, *variable));
                    self.assign(state, *variable, value);
                }
                Action::KeepSignal(keeper) => {
                    let signal = self.world.echo(self.signal);
                    if let Some(variable) = keeper {
                        self.assign(state, *variable, signal);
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
