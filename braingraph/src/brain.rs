//! The traits through which generic code reaches any brain.

use core::fmt::{self, Debug, Display};
use core::hash::Hash;
use core::iter::FusedIterator;
use core::time::Duration;

use crate::graph::{Graph, State};
use crate::record::Record;
use crate::runtime::Instance;
use crate::{Call, Observation, Report, Unobserved};

/// What every `brain!` type can do without a context.
///
/// Add [`Think`] to tick it, and [`Listen`] to signal it.
///
/// ```
/// use braingraph::prelude::*;
/// use std::time::Duration;
///
/// fn tick_all<B: Think<C>, C>(agents: &mut [(B, C)], params: &B::Params, dt: Duration) {
///     for (brain, body) in agents {
///         brain.with(params).tick(body, dt);
///     }
/// }
///
/// brain! {
///     Counter(count: &mut u32);
///     state Counting { tick { *count += 1; } }
/// }
///
/// let mut agents = [(Counter::new(), 0), (Counter::new(), 10)];
/// tick_all(&mut agents, &(), Duration::from_millis(16));
/// assert_eq!(agents.map(|(_, count)| count), [1, 11]);
/// ```
///
/// Only the macro implements these traits, and any release may add to them.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a brain", label = "not made by `brain!`")]
pub trait Brain: Clone + Debug + Default + Instance + 'static {
    /// The enum of its states.
    type State: BrainState;
    /// Its params struct, or `()`.
    type Params: Record + Clone + Default;
    /// Its blackboard struct, or `()`.
    type Blackboard: Record + Clone + Default;
    /// What a call remembers between its steps.
    #[doc(hidden)]
    type Scratch;
    /// The scratch as a call begins.
    #[doc(hidden)]
    const SCRATCH: Self::Scratch;

    /// Whether it, or a brain or routine that it runs, has any timer.
    #[doc(hidden)]
    const HAS_CLOCKS: bool;

    /// Its static tables.
    const GRAPH: &'static Graph;

    /// Lends the brain its params, for a call that runs it.
    #[inline(always)]
    fn with<'a>(&'a mut self, params: &'a Self::Params) -> Call<'a, Self> {
        Call {
            brain: self,
            params,
            observation: Unobserved,
        }
    }

    /// The active leaf, or the outermost active parallel state. `None` before the start.
    #[inline]
    fn state(&self) -> Option<Self::State> {
        Self::State::from_index(self.innermost(0))
    }

    /// Whether `state` is active.
    #[inline]
    fn is_in(&self, state: Self::State) -> bool {
        is_active(self, &Self::GRAPH.states[state.index()])
    }

    /// All the active states, in written order.
    #[inline]
    fn active(&self) -> Active<'_, Self> {
        Active {
            brain: self,
            next: Graph::ROOT + 1,
        }
    }

    /// Whether a final state directly under the root is active.
    fn is_finished(&self) -> bool;

    /// This instance's own memory.
    fn blackboard(&self) -> &Self::Blackboard;

    /// This instance's own memory, to change.
    fn blackboard_mut(&mut self) -> &mut Self::Blackboard;

    /// Makes it equal to a new brain. No block runs, and a running command is not cancelled.
    #[inline]
    fn reset(&mut self) {
        *self = Self::default();
    }

    /// Itself, whatever its type.
    #[doc(hidden)]
    #[inline]
    fn __instance(&self) -> &dyn Instance {
        self
    }

    /// The same, to change.
    #[doc(hidden)]
    #[inline]
    fn __instance_mut(&mut self) -> &mut dyn Instance {
        self
    }

    /// The index of the innermost active state of a region, or zero if the region is not active.
    #[doc(hidden)]
    fn innermost(&self, region: usize) -> usize;

    /// Whether `innermost(0)` is `state`. For a constant, the optimiser learns the place from it.
    #[doc(hidden)]
    #[inline(always)]
    fn is_innermost(&self, state: usize) -> bool {
        self.innermost(0) == state
    }

    /// [`innermost`](Self::innermost), in the brain that these states embed, each inside the one before.
    #[doc(hidden)]
    #[inline]
    fn innermost_inside(&self, _hosts: &[usize], region: usize) -> usize {
        self.innermost(region)
    }

    /// What else decides the code that a tick runs in its place: the active state of its first
    /// region, or of the brain that it embeds.
    #[doc(hidden)]
    #[inline(always)]
    fn phase(&self) -> usize {
        0
    }

    /// Whether no active state has a `tick` block, a running command or a condition to poll.
    #[doc(hidden)]
    fn may_be_idle(&self) -> bool;

    /// Whether a `committed` state is active and not done.
    #[doc(hidden)]
    #[inline(always)]
    fn is_committed(&self) -> bool {
        false
    }
}

