//! What the explorer knows of an instance, and of a value.

/// The cells that are not zero, in the order of their keys. Most are zero, so a copy is cheap.
///
/// The macro runs unoptimised, where an iterator's step costs more than the rest of a pass. So the
/// explorer's hot loops count by hand.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Memory(Vec<u64>);

impl Memory {
    pub fn get(&self, key: usize) -> usize {
        let (cells, mut at) = (&*self.0, 0);
        while at < cells.len() {
            if cells[at] >> 32 == key as u64 {
                return (cells[at] & 0xffff_ffff) as usize;
            }
            at += 1;
        }
        0
    }

    pub fn set(&mut self, key: usize, value: usize) {
        let (cells, key, mut at) = (&mut *self.0, key as u64, 0);
        while at < cells.len() && cells[at] >> 32 < key {
            at += 1;
        }
        let cell = key << 32 | value as u64;
        match (at < cells.len() && cells[at] >> 32 == key, value) {
            (true, 0) => _ = self.0.remove(at),
            (true, _) => cells[at] = cell,
            (false, 0) => {}
            (false, _) => self.0.insert(at, cell),
        }
    }

    pub fn forget(&mut self, is_dead: &dyn Fn(usize) -> bool) {
        let mut at = self.0.len();
        while at > 0 {
            at -= 1;
            if is_dead((self.0[at] >> 32) as usize) {
                self.0.remove(at);
            }
        }
    }

    pub fn hash(&self, mut hash: u64) -> u64 {
        let mut cells = &*self.0;
        while let [cell, rest @ ..] = cells {
            (hash, cells) = (mix(hash, *cell), rest);
        }
        mix(hash, u64::MAX)
    }
}

/// Adds a number to a hash.
pub fn mix(hash: u64, number: u64) -> u64 {
    let hash = (hash ^ number)
        .wrapping_add(1)
        .wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (hash ^ hash >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

#[derive(Clone, Copy)]
pub enum Value {
    /// It could be anything. `Some(x)` is `x` itself.
    Open,
    None,
    /// A number, or a `bool`.
    Number(usize),
    Score(f64),
    /// A constant of the runtime's.
    Name(&'static str),
    /// An index in the machine's lists.
    List(usize),
}

impl Value {
    pub fn of(truth: bool) -> Self {
        Self::Number(usize::from(truth))
    }
}
