//! Moving an agent between the loop of every frame, the lists of the phases, and sleep.

use core::cmp::Reverse;

use super::records::{NONE, Record, Turn};
use super::rows::LastTick;
use super::state::{Deadline, Schedule};
use crate::pace::tiers::Tier;
use crate::pace::timing::Timing;
use crate::pace::visit::Visit;

impl Schedule {
    /// Gives an agent that has arrived its tier, and its first turn.
    pub fn admit(&mut self, slot: u32, tier: Tier, may_be_idle: bool) {
        self.join_tier(slot, tier);
        if self.period(slot) == Tier::NEVER {
            self.wake(slot);
        }
        self.stay_awake(slot, may_be_idle);
    }

    /// Takes an agent out of its tier, as when it is stopped.
    pub fn dismiss(&mut self, slot: u32) {
        if self.records[slot].turn != Turn::Waiting {
            self.set_turn(slot, Turn::Waiting);
            self.leave_tier(slot);
        }
    }

    /// Decides an agent's next turn, after a visit. Most keep the one that they have.
    #[inline(always)]
    pub fn after_visit(&mut self, slot: u32, tier: Tier, may_be_idle: bool) {
        let (record, tier) = (&self.records[slot], tier.min(self.last_tier()));
        let has_news = record.timing.is_idle | record.timing.needs_next_frame | self.is_uneven;
        if has_news || tier != record.tier || matches!(self.period(slot), 1 | Tier::NEVER) {
            self.choose_turn(slot, tier, may_be_idle);
        }
    }

    fn choose_turn(&mut self, slot: u32, tier: Tier, may_be_idle: bool) {
        let record = &mut self.records[slot];
        if record.turn == Turn::Waiting {
            record.tier = tier;
            return;
        }
        let phases = &self.tiers[usize::from(tier.0)].phases;
        if tier != record.tier || self.is_uneven && phases.is_crowded(record.phase) {
            // It has just ticked, so its new phase has it tick early, and never late.
            self.move_to(slot, tier);
        }

        let (timing, period) = (self.records[slot].timing, self.period(slot));
        // A shorter sleep would cost more than the ticks that it saves.
        let shortest = self.dt.saturating_mul(period.max(2).into());
        let is_idle = self.allows_sleep && timing.is_idle && timing.deadline > shortest;
        if timing.needs_next_frame && period > 1 {
            self.stay_awake(slot, may_be_idle);
            self.wake(slot);
        } else if is_idle || period == Tier::NEVER {
            self.set_turn(slot, Turn::Asleep);
        } else {
            self.stay_awake(slot, may_be_idle);
        }
    }

    /// The same, for an agent that the loop of every frame has noted.
    pub fn after_loop(&mut self, slot: u32, tier: Tier, is_finished: bool) {
        if tier == self.records[slot].tier {
            self.set_turn(slot, Turn::InPhase);
        } else {
            self.move_to(slot, tier);
        }
        if is_finished && self.allows_sleep {
            self.records[slot].timing = Timing::FINISHED;
            self.set_turn(slot, Turn::Asleep);
        }
    }

    /// Ends a call that was made between two frames.
    #[inline]
    pub fn end_request(&mut self, slot: u32, visit: &mut Visit) {
        // What the schedule knows of an agent is dropped with its first tick in the loop.
        let (own, row) = self.kind_of(slot);
        let is_known = own.rows[row].last_tick.has(LastTick::NOT_YET) && self.cap.is_some();
        if is_known || self.records[slot].turn != Turn::EveryFrame {
            self.records.end_visit(slot, visit);
        }
    }

    /// Takes an agent that may have become idle out of the loop, which would need a tick to see that.
    pub fn visit_if_idle(&mut self, slot: u32) {
        if self.records[slot].turn == Turn::EveryFrame {
            self.stay_awake(slot, true);
        }
    }

    /// Only a visit can tell whether a brain is idle, and give it more than a frame's time.
    #[inline]
    fn stay_awake(&mut self, slot: u32, may_be_idle: bool) {
        let needs_visits = self.period(slot) > 1
            || self.records.owed(slot) > 0
            || may_be_idle && self.allows_sleep;
        let turn = if needs_visits {
            Turn::InPhase
        } else {
            Turn::EveryFrame
        };
        if self.records[slot].turn != turn {
            self.set_turn(slot, turn);
        }
    }

    /// Moves an agent that is not asleep to a tier, where it is visited.
    #[cold]
    pub fn move_to(&mut self, slot: u32, tier: Tier) {
        let was_in_loop = self.records[slot].turn == Turn::EveryFrame;
        self.dismiss(slot);
        self.join_tier(slot, tier);
        self.set_turn(slot, Turn::InPhase);
        // The loop does not learn which gates were closed, or whether a new state has acted.
        let (own, row) = self.kind_of(slot);
        let needs_tick = own.has_inner_gates || own.rows[row].last_tick.has(LastTick::CHANGED);
        let period = self.period(slot);
        if was_in_loop && needs_tick && period > 1 {
            self.wake(slot);
        }
        // No turn of its own would come to send it to sleep.
        if period == Tier::NEVER && !self.records[slot].is_woken {
            self.set_turn(slot, Turn::Asleep);
        }
    }

