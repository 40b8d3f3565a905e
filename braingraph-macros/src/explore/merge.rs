//! Ending a path where an earlier one has been. Without this, each condition would double the paths.

use super::machine::{Exit, Machine, Run};
use super::memory::{Value, mix};

/// A set of hashes. At 64 bits and a few thousand entries, a collision is not worth a check.
#[derive(Default)]
pub struct Seen(Vec<Vec<u64>>);

impl Seen {
    pub fn new(places: usize) -> Self {
        Self(vec![Vec::new(); 16 * places])
    }

    /// Says whether it is new.
    pub fn insert(&mut self, hash: u64) -> bool {
        let at = (hash >> 33) as usize % self.0.len();
        let is_new = !self.0[at].contains(&hash);
        if is_new {
            self.0[at].push(hash);
        }
        is_new
    }
}

impl Machine<'_> {
    /// Abandons the path if another came to this point of the program, through the same calls, and
    /// knew the same. The point is an address in the program.
    pub fn merge(&mut self, point: usize) -> Run {
        if self.is_replaying() || self.is_in_list || self.steady.is_some() {
            return Ok(());
        }
        self.spend(4 + self.locals.len() / 2)?;
        let waiting = self.is_waiting.map_or(2, u64::from);
        let mut hash = mix(mix(self.memory.hash(self.callers), point as u64), waiting);
        for list in [&self.known, &self.heard] {
            let mut rest = &**list;
            while let [(id, truth), others @ ..] = rest {
                (hash, rest) = (mix(hash, 2 * *id as u64 + u64::from(*truth)), others);
            }
            hash = mix(hash, u64::MAX);
        }
        let mut locals = &*self.locals;
        while let [(_, value), rest @ ..] = locals {
            (hash, locals) = (self.mix_value(hash, *value), rest);
        }
        if self.seen.insert(hash) {
            return Ok(());
        }
        Err(Exit::Abandon)
    }

    fn mix_value(&self, hash: u64, value: Value) -> u64 {
        let (kind, content) = match value {
            Value::Open => (0, 0),
            Value::None => (1, 0),
            Value::Number(number) => (2, number as u64),
            Value::Score(score) => (3, score.to_bits()),
            Value::Name(name) => {
                let (mut bytes, mut hash) = (name.as_bytes(), 0);
                while let [byte, rest @ ..] = bytes {
                    (hash, bytes) = (mix(hash, u64::from(*byte)), rest);
                }
                (4, hash)
            }
            Value::List(list) => {
                let items = self.lists[list].iter();
                (5, items.fold(0, |hash, &it| self.mix_value(hash, it)))
            }
        };
        mix(mix(hash, kind), content)
    }
}
