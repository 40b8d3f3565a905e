//! What is kept of each agent besides its brain, found by handle.

use alloc::vec::Vec;
use core::num::NonZeroU32;
use core::ops::{Index, IndexMut};

use super::wheel::Seat;
use super::{AgentId, CrowdError, Tier};

/// One agent. Times are nanoseconds on the crowd's clock.
#[derive(Clone)]
#[expect(clippy::struct_excessive_bools, reason = "the facts are independent")]
pub(super) struct AgentRow<Body> {
    pub id: AgentId,
    pub body: Body,
    /// Its pool in the registry.
    pub kind: u32,
    /// Its brain in that pool.
    pub place: u32,
    pub tier: Tier,
    /// Its turn in its tier. It has none while it is new, stopped or paused.
    pub seat: Option<Seat>,
    /// Since when time has been passing for it unpaid.
    pub since: u64,
    /// What it is owed from before that.
    pub banked: u64,
    /// The number of its last tick, among all the crowd's ticks.
    pub turn: u64,
    /// The number of the frame in which it last ticked or took a seat anew.
    pub frame: u32,
    pub is_stopped: bool,
    pub is_paused: bool,
    /// Whether it waits in the line of the woken.
    pub is_woken: bool,
    /// Whether it waits in the line of the due.
    pub is_due: bool,
    /// Whether it rides in the lane, and so `since`, `turn` and `frame` are not kept up.
    pub rides: bool,
}

impl<Body> AgentRow<Body> {
    #[inline]
    pub fn runs(&self) -> bool {
        !self.is_stopped && !self.is_paused
    }

    /// The time that its next tick would be given, were that `now`.
    #[inline]
    pub fn owed(&self, now: u64) -> u64 {
        let since = if self.runs() { self.since } else { now };
        self.banked.saturating_add(now.wrapping_sub(since))
    }

    pub fn check_not_stopped(&self) -> Result<(), CrowdError> {
        if self.is_stopped {
            return Err(CrowdError::Stopped(self.id));
        }
        Ok(())
    }
}

/// A generational arena of records.
#[derive(Clone)]
pub(super) struct Slots<Body> {
    records: Vec<Option<AgentRow<Body>>>,
    /// The handle that each empty slot gives out next.
    free: Vec<AgentId>,
    len: usize,
}

impl<Body> Slots<Body> {
    pub fn new() -> Self {
        Self {
            records: Vec::new(),
            free: Vec::new(),
            len: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn iter(&self) -> impl Iterator<Item = &AgentRow<Body>> {
        self.records.iter().flatten()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut AgentRow<Body>> {
        self.records.iter_mut().flatten()
    }

    pub fn in_slot_mut(&mut self, slot: u32) -> Option<&mut AgentRow<Body>> {
        self.records[slot as usize].as_mut()
    }

    pub fn insert(&mut self, body: Body, kind: u32, place: u32, now: u64) -> AgentId {
        let id = self.free.pop().unwrap_or_else(|| self.grow());
        self.len += 1;
        self.records[id.index()] = Some(AgentRow {
            id,
            body,
            kind,
            place,
            tier: Tier(0),
            seat: None,
            since: now,
            banked: 0,
            turn: 0,
            frame: 0,
            is_stopped: false,
            is_paused: false,
            is_woken: false,
            is_due: false,
            rides: false,
        });
        id
    }

    fn grow(&mut self) -> AgentId {
        let slot = u32::try_from(self.records.len()).expect("a crowd has fewer than 2^32 agents");
        self.records.push(None);
        self.free.reserve(self.records.len());
        let generation = NonZeroU32::MIN;
        AgentId { slot, generation }
    }

    pub fn remove(&mut self, id: AgentId) {
        self.records[id.index()] = None;
        self.len -= 1;
        // A slot that has run out of generations is retired, lest an old handle come back to life.
        if let Some(generation) = id.generation.checked_add(1) {
            self.free.push(AgentId { generation, ..id });
        }
    }

    #[inline]
    pub fn get(&self, id: AgentId) -> Result<&AgentRow<Body>, CrowdError> {
        match self.records.get(id.index()) {
            Some(Some(record)) if record.id == id => Ok(record),
            _ => Err(CrowdError::Stale(id)),
        }
    }

    #[inline]
    pub fn get_mut(&mut self, id: AgentId) -> Result<&mut AgentRow<Body>, CrowdError> {
        match self.records.get_mut(id.index()) {
            Some(Some(record)) if record.id == id => Ok(record),
            _ => Err(CrowdError::Stale(id)),
        }
    }
}

/// For a slot that is known to be in use.
impl<Body> Index<u32> for Slots<Body> {
    type Output = AgentRow<Body>;

    #[inline]
    fn index(&self, slot: u32) -> &AgentRow<Body> {
        let record = self.records[slot as usize].as_ref();
        record.expect("the slot is in use")
    }
}

impl<Body> IndexMut<u32> for Slots<Body> {
    #[inline]
    fn index_mut(&mut self, slot: u32) -> &mut AgentRow<Body> {
        let record = self.records[slot as usize].as_mut();
        record.expect("the slot is in use")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slot_is_retired_after_its_last_generation() {
        let mut slots = Slots::new();
        let first = slots.insert((), 0, 0, 0);
        slots.remove(first);
        slots.free[0].generation = NonZeroU32::MAX;

        let last = slots.insert((), 0, 0, 0);
        slots.remove(last);
        let next = slots.insert((), 0, 0, 0);
        assert_eq!([first.slot, last.slot, next.slot], [0, 0, 1]);
    }
}
