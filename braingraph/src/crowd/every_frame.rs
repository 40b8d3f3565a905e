//! The loop of the agents that tick in every frame.
//!
//! Each is owed just this frame, so it ticks as a lone brain does, and no record is touched. What
//! the schedule has to hear of is only noted, and taken up after the loop.

use core::ops::Range;
use core::time::Duration;

use super::copies::Copies;
use super::game::{Agent, Game, Member};
use super::mail::Mailbox;
use super::schedule::bits::Bits;
use super::schedule::records::Records;
use super::schedule::rows::{Kind, LastTick, Row};
use super::stage::{Entry, Shared, Stage};
use super::trace::Traces;
use crate::pace::marks::Marks;
use crate::pace::tiers::Tier;
use crate::pace::timing::Timing;
use crate::pace::visit::Visit;
use crate::{Brain, Report};

/// The agents of one kind, in one frame.
pub(crate) struct Batch<'a, G: Game, B: Brain> {
    pub entries: &'a mut [Entry<B, G::Body>],
    pub params: &'a B::Params,
    pub name: &'a str,
    pub kind: usize,
    pub dt: Duration,
}

/// What is the same for all ticks of a loop.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    name: &'a str,
    pub dt: Duration,
    last_tick: LastTick,
    last_tier: Tier,
    allows_sleep: bool,
    records: &'a Records,
    traces: &'a Traces,
    copies: &'a Copies,
}

/// What a loop leaves for the schedule and the report.
pub(crate) struct Notes<'a> {
    rows: &'a mut Bits,
    overruns: &'a mut usize,
}

/// A loop over the agents of a range of rows, of which those in the set tick in every frame.
///
/// Each reference is a parameter of its own. Only then does the optimiser know that they do not
/// overlap, and so reads the world's and the params' fields once.
pub(super) type Loop<G, B> = for<'w> fn(
    (Range<usize>, &Bits, &Setting<'_>),
    &mut [Entry<B, <G as Game>::Body>],
    &mut [Row],
    &<B as Brain>::Params,
    &mut <G as Game>::World<'w>,
    &mut Mailbox<<G as Game>::Signal<'static>>,
    &mut Notes<'_>,
);

impl<G: Game, B: Member<G>> Batch<'_, G, B> {
    /// Ticks those in `rows`, all of which tick in every frame, in order.
    pub fn tick_run(&mut self, rows: Range<usize>, stage: &mut Stage<'_, '_, G>) {
        let mut start = rows.start;
        if stage.is_observed() {
            for row in rows.clone() {
                let slot = stage.shared.schedule.kinds[self.kind].rows[row].slot;
                if stage.shared.traces.is_on() || stage.is_watched(slot) {
                    self.run(tick_in_order::<G, B>, start..row, stage);
                    self.tick_observed(row, slot, stage);
                    start = row + 1;
                }
            }
        }
        self.run(tick_in_order::<G, B>, start..rows.end, stage);
    }

    #[inline]
    pub fn run(&mut self, tick: Loop<G, B>, rows: Range<usize>, stage: &mut Stage<'_, '_, G>) {
        if rows.is_empty() {
            return;
        }
        let (setting, own, mail) = self.split(stage.shared);
        let mut notes = Notes {
            rows: &mut own.noted,
            overruns: &mut stage.report.overruns,
        };
        let what = (rows, &own.every_frame, &setting);
        tick(
            what,
            self.entries,
            &mut own.rows,
            self.params,
            stage.world,
            mail,
            &mut notes,
        );
    }

    #[inline]
    fn split<'s>(
        &self,
        shared: &'s mut Shared<G>,
    ) -> (
        Setting<'s>,
        &'s mut Kind,
        &'s mut Mailbox<G::Signal<'static>>,
    )
    where
        Self: 's,
    {
        let (last_tier, schedule) = (shared.schedule.last_tier(), &mut shared.schedule);
        let setting = Setting {
            name: self.name,
            dt: self.dt,
            last_tick: LastTick::in_frame(schedule.frames),
            last_tier,
            allows_sleep: schedule.allows_sleep,
            records: &schedule.records,
            traces: &shared.traces,
            copies: &shared.copies,
        };
        (setting, &mut schedule.kinds[self.kind], &mut shared.mail)
    }

    #[inline(never)]
    fn tick_observed(&mut self, index: usize, slot: u32, stage: &mut Stage<'_, '_, G>) {
        stage.shared.mail.sender = index;
        let (setting, own, _) = self.split(stage.shared);
        own.rows[index].last_tick = setting.last_tick;
        let (mut visit, dt) = (Visit::new(0, Timing::UNKNOWN, Marks::new()), self.dt);
        let report = stage.run(
            slot,
            &mut self.entries[index],
            self.params,
            |it, context| visit.play(it, context, dt),
        );
        let (setting, own, _) = self.split(stage.shared);
        let mut notes = Notes {
            rows: &mut own.noted,
            // The stage has counted it.
            overruns: &mut 0,
        };
        let agent = (&self.entries[index], &mut own.rows[index]);
        setting.conclude::<G, B>(index, agent, report, stage.world, &mut notes);
    }
}

#[inline(never)]
fn tick_in_order<G: Game, B: Member<G>>(
    (range, _, &setting): (Range<usize>, &Bits, &Setting<'_>),
    entries: &mut [Entry<B, G::Body>],
    rows: &mut [Row],
    params: &B::Params,
    world: &mut G::World<'_>,
    mail: &mut Mailbox<G::Signal<'static>>,
    notes: &mut Notes<'_>,
) {
    let (entries, rows) = (&mut entries[..range.end], &mut rows[..range.end]);
    for index in range {
        let (entry, row, mut report) = (&mut entries[index], &mut rows[index], None);
        setting.begin(row);
        mail.sender = index;
        G::lend(
            world,
            entry.body,
            mail,
            #[inline(always)]
            |context| report = Some(entry.brain.with(params).tick(context, setting.dt)),
        );
        setting.conclude::<G, B>(index, (entry, row), report, world, notes);
    }
}

impl Setting<'_> {
    #[inline(always)]
    pub fn begin(&self, row: &mut Row) {
        row.last_tick = self.last_tick;
    }

    /// Asks for the tier of an agent that has ticked. There is no report if its body is gone.
    #[inline(always)]
    pub fn conclude<G: Game, B: Member<G>>(
        &self,
        index: usize,
        (entry, row): (&Entry<B, G::Body>, &mut Row),
        report: Option<Report>,
        world: &G::World<'_>,
        notes: &mut Notes<'_>,
    ) {
        let Some(report) = report else {
            row.last_tick = self.last_tick.with(LastTick::LOST, true);
            return notes.add(index);
        };
        if report.changed || report.suspended {
            row.last_tick = self.last_tick.reporting(report);
        }
        if report.overrun {
            *notes.overruns += 1;
        }
        let agent = Agent {
            slot: row.slot,
            body: entry.body,
            tier: row.tier,
            kind: self.name,
            brain: &entry.brain,
            records: self.records,
            traces: self.traces,
            copies: self.copies,
        };
        let (old, tier) = (row.tier, G::tier(world, agent));
        if tier != old && tier.min(self.last_tier) != old {
            row.tier = tier;
            notes.add(index);
        } else if entry.brain.may_be_idle() && self.allows_sleep {
            notes.add(index);
        }
    }
}

impl Notes<'_> {
    #[cold]
    #[inline(never)]
    fn add(&mut self, row: usize) {
        self.rows.insert(row);
    }
}
