//! Ticking a kind's agents place by place, so that the processor can foresee their branches.
//!
//! Each block of neighbouring rows is sorted anew in each frame. So nothing is kept between frames,
//! and a block's brains and bodies stay in the cache while it is ticked.

use core::ops::Range;

use super::every_frame::{Batch, Notes, Setting};
use super::game::{Game, Member};
use super::mail::Mailbox;
use super::schedule::bits::Bits;
use super::schedule::rows::{LastTick, Row};
use super::stage::{Entry, Stage};
use crate::Brain;

const BLOCK: usize = 2048;
const GROUPS: usize = 256;
/// Ends a group's list, since it lies past every block.
const END: u16 = u16::MAX;

/// Ticks all the agents of a kind that tick in every frame.
pub(super) fn tick_all<G: Game, B: Member<G>>(
    batch: &mut Batch<'_, G, B>,
    stage: &mut Stage<'_, '_, G>,
) {
    let mut start = 0;
    while let Some(first) = stage.shared.schedule.kinds[batch.kind]
        .every_frame
        .next(start)
    {
        let block = first..batch.entries.len().min(first + BLOCK);
        start = block.end;
        if !stage.is_observed() {
            batch.run(tick_block::<G, B>, block, stage);
            continue;
        }
        let own = &stage.shared.schedule.kinds[batch.kind];
        let groups = Groups::of(block, &own.every_frame, batch.entries, &own.rows);
        for mut index in groups.firsts.map(usize::from) {
            while let Some(&next) = groups.nexts.get(index) {
                batch.tick_run(first + index..first + index + 1, stage);
                index = next.into();
            }
        }
    }
}

/// The rows of a block, in a linked list for each group.
struct Groups {
    firsts: [u16; GROUPS],
    nexts: [u16; BLOCK],
}

impl Groups {
    #[inline(always)]
    fn of<B: Brain, Body>(
        block: Range<usize>,
        members: &Bits,
        entries: &[Entry<B, Body>],
        rows: &[Row],
    ) -> Self {
        let mut groups = Self {
            firsts: [END; GROUPS],
            nexts: [END; BLOCK],
        };
        let (entries, rows) = (&entries[block.clone()], &rows[block.clone()]);
        let all = entries.iter().zip(rows).zip(&mut groups.nexts);
        for (((entry, row), next), index) in all.zip(0..END).rev() {
            if members.contains(block.start + usize::from(index)) {
                let first = &mut groups.firsts[group(&entry.brain, *row)];
                *next = core::mem::replace(first, index);
            }
        }
        groups
    }
}

/// What decides the code that a tick runs. The groups of a large brain are shared.
#[inline(always)]
fn group(brain: &impl Brain, row: Row) -> usize {
    let is_suspended = row.last_tick.has(LastTick::SUSPENDED);
    ((brain.__place(0) + 17 * brain.phase()) * 2 + usize::from(is_suspended)) % GROUPS
}

#[inline(never)]
fn tick_block<G: Game, B: Member<G>>(
    (block, members, &setting): (Range<usize>, &Bits, &Setting<'_>),
    entries: &mut [Entry<B, G::Body>],
    rows: &mut [Row],
    params: &B::Params,
    world: &mut G::World<'_>,
    mail: &mut Mailbox<G::Signal<'static>>,
    notes: &mut Notes<'_>,
) {
    let groups = Groups::of(block.clone(), members, entries, rows);
    let len = block.len().min(BLOCK);
    let (entries, rows) = (
        &mut entries[block.start..][..len],
        &mut rows[block.start..][..len],
    );
    for first in &groups.firsts {
        let mut index = usize::from(*first);
        while index < len {
            let (entry, row, mut report) = (&mut entries[index], &mut rows[index], None);
            setting.begin(row);
            mail.sender = block.start + index;
            G::lend(
                world,
                entry.body,
                mail,
                #[inline(always)]
                |context| report = Some(entry.brain.with(params).tick(context, setting.dt)),
            );
            setting.conclude::<G, B>(block.start + index, (entry, row), report, world, notes);
            index = groups.nexts[index].into();
        }
    }
}
