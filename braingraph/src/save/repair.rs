//! What a brain must do at its next call, when it was saved before an edit.

use alloc::boxed::Box;
use alloc::collections::VecDeque;

/// One thing to do. The numbers are states.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Repair<Command> {
    /// Cancel a command that the state's old sequence was running.
    Cancel(usize, Command),
    /// Run the `enter` block of a state that is new around an active one.
    Arrive(usize),
    /// Go on into what is new inside a state that was a leaf: its children, or an embedded brain.
    Descend(usize),
    /// Enter a region that is new in an active parallel state.
    Enter(usize),
    /// Let the brain that a state embeds make its own repairs.
    Guest(usize),
    /// Run the `defer` at this site, which an edited sequence had pending.
    Defer(usize),
    /// Cut off the `routine!` with this number, which an edited sequence was in.
    CutOff(usize),
}

/// The repairs that are owed. Boxed, so that an instance with none pays one word.
///
/// While there are any, the root region is in a place of its own, so that no tick tests for them.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Repairs<Command>(Option<Box<Owed<Command>>>);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
struct Owed<Command> {
    list: VecDeque<Repair<Command>>,
    /// The root region's true place.
    place: usize,
}

impl<Command> Repairs<Command> {
    /// No repairs.
    pub const NONE: Self = Self(None);

    /// The root region's true place, while repairs are owed.
    #[inline(always)]
    pub fn place(&self) -> usize {
        self.0.as_ref().map_or(0, |owed| owed.place)
    }

    /// Takes the next.
    #[cold]
    pub fn pop(&mut self) -> Option<Repair<Command>> {
        let next = self.0.as_mut()?.list.pop_front();
        self.0.take_if(|rest| rest.list.is_empty());
        next
    }

    pub(super) fn are_owed(&self) -> bool {
        self.0.is_some()
    }

    /// Keeps the root region's true place, if any repair is owed, and says whether one is.
    pub(super) fn keep_place(&mut self, place: usize) -> bool {
        self.0.as_mut().map(|owed| owed.place = place).is_some()
    }

    pub(super) fn push(&mut self, repair: Repair<Command>) {
        let (list, place) = (VecDeque::new(), 0);
        let owed = self.0.get_or_insert_with(|| Box::new(Owed { list, place }));
        // The old commands end before anything new begins.
        let is_cancel = |repair: &Repair<Command>| matches!(repair, Repair::Cancel(..));
        let at = if is_cancel(&repair) {
            owed.list.partition_point(is_cancel)
        } else {
            owed.list.len()
        };
        owed.list.insert(at, repair);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Repair<Command>> {
        self.0.iter().flat_map(|owed| &owed.list)
    }
}
