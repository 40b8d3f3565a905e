//! The resource that decides which agents of a brain start and tick, and what each is owed.

use alloc::vec::Vec;
use core::fmt::{self, Debug};
use core::marker::PhantomData;
use core::mem::take;
use core::time::Duration;

use bevy_ecs::entity::{EntityHashMap, EntityIndexSet};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::Allow;

use super::{BevyBrain, MaySleep, Mind, Tier};
use crate::schedule::rows::Kind;
use crate::schedule::{Schedule, Turn};

/// When each agent of the brain `B` that has a [`Tier`] next ticks, and the time that it is owed.
///
/// For a rollback, clone it with the entities' components, and put it back after them. What has
/// been written to them until then counts as no change, and wakes nobody.
#[derive(Resource)]
pub struct Roster<B: BevyBrain> {
    /// Those that are to be started.
    pub(super) arrivals: EntityIndexSet,
    /// Those that could not be started, because they were disabled or had no context.
    pub(super) unstarted: EntityIndexSet,
    /// It has one kind, and only the agents with a tier.
    pub(super) schedule: Schedule,
    pub(super) slots: EntityHashMap<u32>,
    /// By slot.
    pub(super) entries: Vec<Entry>,
    /// Those with a slot whose time stands still: they are new, disabled, or lack data or a tier.
    pub(super) absent: EntityIndexSet,
    /// Whether it is a clone that no frame has seen yet.
    pub(super) is_restored: bool,
    pub(super) has_reported_param: bool,
    brain: PhantomData<B>,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub entity: Entity,
    /// Nanoseconds of a sleep that has ended. The brain's clocks get them before its next call.
    pub slept: u64,
    /// Whether it has been woken while it was absent.
    pub is_woken: bool,
}

impl<B: BevyBrain> Roster<B> {
    pub(super) fn new(periods: &[u16], cap: Option<usize>) -> Self {
        let mut schedule = Schedule::new(periods);
        schedule.kinds.push(Kind::new(B::GRAPH));
        schedule.cap = cap;
        Self {
            arrivals: EntityIndexSet::new(),
            unstarted: EntityIndexSet::new(),
            schedule,
            slots: EntityHashMap::new(),
            entries: Vec::new(),
            absent: EntityIndexSet::new(),
            is_restored: false,
            has_reported_param: false,
            brain: PhantomData,
        }
    }

    /// Has an agent tick in the next frame, whatever its tier and even if it is asleep.
    pub fn wake(&mut self, entity: Entity) {
        if let Some(&slot) = self.slots.get(&entity) {
            self.wake_slot(slot);
        }
    }

    /// Whether an agent has no tick until a timer of its own runs out, or something wakes it.
    pub fn is_asleep(&self, entity: Entity) -> bool {
        (self.slots.get(&entity)).is_some_and(|&it| self.schedule.records[it].turn == Turn::Asleep)
    }

    /// A copy of an agent's brain, to save or to show, whose clocks have the time that it has slept.
    pub fn brain(&self, entity: Entity, mind: &Mind<B>) -> B {
        let mut brain = B::clone(mind);
        if let Some(&slot) = self.slots.get(&entity) {
            let slept = self.entries[slot as usize].slept;
            pass(&mut brain, slept + self.schedule.records.slept(slot));
        }
        brain
    }

    /// How many agents are in line for a tick: woken, or put off by the [cap](super::BrainPlugin::cap).
    pub fn waiting(&self) -> usize {
        self.schedule.deferred()
    }

    /// If an agent is asleep: the time since its brain last ran, and the time that its clocks lack.
    #[cfg(feature = "recording")]
    pub(super) fn sleep_of(&self, entity: Entity) -> Option<(Duration, Duration)> {
        let (&slot, records) = (self.slots.get(&entity)?, &self.schedule.records);
        let earlier = self.entries[slot as usize].slept;
        let times =
            [records.owed(slot), records.slept(slot)].map(|it| Duration::from_nanos(earlier + it));
        (records[slot].turn == Turn::Asleep).then_some(times.into())
    }

    /// An agent's slot. One that had none is absent until a frame finds it.
    pub(super) fn slot_or_insert(&mut self, entity: Entity) -> u32 {
        if let Some(&slot) = self.slots.get(&entity) {
            return slot;
        }
        let slot = self.schedule.insert(0);
        self.schedule.arrivals.remove(slot as usize);
        self.schedule.records[slot].is_paused = true;
        self.schedule.records.set_owed(slot, 0);
        let entry = Entry {
            entity,
            slept: 0,
            is_woken: false,
        };
        match self.entries.get_mut(slot as usize) {
            Some(vacant) => *vacant = entry,
            None => self.entries.push(entry),
        }
        self.slots.insert(entity, slot);
        self.absent.insert(entity);
        slot
    }

