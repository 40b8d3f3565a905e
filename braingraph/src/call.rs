//! The calls that run a brain.

use core::fmt;
use core::time::Duration;

use crate::observer::Observer;
use crate::{Brain, BrainState, Listen, Observation, Observed, Report, Think, Unobserved};

/// A brain with its params, and perhaps an observer: what `.with(&params)` returns.
///
/// A brain without params has these methods itself. `O` is an [`Observation`].
///
/// ```
/// use braingraph::prelude::*;
/// use std::time::Duration;
///
/// brain! {
///     Door(weight: &mut f32);
///     params p { gives_at: f32 = 50.0 }
///     initial Shut;
///     state Shut { when *weight > p.gives_at => Broken; }
///     final state Broken;
/// }
///
/// let (mut door, params) = (Door::new(), DoorParams::default());
/// let report = door.with(&params).tick(&mut 80.0, Duration::from_millis(16));
/// assert!(report.changed && report.finished);
///
/// door.with(&params).force(&mut 0.0, DoorState::Shut);
/// assert_eq!(door.state(), Some(DoorState::Shut));
/// ```
#[must_use = "nothing runs until `tick`, `signal`, `start`, `stop` or `force` is called"]
pub struct Call<'a, B: Brain, O = Unobserved> {
    pub(crate) brain: &'a mut B,
    pub(crate) params: &'a B::Params,
    pub(crate) observation: O,
}

impl<'a, B: Brain> Call<'a, B> {
    /// Tells `observer` of everything that the call does.
    #[inline]
    pub fn observe(self, observer: &'a mut dyn Observer) -> Call<'a, B, Observed<'a>> {
        Call {
            brain: self.brain,
            params: self.params,
            observation: Observed::new(B::GRAPH, observer),
        }
    }
}

impl<B: Brain, O: Observation> Call<'_, B, O> {
    /// Lets `dt` pass: starts the brain if need be, advances the clocks, searches the polled rules
    /// once, and runs the `tick` blocks and sequences of the active states.
    #[inline(always)]
    pub fn tick<C: ?Sized>(&mut self, context: &mut C, dt: Duration) -> Report
    where
        B: Think<C>,
    {
        B::run_tick(
            self.brain,
            self.params,
            self.observation.reborrow(),
            context,
            dt,
        )
    }

    /// Searches the `on` rules at once, whatever the gates say. Starts the brain if need be.
    #[inline]
    pub fn signal<C: ?Sized, S>(&mut self, context: &mut C, signal: S) -> Report
    where
        B: Listen<C, S>,
    {
        B::run_signal(
            self.brain,
            self.params,
            self.observation.reborrow(),
            context,
            signal,
        )
    }

    /// Enters the root and goes on through `initial`, whatever the gate says. A brain that has
    /// started is left alone.
    #[inline]
    pub fn start<C: ?Sized>(&mut self, context: &mut C) -> Report
    where
        B: Think<C>,
    {
        B::run_start(
            self.brain,
            self.params,
            self.observation.reborrow(),
            context,
        )
    }

    /// Cancels running commands and leaves every active state, then resets the brain.
    #[inline]
    pub fn stop<C: ?Sized>(&mut self, context: &mut C) -> Report
    where
        B: Think<C>,
    {
        B::run_stop(
            self.brain,
            self.params,
            self.observation.reborrow(),
            context,
        )
    }

    /// Makes a transition to `state`, even from a final one. Starts the brain if need be.
    ///
    /// If a state on the way needs an argument that has no default, the report says `refused`.
    #[inline]
    pub fn force<C: ?Sized>(&mut self, context: &mut C, state: B::State) -> Report
    where
        B: Think<C>,
    {
        B::run_force(
            self.brain,
            self.params,
            self.observation.reborrow(),
            context,
            state.index(),
        )
    }
}

impl<B: Brain, O> fmt::Debug for Call<'_, B, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Call")
            .field("brain", self.brain)
            .field("params", self.params)
            .finish_non_exhaustive()
    }
}
