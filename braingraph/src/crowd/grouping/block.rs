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
pub(super) const BLOCK: usize = 4096;
/// The frames between two sortings of a block's leading group.
const TIDY_PERIOD: u32 = 32;
/// A group that has ever had a rider has room for this many more, and for a quarter more.
const SLACK: usize = 16;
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
    /// How long it can get before the block must be laid out anew.
    room: usize,
    /// How many have joined it lately.
    arrivals: usize,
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
    /// together. What lies between the groups means nothing.
    pub riders: Vec<Rider<Body>>,
    pub spans: Vec<Span>,
    pub movers: Vec<Mover<Body>>,
    pub slots: Slots,
    /// How many ride.
    pub len: usize,
    /// The index of the group that is ticked first.
    pub leader: usize,
    /// Whether that group is the only one, and holds the places from its first to its last in order.
    pub is_row: bool,
    /// Whether some that are listed have alighted.
    has_vacancies: bool,
}

/// A list that can hold any layout of a block with so many groups.
pub(super) fn new_list<Body>(groups: usize) -> Vec<Rider<Body>> {
    Vec::with_capacity(BLOCK + BLOCK / 4 + groups * SLACK)
}

impl<Body: Copy> Block<Body> {
    pub fn new(groups: usize) -> Self {
        Self {
            riders: new_list(groups),
            spans: vec![Span::default(); groups],
            movers: Vec::with_capacity(BLOCK),
            slots: Slots(Box::new([VACANT; BLOCK])),
            len: 0,
            leader: 0,
            is_row: false,
            has_vacancies: false,
        }
    }

    pub fn clear(&mut self) {
        self.spans.fill(Span::default());
        self.movers.clear();
        self.slots.0.fill(VACANT);
        self.len = 0;
    }

    pub fn board(&mut self, record: &Record<Body>, group: Group) {
        let rider = Rider {
            body: record.body,
            offset: offset(record.place),
        };
        self.slots.0[usize::from(rider.offset)] = record.id.slot;
        self.movers.push((rider, group.index()));
        self.len += 1;
    }

    /// The block must settle before anyone boards in this place.
    pub fn vacate(&mut self, place: u32) {
        self.slots.0[usize::from(offset(place))] = VACANT;
        self.has_vacancies = true;
        self.len -= 1;
    }

    /// Drops those that have alighted, and lists each mover at the end of its group.
    pub fn settle(&mut self, spare: &mut Vec<Rider<Body>>) {
        if mem::take(&mut self.has_vacancies) {
            self.drop_alighted();
        } else if self.movers.is_empty() {
            return;
        }
        self.list_movers();
        if !self.movers.is_empty() {
            self.lay_out(spare);
            self.list_movers();
        }
        if self.spans[self.leader].len == 0 {
            self.choose_leader();
        }
        self.check_for_row();
    }

    /// Now and then puts the leading group back in the order of memory. The processor then fetches
    /// ahead for it, and the groups after it find their data in the cache.
    pub fn tidy(&mut self, frame: u32) {
        if frame.is_multiple_of(TIDY_PERIOD) && !self.is_row {
            self.choose_leader();
            let group = &mut self.riders[self.spans[self.leader].range()];
            group.sort_unstable_by_key(|rider| rider.offset);
            self.check_for_row();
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

    /// Lists the movers, up to the first whose group is full.
    fn list_movers(&mut self) {
        let (spans, riders) = (&mut self.spans[..], &mut self.riders[..]);
        let mut listed = 0;
        for &(rider, group) in &self.movers {
            let span = &mut spans[group];
            if span.len == span.room {
                break;
            }
            riders[span.range().end] = rider;
            (span.len, span.arrivals) = (span.len + 1, span.arrivals + 1);
            listed += 1;
        }
        self.movers.drain(..listed);
    }

    /// Makes room in each group for its movers, of which there is at least one.
    fn lay_out(&mut self, spare: &mut Vec<Rider<Body>>) {
        for span in &mut self.spans {
            span.room = span.len + if span.room > 0 { SLACK } else { 0 };
        }
        for &(_, group) in &self.movers {
            let span = &mut self.spans[group];
            span.room = span.room.max(SLACK) + 1;
        }
        spare.clear();
        for span in &mut self.spans {
            let (riders, anyone) = (&self.riders[span.range()], self.movers[0].0);
            span.start = spare.len();
            span.room += span.room.saturating_sub(SLACK) / 4;
            spare.extend_from_slice(riders);
            spare.resize(span.start + span.room, anyone);
        }
        mem::swap(&mut self.riders, spare);
    }

    /// The leader should be large, and should keep its riders, and so their order, for long.
    fn choose_leader(&mut self) {
        let merit = |span: &Span| (span.len.pow(2) / (span.arrivals + 1), span.len);
        let spans = self.spans.iter().enumerate();
        self.leader = spans
            .max_by_key(|(_, span)| merit(span))
            .map_or(0, |it| it.0);
        self.spans.iter_mut().for_each(|span| span.arrivals = 0);
    }

    fn check_for_row(&mut self) {
        let group = &self.riders[self.spans[self.leader].range()];
        let mut pairs = group.windows(2);
        self.is_row =
            group.len() == self.len && pairs.all(|pair| pair[0].offset + 1 == pair[1].offset);
    }
}

#[expect(clippy::cast_possible_truncation, reason = "it is less than `BLOCK`")]
fn offset(place: u32) -> u16 {
    (place as usize % BLOCK) as u16
}
