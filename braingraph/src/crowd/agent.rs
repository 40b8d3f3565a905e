//! Reading an agent, with or without knowing its brain's type.

use core::any::Any;
use core::fmt::{self, Debug};
use core::time::Duration;

use super::roster::Roster;
use super::slots::AgentRow;
use super::{AgentId, Game, Tier, Transition};
use crate::graph::{Graph, State};
use crate::{Brain, BrainState, record};

/// A view of one agent. Its `Debug` shows the brain, with the blackboard.
pub struct Agent<'a, G: Game> {
    pub(super) slot: u32,
    // Copies from its record, which a grouped tick need not read then.
    pub(super) body: G::Body,
    pub(super) tier: Tier,
    pub(super) roster: &'a Roster<G>,
    pub(super) kind: &'a str,
    pub(super) brain: &'a dyn AnyBrain,
}

impl<'a, G: Game> Agent<'a, G> {
    fn record(self) -> &'a AgentRow<G::Body> {
        &self.roster.slots[self.slot]
    }

    /// Its handle.
    pub fn id(self) -> AgentId {
        self.record().id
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

    /// The time that has passed for it since its last tick, which its next tick will be given.
    pub fn owed(self) -> Duration {
        match self.record() {
            record if record.rides => Duration::ZERO,
            record => Duration::from_nanos(record.owed(self.roster.now)),
        }
    }

    /// Whether it is paused by itself, whatever the crowd is.
    pub fn is_paused(self) -> bool {
        self.record().is_paused
    }

    /// Whether it has been stopped, and not restarted.
    pub fn is_stopped(self) -> bool {
        self.record().is_stopped
    }

    /// Its brain, if that is a `B`.
    pub fn brain<B: Brain>(self) -> Option<&'a B> {
        (self.brain as &dyn Any).downcast_ref()
    }

    /// Its blackboard, to list and read by name.
    pub fn blackboard(self) -> &'a dyn record::Record {
        self.brain.memory()
    }

    #[cfg(feature = "devtools")]
    pub(crate) fn probe(self) -> &'a dyn crate::probe::Probe {
        self.brain.probe()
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
        self.roster.traces.of(self.id())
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
            .field("brain", &self.brain)
            .finish_non_exhaustive()
    }
}

/// The part of [`Brain`] that can be `dyn`.
pub(super) trait AnyBrain: Any + Debug + Send + Sync {
    fn graph(&self) -> &'static Graph;
    fn is_active(&self, state: &State) -> bool;
    fn has_active(&self, state: &dyn Any) -> bool;
    fn has_finished(&self) -> bool;
    #[cfg(feature = "devtools")]
    fn probe(&self) -> &dyn crate::probe::Probe;
    #[cfg(feature = "devtools")]
    fn editable(&mut self) -> Option<&mut dyn crate::save::Editable>;
    fn memory(&self) -> &dyn record::Record;
    fn memory_mut(&mut self) -> &mut dyn record::Record;
}

impl<B: Brain + Send + Sync> AnyBrain for B {
    fn graph(&self) -> &'static Graph {
        B::GRAPH
    }

    #[cfg(feature = "devtools")]
    fn probe(&self) -> &dyn crate::probe::Probe {
        self
    }

    #[cfg(feature = "devtools")]
    fn editable(&mut self) -> Option<&mut dyn crate::save::Editable> {
        self.__editable()
    }

    fn is_active(&self, state: &State) -> bool {
        crate::brain::is_active(self, state)
    }

    #[inline]
    fn has_active(&self, state: &dyn Any) -> bool {
        state.downcast_ref().is_some_and(|&state| self.is_in(state))
    }

    #[inline]
    fn has_finished(&self) -> bool {
        self.is_finished()
    }

    fn memory(&self) -> &dyn record::Record {
        self.blackboard()
    }

    fn memory_mut(&mut self) -> &mut dyn record::Record {
        self.blackboard_mut()
    }
}
