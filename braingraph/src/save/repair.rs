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
}

/// The repairs that are owed, in order. Boxed, so that an instance with none pays one word.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[expect(clippy::box_collection, reason = "the box is there for its size")]
pub struct Repairs<Command>(Option<Box<VecDeque<Repair<Command>>>>);

impl<Command> Repairs<Command> {
    /// No repairs.
    pub const NONE: Self = Self(None);

    /// Whether any is owed.
    #[inline(always)]
    pub fn are_owed(&self) -> bool {
        self.0.is_some()
    }

    /// Takes the next.
    #[cold]
    pub fn pop(&mut self) -> Option<Repair<Command>> {
        let next = self.0.as_mut()?.pop_front();
        self.0.take_if(|rest| rest.is_empty());
        next
    }

    pub(super) fn push(&mut self, repair: Repair<Command>) {
        let list = self.0.get_or_insert_default();
        // The old commands end before anything new begins.
        let cancels = list
            .iter()
            .take_while(|repair| matches!(repair, Repair::Cancel(..)))
            .count();
        let at = if matches!(repair, Repair::Cancel(..)) {
            cancels
        } else {
            list.len()
        };
        list.insert(at, repair);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Repair<Command>> {
        self.0.iter().flat_map(|list| list.iter())
    }
}
