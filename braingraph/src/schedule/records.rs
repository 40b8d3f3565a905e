//! What is kept of each agent besides its brain and its body, found by handle.

use alloc::vec::Vec;
use core::mem::take;
use core::num::NonZeroU32;
use core::ops::{Index, IndexMut};

use super::bits::Bits;
use super::id::AgentId;
use crate::pace::marks::Marks;
use crate::pace::tiers::Tier;
use crate::pace::timing::Timing;
use crate::pace::visit::Visit;

/// Stands for no slot, and for no marks.
pub const NONE: u32 = u32::MAX;

/// How an agent comes by its ticks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Turn {
    /// The slot has no agent.
    Vacant,
    /// It is stopped or paused, or the next frame has yet to ask for its tier.
    Waiting,
    /// It ticks in every frame, in a loop that reads and writes no record.
    EveryFrame,
    /// It is in the list of its tier and phase.
    InPhase,
    /// It has no tick until its deadline, or until it is woken.
    Asleep,
}

#[derive(Clone)]
#[expect(clippy::struct_excessive_bools, reason = "the facts are independent")]
pub struct Record {
    /// That of its agent, or of the next if it is vacant.
    pub generation: NonZeroU32,
    pub kind: u32,
    /// Its place among the agents of its kind.
    pub row: u32,
    pub tier: Tier,
    /// It keeps that while it sleeps.
    pub phase: u16,
    pub turn: Turn,
    /// Its neighbours in the list of its phase.
    pub previous: u32,
    pub next: u32,
    /// The time that its brain has reached, by [its clock](Self::clock).
    pub since: u64,
    pub timing: Timing,
    marks: u32,
    pub is_stopped: bool,
    pub is_paused: bool,
    /// Whether it is in the line of the woken.
    pub is_woken: bool,
    /// Whether it is in the line of those that a cap has put off.
    pub is_put_off: bool,
}

impl Record {
    #[inline]
    pub fn runs(&self) -> bool {
        !(self.is_stopped | self.is_paused)
    }

    /// The present, for this agent. The clock of one that is stopped or paused stands at zero.
    #[inline]
    fn clock(&self, now: u64) -> u64 {
        if self.runs() { now } else { 0 }
    }
}

/// A generational arena. The lowest vacant slot is used first, whatever the order of the despawns.
#[derive(Clone, Default)]
pub struct Records {
    slots: Vec<Record>,
    vacant: Bits,
    len: usize,
    /// Nanoseconds. It wraps, so that what is owed stays right however long a crowd runs.
    pub now: u64,
    /// Few agents have marks at a time, so they lie apart.
    marks: Vec<Marks>,
    free_marks: Vec<u32>,
}

impl Records {
    pub fn len(&self) -> usize {
        self.len
    }

    /// The number of slots, vacant or not.
    pub fn end(&self) -> u32 {
        u32::try_from(self.slots.len()).expect("`insert` has checked it")
    }

    /// The slots that have agents.
    pub fn slots(&self) -> impl Iterator<Item = u32> {
        (0..self.end()).filter(|&slot| self[slot].turn != Turn::Vacant)
    }

    #[inline]
    pub fn id(&self, slot: u32) -> AgentId {
        let generation = self[slot].generation;
        AgentId { slot, generation }
    }

    #[inline]
    pub fn get(&self, id: AgentId) -> Option<&Record> {
        let record = self.slots.get(id.index());
        record.filter(|it| it.generation == id.generation && it.turn != Turn::Vacant)
    }

    /// Gives the slot of a new agent.
    pub fn insert(&mut self, kind: u32) -> u32 {
        /// Enough that a few signals more than ever before allocate nothing.
        const SPARE_MARKS: usize = 1024;

        let index = self.vacant.take_next(0).unwrap_or(self.slots.len());
        let slot = u32::try_from(index).ok().filter(|&slot| slot != NONE);
        let slot = slot.expect("a crowd has fewer than 2^32 agents");
        let record = Record {
            generation: (self.slots.get(index)).map_or(NonZeroU32::MIN, |old| old.generation),
            kind,
            row: 0,
            tier: Tier(0),
            phase: 0,
            turn: Turn::Waiting,
            previous: NONE,
            next: NONE,
            since: self.now,
            timing: Timing::UNKNOWN,
            marks: NONE,
            is_stopped: false,
            is_paused: false,
            is_woken: false,
            is_put_off: false,
        };
        if let Some(old) = self.slots.get_mut(index) {
            *old = record;
        } else {
            self.slots.push(record);
            self.vacant.grow(self.slots.len());
            let spare = index.min(SPARE_MARKS).saturating_sub(self.marks.len());
            self.marks.reserve(spare);
            self.free_marks.reserve(spare);
        }
        self.len += 1;
        slot
    }

