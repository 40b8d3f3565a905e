//! The brains of one kind, side by side in their own type.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::Any;
use core::time::Duration;

use super::any_brain::AnyBrain;
use super::every_frame::Batch;
use super::game::{Agent, Game, Member};
use super::request::Request;
use super::stage::{Entry, Shared, Stage};
use crate::graph::Graph;
use crate::pace::tiers::Tier;
use crate::pace::visit::Visit;
use crate::record::Record;
use crate::runtime::IntoNanos;
use crate::schedule::rows::LastTick;
use crate::{Brain, Report};

type TickGrouped<G, B> = fn(&mut Batch<'_, G, B>, &mut Stage<'_, '_, G>);

pub(crate) struct Pool<G: Game, B: Brain> {
    pub name: String,
    pub params: B::Params,
    /// By row. The brain of a vacant row is as new.
    pub entries: Vec<Entry<B, G::Body>>,
    /// A pointer, so that only a brain that is grouped has the code for it.
    pub grouped: Option<TickGrouped<G, B>>,
}

/// What a frame does to all kinds.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub dt: Duration,
    /// If not, only the agents that are stepped tick.
    pub plays: bool,
}

/// A pool of any brain. A frame makes one dynamic call for each kind, and none for each agent.
///
/// A call that finds a body gone despawns its agent.
pub(crate) trait AnyPool<G: Game>: Any + Send + Sync {
    fn name(&self) -> &str;

    fn graph(&self) -> &'static Graph;

    fn params(&self) -> &dyn Record;

    fn params_mut(&mut self) -> &mut dyn Record;

    fn duplicate(&self) -> Box<dyn AnyPool<G>>;

    /// The same kind, with no agents.
    #[cfg(feature = "serde")]
    fn emptied(&self) -> Box<dyn AnyPool<G>>;

    /// Puts a new brain in a row that is vacant, or is the next.
    fn insert(&mut self, row: u32, body: G::Body);

    fn brain_mut(&mut self, row: u32) -> &mut dyn AnyBrain;

    fn view<'a>(&'a self, slot: u32, shared: &'a Shared<G>) -> Agent<'a, G>;

    fn remove(&mut self, slot: u32, shared: &mut Shared<G>);

    /// `None` if its body is gone.
    fn request(
        &mut self,
        slot: u32,
        request: Request<'_, G>,
        stage: &mut Stage<'_, '_, G>,
    ) -> Option<Report>;

    /// Says whether an agent's body is still there.
    fn find_body(&mut self, slot: u32, stage: &mut Stage<'_, '_, G>) -> bool;

    /// Asks the game for the tier of an agent whose body has just been found.
    fn tier(&self, slot: u32, stage: &Stage<'_, '_, G>) -> Tier;

    fn tick(&mut self, kind: usize, frame: Frame, stage: &mut Stage<'_, '_, G>);
}

impl<G: Game, B: Member<G>> Pool<G, B> {
    fn batch(&mut self, kind: usize, dt: Duration) -> Batch<'_, G, B> {
        Batch {
            entries: &mut self.entries,
            params: &self.params,
            name: &self.name,
            kind,
            dt,
        }
    }

    /// Gives an agent the time that it is owed, and finds its next turn.
    #[inline(always)]
    fn visit(
        &mut self,
        (slot, row): (u32, usize),
        dt: Duration,
        visit: &mut Visit,
        stage: &mut Stage<'_, '_, G>,
    ) {
        let (entry, letters) = (&mut self.entries[row], stage.shared.mail.letters.len());
        stage
            .shared
            .schedule
            .records
            .begin_visit(slot, Some(dt.nanos()), visit);
        let report = stage.run(
            slot,
            entry,
            &self.params,
            #[inline(always)]
            |it, context| visit.play(it, context, dt),
        );
        if report.is_none() {
            return self.lose(slot, stage);
        }
        stage.report.ticked += 1;
        let shared = &mut *stage.shared;
        shared.schedule.records.end_visit(slot, visit);
        let tier = G::tier(stage.world, shared.view(slot, &self.name, entry));
        shared
            .schedule
            .after_visit(slot, tier, entry.brain.may_be_idle());
        shared.mail.sign(letters, row);
    }

    /// Takes up what the loop of every frame has noted, in the order of the rows.
    fn take_notes(&mut self, kind: usize, stage: &mut Stage<'_, '_, G>) {
        let mut start = 0;
        while let Some(index) = stage.shared.schedule.kinds[kind].noted.take_next(start) {
            start = index;
            let schedule = &mut stage.shared.schedule;
            let row = schedule.kinds[kind].rows[index];
            if row.last_tick.has(LastTick::LOST) {
                stage.report.ticked -= 1;
                self.lose(row.slot, stage);
            } else {
                schedule.after_loop(row.slot, row.tier, self.entries[index].brain.is_finished());
            }
        }
    }

    #[cold]
    fn lose(&mut self, slot: u32, stage: &mut Stage<'_, '_, G>) {
        let row = stage.shared.schedule.records[slot].row;
        stage.give_last_look(slot, &self.name, &self.entries[row as usize].brain);
        G::lost(stage.world, self.view(slot, stage.shared));
        self.remove(slot, stage.shared);
        stage.report.lost += 1;
    }
}

impl<G: Game, B: Member<G>> AnyPool<G> for Pool<G, B> {
    fn name(&self) -> &str {
        &self.name
    }

