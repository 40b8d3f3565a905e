//! Each agent's last transitions.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::fmt::{self, Display};
use core::time::Duration;

use crate::graph::{Graph, State};
use crate::observer::{Cause, Event, EventKind};
use crate::schedule::id::AgentId;

/// An entry of [`Agent::trace`](super::Agent::trace).
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Transition {
    /// The [`Crowd::time`](super::Crowd::time) at which it happened.
    pub time: Duration,
    /// The brain that it happened in: the agent's own, or one embedded in it.
    pub graph: &'static Graph,
    /// The innermost active state that it left.
    pub from: &'static State,
    /// Its target.
    pub to: &'static State,
    /// What set it off.
    pub cause: Cause,
}

impl Display for Transition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (from, to, cause) = (self.from.name, self.to.name, self.cause.label());
        write!(f, "{:.2}s {from} -> {to}: {cause}", self.time.as_secs_f64())
    }
}

/// A ring for each slot, or none at all while the length is zero.
#[derive(Clone, Default)]
pub(crate) struct Traces {
    pub len: usize,
    rings: Vec<VecDeque<Transition>>,
}

impl Traces {
    #[inline]
    pub fn is_on(&self) -> bool {
        self.len > 0
    }

    pub fn set_len(&mut self, len: usize, agents: impl Iterator<Item = AgentId>) {
        self.len = len;
        if len == 0 {
            self.rings = Vec::new();
        }
        agents.for_each(|agent| self.fit(agent));
    }

    /// Gives an agent's ring its length now, so that recording never allocates.
    pub fn fit(&mut self, agent: AgentId) {
        /// A longer ring grows as it fills, so that `usize::MAX` can mean "keep them all".
        const RESERVED: usize = 256;

        if !self.is_on() {
            return;
        }
        if self.rings.len() <= agent.index() {
            self.rings.resize_with(agent.index() + 1, VecDeque::new);
        }
        let ring = &mut self.rings[agent.index()];
        ring.drain(..ring.len().saturating_sub(self.len));
        ring.reserve_exact(self.len.min(RESERVED).saturating_sub(ring.len()));
    }

    pub fn clear(&mut self, agent: AgentId) {
        if let Some(ring) = self.rings.get_mut(agent.index()) {
            ring.clear();
        }
    }

    #[inline]
    pub fn record(&mut self, agent: AgentId, nanos: u64, event: Event<'_>) {
        if let EventKind::Transition { from, to, cause } = event.kind
            && let Some(ring) = self.rings.get_mut(agent.index())
        {
            if ring.len() == self.len {
                ring.pop_front();
            }
            ring.push_back(Transition {
                time: Duration::from_nanos(nanos),
                graph: event.scope.graph,
                from,
                to,
                cause,
            });
        }
    }

    pub fn of(&self, agent: AgentId) -> impl DoubleEndedIterator<Item = &Transition> {
        self.rings.get(agent.index()).into_iter().flatten()
    }
}
