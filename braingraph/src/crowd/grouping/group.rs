//! What the agents of a group have in common.

use crate::Brain;

/// How many phases of a state are told apart. Further ones share their groups.
const PHASES: usize = 4;
/// Each state has a group for each phase, and one for the suspended.
const PER_STATE: usize = PHASES + 1;

/// Agents whose next ticks are likely to take the same branches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Group {
    /// What [`Brain::innermost`] gives for the outermost region.
    pub state: usize,
    pub phase: usize,
    /// Whether the gate held their last ticks back.
    pub is_suspended: bool,
}

impl Group {
    /// One more than the highest index.
    pub fn count<B: Brain>() -> usize {
        B::GRAPH.states.len() * PER_STATE
    }

    #[inline(always)]
    pub fn of(brain: &impl Brain, is_suspended: bool) -> Self {
        Self {
            state: brain.innermost(0),
            phase: phase(brain, is_suspended),
            is_suspended,
        }
    }

    /// Whether [`of`](Self::of) would give this group, at less cost.
    #[inline(always)]
    pub fn holds(self, brain: &impl Brain, is_suspended: bool) -> bool {
        is_suspended == self.is_suspended
            && brain.is_innermost(self.state)
            && phase(brain, is_suspended) == self.phase
    }

    #[inline]
    pub fn from_index(index: usize) -> Self {
        Self {
            state: index / PER_STATE,
            phase: index % PER_STATE % PHASES,
            is_suspended: index % PER_STATE == PHASES,
        }
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.state * PER_STATE + self.phase + usize::from(self.is_suspended) * PHASES
    }
}

#[inline(always)]
fn phase(brain: &impl Brain, is_suspended: bool) -> usize {
    if is_suspended {
        0
    } else {
        brain.phase() % PHASES
    }
}