    fn graph(&self) -> &'static Graph {
        B::GRAPH
    }

    fn params(&self) -> &dyn Record {
        &self.params
    }

    fn params_mut(&mut self) -> &mut dyn Record {
        &mut self.params
    }

    fn duplicate(&self) -> Box<dyn AnyPool<G>> {
        Box::new(Self {
            name: self.name.clone(),
            params: self.params.clone(),
            entries: self.entries.clone(),
            grouped: self.grouped,
        })
    }

    #[cfg(feature = "serde")]
    fn emptied(&self) -> Box<dyn AnyPool<G>> {
        Box::new(Self {
            name: self.name.clone(),
            params: self.params.clone(),
            entries: Vec::new(),
            ..*self
        })
    }

    fn insert(&mut self, row: u32, body: G::Body) {
        let brain = B::default();
        match self.entries.get_mut(row as usize) {
            Some(vacant) => *vacant = Entry { brain, body },
            None => self.entries.push(Entry { brain, body }),
        }
    }

    fn brain_mut(&mut self, row: u32) -> &mut dyn AnyBrain {
        &mut self.entries[row as usize].brain
    }

    #[inline]
    fn view<'a>(&'a self, slot: u32, shared: &'a Shared<G>) -> Agent<'a, G> {
        let row = shared.schedule.records[slot].row;
        shared.view(slot, &self.name, &self.entries[row as usize])
    }

    fn remove(&mut self, slot: u32, shared: &mut Shared<G>) {
        let schedule = &mut shared.schedule;
        self.entries[schedule.records[slot].row as usize]
            .brain
            .reset();
        shared.traces.clear(schedule.records.id(slot));
        schedule.dismiss(slot);
        schedule.remove(slot);
    }

    fn request(
        &mut self,
        slot: u32,
        request: Request<'_, G>,
        stage: &mut Stage<'_, '_, G>,
    ) -> Option<Report> {
        let is_heard = stage.is_heard(slot);
        if let Request::Stop = request {
            let row = stage.shared.schedule.records[slot].row;
            stage.give_last_look(slot, &self.name, &self.entries[row as usize].brain);
        }
        let schedule = &mut stage.shared.schedule;
        let entry = &mut self.entries[schedule.records[slot].row as usize];
        let is_lone = schedule.ticks_as_lone(slot);
        let mut report = None;
        match request {
            Request::Signal(signal) if is_lone && !is_heard => {
                G::lend(stage.world, entry.body, &mut stage.shared.mail, |context| {
                    report = Some(entry.brain.with(&self.params).signal(context, signal));
                });
                stage.report.overruns += usize::from(report.is_some_and(|it| it.overrun));
            }
            request => {
                let mut visit = Visit::default();
                schedule.records.begin_visit(slot, None, &mut visit);
                report = stage.run(slot, entry, &self.params, |mut subject, context| {
                    let earlier = match request {
                        Request::Signal(_) => visit.catch_up(&mut subject, context),
                        _ => Report::NOTHING,
                    };
                    earlier.then(visit.between_frames(subject, |call| request.make(call, context)))
                });
                stage.shared.schedule.end_request(slot, &mut visit);
            }
        }
        if report.is_none() {
            self.lose(slot, stage);
        } else if entry.brain.may_be_idle() {
            stage.shared.schedule.visit_if_idle(slot);
        }
        report
    }

    fn find_body(&mut self, slot: u32, stage: &mut Stage<'_, '_, G>) -> bool {
        let (body, mut is_there) = (self.view(slot, stage.shared).body(), false);
        G::lend(stage.world, body, &mut stage.shared.mail, |_| {
            is_there = true;
        });
        if !is_there {
            self.lose(slot, stage);
        }
        is_there
    }

    fn tier(&self, slot: u32, stage: &Stage<'_, '_, G>) -> Tier {
        G::tier(stage.world, self.view(slot, stage.shared))
    }

    fn tick(&mut self, kind: usize, Frame { dt, plays }: Frame, stage: &mut Stage<'_, '_, G>) {
        let (own, letters) = (
            &stage.shared.schedule.kinds[kind],
            stage.shared.mail.letters.len(),
        );
        let mut next_in_loop = own.every_frame.next(0).filter(|_| plays);
        stage.report.ticked += if plays { own.every_frame.len() } else { 0 };
        // It comes first, since a visit can add an agent to the loop.
        if let Some(tick_all) = self.grouped.filter(|_| next_in_loop.is_some()) {
            tick_all(&mut self.batch(kind, dt), stage);
            next_in_loop = None;
        }

        // Row by row, so that the order does not depend on who sleeps, or on a cap that is not reached.
        let (mut start, mut visit) = (0, Visit::default());
        loop {
            let own = &mut stage.shared.schedule.kinds[kind];
            let due = own.due.next(start);
            let limit = due.unwrap_or(self.entries.len());
            if let Some(first) = next_in_loop.filter(|&first| first < limit) {
                next_in_loop = own.every_frame.next(limit);
                self.batch(kind, dt).tick_rows(first..limit, stage);
                continue;
            }
            let Some(row) = due else { break };
            own.due.remove(row);
            self.visit((own.rows[row].slot, row), dt, &mut visit, stage);
            start = row + 1;
        }
        self.take_notes(kind, stage);
        if self.grouped.is_some() {
            stage.shared.mail.sort_after(letters);
        }
    }
}
