//! Hearing what the agents of a crowd do.

use crate::coverage::Coverage;
use crate::observer::{Event, Observer};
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