    pub fn remove(&mut self, slot: u32) {
        self.take_marks(slot);
        self[slot].turn = Turn::Vacant;
        self.len -= 1;
        // A slot that has run out of generations is retired, lest an old handle come back to life.
        if let Some(generation) = self[slot].generation.checked_add(1) {
            self[slot].generation = generation;
            self.vacant.insert(slot as usize);
        }
    }

    /// Whether a slot has run out of generations.
    #[cfg(feature = "serde")]
    pub fn is_retired(&self, slot: u32) -> bool {
        self[slot].turn == Turn::Vacant && !self.vacant.contains(slot as usize)
    }

    #[cfg(feature = "serde")]
    pub fn marks(&self, slot: u32) -> &[crate::pace::marks::Mark] {
        let marks = self.marks.get(self[slot].marks as usize);
        marks.map_or(&[], |marks| marks)
    }

    /// The time that has passed for an agent, and that its brain has not been given.
    #[inline(always)]
    pub fn owed(&self, slot: u32) -> u64 {
        match self[slot].turn {
            Turn::EveryFrame => 0,
            _ => self[slot].clock(self.now).wrapping_sub(self[slot].since),
        }
    }

    #[inline(always)]
    pub fn set_owed(&mut self, slot: u32, owed: u64) {
        self[slot].since = self[slot].clock(self.now).wrapping_sub(owed);
    }

    /// Of the time that an agent is owed, the part in which its ticks would have done nothing.
    pub fn slept(&self, slot: u32) -> u64 {
        let Record { turn, timing, .. } = self[slot];
        if turn != Turn::Asleep || !timing.is_idle {
            return 0;
        }
        self.owed(slot).min(timing.deadline.saturating_sub(1))
    }

    /// Readies `visit` for a call of an agent's brain, which is a tick if it has a `frame`.
    #[inline(always)]
    pub fn begin_visit(&mut self, slot: u32, frame: Option<u64>, visit: &mut Visit) {
        let (owed, Record { timing, marks, .. }) = (self.owed(slot), &self[slot]);
        visit.reset(owed.saturating_sub(frame.unwrap_or(0)), *timing);
        if *marks != NONE || !visit.marks.is_empty() {
            visit.marks = self.take_marks(slot);
        }
        if frame.is_some() {
            // If the tick panics, its time counts as played.
            self.set_owed(slot, 0);
        }
    }

    #[inline(always)]
    pub fn end_visit(&mut self, slot: u32, visit: &mut Visit) {
        self.set_owed(slot, visit.now);
        self[slot].timing = visit.timing;
        if !visit.marks.is_empty() {
            self.set_marks(slot, take(&mut visit.marks));
        }
    }

    pub fn take_marks(&mut self, slot: u32) -> Marks {
        let index = core::mem::replace(&mut self[slot].marks, NONE);
        self.free_marks.extend((index != NONE).then_some(index));
        self.marks
            .get_mut(index as usize)
            .map(take)
            .unwrap_or_default()
    }

    /// Gives marks to an agent that has none.
    pub fn set_marks(&mut self, slot: u32, marks: Marks) {
        let index = self.free_marks.pop().unwrap_or_else(|| {
            self.marks.push(Marks::new());
            self.free_marks.reserve(self.marks.len());
            u32::try_from(self.marks.len() - 1).expect("there are no more than slots")
        });
        (self.marks[index as usize], self[slot].marks) = (marks, index);
    }
}

impl Index<u32> for Records {
    type Output = Record;

    #[inline]
    fn index(&self, slot: u32) -> &Record {
        &self.slots[slot as usize]
    }
}

impl IndexMut<u32> for Records {
    #[inline]
    fn index_mut(&mut self, slot: u32) -> &mut Record {
        &mut self.slots[slot as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slot_is_retired_after_its_last_generation() {
        let mut records = Records::default();
        let first = records.insert(0);
        records.remove(first);
        records[first].generation = NonZeroU32::MAX;

        let last = records.insert(0);
        records.remove(last);
        assert_eq!([first, last, records.insert(0)], [0, 0, 1]);
    }
}
