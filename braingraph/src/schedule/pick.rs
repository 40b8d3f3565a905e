//! Picking the agents that a frame ticks.

use core::cmp::Reverse;
use core::mem::{replace, take};

use super::records::{NONE, Turn};
use super::rows::LastTick;
use super::state::{Deadline, Schedule};
use crate::pace::tiers::Tier;

impl Schedule {
    /// Lets `dt` pass, unless the crowd is paused. Says whether it did.
    pub fn begin_frame(&mut self, dt: u64) -> bool {
        let plays = !self.is_paused || self.steps > 0;
        (self.steps, self.is_uneven) = (self.steps.saturating_sub(1), false);
        if !plays {
            self.woken
                .retain(|&agent| self.records.get(agent).is_some());
            return false;
        }
        let has_wrapped;
        (self.records.now, has_wrapped) = self.records.now.overflowing_add(dt);
        (self.frames, self.dt) = (self.frames.wrapping_add(1), dt);
        if has_wrapped {
            self.list_deadlines_anew();
        }
        true
    }

    /// The slot of a sleeper whose deadline has come.
    pub fn next_expired(&mut self) -> Option<u32> {
        let now = self.records.now;
        while let Some(&Reverse(Deadline(deadline, slot))) = self.deadlines.peek()
            && deadline <= now
        {
            self.deadlines.pop();
            // An earlier sleep's deadline must not decide the order, since a save does not hold it.
            let owed = self.records.owed(slot).saturating_sub(now - deadline);
            if self.deadline_of(slot) == Some(now)
                && self.records[slot].timing.deadline() <= Some(owed)
            {
                return Some(slot);
            }
        }
        None
    }

    /// Has an agent that is awake tick in this frame, whatever the cap.
    pub fn step(&mut self, slot: u32, dt: u64, plays: bool) {
        if self.records[slot].turn == Turn::EveryFrame {
            self.set_turn(slot, Turn::InPhase);
        }
        if self.records[slot].is_paused || !plays {
            let owed = self.records.owed(slot).saturating_add(dt);
            self.records.set_owed(slot, owed);
        }
        self.make_due(slot);
    }

    /// Says whether it was not due before.
    #[inline(always)]
    fn make_due(&mut self, slot: u32) -> bool {
        let (own, row) = self.kind_of(slot);
        own.due.insert(row)
    }

    /// Makes due those whose phase has come, and the woken, as far as the cap allows.
    pub fn pick(&mut self) {
        for lists in &self.tiers {
            let Some(phase) = lists.phases.of_frame(self.frames.wrapping_sub(1)) else {
                continue;
            };
            self.is_uneven |= lists.phases.is_crowded(phase);
            let mut slot = lists.firsts[usize::from(phase)];
            while slot != NONE {
                let record = &self.records[slot];
                self.kinds[record.kind as usize]
                    .due
                    .insert(record.row as usize);
                slot = record.next;
            }
        }
        let ticks = self
            .kinds
            .iter()
            .map(|it| it.due.len() + it.every_frame.len());
        let wanted = ticks.sum::<usize>() + self.deferred();
        let cap = self.cap.map(|cap| cap.max(1)).filter(|&cap| wanted > cap);
        if cap.is_some() {
            self.put_all_off();
        }
        self.serve_lines(cap.unwrap_or(usize::MAX));
    }

    /// How many wait in line.
    pub fn deferred(&self) -> usize {
        self.woken.len() + self.put_off.len()
    }

    /// Sends all that would tick to the end of the line, those that have waited longest first.
    fn put_all_off(&mut self) {
        let (mut joining, mut served) = (take(&mut self.joining), take(&mut self.served));
        joining.reserve(self.records.len());
        self.put_off.reserve(self.records.len());
        for kind in 0..self.kinds.len() {
            let mut row = 0;
            while let Some(found) = self.kinds[kind].every_frame.next(row) {
                row = found;
                self.set_turn(self.kinds[kind].rows[row].slot, Turn::InPhase);
                self.kinds[kind].due.insert(row);
            }
        }
        served.retain(|&agent| {
            let record = self.records.get(agent);
            let rows = record.map(|it| (&mut self.kinds[it.kind as usize], it.row as usize));
            rows.is_some_and(|(own, row)| own.due.remove(row))
        });
        for own in &mut self.kinds {
            let mut row = 0;
            while let Some(found) = own.due.take_next(row) {
                row = found;
                let slot = own.rows[row].slot;
                if !self.records[slot].is_put_off {
                    joining.push((Reverse(self.records.owed(slot)), slot));
                }
            }
        }
        joining.sort_unstable();
        let slots = joining.drain(..).map(|(_, slot)| slot);
        for slot in slots.chain(served.drain(..).map(|agent| agent.slot)) {
            if !replace(&mut self.records[slot].is_put_off, true) {
                self.put_off.push_back(self.records.id(slot));
            }
        }
        (self.joining, self.served) = (joining, served);
    }

    fn serve_lines(&mut self, mut room: usize) {
        self.served.clear();
        while room > 0 {
            let is_woken = self.put_off.is_empty() || self.woken_are_next && !self.woken.is_empty();
            let line = if is_woken {
                &mut self.woken
            } else {
                &mut self.put_off
            };
            let Some(agent) = line.pop_front() else { break };
            if self.records.get(agent).is_none() {
                continue;
            }
            let record = &mut self.records[agent.slot];
            if is_woken {
                record.is_woken = false;
            } else {
                record.is_put_off = false;
            }
            if record.turn == Turn::InPhase && self.make_due(agent.slot) {
                room -= 1;
                self.woken_are_next = !is_woken;
                if !is_woken {
                    self.served.push(agent);
                }
            }
        }
    }

    /// After a panic, has those that the frame did not reach keep their time, and tick in the next.
    #[cold]
    pub fn recover(&mut self) {
        let is_odd = self.frames % 2 == 1;
        for kind in 0..self.kinds.len() {
            for row in 0..self.kinds[kind].rows.len() {
                let own = &mut self.kinds[kind];
                let (slot, last_tick) = (own.rows[row].slot, own.rows[row].last_tick);
                let is_behind = last_tick.has(LastTick::ODD) != is_odd;
                let is_noted = own.noted.remove(row);
                if own.due.remove(row) {
                    self.wake(slot);
                } else if own.every_frame.contains(row) && (is_behind || is_noted) {
                    self.set_turn(slot, Turn::InPhase);
                }
            }
        }
        // One that panicked in a tier that never polls has no turn that would find its timers.
        for slot in 0..self.records.end() {
            if self.records[slot].turn == Turn::InPhase && self.period(slot) == Tier::NEVER {
                self.wake(slot);
            }
        }
    }
}
