//! The calls that run one agent's brain.

use core::fmt::{self, Debug};

use super::error::{CrowdError, missing_argument};
use super::game::Game;
use super::observer::CrowdObserver;
use super::registry::Registry;
use super::report::CrowdReport;
use super::request::Request;
use super::stage::Stage;
use super::state::Crowd;
use crate::pace::timing::Timing;
use crate::schedule::id::AgentId;
use crate::{Report, suggest};

/// A crowd with the game's world, and perhaps an observer: what [`Crowd::with`] returns.
///
/// Any of its calls that finds an agent's body gone despawns that agent.
#[must_use = "nothing runs until a method such as `frame` is called"]
pub struct CrowdCall<'a, 'w, G: Game> {
    pub(super) registry: &'a mut Registry<G>,
    pub(super) stage: Stage<'a, 'w, G>,
}

impl<G: Game> Crowd<G> {
    /// Lends the crowd the world, for the calls that run brains.
    pub fn with<'a, 'w>(&'a mut self, world: &'a mut G::World<'w>) -> CrowdCall<'a, 'w, G> {
        let stage = Stage {
            shared: &mut self.shared,
            world,
            observer: None,
            report: CrowdReport::default(),
        };
        let registry = &mut self.registry;
        CrowdCall { registry, stage }
    }
}

impl<'a, G: Game> CrowdCall<'a, '_, G> {
    /// Tells `observer` of everything that the brains do in these calls.
    pub fn observe(mut self, observer: &'a mut dyn CrowdObserver<G::Body>) -> Self {
        self.stage.observer = Some(observer);
        self
    }

    /// Delivers `signal` at once, ahead of any mail, and wakes the agent for the next frame.
    ///
    /// # Errors
    ///
    /// If the handle is stale, the agent is stopped, or its body is gone.
    pub fn signal(&mut self, to: AgentId, signal: G::Signal<'_>) -> Result<Report, CrowdError> {
        self.request_and_wake(to, Request::Signal(signal))
    }

    /// Makes a transition to the state of this name, and wakes the agent for the next frame.
    ///
    /// # Errors
    ///
    /// If the handle is stale, the state is unknown, the agent is stopped, or its body is gone.
    /// Also if a state that it would enter has an argument with no default.
    pub fn force(&mut self, agent: AgentId, state: &str) -> Result<Report, CrowdError> {
        let kind = self.stage.shared.schedule.records.find(agent)?.kind;
        let graph = self.registry[kind].graph();
        let Some(target) = graph.state_named(state) else {
            let names = graph.states.iter().skip(1).map(|state| state.name);
            return Err(CrowdError::UnknownState {
                state: state.into(),
                nearest: suggest::nearest(state, names),
            });
        };
        let report = self.request_and_wake(agent, Request::Force(target.index))?;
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
        let (schedule, slot) = (&mut self.stage.shared.schedule, agent.slot);
        schedule.dismiss(slot);
        schedule.agent_steps.remove(&slot);
        schedule.records.take_marks(slot);
        let record = &mut schedule.records[slot];
        (record.is_stopped, record.timing) = (true, Timing::UNKNOWN);
        schedule.records.set_owed(slot, 0);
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
        let kind = self.registry.find(kind)?;
        self.stop(agent)?;
        let shared = &mut *self.stage.shared;
        let old = shared.schedule.records[agent.slot].kind;
        let body = self.registry[old].view(agent.slot, shared).body();
        shared.schedule.change_kind(agent.slot, kind);
        self.registry[kind].insert(shared.schedule.records[agent.slot].row, body);
        self.start(agent)
    }

    /// Cancels an agent's commands and runs its exits, if its body is still there, and removes it.
    ///
    /// # Errors
    ///
    /// If the handle is stale.
    pub fn despawn(&mut self, agent: AgentId) -> Result<(), CrowdError> {
        let kind = self.stage.shared.schedule.records.find(agent)?.kind;
        if self.request(agent, Request::Stop).is_ok() {
            self.registry[kind].remove(agent.slot, self.stage.shared);
        }
        Ok(())
    }

    /// Starts an agent that has just been stopped.
    fn start(&mut self, agent: AgentId) -> Result<(), CrowdError> {
        let schedule = &mut self.stage.shared.schedule;
        schedule.records[agent.slot].is_stopped = false;
        schedule.records.set_owed(agent.slot, 0);
        schedule.arrivals.insert(agent.index());
        self.request_and_wake(agent, Request::Start).map(drop)
    }

    /// A state entered between ticks skips its first advance. Waking has that over with soon.
    fn request_and_wake(
        &mut self,
        agent: AgentId,
        request: Request<'_, G>,
    ) -> Result<Report, CrowdError> {
        self.stage.shared.schedule.records.find_unstopped(agent)?;
        let report = self.request(agent, request)?;
        self.stage.shared.schedule.wake(agent.slot);
        Ok(report)
    }

    pub(super) fn request(
        &mut self,
        agent: AgentId,
        request: Request<'_, G>,
    ) -> Result<Report, CrowdError> {
        let schedule = &mut self.stage.shared.schedule;
        let kind = schedule.records.find(agent)?.kind;
        self.registry.end_sleep(agent.slot, 0, schedule);
        let report = self.registry[kind].request(agent.slot, request, &mut self.stage);
        report.ok_or(CrowdError::BodyGone(agent))
    }
}

impl<G: Game> Debug for CrowdCall<'_, '_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CrowdCall")
            .field("agents", &self.stage.shared.schedule.records.len())
            .finish_non_exhaustive()
    }
}
