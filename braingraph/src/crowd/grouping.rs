//! Ticking a kind's agents place by place, so that the processor can foresee their branches.
//!
//! Each block of neighbouring rows is sorted anew in each frame. So nothing is kept between frames,
//! and a block's brains and bodies stay in the cache while it is ticked.

use core::ops::Range;

use super::every_frame::{ANY, Batch, Loop, Notes, Setting, tick_in_order};
use super::game::{Game, Member};
use super::mail::Mailbox;
use super::stage::{Entry, Stage};
use crate::Brain;
use crate::graph::StateKind;
use crate::schedule::bits::Bits;
use crate::schedule::rows::{LastTick, Row};

const GROUPS: usize = 64;
const BLOCK: usize = 1024;
/// So many neighbours in one state are taken for the start of a run that needs no sorting.
const ALIKE: usize = 64;

/// Ticks all the agents of a kind that tick in every frame.
pub(super) fn tick_all<G: Game, B: Member<G>>(
    batch: &mut Batch<'_, G, B>,
    stage: &mut Stage<'_, '_, G>,
) {
    let (mut start, len) = (0, batch.entries.len());
    while let Some(first) = stage.shared.schedule.kinds[batch.kind]
        .every_frame
        .next(start)
    {
        let own = &stage.shared.schedule.kinds[batch.kind];
        let block = first..len.min(first + BLOCK);
        let run = own.every_frame.first_run(block.clone()).unwrap_or_default();
        let leaf = batch.entries[first].brain.innermost(0);
        let alike = batch.entries[run.clone()]
            .iter()
            .take_while(|it| it.brain.is_innermost(leaf));
        if alike.clone().nth(ALIKE).is_some() {
            if let Some(tick) = own_loop::<G, B>(leaf).filter(|_| !stage.is_observed()) {
                start = batch.run(tick, run, stage);
            } else {
                start = first + alike.count();
                batch.tick_rows(first..start, stage);
            }
        } else if stage.is_observed() {
            start = block.end;
            let lists = Lists::of(block, &own.every_frame, batch.entries, &own.rows);
            lists.each(BLOCK, |at| {
                batch.tick_rows(first + at..first + at + 1, stage);
            });
        } else {
            start = batch.run(tick_sorted::<G, B>, block, stage);
        }
    }
}

/// A loop that has only the code of one state.
fn own_loop<G: Game, B: Member<G>>(state: usize) -> Option<Loop<G, B>> {
    macro_rules! among {
        ($($state:literal)*) => {$(
            if const { has_own_loop::<B>($state) } {
                if state == $state {
                    return Some(tick_in_order::<G, B, $state>);
                }
            }
        )*};
    }
    among!(1 2 3 4 5 6 7 8 9);
    None
}

/// Each such loop is compiled from a copy of the whole tick. So the larger the brain, the fewer of
/// its first states get one. Without optimising, it would save no time.
const fn has_own_loop<B: Brain>(state: usize) -> bool {
    let states = B::GRAPH.states;
    !cfg!(debug_assertions)
        && state < states.len()
        && state * states.len() <= 90
        && states[state].region == 0
        && !matches!(states[state].kind, StateKind::Composite | StateKind::Final)
}

/// The rows of a block, in a linked list for each group. A list ends with a number past the block.
struct Lists {
    firsts: [usize; GROUPS],
    nexts: [u16; BLOCK],
}

impl Lists {
    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "a block has few rows")]
    fn of<B: Brain, Body>(
        block: Range<usize>,
        members: &Bits,
        entries: &[Entry<B, Body>],
        rows: &[Row],
    ) -> Self {
        let (mut firsts, mut nexts) = ([BLOCK; GROUPS], [0; BLOCK]);
        // From the last row back, since a list grows at its head.
        let mut end = block.end;
        while let Some(run) = members.last_run(block.start..end) {
            end = run.start;
            let indexes = run.start - block.start..run.end - block.start;
            let links = nexts[indexes.clone()].iter_mut().zip(indexes);
            let agents = entries[run.clone()].iter().zip(&rows[run]);
            for ((entry, row), (next, index)) in agents.zip(links).rev() {
                // What decides the code that a tick runs. The groups of a large brain are shared.
                let place = entry.brain.__place(0) + 17 * entry.brain.phase();
                let group = place * 2 + usize::from(row.last_tick.has(LastTick::SUSPENDED));
                *next = core::mem::replace(&mut firsts[group % GROUPS], index) as u16;
            }
        }
        Self { firsts, nexts }
    }

    #[inline(always)]
    fn each(&self, len: usize, mut take: impl FnMut(usize)) {
        for mut index in self.firsts.iter().copied() {
            while index < len {
                take(index);
                index = self.nexts[index].into();
            }
        }
    }
}

#[inline(never)]
fn tick_sorted<G: Game, B: Member<G>>(
    (block, members, &setting): (Range<usize>, &Bits, &Setting<'_>),
    entries: &mut [Entry<B, G::Body>],
    rows: &mut [Row],
    params: &B::Params,
    world: &mut G::World<'_>,
    mail: &mut Mailbox<G::Signal<'static>>,
    notes: &mut Notes<'_>,
) -> usize {
    let (lists, len) = (
        Lists::of(block.clone(), members, entries, rows),
        block.len().min(BLOCK),
    );
    let (entries, rows) = (
        &mut entries[block.start..][..len],
        &mut rows[block.start..][..len],
    );
    lists.each(
        len,
        #[inline(always)]
        |index| {
            let agent = (block.start + index, &mut entries[index], &mut rows[index]);
            setting.tick::<G, B, ANY, true>(agent, params, world, mail, notes);
        },
    );
    block.end
}
