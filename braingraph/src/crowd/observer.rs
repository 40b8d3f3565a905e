//! Hearing what the agents of a crowd do.

use super::AgentId;
use crate::observer::Event;

/// An [`Observer`](crate::Observer) that is told whom each event is about.
///
/// Any `FnMut(AgentId, Body, Event<'_>)` is one, where `Body` is [`Game::Body`](super::Game::Body).
pub trait CrowdObserver<Body> {
    /// Takes one event.
    fn event(&mut self, agent: AgentId, body: Body, event: Event<'_>);

    /// Whether to hear of this agent. The others run as fast as without an observer.
    fn watches(&self, agent: AgentId) -> bool {
        let _ = agent;
        true
    }
}

impl<Body, F: FnMut(AgentId, Body, Event<'_>)> CrowdObserver<Body> for F {
    fn event(&mut self, agent: AgentId, body: Body, event: Event<'_>) {
        self(agent, body, event);
    }
}
