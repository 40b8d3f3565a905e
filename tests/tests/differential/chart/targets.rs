//! Where rules, `goto` and `initial` lead.

use super::{Condition, StateId, Value};

#[derive(PartialEq)]
pub struct Target {
    pub state: StateId,
    pub history: Option<History>,
    /// The states that are given arguments, from the outside in.
    pub given: Vec<(StateId, Vec<Value>)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum History {
    Shallow,
    Deep,
}

/// The `best` rule.
pub struct Best {
    /// The margin, and whether it mentions the params.
    pub margin: Option<(f32, bool)>,
    pub arms: Vec<BestArm>,
}

pub struct BestArm {
    /// The world adds a little to it, which it works out from `input`.
    pub score: f32,
    pub input: Value,
    pub condition: Option<Condition>,
    pub target: Target,
}

impl Target {
    pub const fn bare(state: StateId) -> Self {
        Self {
            state,
            history: None,
            given: Vec::new(),
        }
    }

    /// The outermost state that is entered even if it is active.
    pub fn outermost_afresh(&self) -> StateId {
        self.given.first().map_or(self.state, |given| given.0)
    }
}
