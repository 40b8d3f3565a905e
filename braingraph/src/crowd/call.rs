//! The calls that run one agent's brain.

use core::fmt::{self, Debug};

use super::error::missing_argument;
use super::scene::{Request, Scene};
use super::{AgentId, Crowd, CrowdError, CrowdObserver, Game};
use crate::{Report, suggest};

/// A crowd with the game's world, and perhaps an observer: what [`Crowd::with`] returns.
///
/// Any of its calls that finds an agent's body gone despawns that agent.
#[must_use = "nothing runs until a method such as `frame` is called"]
pub struct CrowdCall<'a, 'w, G: Game> {
    pub(super) crowd: &'a mut Crowd<G>,
    pub(super) scene: Scene<'a, 'w, G>,
}

impl<G: Game> Crowd<G> {
    /// Lends the crowd the world, for the calls that run brains.
    pub fn with<'a, 'w>(&'a mut self, world: &'a mut G::World<'w>) -> CrowdCall<'a, 'w, G> {
        let observer = None;
        CrowdCall {
            crowd: self,
            scene: Scene { world, observer },
        }
    }
}

impl<'a, G: Game> CrowdCall<'a, '_, G> {
    /// Tells `observer` of everything that the brains do in these calls.
    pub fn observe(mut self, observer: &'a mut dyn CrowdObserver<G::Body>) -> Self {
        self.scene.observer = Some(observer);
        self
    }

    /// Delivers `signal` at once, ahead of any mail, and wakes the agent for the next frame.
    ///
    /// # Errors
    ///
    /// If the handle is stale, the agent is stopped, or its body is gone.
    pub fn signal(&mut self, to: AgentId, signal: G::Signal<'_>) -> Result<Report, CrowdError> {
        self.rouse(to, Request::Signal(signal))
    }

    /// Makes a transition to the state of this name, and wakes the agent for the next frame.
    ///
    /// # Errors
    ///
    /// If the handle is stale, the state is unknown, the agent is stopped, or its body is gone.
    /// Also if a state that it would enter has an argument with no default.
    pub fn force(&mut self, agent: AgentId, state: &str) -> Result<Report, CrowdError> {
        let graph = self.crowd.agent(agent)?.graph();
        let Some(target) = graph.state_named(state) else {
            let names = graph.states.iter().skip(1).map(|state| state.name);
            return Err(CrowdError::UnknownState {
                state: state.into(),
                nearest: suggest::nearest(state, names),
            });
        };
        let report = self.rouse(agent, Request::Force(target.index))?;
        if report.refused {
            let (owner, argument) = missing_argument(graph, target.index);
            return Err(CrowdError::MissingArgument {
                state: target.name,
                owner,
                argument,
            });
        }
        Ok(report)
    }

    /// Cancels an agent's commands, runs its exits and resets its brain. It keeps its handle, and
    /// neither ticks nor takes signals until it is restarted.
    ///
    /// # Errors
    ///
    /// If the handle is stale, or the body is gone.
    pub fn stop(&mut self, agent: AgentId) -> Result<(), CrowdError> {
        self.request(agent, Request::Stop)?;
        let roster = &mut self.crowd.roster;
        roster.unseat(agent.slot);
        let record = &mut roster.slots[agent.slot];
        (record.is_stopped, record.banked) = (true, 0);
        Ok(())
    }

    /// Stops an agent, starts its brain afresh, and wakes it for the next frame.
    ///
    /// # Errors
    ///
    /// If the handle is stale, or the body is gone.
    pub fn restart(&mut self, agent: AgentId) -> Result<(), CrowdError> {
        self.stop(agent)?;
        self.start(agent)
    }

    /// Restarts an agent as another kind. It keeps its handle, body, tier, mail and trace.
    ///
    /// # Errors
    ///
    /// If the kind is unknown, which leaves the agent as it was, the handle is stale, or the body
    /// is gone.
    pub fn change_kind(&mut self, agent: AgentId, kind: &str) -> Result<(), CrowdError> {
        let kind = self.crowd.registry.find(kind)?;
        self.stop(agent)?;
        let record = &mut self.crowd.roster.slots[agent.slot];
        self.crowd.registry[record.kind].remove(record.place);
        (record.kind, record.place) = (kind, self.crowd.registry.add_brain(kind));
        self.start(agent)
    }

    /// Cancels an agent's commands and runs its exits, if its body is still there, and removes it.
    ///
    /// # Errors
    ///
    /// If the handle is stale.
    pub fn despawn(&mut self, agent: AgentId) -> Result<(), CrowdError> {
        match self.request(agent, Request::Stop) {
            Ok(_) => self.remove(agent),
            Err(CrowdError::BodyGone(_)) => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Starts an agent that has just been stopped.
    fn start(&mut self, agent: AgentId) -> Result<(), CrowdError> {
        let roster = &mut self.crowd.roster;
        let record = &mut roster.slots[agent.slot];
        (record.is_stopped, record.since) = (false, roster.now);
        roster.arrivals.push(agent);
        self.rouse(agent, Request::Start).map(drop)
    }

    /// A state entered between ticks skips its first advance. Waking has that over with soon.
    fn rouse(&mut self, agent: AgentId, request: Request<'_, G>) -> Result<Report, CrowdError> {
        self.crowd.roster.slots.get(agent)?.check_not_stopped()?;
        let report = self.request(agent, request)?;
        self.crowd.wake(agent)?;
        Ok(report)
    }

    pub(super) fn request(
        &mut self,
        agent: AgentId,
        request: Request<'_, G>,
    ) -> Result<Report, CrowdError> {
        let roster = &mut self.crowd.roster;
        let pool = &mut self.crowd.registry[roster.slots.get(agent)?.kind];
        let report = pool.request(agent.slot, request, roster, &mut self.scene);
        report.ok_or_else(|| {
            self.remove(agent);
            CrowdError::BodyGone(agent)
        })
    }

    fn remove(&mut self, agent: AgentId) {
        let record = &self.crowd.roster.slots[agent.slot];
        self.crowd.registry[record.kind].remove(record.place);
        self.crowd.roster.dismiss(agent);
    }
}

impl<G: Game> Debug for CrowdCall<'_, '_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CrowdCall")
            .field("crowd", self.crowd)
            .finish_non_exhaustive()
    }
}
