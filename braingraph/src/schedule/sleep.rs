//! Ending a sleep. Each call gives the nanoseconds slept, which the caller adds to the brain's clocks.

use super::records::Turn;
use super::state::Schedule;
use crate::pace::tiers::Tier;

impl Schedule {
    /// Ends an agent's sleep, if it has one. It stays owed up to `kept` of that time.
    #[must_use]
    pub fn end_sleep(&mut self, slot: u32, kept: u64) -> u64 {
        let records = &mut self.records;
        if records[slot].turn != Turn::Asleep {
            return 0;
        }
        let owed = records.owed(slot);
        let slept = records.slept(slot).min(owed.saturating_sub(kept));
        records.set_owed(slot, owed - slept);
        records[slot].timing.advance(slept);
        self.set_turn(slot, Turn::InPhase);
        slept
    }

    /// Ends the sleep of an agent whose deadline has come.
    #[must_use]
    pub fn reach_deadline(&mut self, slot: u32) -> u64 {
        let period = self.period(slot);
        // One that ticks in every frame has its timer end as a lone brain's does, with this frame.
        let slept = self.end_sleep(slot, if period == 1 { self.dt } else { u64::MAX });
        if period == Tier::NEVER {
            self.wake(slot);
        }
        slept
    }

    /// Moves an agent to a tier between two frames. One that is idle sleeps on.
    #[must_use]
    pub fn set_tier(&mut self, slot: u32, tier: Tier) -> u64 {
        let (record, tier) = (&self.records[slot], tier.min(self.last_tier()));
        if record.tier == tier || record.turn == Turn::Waiting {
            self.records[slot].tier = tier;
            return 0;
        }
        let (old_period, was_idle) = (self.period(slot), self.records.slept(slot) > 0);
        let slept = self.end_sleep(slot, 0);
        self.move_to(slot, tier);
        if was_idle && self.allows_sleep {
            self.set_turn(slot, Turn::Asleep);
        } else if self.is_overdue(slot, old_period) {
            // One that is moved again and again could miss its turn in each tier.
            self.wake(slot);
        }
        slept
    }

    /// Whether an agent that is awake is owed a whole period of its tier, and `frames` at least.
    pub fn is_overdue(&self, slot: u32, frames: u16) -> bool {
        let longest = self.dt.saturating_mul(frames.max(self.period(slot)).into());
        self.records[slot].turn == Turn::InPhase && self.records.owed(slot) >= longest.max(1)
    }
}
