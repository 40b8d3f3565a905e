//! Reading an instance of any brain, without knowing its type.

use core::fmt::Debug;
use core::time::Duration;

use super::Clock;
use super::layout::{Layout, Point, Role};

/// What an instance holds. The numbers are those of its [`Layout`].
///
/// A bound on `Brain` brings these methods into scope, so they have names that no other trait does.
pub trait Instance: Debug {
    /// What its numbers mean.
    fn __layout(&self) -> &'static Layout;

    /// The number of a region's place.
    fn __place(&self, region: usize) -> usize;

    /// The number of a branch's place, or zero.
    fn __branch(&self, _slot: usize) -> usize {
        0
    }

    /// Its clocks.
    fn __clocks(&self) -> &[Clock] {
        &[]
    }

    /// Its clocks, to change.
    fn __clocks_mut(&mut self) -> &mut [Clock] {
        &mut []
    }

    /// Lets `dt` pass in its cooldowns, and in those of the `routine!`s that it calls.
    #[inline(always)]
    fn __cool(&mut self, _dt: Duration) {}

    /// Its counters.
    fn __counters(&self) -> &[u32] {
        &[]
    }

    /// The command in a slot.
    fn __command(&self, _slot: usize) -> Option<&dyn Debug> {
        None
    }

    /// The value in a cell. It may be of a variable that is no longer alive.
    fn __variable(&self, _cell: usize) -> Option<&dyn Debug> {
        None
    }

    /// The brain that the state `id` embeds, or the `routine!` with that number.
    fn __guest(&self, _id: usize) -> Option<&dyn Instance> {
        None
    }

    /// The same, to change.
    fn __guest_mut(&mut self, _id: usize) -> Option<&mut dyn Instance> {
        None
    }

    /// Itself, for the debugger to edit, if it is saved.
    #[cfg(feature = "serde")]
    fn __editable(&mut self) -> Option<&mut dyn crate::save::Editable>
    where
        Self: Sized,
    {
        None
    }

    /// What the arguments that a debugger has staged mean for a `force` to `target`.
    #[inline(always)]
    fn __staged(&mut self, _target: usize) -> Staged
    where
        Self: Sized,
    {
        Staged::Nothing
    }
}

/// What comes of the arguments that were staged for a `force`.
#[derive(Debug, Clone, Copy)]
pub enum Staged {
    /// There are none for this target.
    Nothing,
    /// The brain has moved since, and now needs more.
    TooFew,
    /// They are enough, and this is the outermost state to enter.
    Enter(usize),
}

impl dyn Instance + '_ {
    /// Where a thread is. `None` for a branch that is not running, or a state that is not innermost.
    pub(crate) fn point(&self, thread: usize) -> Option<Point> {
        let layout = self.__layout();
        let place = match layout.graph.states.get(thread) {
            Some(state) => self.__place(state.region),
            None => self.__branch(layout.slot(Role::Branch(thread))?),
        };
        let (found, point) = layout.point(place);
        (found == thread).then_some(point)
    }

    /// The nanoseconds left of a cooldown that is not over, and whether it skips its next tick.
    pub(crate) fn cooling(&self, role: Role) -> Option<(u64, bool)> {
        self.__clocks()[self.__layout().slot(role)?].cooling()
    }

    /// The nanoseconds on a clock that counts down.
    pub(crate) fn left(&self, role: Role) -> Option<u64> {
        Some(self.__clocks()[self.__layout().slot(role)?].0)
    }
}

/// A command's slot. Showing it asks nothing of its type, so one that is not `Debug` is no second error.
pub struct Shown<'a, T>(pub &'a Option<T>);

impl<'a, T: Debug> Shown<'a, T> {
    /// The command.
    #[inline]
    pub fn __shown(self) -> Option<&'a dyn Debug> {
        Some(self.0.as_ref()?)
    }
}

/// What [`Shown`] falls back on.
pub trait NotShown: Sized {
    /// Nothing.
    fn __shown(self) -> Option<&'static dyn Debug> {
        None
    }
}

impl<T> NotShown for Shown<'_, T> {}
