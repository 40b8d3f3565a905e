//! Telling the [`Roster`] what the game has done to the agents that have a tier.

use alloc::vec::Vec;
use core::mem::take;

use bevy_app::App;
use bevy_ecs::change_detection::{ContiguousRef, Tick};
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::{SystemChangeTick, SystemParam};

use super::{
    AdapterMut, BevyBrain, BrainKind, KindParams, MaySleep, Mind, Params, ParamsOverride, Roster,
    Tier,
};

pub(super) fn build<B: BevyBrain>(app: &mut App) {
    fn note_change<B: BevyBrain>(entity: Entity, mut roster: ResMut<Roster<B>>) {
        let roster = roster.bypass_change_detection();
        if let Some(&slot) = roster.slots.get(&entity) {
            roster.note_change(slot);
        }
    }
    type Removed<B> = Remove<(ParamsOverride<B>, BrainKind<B>, MaySleep)>;

    app.add_observer(|it: On<Removed<B>>, roster: ResMut<Roster<B>>| {
        note_change(it.entity, roster);
    })
    .add_observer(|it: On<Insert<BrainKind<B>>>, roster: ResMut<Roster<B>>| {
        note_change(it.entity, roster);
    })
    .add_observer(|it: On<Remove<Tier>>, mut roster: ResMut<Roster<B>>| {
        roster.bypass_change_detection().suspend(it.entity);
    });
}

type Tiered<B> = (With<Mind<B>>, With<Tier>);

#[derive(SystemParam)]
pub(super) struct Changes<'w, 's, B: BevyBrain, A: AdapterMut> {
    ticks: SystemChangeTick,
    roster: ResMut<'w, Roster<B>>,
    params: Res<'w, Params<B>>,
    kinds: Res<'w, KindParams<B>>,
    tiers: Query<'w, 's, (Entity, Ref<'static, Tier>), Tiered<B>>,
    minds: Query<'w, 's, (Entity, Ref<'static, Mind<B>>), Tiered<B>>,
    overrides: Query<'w, 's, (Entity, Ref<'static, ParamsOverride<B>>), Tiered<B>>,
    /// With the data, so that an agent is not owed the frames in which it lacks some.
    present: Query<
        'w,
        's,
        (
            Entity,
            &'static Tier,
            <<A as AdapterMut>::Data as QueryData>::ReadOnly,
        ),
        Tiered<B>,
    >,
}

impl<B: BevyBrain, A: AdapterMut> Changes<'_, '_, B, A> {
    pub fn tell(&mut self) {
        let (last_run, now) = (self.ticks.last_run(), self.ticks.this_run());
        let put_back = self.roster.last_changed();
        let is_restored = take(&mut self.roster.bypass_change_detection().is_restored);
        let since = if is_restored { put_back } else { last_run };

        self.tell_of_tiers();
        self.find_who_is_present(is_restored);

        let roster = self.roster.bypass_change_detection();
        let params = [self.params.last_changed(), self.kinds.last_changed()];
        if params.iter().any(|it| it.is_newer_than(since, now)) {
            let slots: Vec<_> = roster.schedule.records.slots().collect();
            for slot in slots {
                roster.note_change(slot);
            }
        }
        each_changed(&self.overrides, since, now, |entity, _| {
            if let Some(&slot) = roster.slots.get(&entity) {
                roster.note_change(slot);
            }
        });
        each_changed(&self.minds, since, now, |entity, _| {
            // One that is woken was marked by the plugin itself, at a signal or a force.
            let slot = roster.slots.get(&entity).copied();
            if let Some(slot) = slot.filter(|&it| !roster.schedule.records[it].is_woken) {
                roster.note_change(slot);
            }
        });
    }

    pub fn tell_of_tiers(&mut self) {
        let (since, now) = (self.ticks.last_run(), self.ticks.this_run());
        let roster = self.roster.bypass_change_detection();
        each_changed(&self.tiers, since, now, |entity, &tier| {
            match roster.slots.get(&entity) {
                Some(&slot) => roster.set_tier(slot, tier),
                None => join(roster, entity),
            }
        });
    }

    /// Bevy does not say who has left a query, but it counts those in it without visiting any.
    fn find_who_is_present(&mut self, is_restored: bool) {
        let roster = self.roster.bypass_change_detection();
        let back = roster.absent.iter().filter_map(|&entity| {
            let (_, &tier, _) = self.present.get(entity).ok()?;
            Some((entity, tier))
        });
        for (entity, tier) in back.collect::<Vec<_>>() {
            roster.resume(entity, tier);
        }

        let (_, count) = self.present.iter().size_hint();
        if !is_restored && count == Some(roster.slots.len() - roster.absent.len()) {
            return;
        }
        let slots = roster.schedule.records.slots();
        let listed = slots.map(|slot| roster.entries[slot as usize].entity);
        let gone = listed.filter(|&entity| !self.present.contains(entity));
        for entity in gone.collect::<Vec<_>>() {
            roster.suspend(entity);
        }
        if is_restored || count != Some(roster.slots.len() - roster.absent.len()) {
            for (entity, &tier, _) in &self.present {
                if !roster.slots.contains_key(&entity) {
                    join(roster, entity);
                    roster.resume(entity, tier);
                }
            }
        }
    }
}

/// Adds an agent that has run without a tier. Only a tick can tell of its timers and its gates.
fn join<B: BevyBrain>(roster: &mut Roster<B>, entity: Entity) {
    let slot = roster.slot_or_insert(entity);
    roster.wake_slot(slot);
}

/// As the filter `Changed`, but it passes over entities without a change many times faster.
fn each_changed<C: Component, B: BevyBrain>(
    query: &Query<(Entity, Ref<C>), Tiered<B>>,
    since: Tick,
    now: Tick,
    mut take: impl FnMut(Entity, &C),
) {
    const RUN: usize = 64;

    let age = |tick: &Tick| now.get().wrapping_sub(tick.get());
    let oldest = age(&since);
    let is_new = |tick: &Tick| age(tick) < oldest;
    let Ok(tables) = query.contiguous_iter() else {
        let changed = query.iter().filter(|(_, it)| is_new(&it.last_changed()));
        return changed.for_each(|(entity, it)| take(entity, &it));
    };
    for (entities, column) in tables {
        let (values, marks) = ContiguousRef::split(column);
        if marks.summary_tick_is_changed() == Some(false) {
            continue;
        }
        for (run, ticks) in marks.changed().chunks(RUN).enumerate() {
            // Without an early exit, this is vectorised.
            if ticks.iter().fold(false, |any, tick| any | is_new(tick)) {
                for (row, _) in (run * RUN..).zip(ticks).filter(|(_, tick)| is_new(tick)) {
                    take(entities[row], &values[row]);
                }
            }
        }
    }
}
