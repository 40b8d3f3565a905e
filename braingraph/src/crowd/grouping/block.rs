//! The riders of some neighbouring places in a pool.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem;

use super::group::Group;
use super::lists::{Lists, Rider};
use crate::crowd::slots::AgentRow;

/// The places of a block. Its brains and bodies should stay in the cache from group to group, and
/// its groups should be long.
pub(super) const BLOCK: usize = 4096;
/// The frames between two sortings of a block's leading group.
const TIDY_PERIOD: u32 = 32;
/// The slot of a place whose agent, if it has one, does not ride.
const VACANT: u32 = u32::MAX;

/// The slot of the rider in each place.
#[derive(Clone)]
pub(super) struct Places(Box<[u32; BLOCK]>);

impl Places {
    /// It cannot panic, so it costs nothing where its result goes unused.
    #[inline(always)]
    pub fn slot_of<Body>(&self, rider: &Rider<Body>) -> u32 {
        self.0[usize::from(rider.offset) % BLOCK]
    }
}

#[derive(Clone)]
pub(super) struct Block<Body> {
    pub lists: Lists<Body>,
    pub places: Places,
    /// How many ride.
    pub len: usize,
    /// The index of the group that is ticked first.
    pub leader: usize,
    /// Whether that group is the only one, and holds the places from its first to its last in order.
    pub is_row: bool,
    /// Whether anyone has joined or left a list since the block last settled.
    pub has_changed: bool,
    /// Whether some that are listed have alighted.
    has_vacancies: bool,
}

impl<Body: Copy> Block<Body> {
    pub fn new(groups: usize) -> Self {
        Self {
            lists: Lists::new(groups, BLOCK),
            places: Places(Box::new([VACANT; BLOCK])),
            len: 0,
            leader: 0,
            is_row: false,
            has_changed: false,
            has_vacancies: false,
        }
    }

    pub fn clear(&mut self) {
        self.lists.clear();
        self.places.0.fill(VACANT);
        self.len = 0;
    }

    #[inline]
    pub fn board(&mut self, record: &AgentRow<Body>, group: Group) {
        let (body, offset) = (record.body, offset(record.place));
        self.places.0[usize::from(offset)] = record.id.slot;
        self.lists
            .open()
            .join(Rider { body, offset }, group.index());
        self.len += 1;
        self.has_changed = true;
    }

    /// The block must settle before anyone boards in this place.
    pub fn vacate(&mut self, place: u32) {
        self.places.0[usize::from(offset(place))] = VACANT;
        self.len -= 1;
        (self.has_changed, self.has_vacancies) = (true, true);
    }

    /// Leaves each rider in exactly one list, and nobody else in any.
    pub fn settle(&mut self, spare: &mut Vec<Rider<Body>>) {
        if !mem::take(&mut self.has_changed) {
            return;
        }
        if mem::take(&mut self.has_vacancies) {
            self.lists.retain(|it| self.places.slot_of(it) != VACANT);
        }
        self.lists.admit_waiting(spare);
        if self.lists.of(self.leader).is_empty() {
            self.leader = self.lists.steadiest();
        }
        self.check_for_row();
    }

    /// Now and then puts the leading group back in the order of memory. The processor then fetches
    /// ahead for it, and the groups after it find their data in the cache.
    pub fn tidy(&mut self, frame: u32) {
        if frame.is_multiple_of(TIDY_PERIOD) && !self.is_row {
            self.leader = self.lists.steadiest();
            let leader = self.lists.of(self.leader);
            leader.sort_unstable_by_key(|rider| rider.offset);
            self.check_for_row();
        }
    }

    fn check_for_row(&mut self) {
        let leader = self.lists.of(self.leader);
        let is_next = |pair: &[Rider<Body>]| pair[0].offset + 1 == pair[1].offset;
        self.is_row = leader.len() == self.len && leader.windows(2).all(is_next);
    }
}

#[inline]
#[expect(clippy::cast_possible_truncation, reason = "it is less than `BLOCK`")]
fn offset(place: u32) -> u16 {
    (place as usize % BLOCK) as u16
}
