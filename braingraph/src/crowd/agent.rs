//! Reading an agent, with or without knowing its brain's type.

use core::any::Any;
use core::fmt::{self, Debug};
use core::time::Duration;

use super::any_brain::AnyBrain;
use super::game::{Agent, Game};
use super::trace::Transition;
use crate::graph::{Graph, State};
use crate::pace::tiers::Tier;
use crate::schedule::Turn;
use crate::schedule::id::AgentId;
use crate::schedule::records::Records;
use crate::{Brain, BrainState, record};

impl<'a, G: Game> Agent<'a, G> {
    fn records(self) -> &'a Records {
        self.tables.0
    }

    /// Its brain, with clocks that are up to date.
    pub(super) fn current(self) -> &'a dyn AnyBrain {
        match self.records().slept(self.slot) {
            0 => self.brain,
            slept => self.tables.2.get(self.slot, self.brain, slept),
        }
    }

    /// Its handle.
    pub fn id(self) -> AgentId {
        self.records().id(self.slot)
    }

    /// The body that it was spawned with.
    pub fn body(self) -> G::Body {
        self.body
    }

    /// The id that its kind is registered under.
    pub fn kind(self) -> &'a str {
        self.kind
    }

    /// The tier that it is in.
    pub fn tier(self) -> Tier {
        self.tier
    }

    /// The time that has passed for it and that its brain has yet to be given.
    pub fn owed(self) -> Duration {
        Duration::from_nanos(self.records().owed(self.slot) - self.records().slept(self.slot))
    }

    /// Whether it has no ticks until a timer of its brain runs out, or it is woken.
    pub fn is_asleep(self) -> bool {
        self.records()[self.slot].turn == Turn::Asleep
    }

    /// Whether it is paused by itself, whatever the crowd is.
    pub fn is_paused(self) -> bool {
        self.records()[self.slot].is_paused
    }

    /// Whether it has been stopped, and not restarted.
    pub fn is_stopped(self) -> bool {
        self.records()[self.slot].is_stopped
    }

    /// Its brain, if that is a `B`.
    ///
    /// For a sleeper this makes a copy, once a frame, whose clocks are up to date. To look at many
    /// agents, prefer [`is_in`](Self::is_in) and [`blackboard`](Self::blackboard).
    pub fn brain<B: Brain>(self) -> Option<&'a B> {
        (self.brain as &dyn Any).downcast_ref::<B>()?;
        (self.current() as &dyn Any).downcast_ref()
    }

    /// Its blackboard, to list and read by name.
    pub fn blackboard(self) -> &'a dyn record::Record {
        self.brain.memory()
    }

    #[cfg(feature = "recording")]
    pub(crate) fn probe(self) -> &'a dyn crate::probe::Probe {
        self.current().probe()
    }

    /// If it is asleep, the time since its brain last ran.
    #[cfg(feature = "recording")]
    pub(crate) fn asleep_for(self) -> Option<Duration> {
        (self.is_asleep()).then(|| Duration::from_nanos(self.records().owed(self.slot)))
    }

    /// Its brain's tables.
    pub fn graph(self) -> &'static Graph {
        self.brain.graph()
    }

    /// Whether `state` is active. A state of another brain is not.
    pub fn is_in(self, state: impl BrainState) -> bool {
        self.brain.has_active(&state)
    }

    /// All the active states, in written order.
    pub fn active(self) -> impl Iterator<Item = &'static State> + use<'a, G> {
        let states = self.graph().states.iter().skip(Graph::ROOT + 1);
        states.filter(move |state| self.brain.is_active(state))
    }

    /// Whether its brain has finished.
    pub fn is_finished(self) -> bool {
        self.brain.has_finished()
    }

    /// Its last transitions, oldest first. See [`Crowd::set_trace_len`](super::Crowd::set_trace_len).
    pub fn trace(self) -> impl DoubleEndedIterator<Item = &'a Transition> {
        self.tables.1.of(self.id())
    }
}

impl<G: Game> Clone for Agent<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for Agent<'_, G> {}

impl<G: Game> Debug for Agent<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Agent")
            .field("id", &self.id())
            .field("kind", &self.kind)
            .field("body", &self.body())
            .field("tier", &self.tier())
            .field("brain", &self.current())
            .finish_non_exhaustive()
    }
}
