//! The riders of some neighbouring places in a pool, listed group by group.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use super::group::Group;
use crate::crowd::slots::Record;

/// The places of a block. Its brains and bodies should stay in the cache from group to group, and
/// its groups should be long.
pub(super) const BLOCK: usize = 2048;
/// The frames between two sortings of a block's largest group.
const TIDY_PERIOD: u32 = 32;
/// The slot of a place whose agent, if it has one, does not ride.
const VACANT: u32 = u32::MAX;

/// All that a tick needs to know of an agent.
#[derive(Clone, Copy)]
pub(super) struct Rider<Body> {
    pub body: Body,
    /// Its place, from the start of its block.
    pub offset: u16,
}

/// A rider on its way to the group with this index.
pub(super) type Mover<Body> = (Rider<Body>, usize);

/// Where a group is listed.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    start: usize,
    pub len: usize,
    /// The movers on their way to it, while the block settles.
    arriving: usize,
}

impl Span {
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start..self.start + self.len
    }
}

/// The slot of the rider in each place.
#[derive(Clone)]
pub(super) struct Slots(Box<[u32; BLOCK]>);

impl Slots {
    /// It cannot panic, so it costs nothing where its result goes unused.
    #[inline(always)]
    pub fn of<Body>(&self, rider: &Rider<Body>) -> u32 {
        self.0[usize::from(rider.offset) % BLOCK]
    }
}

#[derive(Clone)]
pub(super) struct Block<Body> {
    /// A group keeps its riders in the order of arrival, so those whose timers end together stand
    /// together. Movers leave gaps between the groups, until the block settles.
    pub riders: Vec<Rider<Body>>,
    pub spans: Vec<Span>,
    pub movers: Vec<Mover<Body>>,
    pub slots: Slots,
    /// The index of the largest group.
    pub largest: usize,
    /// Whether that group is the only one, and holds the places from its first to its last in order.
    pub is_dense: bool,
    /// Whether some that are listed have alighted.
    has_vacancies: bool,
}

impl<Body: Copy> Block<Body> {
    pub fn new(groups: usize) -> Self {
        Self {
            riders: Vec::with_capacity(BLOCK),
            spans: vec![Span::default(); groups],
            movers: Vec::with_capacity(BLOCK),
            slots: Slots(Box::new([VACANT; BLOCK])),
            largest: 0,
            is_dense: false,
            has_vacancies: false,
        }
    }

    pub fn clear(&mut self) {
        self.riders.clear();
        self.spans.fill(Span::default());
        self.movers.clear();
        self.slots.0.fill(VACANT);
    }

    /// The riders of a block that has settled.
    pub fn len(&self) -> usize {
        self.riders.len()
    }

    pub fn board(&mut self, record: &Record<Body>, group: Group) {
        let rider = Rider {
            body: record.body,
            offset: offset(record.place),
        };
        self.slots.0[usize::from(rider.offset)] = record.id.slot;
        self.movers.push((rider, group.index()));
    }

    /// The block must settle before anyone boards in this place.
    pub fn vacate(&mut self, place: u32) {
        self.slots.0[usize::from(offset(place))] = VACANT;
        self.has_vacancies = true;
    }

    /// Drops those that have alighted, and lists each mover at the end of its group.
    pub fn settle(&mut self, spare: &mut Vec<Rider<Body>>) {
        if mem::take(&mut self.has_vacancies) {
            self.drop_alighted();
        } else if self.movers.is_empty() {
            return;
        }
        for &(_, group) in &self.movers {
            self.spans[group].arriving += 1;
        }
        // Each entry is overwritten, so anyone will do to make room with.
        let len = self.spans.iter().map(|span| span.len + span.arriving).sum();
        match self
            .movers
            .first()
            .map(|mover| &mover.0)
            .or(self.riders.first())
        {
            Some(&anyone) => spare.resize(len, anyone),
            None => spare.clear(),
        }
        let (mut end, mut most) = (0, 0);
        for (group, span) in self.spans.iter_mut().enumerate() {
            let stayers = span.range();
            span.start = end;
            if !stayers.is_empty() {
                spare[span.range()].copy_from_slice(&self.riders[stayers]);
            }
            let len = span.len + mem::take(&mut span.arriving);
            if len > most {
                (most, self.largest) = (len, group);
            }
            end += len;
        }
        for (rider, group) in self.movers.drain(..) {
            let span = &mut self.spans[group];
            spare[span.range().end] = rider;
            span.len += 1;
        }
        mem::swap(&mut self.riders, spare);
        self.find_density();
    }

    /// Now and then puts the largest group back in the order of memory. It is ticked first, so the
    /// processor fetches ahead for it, and the other groups find their data in the cache.
    pub fn tidy(&mut self, frame: u32) {
        if frame.is_multiple_of(TIDY_PERIOD) && !self.is_dense {
            let group = &mut self.riders[self.spans[self.largest].range()];
            group.sort_unstable_by_key(|rider| rider.offset);
            self.find_density();
        }
    }

    fn drop_alighted(&mut self) {
        let rides = |rider: &Rider<Body>| self.slots.of(rider) != VACANT;
        self.movers.retain(|(rider, _)| rides(rider));
        for span in &mut self.spans {
            let group = &mut self.riders[span.range()];
            span.len = 0;
            for index in 0..group.len() {
                group[span.len] = group[index];
                span.len += usize::from(rides(&group[index]));
            }
        }
    }

    fn find_density(&mut self) {
        let mut pairs = self.riders.windows(2);
        self.is_dense = self.spans[self.largest].len == self.len()
            && pairs.all(|pair| pair[0].offset + 1 == pair[1].offset);
    }
}

#[expect(clippy::cast_possible_truncation, reason = "it is less than `BLOCK`")]
fn offset(place: u32) -> u16 {
    (place as usize % BLOCK) as u16
}
