//! Hearing what the agents of a crowd do.

use core::fmt::{self, Debug};

use super::any_brain::AnyBrain;
use crate::coverage::Coverage;
use crate::observer::{Event, Observer};
use crate::pace::tiers::Tier;
use crate::record::Record;
use crate::schedule::id::AgentId;

/// An [`Observer`](crate::Observer) that is told whom each event is about.
///
/// Any `FnMut(AgentId, Body, Event<'_>)` is one, where `Body` is [`Game::Body`](super::Game::Body).
/// So is a [`Coverage`].
pub trait CrowdObserver<Body> {
    /// Takes one event.
    fn event(&mut self, agent: AgentId, body: Body, event: Event<'_>);

    /// Whether to hear of this agent. The others run as fast as without an observer.
    fn watches(&self, agent: AgentId) -> bool {
        let _ = agent;
        true
    }

    /// Hears that a call on the brain of a watched agent begins. A call may make no event.
    fn begin_call(&mut self, agent: AgentId) {
        let _ = agent;
    }

    /// Sees the brain of a watched agent that is about to be stopped, despawned or lost. An observer
    /// that passes events on to a recorder should pass this on too.
    fn last_look(&mut self, agent: AgentId, look: LastLook<'_>) {
        let _ = (agent, look);
    }
}

/// An agent's brain, just before its end.
#[derive(Clone, Copy)]
pub struct LastLook<'a> {
    pub(crate) kind: &'a str,
    pub(crate) brain: &'a dyn AnyBrain,
    pub(crate) tier: Tier,
}

impl<'a> LastLook<'a> {
    /// Its kind.
    pub fn kind(self) -> &'a str {
        self.kind
    }

    /// Its blackboard.
    pub fn blackboard(self) -> &'a dyn Record {
        self.brain.memory()
    }
}

impl Debug for LastLook<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LastLook")
            .field("kind", &self.kind)
            .field("tier", &self.tier)
            .field("brain", &self.brain)
            .finish()
    }
}

impl<Body, F: FnMut(AgentId, Body, Event<'_>)> CrowdObserver<Body> for F {
    fn event(&mut self, agent: AgentId, body: Body, event: Event<'_>) {
        self(agent, body, event);
    }
}

impl<Body> CrowdObserver<Body> for Coverage {
    fn event(&mut self, _: AgentId, _: Body, event: Event<'_>) {
        Observer::event(self, event);
    }
}
