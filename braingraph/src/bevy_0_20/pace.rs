//! Level of detail: ticking those agents with a [`Tier`] that the schedule has found due.

use alloc::vec::Vec;
use core::mem::take;
use core::sync::atomic::{AtomicU8, Ordering};
use core::time::Duration;
use std::sync::{Mutex, PoisonError};

use bevy_ecs::component::{ComponentCloneBehavior, Mutable, StorageType};
use bevy_ecs::entity::EntityIndexSet;
use bevy_ecs::prelude::*;

use super::caller::{AgentItem, Agents, Caller, Request};
use super::roster::pass;
use super::{AdapterMut, RunsIn, Tier, lock};
use crate::pace::visit::Visit;
use crate::runtime::IntoNanos;
use crate::schedule::rows::LastTick;

impl Component for Tier {
    const STORAGE_TYPE: StorageType = StorageType::Table;
    // So that a frame need not look through tables in which no tier has changed.
    const HAS_SUMMARY_TICK: bool = true;
    type Mutability = Mutable;

    fn clone_behavior() -> ComponentCloneBehavior {
        ComponentCloneBehavior::clone::<Self>()
    }
}

/// Lets an entity's brains sleep while their ticks would do nothing but let time pass.
///
/// It brings a [`Tier`] with it. A sleeper's timers keep their time, but the clocks in its
/// [`Mind`](super::Mind) stand still: [`Roster::brain`](super::Roster::brain) gives a copy in which
/// they are right, and [`wake_sleepers`](super::wake_sleepers) puts them right.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "bevy_0_20_reflect",
    derive(serde::Serialize, serde::Deserialize)
)]
#[require(Tier)]
pub struct MaySleep;

/// What the threads of one frame read and write. Only its memory outlasts the frame.
#[derive(Default)]
pub(super) struct Batch {
    due: EntityIndexSet,
    /// In the order of `due`.
    jobs: Vec<Mutex<Job>>,
    /// For those that tick in every frame, by the entity's index: a [`LastTick`], `DUE` or `IDLE`.
    flags: Vec<AtomicU8>,
}

const DUE: u8 = 64;
const IDLE: u8 = 128;

#[derive(Default)]
struct Job {
    slot: u32,
    slept: u64,
    visit: Visit,
    has_run: bool,
    may_sleep: bool,
}

impl<B: RunsIn<A>, A: AdapterMut> Caller<'_, '_, B, A> {
    /// Gives those that have lost their [`Tier`] the time that they are owed, and forgets them.
    pub fn settle(&mut self, mut agents: Agents<B, A, Without<Tier>>) {
        let absent = self.roster.absent.iter().copied();
        for entity in absent.filter(|&it| agents.contains(it)).collect::<Vec<_>>() {
            let (schedule, slot) = (&self.roster.schedule, self.roster.slots[&entity]);
            // The last frame is part of what it is owed.
            let last = schedule.records.owed(slot).min(schedule.dt);
            let request = Request::Tick(Duration::from_nanos(last));
            if self.call(&mut agents, entity, request, None).is_some() {
                self.roster.bypass_change_detection().remove(entity);
            }
        }
    }

