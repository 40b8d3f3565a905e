//! The user's own Rust: conditions, durations and blocks.

use super::Generator;
use crate::chart::{Action, Block, Condition, StateId, Time};
use crate::shared::world::{FLAGS, SIGNALS};

impl Generator {
    pub fn flag(&mut self) -> Condition {
        Condition::Flag(self.rng.u8(..FLAGS))
    }

    pub fn condition(&mut self, state: StateId) -> Condition {
        let operand = |this: &mut Self| Box::new(this.condition(state));
        match self.rng.u8(..20) {
            0..3 => Condition::Not(operand(self)),
            3..5 => Condition::And(operand(self), operand(self)),
            5..7 => Condition::Or(operand(self), operand(self)),
            7..9 if self.chart.header_of(state).counts => Condition::CountBelow(self.rng.u8(1..4)),
            9..11 if self.chart.header_of(state).pause.is_some() => Condition::PauseIsZero,
            _ => self.flag(),
        }
    }

    pub fn mentions_params(&mut self, state: StateId) -> bool {
        self.chart.header_of(state).pause.is_some() && self.chance(25)
    }

    /// A block that ends by raising a signal, now and then, if the brain can raise one.
    pub fn raising_block(&mut self, state: StateId) -> Option<Block> {
        (self.chart.header_of(state).raises && self.chance(40)).then(|| {
            let mut block = self.block(state);
            block.actions.push(Action::Raise(self.rng.u8(..SIGNALS)));
            block
        })
    }

    pub fn millis(&mut self) -> u64 {
        self.rng.choice([0, 10, 10, 15, 20, 30, 50]).unwrap()
    }

    pub fn time(&mut self, state: StateId) -> Time {
        match self.rng.u8(..4) {
            0 => Time::Asked(self.millis()),
            1 if self.chart.header_of(state).pause.is_some() => Time::Param,
            _ => Time::Millis(self.millis()),
        }
    }

    pub fn block(&mut self, state: StateId) -> Block {
        let header = self.chart.header_of(state);
        let action = |_| match self.rng.u8(..10) {
            0 => Some(Action::Flip(self.rng.u8(..FLAGS))),
            1..3 if header.counts => Some(Action::Count),
            3..5 if header.raises => Some(Action::Raise(self.rng.u8(..SIGNALS))),
            5 => self.maybe(30, |this| Action::ReturnIf(this.flag())),
            6 if header.pause.is_some() => Some(Action::ReadPause),
            _ => None,
        };
        let actions = (0..2).filter_map(action).collect();
        Block {
            tag: self.tag(),
            actions,
        }
    }
}
