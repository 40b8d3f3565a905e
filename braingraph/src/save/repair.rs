//! What a brain must do at its next call, when it was saved before an edit.

use alloc::boxed::Box;
use alloc::collections::VecDeque;

use super::Saved;
use super::clean_up::Plan;
use super::format::CleanUp;
use super::staged::Arguments;

/// One thing to do. The numbers are states.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Repair<Command> {
    /// Cancel a command that the state's old sequence was running.
    Cancel(usize, Command),
    /// Give the variable with this number, which is new in an active state, its written value.
    Evaluate(usize),
    /// Run the `let`s and the `enter` block of a state that is new around an active one.
    Arrive(usize),
    /// Go on into what is new inside a state that was a leaf: its children, or an embedded brain.
    Descend(usize),
    /// Enter a region that is new in an active parallel state.
    Enter(usize),
    /// Let the brain that a state embeds, or the `routine!` with this number, make its own repairs.
    Guest(usize),
    /// Run the `defer` at this site, which an edited sequence had pending.
    Defer(usize),
}

/// The repairs that are owed. Boxed, so that an instance with none pays one word.
///
/// While there are any, the root region is in a place of its own, so that no tick tests for them.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Repairs<Command>(Option<Box<Owed<Command>>>);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
struct Owed<Command> {
    /// The old sequences end before anything new begins.
    clean_ups: VecDeque<Plan>,
    list: VecDeque<Repair<Command>>,
    /// For the next `force`. They are no repair, and are here so that they make no instance larger.
    staged: Option<Arguments>,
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

    pub(super) fn are_owed(&self) -> bool {
        self.0.is_some()
    }

    /// Keeps the root region's true place, if any repair is owed, and says whether one is.
    pub(super) fn keep_place(&mut self, place: usize) -> bool {
        self.0.as_mut().map(|owed| owed.place = place).is_some()
    }

    fn owed(&mut self) -> &mut Owed<Command> {
        self.0.get_or_insert_with(|| {
            Box::new(Owed {
                clean_ups: VecDeque::new(),
                list: VecDeque::new(),
                staged: None,
                place: 0,
            })
        })
    }

    pub(super) fn push(&mut self, repair: Repair<Command>) {
        self.owed().list.push_back(repair);
    }

    pub(super) fn push_clean_up(&mut self, plan: Plan) {
        self.owed().clean_ups.push_back(plan);
    }

    pub(super) fn staged(&self) -> Option<&Arguments> {
        self.0.as_ref()?.staged.as_ref()
    }

    pub(super) fn stage(&mut self, arguments: Arguments) {
        self.owed().staged = Some(arguments);
    }

    pub(super) fn unstage(&mut self) -> Option<Arguments> {
        let owed = self.0.as_mut()?;
        let arguments = owed.staged.take()?;
        if owed.clean_ups.is_empty() && owed.list.is_empty() {
            self.0 = None;
        }
        Some(arguments)
    }

    pub(super) fn clean_ups(&self) -> impl Iterator<Item = CleanUp> {
        self.0
            .iter()
            .flat_map(|owed| &owed.clean_ups)
            .map(Plan::saved)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Repair<Command>> {
        self.0.iter().flat_map(|owed| &owed.list)
    }
}

/// Takes the next repair, and gets the brain ready for it.
#[cold]
pub fn next_repair<B: Saved>(brain: &mut B) -> Option<Repair<B::Command>> {
    let mut owed = brain.slots_mut().repairs.0.take()?;
    let mut next = None;
    while let (None, Some(plan)) = (&next, owed.clean_ups.front_mut()) {
        match plan.next(brain) {
            Some(task) => next = task.into_repair::<B>(),
            None => drop(owed.clean_ups.pop_front()),
        }
    }
    let next = next.or_else(|| owed.list.pop_front());
    if next.is_some() {
        brain.slots_mut().repairs.0 = Some(owed);
    } else if let Some(arguments) = owed.staged {
        brain.slots_mut().repairs.stage(arguments);
    }
    next
}
