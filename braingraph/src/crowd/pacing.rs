//! The calls that say when agents tick: tiers, the cap, pausing and stepping.

use core::time::Duration;

use super::{AgentId, Crowd, CrowdError, Game, Tier};

impl<G: Game> Crowd<G> {
    /// The sum of the frames that have been played. It stands still while the crowd is paused.
    pub fn time(&self) -> Duration {
        Duration::from_nanos(self.roster.now)
    }

    /// Moves an agent to `tier`, until [`Game::tier`] says otherwise.
    ///
    /// # Errors
    ///
    /// If the handle is stale.
    pub fn set_tier(&mut self, agent: AgentId, tier: Tier) -> Result<(), CrowdError> {
        let roster = &mut self.roster;
        let old = roster.slots.get(agent)?.tier;
        roster.assign(agent.slot, tier);

        // One that is moved again and again could miss its turn in each tier.
        let record = &mut roster.slots[agent.slot];
        let period = |tier: Tier| u32::from(roster.wheels[usize::from(tier.0)].period());
        let waited = roster.frames.wrapping_sub(record.frame);
        if record.seat.is_some()
            && record.tier != old
            && waited >= period(old).max(period(record.tier))
        {
            self.queue.wake(record);
        }
        Ok(())
    }

    /// Has an agent tick in the next frame whatever its tier, as a signal does.
    ///
    /// # Errors
    ///
    /// If the handle is stale.
    pub fn wake(&mut self, agent: AgentId) -> Result<(), CrowdError> {
        self.queue.wake(self.roster.slots.get_mut(agent)?);
        Ok(())
    }

    /// Limits the ticks of one frame. The rest wait in line, and are owed their time.
    ///
    /// The default is `None`. A cap of zero counts as one. No kind is ticked
    /// [grouped](Self::set_grouped) while there is a cap.
    pub fn set_cap(&mut self, cap: Option<usize>) {
        if self.queue.cap.is_none() && cap.is_some() {
            self.empty_lane();
        }
        self.queue.cap = cap;
    }

    /// Whether the whole crowd is paused.
    pub fn is_paused(&self) -> bool {
        self.queue.is_paused
    }

    /// Pauses or resumes the whole crowd. No time passes in a paused frame, but signals arrive.
    pub fn set_paused(&mut self, paused: bool) {
        self.queue.is_paused = paused;
        self.queue.steps = 0;
    }

    /// Pauses the crowd, and lets one more frame play as usual.
    pub fn step(&mut self) {
        self.queue.is_paused = true;
        self.queue.steps = self.queue.steps.saturating_add(1);
    }

    /// Pauses or resumes one agent. It is not owed the time between, and signals still arrive.
    ///
    /// # Errors
    ///
    /// If the handle is stale.
    pub fn set_agent_paused(&mut self, agent: AgentId, paused: bool) -> Result<(), CrowdError> {
        let now = self.roster.now;
        if self.roster.slots.get(agent)?.is_paused == paused {
            return Ok(());
        }
        self.roster.alight(agent.slot);
        let record = &mut self.roster.slots[agent.slot];
        (record.banked, record.since) = (record.owed(now), now);
        record.is_paused = paused;
        if paused {
            self.roster.unseat(agent.slot);
        } else {
            self.queue.stepped.retain(|&other| other != agent);
            self.queue.wake(record);
            self.roster.arrivals.push(agent);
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
        self.roster.slots.get(agent)?.check_not_stopped()?;
        self.queue.stepped.push(agent);
        Ok(())
    }
}
