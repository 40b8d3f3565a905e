//! The steps of a tick as types, and what comes of taking them.

/// Which of steps 2 to 4 a sweep takes. Taking them together dispatches on the state only once.
pub trait Steps {
    /// Whether this is [`Whole`].
    const WHOLE: bool = false;
    /// Step 2: clocks and `for` conditions.
    const ADVANCE: bool = false;
    /// Step 3: the polled rules.
    const SEARCH: bool = false;
    /// Step 4: `tick` blocks and sequences.
    const ACT: bool = false;
}

/// Step 2.
pub enum Advance {}
/// Step 3.
pub enum Search {}
/// Step 4.
pub enum Act {}
/// Steps 2 and 3.
pub enum Decide {}
/// The root's gate, steps 2 and 3, and step 4 too unless step 3 moves or raises a signal.
/// Reading the gate after the dispatch saves asking whether the brain has started or finished.
pub enum Whole {}

impl Steps for Advance {
    const ADVANCE: bool = true;
}
impl Steps for Search {
    const SEARCH: bool = true;
}
impl Steps for Act {
    const ACT: bool = true;
}
impl Steps for Decide {
    const ADVANCE: bool = true;
    const SEARCH: bool = true;
}
impl Steps for Whole {
    const WHOLE: bool = true;
    const ADVANCE: bool = true;
    const SEARCH: bool = true;
    const ACT: bool = true;
}

/// How a sweep ended.
#[derive(Debug, Clone, Copy)]
pub enum Swept {
    /// With no transition.
    Still,
    /// With a transition in step 3, and before step 4.
    MovedInSearch,
    /// With a transition in step 4.
    MovedInAct,
    /// With no transition, and before step 4, as raised signals come first.
    Interrupted,
    /// At once, as the root's gate is false.
    Suspended,
    /// At once, as the brain has not started.
    Unstarted,
    /// At once, as the brain is a loaded save that is owed repairs.
    Owed,
    /// At once, as the brain is finished.
    Finished,
}

impl Swept {
    /// Whether a transition was made.
    #[inline(always)]
    pub fn moved(self) -> bool {
        matches!(self, Self::MovedInSearch | Self::MovedInAct)
    }
}

/// How a sequence's turn ended.
#[derive(Debug, Clone, Copy)]
pub enum Flow {
    /// At a step that takes time.
    Paused,
    /// With the sequence's end, well or not.
    Ended,
    /// With a `goto`.
    Moved,
}