    /// Ticks those that are owed no more than this frame, as lone brains.
    pub fn tick_every_frame(
        &mut self,
        agents: Agents<B, A, With<Tier>>,
        batch: &mut Batch,
        dt: Duration,
    ) {
        /// Finding an entity costs about as much as passing over so many in a query.
        const LOOKUP: usize = 8;

        let (Ok(param), shared) = (&mut self.param, &self.shared) else {
            return;
        };
        let roster = self.roster.bypass_change_detection();
        let (own, entries) = (&roster.schedule.kinds[0], &roster.entries);
        if own.every_frame.len() == 0 {
            return;
        }
        let is_listed = own.every_frame.len() * LOOKUP < roster.slots.len();
        batch.due.clear();
        let mut start = 0;
        while let Some(run) = own.every_frame.first_run(start..own.rows.len()) {
            start = run.end;
            for row in &own.rows[run] {
                let entity = entries[row.slot as usize].entity;
                let index = entity.index_u32() as usize;
                if batch.flags.len() <= index {
                    batch.flags.resize_with(index + 1, AtomicU8::default);
                }
                *batch.flags[index].get_mut() = DUE;
                if is_listed {
                    batch.due.insert(entity);
                }
            }
        }

        let flags = &batch.flags[..];
        let is_due = move |agent: &AgentItem<B>| {
            let flag = flags.get(agent.entity.index_u32() as usize);
            flag.is_some_and(|it| it.load(Ordering::Relaxed) == DUE)
        };
        let listed = is_listed.then_some(&batch.due);
        A::lend_some(agents, param, listed, is_due, move |mut agent, context| {
            let report = shared.tick(&mut agent, context, dt);
            let last_tick = LastTick(0).reporting(report);
            let last_tick = last_tick.with(IDLE, agent.may_sleep && agent.mind.may_be_idle());
            flags[agent.entity.index_u32() as usize].store(last_tick.0, Ordering::Relaxed);
        });

        let schedule = &mut roster.schedule;
        let (own, frame) = (&mut schedule.kinds[0], LastTick::in_frame(schedule.frames));
        let mut start = 0;
        while let Some(run) = own.every_frame.first_run(start..own.rows.len()) {
            start = run.end;
            for index in run {
                let row = &mut own.rows[index];
                let entity = entries[row.slot as usize].entity;
                let flag = take(batch.flags[entity.index_u32() as usize].get_mut());
                row.last_tick = LastTick(frame.0 | flag & !(DUE | IDLE));
                if flag & IDLE != 0 {
                    own.noted.insert(index);
                }
            }
        }
        let mut start = 0;
        while let Some(index) = schedule.kinds[0].noted.take_next(start) {
            start = index;
            let row = schedule.kinds[0].rows[index];
            schedule.after_loop(row.slot, row.tier, false);
        }
    }

    /// Gives the others that are due the time that they are owed, and finds their next turns.
    pub fn visit_due(&mut self, agents: Agents<B, A, With<Tier>>, batch: &mut Batch, dt: Duration) {
        let (Ok(param), shared) = (&mut self.param, &self.shared) else {
            return;
        };
        let roster = self.roster.bypass_change_detection();
        let (schedule, Batch { due, jobs, .. }) = (&mut roster.schedule, batch);
        due.clear();
        let mut start = 0;
        while let Some(row) = schedule.kinds[0].due.take_next(start) {
            start = row;
            if jobs.len() == due.len() {
                jobs.push(Mutex::default());
            }
            let (job, slot) = (own(&mut jobs[due.len()]), schedule.kinds[0].rows[row].slot);
            let entry = &mut roster.entries[slot as usize];
            (job.slot, job.slept, job.has_run) = (slot, take(&mut entry.slept), false);
            (schedule.records).begin_visit(slot, Some(dt.nanos()), &mut job.visit);
            due.insert(entry.entity);
        }
        if due.is_empty() {
            return;
        }

        let (due, all) = (&*due, &jobs[..]);
        let is_due = |_: &AgentItem<B>| true;
        A::lend_some(
            agents,
            param,
            Some(due),
            is_due,
            move |mut agent, context| {
                let index = due.get_index_of(&agent.entity).expect("it is listed");
                let job = &mut *lock(&all[index]);
                pass::<B>(agent.mind.bypass_change_detection(), take(&mut job.slept));
                shared.visit(&mut agent, None, |it| job.visit.play(it, context, dt));
                job.visit.timing.is_idle &= agent.may_sleep;
                (job.has_run, job.may_sleep) = (true, agent.may_sleep && agent.mind.may_be_idle());
            },
        );

        for job in jobs[..due.len()].iter_mut().map(own) {
            if job.has_run {
                schedule.records.end_visit(job.slot, &mut job.visit);
            } else {
                // `lend` made no context, so the tick is lost.
                (roster.entries[job.slot as usize].slept, job.may_sleep) = (job.slept, true);
                schedule.records[job.slot].timing.forget_timers();
            }
            schedule.after_visit(job.slot, schedule.records[job.slot].tier, job.may_sleep);
        }
    }
}

fn own(job: &mut Mutex<Job>) -> &mut Job {
    job.get_mut().unwrap_or_else(PoisonError::into_inner)
}