    fn join_tier(&mut self, slot: u32, tier: Tier) {
        let tier = tier.min(self.last_tier());
        let phase = self.tiers[usize::from(tier.0)].phases.join();
        (self.records[slot].tier, self.records[slot].phase) = (tier, phase);
    }

    fn leave_tier(&mut self, slot: u32) {
        let Record { tier, phase, .. } = self.records[slot];
        self.tiers[usize::from(tier.0)].phases.leave(phase);
    }

    /// Changes the turn of an agent that has its tier and phase.
    pub fn set_turn(&mut self, slot: u32, turn: Turn) {
        let (old, frames) = (self.records[slot].turn, self.frames);
        let Record { tier, .. } = self.records[slot];
        self.records[slot].turn = turn;
        match old {
            Turn::InPhase => self.unlink(slot),
            Turn::EveryFrame => self.leave_loop(slot),
            Turn::Asleep => {
                let (own, row) = self.kind_of(slot);
                own.timed.remove(row);
            }
            Turn::Vacant | Turn::Waiting => {}
        }
        match turn {
            Turn::InPhase => self.link(slot),
            Turn::EveryFrame => {
                let (own, row) = self.kind_of(slot);
                own.every_frame.insert(row);
                own.rows[row].tier = tier;
                own.rows[row].last_tick = LastTick::in_frame(frames).with(LastTick::NOT_YET, true);
                if self.cap.is_none() {
                    self.records.take_marks(slot);
                }
            }
            Turn::Asleep => self.add_deadline(slot),
            Turn::Vacant | Turn::Waiting => {}
        }
    }

    fn leave_loop(&mut self, slot: u32) {
        let (frames, dt) = (self.frames, self.dt);
        let (own, row) = self.kind_of(slot);
        own.every_frame.remove(row);
        let last_tick = own.rows[row].last_tick;
        let has_had_frame = last_tick.has(LastTick::ODD) == (frames % 2 == 1);
        self.records
            .set_owed(slot, if has_had_frame { 0 } else { dt });
        if !last_tick.has(LastTick::NOT_YET) {
            self.records.take_marks(slot);
            self.records[slot].timing = Timing {
                has_new_sequence: last_tick.has(LastTick::CHANGED),
                was_suspended: last_tick.has(LastTick::SUSPENDED),
                ..Timing::UNKNOWN
            };
        }
    }

    /// The time on the crowd's clock at which a sleeper is due, if it ever is.
    pub fn deadline_of(&self, slot: u32) -> Option<u64> {
        let record = &self.records[slot];
        let deadline = record
            .timing
            .deadline()
            .filter(|_| record.turn == Turn::Asleep)?;
        let left = deadline.saturating_sub(self.records.owed(slot));
        Some(self.records.now.saturating_add(left))
    }

    fn add_deadline(&mut self, slot: u32) {
        let Some(deadline) = self.deadline_of(slot) else {
            return;
        };
        let (own, row) = self.kind_of(slot);
        own.timed.insert(row);
        // Each agent that is woken before its time leaves one behind.
        if self.deadlines.len() > 2 * self.records.len() {
            self.list_deadlines_anew();
        } else {
            self.deadlines.push(Reverse(Deadline(deadline, slot)));
        }
    }

    pub fn list_deadlines_anew(&mut self) {
        let mut deadlines = core::mem::take(&mut self.deadlines).into_vec();
        deadlines.clear();
        let slots = self.records.slots();
        deadlines.extend(
            slots.filter_map(|slot| Some(Reverse(Deadline(self.deadline_of(slot)?, slot)))),
        );
        self.deadlines = deadlines.into();
    }

    fn first_of_phase(&mut self, slot: u32) -> &mut u32 {
        let Record { tier, phase, .. } = self.records[slot];
        &mut self.tiers[usize::from(tier.0)].firsts[usize::from(phase)]
    }

    fn link(&mut self, slot: u32) {
        let next = core::mem::replace(self.first_of_phase(slot), slot);
        (self.records[slot].previous, self.records[slot].next) = (NONE, next);
        if next != NONE {
            self.records[next].previous = slot;
        }
    }

    fn unlink(&mut self, slot: u32) {
        let Record { previous, next, .. } = self.records[slot];
        match previous {
            NONE => *self.first_of_phase(slot) = next,
            _ => self.records[previous].next = next,
        }
        if next != NONE {
            self.records[next].previous = previous;
        }
    }
}