/// A brain that can run in the context `C`. [`Call`] has the methods.
///
/// It is a bound for generic code, as [`Brain`] shows. Only the macro implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot run in the context `{C}`",
    label = "the brain's header asks for another context"
)]
pub trait Think<C: ?Sized>: Brain {
    #[doc(hidden)]
    fn run_tick(
        &mut self,
        params: &Self::Params,
        observation: impl Observation,
        context: &mut C,
        dt: Duration,
    ) -> Report;
    #[doc(hidden)]
    fn run_start(
        &mut self,
        params: &Self::Params,
        observation: impl Observation,
        context: &mut C,
    ) -> Report;
    #[doc(hidden)]
    fn run_stop(
        &mut self,
        params: &Self::Params,
        observation: impl Observation,
        context: &mut C,
    ) -> Report;
    #[doc(hidden)]
    fn run_force(
        &mut self,
        params: &Self::Params,
        observation: impl Observation,
        context: &mut C,
        state: usize,
    ) -> Report;
}

/// A brain that takes signals of type `S` in the context `C`, through [`Call::signal`].
///
/// A brain that declares no `signals` takes any type and handles nothing, so that it can stand in
/// a crowd of brains that do. Only the macro implements this.
///
/// ```
/// use braingraph::prelude::*;
///
/// #[derive(Debug, Clone)]
/// struct Died;
///
/// fn kill<B: Listen<C, Died>, C>(brain: &mut B, params: &B::Params, body: &mut C) -> bool {
///     brain.with(params).signal(body, Died).finished
/// }
///
/// brain! {
///     Rat(c: &mut ());
///     signals Died;
///     initial Alive;
///     state Alive { on Died => Dead; }
///     final state Dead;
/// }
///
/// assert!(kill(&mut Rat::new(), &(), &mut ()));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not take `{S}` signals in the context `{C}`",
    label = "the brain's header or `signals` line asks for another type"
)]
pub trait Listen<C: ?Sized, S>: Think<C> {
    #[doc(hidden)]
    fn run_signal(
        &mut self,
        params: &Self::Params,
        observation: impl Observation,
        context: &mut C,
        signal: S,
    ) -> Report;
}

/// The enum of a brain's states. Only the macro implements it.
pub trait BrainState: Copy + Eq + Hash + Debug + Display + Send + Sync + 'static {
    /// Every state, in written order.
    const ALL: &'static [Self];

    /// The tables of its brain.
    #[doc(hidden)]
    const GRAPH: &'static Graph;

    /// Its place in [`Graph::states`], where the root is zero.
    fn index(self) -> usize;

    /// The state at that place in [`Graph::states`]. The root is none.
    #[inline]
    fn from_index(index: usize) -> Option<Self> {
        Self::ALL.get(index.checked_sub(1)?).copied()
    }
}

/// Whether a state other than the root is active.
#[inline]
pub(crate) fn is_active(brain: &impl Brain, state: &State) -> bool {
    state.contains(brain.innermost(state.region))
}

/// The state on the way to `target` that lies just below the target's nearest active ancestor.
pub(crate) fn outermost_to_enter<B: Brain>(brain: &B, target: usize) -> &'static State {
    let target = &B::GRAPH.states[target];
    B::GRAPH
        .ancestors(target)
        .take_while(|state| state.index != Graph::ROOT && !is_active(brain, state))
        .last()
        .unwrap_or(target)
}

/// The iterator of [`Brain::active`].
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct Active<'a, B> {
    brain: &'a B,
    next: usize,
}

impl<B: Brain> Iterator for Active<'_, B> {
    type Item = B::State;

    fn next(&mut self) -> Option<B::State> {
        loop {
            let state = B::GRAPH.states.get(self.next)?;
            if is_active(self.brain, state) {
                self.next += 1;
                return B::State::from_index(state.index);
            }
            self.next = state.descendants.end;
        }
    }
}

impl<B: Brain> FusedIterator for Active<'_, B> {}

impl<B: Brain> Debug for Active<'_, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
