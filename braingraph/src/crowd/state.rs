//! The crowd, and the calls that add and read agents.

use core::fmt::{self, Debug};

use super::any_brain::AnyBrain;
use super::copies::Copies;
use super::error::CrowdError;
use super::game::{Agent, Game};
use super::mail::Mailbox;
use super::registry::Registry;
use super::stage::Shared;
use super::trace::Traces;
use crate::Brain;
use crate::pace::tiers::{self, DEFAULT_PERIODS};
use crate::record::Record;
use crate::schedule::id::AgentId;
use crate::schedule::{Schedule, Turn};

/// The brains of a game's agents, their params, and the schedule that they tick by.
///
/// It is plain data: a clone goes on just as the original does.
///
/// Make one with [`new`](Self::new), [`register`](Self::register) each kind of agent, and
/// [`spawn`](Self::spawn) them. Then, once a frame, lend it the world: [`with`](Self::with) and
/// [`CrowdCall::frame`](super::CrowdCall::frame). The [module](super) has an example.
pub struct Crowd<G: Game> {
    pub(crate) registry: Registry<G>,
    pub(crate) shared: Shared<G>,
    /// A clone or a loaded crowd has another, so a recorder can tell that its agents were replaced.
    #[cfg(feature = "recording")]
    pub(crate) serial: usize,
}

#[cfg(feature = "recording")]
fn new_serial() -> usize {
    use core::sync::atomic::{AtomicUsize, Ordering};

    static NEXT: AtomicUsize = AtomicUsize::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl<G: Game> Crowd<G> {
    /// An empty crowd with five tiers, which tick every 1, 3, 10, 30 and 60 frames.
    pub fn new() -> Self {
        Self::with_valid_tiers(&DEFAULT_PERIODS)
    }

    /// An empty crowd in which `Tier(n)` ticks every `periods[n]` frames. A period may be
    /// [`Tier::NEVER`](super::Tier::NEVER).
    ///
    /// # Errors
    ///
    /// Unless there are 1 to 256 periods, and none is zero.
    pub fn with_tiers(periods: &[u16]) -> Result<Self, CrowdError> {
        let crowd = tiers::are_valid(periods).then(|| Self::with_valid_tiers(periods));
        crowd.ok_or(CrowdError::InvalidTiers)
    }

    fn with_valid_tiers(periods: &[u16]) -> Self {
        Self {
            registry: Registry::new(),
            shared: Shared {
                schedule: Schedule::new(periods),
                mail: Mailbox::default(),
                traces: Traces::default(),
                copies: Copies::default(),
            },
            #[cfg(feature = "recording")]
            serial: new_serial(),
        }
    }

    /// Adds an agent of a registered kind, in `Tier(0)`. Its brain starts in the next frame, or at
    /// an earlier signal.
    ///
    /// # Errors
    ///
    /// If the kind is unknown.
    pub fn spawn(&mut self, kind: &str, body: G::Body) -> Result<AgentId, CrowdError> {
        let kind = self.registry.find(kind)?;
        let slot = self.shared.schedule.insert(kind);
        let records = &self.shared.schedule.records;
        self.registry[kind].insert(records[slot].row, body);
        self.shared.traces.fit(records.id(slot));
        self.shared.copies.grow(records.end());
        Ok(records.id(slot))
    }

    /// Adds an agent that goes on from `brain`, such as a loaded save. No `enter` runs again.
    ///
    /// # Errors
    ///
    /// If the kind is unknown, or its brain is not a `B`.
    pub fn spawn_from<B: Brain>(
        &mut self,
        kind: &str,
        body: G::Body,
        brain: B,
    ) -> Result<AgentId, CrowdError> {
        self.registry.typed::<B>(self.registry.find(kind)?)?;
        let agent = self.spawn(kind, body)?;
        *self.brain_mut(agent)? = brain;
        Ok(agent)
    }

    /// How many agents there are, stopped, paused and sleeping ones included.
    pub fn len(&self) -> usize {
        self.shared.schedule.records.len()
    }

    /// Whether there are no agents.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// A view of one agent.
    ///
    /// # Errors
    ///
    /// If the handle is stale.
    pub fn agent(&self, agent: AgentId) -> Result<Agent<'_, G>, CrowdError> {
        let record = self.shared.schedule.records.find(agent)?;
        Ok(self.registry[record.kind].view(agent.slot, &self.shared))
    }

    /// A view of each agent.
    pub fn agents(&self) -> impl Iterator<Item = Agent<'_, G>> {
        let records = &self.shared.schedule.records;
        (records.slots()).map(|slot| self.registry[records[slot].kind].view(slot, &self.shared))
    }

    /// An agent's brain, to change. [`Agent::brain`] reads it. This wakes a sleeper.
    ///
    /// # Errors
    ///
    /// If the handle is stale, or the brain is not a `B`.
    pub fn brain_mut<B: Brain>(&mut self, agent: AgentId) -> Result<&mut B, CrowdError> {
        let record = self.shared.schedule.records.find(agent)?;
        let (kind, row) = (record.kind, record.row as usize);
        self.registry.typed::<B>(kind)?;
        self.brain_to_change(agent)?;
        Ok(&mut self.registry.typed_mut::<B>(kind)?.entries[row].brain)
    }

    /// An agent's blackboard, to write by name. [`Agent::blackboard`] reads it. This wakes a sleeper.
    ///
    /// # Errors
    ///
    /// If the handle is stale.
    pub fn blackboard_mut(&mut self, agent: AgentId) -> Result<&mut dyn Record, CrowdError> {
        Ok(self.brain_to_change(agent)?.memory_mut())
    }

    /// Wakes nobody, so the blackboard must be left as it is.
    #[cfg(feature = "recording")]
    pub(crate) fn blackboard_to_show(
        &mut self,
        agent: AgentId,
    ) -> Result<&mut dyn Record, CrowdError> {
        let record = self.shared.schedule.records.find(agent)?;
        Ok(self.registry[record.kind]
            .brain_mut(record.row)
            .memory_mut())
    }

    #[cfg(feature = "recording")]
    pub(crate) fn editable(
        &mut self,
        agent: AgentId,
    ) -> Result<Option<&mut dyn crate::save::Editable>, CrowdError> {
        Ok(self.brain_to_change(agent)?.editable())
    }

    pub(crate) fn brain_to_change(
        &mut self,
        agent: AgentId,
    ) -> Result<&mut dyn AnyBrain, CrowdError> {
        if self.shared.schedule.records.find(agent)?.turn == Turn::Asleep {
            self.registry
                .end_sleep(agent.slot, 0, &mut self.shared.schedule);
            self.shared.schedule.wake(agent.slot);
        }
        let record = &mut self.shared.schedule.records[agent.slot];
        record.timing.forget_timers();
        Ok(self.registry[record.kind].brain_mut(record.row))
    }
}

impl<G: Game> Default for Crowd<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game> Clone for Crowd<G> {
    fn clone(&self) -> Self {
        Self {
            registry: self.registry.clone(),
            shared: self.shared.clone(),
            #[cfg(feature = "recording")]
            serial: new_serial(),
        }
    }
}

impl<G: Game> Debug for Crowd<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Crowd")
            .field("agents", &self.len())
            .field("time", &self.time())
            .field("paused", &self.is_paused())
            .finish_non_exhaustive()
    }
}
