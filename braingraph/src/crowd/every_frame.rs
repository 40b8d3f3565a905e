//! The loop of the agents that tick in every frame.
//!
//! Each is owed just this frame, so it ticks as a lone brain does, and no record is touched. What
//! the schedule has to hear of is only noted, and taken up after the loop.

use core::ops::Range;
use core::time::Duration;

use super::game::{Agent, Game, Member, Tables};
use super::mail::Mailbox;
use super::stage::{Entry, Shared, Stage};
use crate::graph::Graph;
use crate::pace::Pace;
use crate::pace::tiers::Tier;
use crate::schedule::bits::Bits;
use crate::schedule::rows::{Kind, LastTick, Row};
use crate::{Brain, Report};

/// Stands for the state of a loop that serves any.
pub(super) const ANY: usize = Graph::ROOT;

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
    dt: Duration,
    last_tick: LastTick,
    last_tier: Tier,
    allows_sleep: bool,
    tables: Tables<'a>,
}

/// What a loop leaves for the schedule and the report.
pub(crate) struct Notes<'a> {
    rows: &'a mut Bits,
    overruns: &'a mut usize,
}

type Mail<G> = Mailbox<<G as Game>::Signal<'static>>;

/// A loop over a range of rows, and the set of those that tick in every frame. It gives the row at
/// which it stopped.
///
/// Each reference is a parameter of its own. Only then does the optimiser know that they do not
/// overlap, and so reads the world's and the params' fields once.
pub(super) type Loop<G, B> = fn(
    (Range<usize>, &Bits, &Setting<'_>),
    &mut [Entry<B, <G as Game>::Body>],
    &mut [Row],
    &<B as Brain>::Params,
    &mut <G as Game>::World<'_>,
    &mut Mail<G>,
    &mut Notes<'_>,
) -> usize;

impl<'a, G: Game, B: Member<G>> Batch<'a, G, B> {
    /// Ticks those in `rows` that tick in every frame, in order.
    #[inline]
    pub fn tick_rows(&mut self, rows: Range<usize>, stage: &mut Stage<'_, '_, G>) {
        let mut start = rows.start;
        if stage.is_observed() {
            for row in rows.clone() {
                let own = &stage.shared.schedule.kinds[self.kind];
                let slot = own.rows[row].slot;
                if own.every_frame.contains(row) && stage.is_heard(slot) {
                    self.tick_runs(start..row, stage);
                    self.tick_observed(row, slot, stage);
                    start = row + 1;
                }
            }
        }
        self.tick_runs(start..rows.end, stage);
    }

    #[inline(never)]
    fn tick_runs(&mut self, mut rows: Range<usize>, stage: &mut Stage<'_, '_, G>) {
        let (setting, own, mail) = self.split(stage.shared);
        let notes = &mut Notes {
            rows: &mut own.noted,
            overruns: &mut stage.report.overruns,
        };
        while let Some(run) = own.every_frame.first_run(rows.clone()) {
            let (what, world) = ((run, &own.every_frame, &setting), &mut *stage.world);
            rows.start = tick_in_order::<G, B, ANY>(
                what,
                self.entries,
                &mut own.rows,
                self.params,
                world,
                mail,
                notes,
            );
        }
    }

    #[inline]
    pub fn run(
        &mut self,
        tick: Loop<G, B>,
        rows: Range<usize>,
        stage: &mut Stage<'_, '_, G>,
    ) -> usize {
        let (setting, own, mail) = self.split(stage.shared);
        let notes = &mut Notes {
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
            notes,
        )
    }

    #[inline]
    fn split<'s>(&self, shared: &'s mut Shared<G>) -> (Setting<'s>, &'s mut Kind, &'s mut Mail<G>)
    where
        'a: 's,
    {
        let (last_tier, schedule) = (shared.schedule.last_tier(), &mut shared.schedule);
        let setting = Setting {
            name: self.name,
            dt: self.dt,
            last_tick: LastTick::in_frame(schedule.frames),
            last_tier,
            allows_sleep: schedule.allows_sleep,
            tables: (&schedule.records, &shared.traces, &shared.copies),
        };
        (setting, &mut schedule.kinds[self.kind], &mut shared.mail)
    }

    #[inline(never)]
    fn tick_observed(&mut self, index: usize, slot: u32, stage: &mut Stage<'_, '_, G>) {
        let (setting, own, mail) = self.split(stage.shared);
        let letters = mail.letters.len();
        own.rows[index].last_tick = setting.last_tick;
        let (entry, dt) = (&mut self.entries[index], self.dt);
        let report = stage.run(slot, entry, self.params, |subject, context| {
            Pace::new().visit(|visit| visit.play(subject, context, dt))
        });
        let (setting, own, mail) = self.split(stage.shared);
        mail.sign(letters, index);
        // The stage has counted any overrun.
        let notes = &mut Notes {
            rows: &mut own.noted,
            overruns: &mut 0,
        };
        let agent = (index, &mut self.entries[index], &mut own.rows[index]);
        setting.conclude::<G, B>(agent, report, stage.world, notes);
    }
}

/// Ticks a range that has no gaps. Stops at the first agent that is not in `STATE`.
#[inline(never)]
pub(super) fn tick_in_order<G: Game, B: Member<G>, const STATE: usize>(
    (range, _, &setting): (Range<usize>, &Bits, &Setting<'_>),
    entries: &mut [Entry<B, G::Body>],
    rows: &mut [Row],
    params: &B::Params,
    world: &mut G::World<'_>,
    mail: &mut Mail<G>,
    notes: &mut Notes<'_>,
) -> usize {
    let (entries, rows) = (&mut entries[..range.end], &mut rows[..range.end]);
    for index in range {
        if STATE != ANY && !entries[index].brain.is_innermost(STATE) {
            return index;
        }
        let agent = (index, &mut entries[index], &mut rows[index]);
        setting.tick::<G, B, STATE, false>(agent, params, world, mail, notes);
    }
    entries.len()
}

type Placed<'a, G, B> = (usize, &'a mut Entry<B, <G as Game>::Body>, &'a mut Row);

impl Setting<'_> {
    /// The constants give each loop a copy of [`Game::lend`] to itself, which is sure to be inlined.
    #[inline(always)]
    pub fn tick<G: Game, B: Member<G>, const STATE: usize, const IS_SORTED: bool>(
        &self,
        (index, entry, row): Placed<'_, G, B>,
        params: &B::Params,
        world: &mut G::World<'_>,
        mail: &mut Mail<G>,
        notes: &mut Notes<'_>,
    ) {
        let (mut report, letters) = (None, mail.letters.len());
        row.last_tick = self.last_tick;
        G::lend(
            world,
            entry.body,
            mail,
            #[inline(always)]
            |context| {
                // The loop has checked this. Said again here, it drops the other states' code early.
                assert!(STATE == ANY || entry.brain.is_innermost(STATE));
                report = Some(entry.brain.with(params).tick(context, self.dt));
            },
        );
        mail.sign(letters, index);
        self.conclude::<G, B>((index, entry, row), report, world, notes);
    }

    /// Asks for the tier of an agent that has ticked. There is no report if its body is gone.
    #[inline(always)]
    fn conclude<G: Game, B: Member<G>>(
        &self,
        (index, entry, row): Placed<'_, G, B>,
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
        if entry.brain.may_be_idle() && self.allows_sleep {
            notes.add(index);
        }
        let agent = Agent {
            slot: row.slot,
            body: entry.body,
            tier: row.tier,
            kind: self.name,
            brain: &entry.brain,
            tables: self.tables,
        };
        let (old, tier) = (row.tier, G::tier(world, agent));
        if tier != old && tier.min(self.last_tier) != old {
            row.tier = tier;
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
