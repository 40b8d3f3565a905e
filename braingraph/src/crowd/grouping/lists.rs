//! A list of riders for each group, all in one allocation of a fixed size.

use alloc::vec;
use alloc::vec::Vec;
use core::cell::Cell;
use core::mem;
use core::ops::Range;

/// A list that has ever had a rider gets room for this many more, and for a quarter more.
const SLACK: usize = 16;

/// All that a tick needs to know of an agent.
#[derive(Clone, Copy)]
pub(super) struct Rider<Body> {
    pub body: Body,
    /// Its place, from the start of its block.
    pub offset: u16,
}

/// Where a group is listed.
#[derive(Clone, Copy, Default)]
struct Span {
    start: usize,
    len: usize,
    /// How many at its front have yet to tick in this frame.
    due: usize,
    /// How long it can get before the lists must be laid out anew.
    room: usize,
    /// How many have left it lately.
    leavers: usize,
}

impl Span {
    #[inline]
    fn range(self) -> Range<usize> {
        self.start..self.start + self.len
    }
}

/// A list is in the order of arrival, so those whose timers end together stand together.
#[derive(Clone)]
pub(super) struct Lists<Body> {
    /// What lies between the spans means nothing.
    riders: Vec<Rider<Body>>,
    spans: Vec<Span>,
    /// Those whose lists were full, each with its group.
    waiting: Vec<(Rider<Body>, usize)>,
}

impl<Body: Copy> Lists<Body> {
    pub fn new(groups: usize, riders: usize) -> Self {
        Self {
            riders: Self::storage(groups, riders),
            spans: vec![Span::default(); groups],
            waiting: Vec::with_capacity(riders),
        }
    }

    /// Room for any layout.
    pub fn storage(groups: usize, riders: usize) -> Vec<Rider<Body>> {
        Vec::with_capacity(riders + riders / 4 + groups * SLACK)
    }

    pub fn clear(&mut self) {
        self.spans.fill(Span::default());
        self.waiting.clear();
    }

    pub fn of(&mut self, group: usize) -> &mut [Rider<Body>] {
        &mut self.riders[self.spans[group].range()]
    }

    #[inline]
    pub fn open(&mut self) -> OpenLists<'_, Body> {
        OpenLists {
            riders: Cell::from_mut(&mut self.riders[..]).as_slice_of_cells(),
            spans: &mut self.spans,
            waiting: &mut self.waiting,
        }
    }

    pub fn retain(&mut self, keep: impl Fn(&Rider<Body>) -> bool) {
        self.waiting.retain(|(rider, _)| keep(rider));
        for span in &mut self.spans {
            let list = &mut self.riders[span.range()];
            span.len = 0;
            for index in 0..list.len() {
                list[span.len] = list[index];
                span.len += usize::from(keep(&list[index]));
            }
        }
    }

    /// Lists those that wait, if any do, in a new layout that is made in `spare`.
    pub fn admit_waiting(&mut self, spare: &mut Vec<Rider<Body>>) {
        let Some(&(anyone, _)) = self.waiting.first() else {
            return;
        };
        for span in &mut self.spans {
            span.room = span.len + if span.room > 0 { SLACK } else { 0 };
        }
        for &(_, group) in &self.waiting {
            let span = &mut self.spans[group];
            span.room = span.room.max(SLACK) + 1;
        }
        spare.clear();
        for span in &mut self.spans {
            let list = &self.riders[span.range()];
            span.start = spare.len();
            span.room += span.room.saturating_sub(SLACK) / 4;
            spare.extend_from_slice(list);
            spare.resize(span.start + span.room, anyone);
        }
        for (rider, group) in self.waiting.drain(..) {
            let span = &mut self.spans[group];
            spare[span.range().end] = rider;
            span.len += 1;
        }
        mem::swap(&mut self.riders, spare);
    }

    /// The group that has kept the most riders for the longest, since the last call.
    pub fn steadiest(&mut self) -> usize {
        let merit = |span: &mut Span| {
            let leavers = mem::take(&mut span.leavers);
            (span.len.pow(2) / leavers.saturating_add(1), span.len)
        };
        let merits = self.spans.iter_mut().map(merit).enumerate();
        merits.max_by_key(|it| it.1).map_or(0, |it| it.0)
    }
}

/// The lists while they are ticked, when one is read and the others are joined.
pub(super) struct OpenLists<'a, Body> {
    riders: &'a [Cell<Rider<Body>>],
    spans: &'a mut [Span],
    waiting: &'a mut Vec<(Rider<Body>, usize)>,
}

impl<'a, Body: Copy> OpenLists<'a, Body> {
    pub fn groups(&self) -> usize {
        self.spans.len()
    }

    /// Makes all who are listed due. Whoever joins a list after this is not.
    pub fn begin_frame(&mut self) {
        self.spans.iter_mut().for_each(|span| span.due = span.len);
    }

    #[inline]
    pub fn due(&self, group: usize) -> &'a [Cell<Rider<Body>>] {
        let span = &self.spans[group];
        &self.riders[span.start..span.start + span.due]
    }

    /// Ends a group's turn, in which so many of the due have stayed and moved to the front.
    pub fn close_ranks(&mut self, group: usize, stayers: usize) {
        let span = &mut self.spans[group];
        let (list, due) = (&self.riders[span.range()], mem::take(&mut span.due));
        for (to, from) in list[stayers..].iter().zip(&list[due..]) {
            to.set(from.get());
        }
        span.len -= due - stayers;
        span.leavers = span.leavers.saturating_add(due - stayers);
    }

    #[inline]
    pub fn join(&mut self, rider: Rider<Body>, group: usize) {
        let span = &mut self.spans[group];
        if span.len == span.room {
            return self.wait(rider, group);
        }
        self.riders[span.range().end].set(rider);
        span.len += 1;
    }

    #[inline(never)]
    fn wait(&mut self, rider: Rider<Body>, group: usize) {
        self.waiting.push((rider, group));
    }
}