    /// Forgets an agent's tier, and the time that it is owed.
    pub(super) fn remove(&mut self, entity: Entity) {
        if let Some(slot) = self.slots.remove(&entity) {
            self.absent.swap_remove(&entity);
            self.schedule.dismiss(slot);
            self.schedule.remove(slot);
        }
    }

    /// Holds an agent's time still. It stays owed what it was.
    pub(super) fn suspend(&mut self, entity: Entity) {
        let Some(&slot) = self.slots.get(&entity) else {
            return;
        };
        if self.absent.insert(entity) {
            self.end_sleep(slot, 0);
            self.entries[slot as usize].is_woken = self.schedule.records[slot].is_woken;
            self.schedule.dismiss(slot);
            self.set_paused(slot, true);
        }
    }

    /// Lets an absent agent's time run.
    pub(super) fn resume(&mut self, entity: Entity, tier: Tier) {
        let slot = self.slot_or_insert(entity);
        self.absent.swap_remove(&entity);
        self.set_paused(slot, false);
        // It may have been changed meanwhile.
        self.schedule.records[slot].timing.forget_timers();
        self.schedule.admit(slot, tier, true);
        let is_woken = take(&mut self.entries[slot as usize].is_woken);
        if is_woken || self.schedule.is_overdue(slot, 1) {
            self.schedule.wake(slot);
        }
    }

    fn set_paused(&mut self, slot: u32, is_paused: bool) {
        let records = &mut self.schedule.records;
        let owed = records.owed(slot);
        records[slot].is_paused = is_paused;
        records.set_owed(slot, owed);
    }

    pub(super) fn set_tier(&mut self, slot: u32, tier: Tier) {
        self.entries[slot as usize].slept += self.schedule.set_tier(slot, tier);
    }

    pub(super) fn end_sleep(&mut self, slot: u32, kept: u64) {
        self.entries[slot as usize].slept += self.schedule.end_sleep(slot, kept);
    }

    pub(super) fn wake_slot(&mut self, slot: u32) {
        if self.schedule.records[slot].turn == Turn::Waiting {
            self.entries[slot as usize].is_woken = true;
        } else {
            self.end_sleep(slot, 0);
            self.schedule.wake(slot);
        }
    }

    /// Notes that an agent's brain or params have been changed, and with them perhaps its timers.
    pub(super) fn note_change(&mut self, slot: u32) {
        if self.schedule.records[slot].turn == Turn::Asleep {
            self.wake_slot(slot);
        }
        self.schedule.records[slot].timing.forget_timers();
    }

    /// Lets `dt` pass, and finds those that are due.
    pub(super) fn begin_frame(&mut self, dt: u64) {
        self.schedule.begin_frame(dt);
        while let Some(slot) = self.schedule.next_expired() {
            self.entries[slot as usize].slept += self.schedule.reach_deadline(slot);
        }
        self.schedule.pick();
    }
}

/// A system that wakes every sleeper of the brain `B`, and gives its [`Mind`] the time that it has slept.
///
/// Run it before a scene is saved, which holds the minds as they are.
pub fn wake_sleepers<B: BevyBrain>(
    mut roster: ResMut<Roster<B>>,
    mut minds: Query<(Entity, &mut Mind<B>), (With<MaySleep>, Allow<Disabled>)>,
) {
    let roster = roster.bypass_change_detection();
    for (entity, mut mind) in &mut minds {
        if let Some(&slot) = roster.slots.get(&entity) {
            roster.note_change(slot);
            let slept = take(&mut roster.entries[slot as usize].slept);
            pass::<B>(mind.bypass_change_detection(), slept);
        }
    }
}

/// Moves a brain's clocks on by time in which it was idle.
#[inline]
pub(super) fn pass<B: BevyBrain>(brain: &mut B, nanos: u64) {
    if nanos > 0 {
        brain.__instance_mut().pass(Duration::from_nanos(nanos));
    }
}

impl<B: BevyBrain> Clone for Roster<B> {
    fn clone(&self) -> Self {
        Self {
            arrivals: self.arrivals.clone(),
            unstarted: self.unstarted.clone(),
            schedule: self.schedule.clone(),
            slots: self.slots.clone(),
            entries: self.entries.clone(),
            absent: self.absent.clone(),
            is_restored: true,
            ..*self
        }
    }
}

impl<B: BevyBrain> Debug for Roster<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Roster")
            .field("brain", &B::GRAPH.name)
            .field("with_tiers", &self.slots.len())
            .finish_non_exhaustive()
    }
}
