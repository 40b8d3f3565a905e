//! The calls that say when agents tick: mail, tiers, sleep, the cap, pausing and stepping.

use core::time::Duration;

use super::error::CrowdError;
use super::game::Game;
use super::mail::Mailbox;
use super::state::Crowd;
use crate::pace::tiers::Tier;
use crate::schedule::id::AgentId;

impl<G: Game> Crowd<G> {
    /// The sum of the frames that have been played. It stands still while the crowd is paused.
    pub fn time(&self) -> Duration {
        Duration::from_nanos(self.shared.schedule.records.now)
    }

    /// [`Mailbox::post`], after a check of the handle.
    ///
    /// # Errors
    ///
    /// If the handle is stale, or the agent is stopped.
    pub fn post(&mut self, to: AgentId, signal: G::Signal<'static>) -> Result<(), CrowdError> {
        self.shared.schedule.records.find_unstopped(to)?;
        self.mailbox().post(to, signal);
        Ok(())
    }

    /// The crowd's mailbox, for code that should post signals and do no more.
    pub fn mailbox(&mut self) -> &mut Mailbox<G::Signal<'static>> {
        &mut self.shared.mail
    }

    /// Keeps each agent's last `len` transitions, for [`Agent::trace`](super::Agent::trace).
    ///
    /// The default is zero. With more, every call is observed, and so is slower.
    pub fn set_trace_len(&mut self, len: usize) {
        let records = &self.shared.schedule.records;
        (self.shared.traces).set_len(len, records.slots().map(|slot| records.id(slot)));
    }

    /// Moves an agent to `tier`, until [`Game::tier`] says otherwise.
    ///
    /// # Errors
    ///
    /// If the handle is stale.
    pub fn set_tier(&mut self, agent: AgentId, tier: Tier) -> Result<(), CrowdError> {
        let schedule = &mut self.shared.schedule;
        schedule.records.find(agent)?;
        let slept = schedule.set_tier(agent.slot, tier);
        self.registry.pass(agent.slot, slept, schedule);
        Ok(())
    }

    /// Has an agent tick in the next frame, whatever its tier and even if it is asleep, as a signal does.
    ///
    /// # Errors
    ///
    /// If the handle is stale.
    pub fn wake(&mut self, agent: AgentId) -> Result<(), CrowdError> {
        let schedule = &mut self.shared.schedule;
        schedule.records.find(agent)?;
        self.registry.end_sleep(agent.slot, 0, schedule);
        schedule.wake(agent.slot);
        Ok(())
    }

    /// Lets idle agents sleep, or has them all tick again. It is on by default.
    pub fn set_sleep(&mut self, allowed: bool) {
        let schedule = &mut self.shared.schedule;
        if core::mem::replace(&mut schedule.allows_sleep, allowed) && !allowed {
            for slot in 0..schedule.records.end() {
                if schedule.period(slot) != Tier::NEVER {
                    self.registry.end_sleep(slot, 0, schedule);
                }
            }
        }
    }

    /// Limits the ticks of one frame. The rest wait in line, and are owed their time.
    ///
    /// The default is `None`. A cap of zero counts as one.
    pub fn set_cap(&mut self, cap: Option<usize>) {
        self.shared.schedule.cap = cap;
    }

    /// Whether the whole crowd is paused.
    pub fn is_paused(&self) -> bool {
        self.shared.schedule.is_paused
    }

    /// Pauses or resumes the whole crowd. No time passes in a paused frame, but signals arrive.
    pub fn set_paused(&mut self, paused: bool) {
        let schedule = &mut self.shared.schedule;
        (schedule.is_paused, schedule.steps) = (paused, 0);
    }

    /// Pauses the crowd, and lets one more frame play as usual.
    pub fn step(&mut self) {
        let schedule = &mut self.shared.schedule;
        (schedule.is_paused, schedule.steps) = (true, schedule.steps.saturating_add(1));
    }

    /// Pauses or resumes one agent. It is not owed the time between, and signals still arrive.
    ///
    /// # Errors
    ///
    /// If the handle is stale.
    pub fn set_agent_paused(&mut self, agent: AgentId, paused: bool) -> Result<(), CrowdError> {
        let (schedule, slot) = (&mut self.shared.schedule, agent.slot);
        if schedule.records.find(agent)?.is_paused == paused {
            return Ok(());
        }
        self.registry.end_sleep(slot, 0, schedule);
        schedule.dismiss(slot);
        let owed = schedule.records.owed(slot);
        schedule.records[slot].is_paused = paused;
        schedule.records.set_owed(slot, owed);
        if !paused {
            schedule.agent_steps.remove(&slot);
            schedule.arrivals.insert(agent.index());
            schedule.wake(slot);
        }
        Ok(())
    }

    /// Has an agent tick once in the next frame, whatever its tier and the cap, and even if it or
    /// the crowd is paused.
    ///
    /// # Errors
    ///
    /// If the handle is stale, or the agent is stopped.
    pub fn step_agent(&mut self, agent: AgentId) -> Result<(), CrowdError> {
        let schedule = &mut self.shared.schedule;
        schedule.records.find_unstopped(agent)?;
        let steps = schedule.agent_steps.entry(agent.slot).or_default();
        *steps = steps.saturating_add(1);
        Ok(())
    }
}
