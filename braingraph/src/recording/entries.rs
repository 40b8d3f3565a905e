//! The entries of one block, as they are gathered.

use super::brains::Brains;
use super::format::{Entry, put};
use super::track::Change;
use crate::std_prelude::*;

#[derive(Debug, Default)]
pub struct Entries {
    /// Most agents are in this row in most frames, so each takes only about a byte.
    same_calls: Vec<u8>,
    last_agent: u64,
    pub others: Vec<u8>,
}

impl Entries {
    pub fn is_empty(&self) -> bool {
        self.same_calls.is_empty() && self.others.is_empty()
    }

    pub fn put(&mut self, entry: &Entry<'_>) {
        put(&mut self.others, entry);
    }

    /// Takes the changes of one agent.
    pub fn sink(&mut self, agent: u64) -> impl FnMut(Change<'_>, &Brains) {
        move |Change {
                  part,
                  items,
                  is_repeat,
              },
              _| {
            if is_repeat {
                put(
                    &mut self.same_calls,
                    &agent.wrapping_sub(self.last_agent).cast_signed(),
                );
                self.last_agent = agent;
            } else {
                self.put(&Entry::Part { agent, part, items });
            }
        }
    }

    pub fn move_to(&mut self, block: &mut Vec<u8>) {
        if !self.same_calls.is_empty() {
            put(block, &Entry::SameCalls(&self.same_calls));
        }
        block.append(&mut self.others);
        self.same_calls.clear();
        self.last_agent = 0;
    }
}
