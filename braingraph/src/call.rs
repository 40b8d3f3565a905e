//! The calls that run a brain, and what they report.

use core::fmt;
use core::time::Duration;

use crate::observer::Observer;
use crate::runtime::{Observed, Unobserved, Watch};
use crate::{Brain, BrainState, Listen, Think};

/// A brain with its params, and perhaps an observer: what `.with(&params)` returns.
#[must_use = "nothing runs until `tick`, `signal`, `start`, `stop` or `force` is called"]
pub struct Call<'a, B: Brain, W = Unobserved> {
    pub(crate) brain: &'a mut B,
    pub(crate) params: &'a B::Params,
    pub(crate) watch: W,
}

impl<'a, B: Brain> Call<'a, B> {
    /// Tells `observer` of everything that the call does.
    #[inline]
    pub fn observe(self, observer: &'a mut dyn Observer) -> Call<'a, B, Observed<'a>> {
        Call {
            brain: self.brain,
            params: self.params,
            watch: Observed::new(B::GRAPH, observer),
        }
    }
}

impl<B: Brain, W: Watch> Call<'_, B, W> {
    /// Lets `dt` pass: starts the brain if need be, advances the clocks, searches the polled rules
    /// once, and runs the `tick` blocks and sequences of the active states.
    #[inline(always)]
    pub fn tick<C: ?Sized>(&mut self, context: &mut C, dt: Duration) -> Report
    where
        B: Think<C>,
    {
        B::run_tick(self.brain, self.params, &mut self.watch, context, dt)
    }

    /// Searches the `on` rules at once, whatever the gates say. Starts the brain if need be.
    #[inline]
    pub fn signal<C: ?Sized, S>(&mut self, context: &mut C, signal: S) -> Report
    where
        B: Listen<C, S>,
    {
        B::run_signal(self, context, signal)
    }

    /// Enters the root and goes on through `initial`, whatever the gate says. A brain that has
    /// started is left alone.
    #[inline]
    pub fn start<C: ?Sized>(&mut self, context: &mut C) -> Report
    where
        B: Think<C>,
    {
        B::run_start(self, context)
    }

    /// Cancels running commands and leaves every active state, then resets the brain.
    #[inline]
    pub fn stop<C: ?Sized>(&mut self, context: &mut C) -> Report
    where
        B: Think<C>,
    {
        B::run_stop(self, context)
    }

    /// Makes a transition to `state`, even from a final one. Starts the brain if need be.
    #[inline]
    pub fn force<C: ?Sized>(&mut self, context: &mut C, state: B::State) -> Report
    where
        B: Think<C>,
    {
        B::run_force(self, context, state.index())
    }
}

impl<B: Brain, W> fmt::Debug for Call<'_, B, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Call")
            .field("brain", self.brain)
            .field("params", self.params)
            .finish_non_exhaustive()
    }
}

/// What came of a call. It may be ignored.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
// A whole word is moved in one instruction, and five bytes through a call in a debug build.
#[repr(align(8))]
pub struct Report {
    /// A state was entered or left, in this brain or one embedded in it.
    pub changed: bool,
    /// The root's gate was false, so the tick did nothing.
    pub suspended: bool,
    /// The brain is finished, by this call or an earlier one.
    pub finished: bool,
    /// A signal, sent or raised, matched no rule and was dropped.
    pub unhandled: bool,
    /// More than [`MAX_RAISED`](crate::MAX_RAISED) signals were raised, and the rest were dropped.
    pub overrun: bool,
}

// For generated code, which cannot write the struct out.
#[doc(hidden)]
impl Report {
    pub const SUSPENDED: Self = Self {
        suspended: true,
        ..Self::NOTHING
    };
    pub const FINISHED: Self = Self {
        finished: true,
        ..Self::NOTHING
    };
    pub const NOTHING: Self = Self {
        changed: false,
        suspended: false,
        finished: false,
        unhandled: false,
        overrun: false,
    };
}
