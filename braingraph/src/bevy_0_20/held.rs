//! Signals that answer other signals. They wait for the next delivery, so no frame can hang.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem::take;

use bevy_app::{App, Last};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};

use super::BrainSystems;

#[derive(Resource, Default)]
pub(super) struct HeldSignals {
    /// Above zero while the commands that a signal has caused are being applied.
    answering: usize,
    queue: Vec<(Entity, Box<dyn FnOnce(&mut World) + Send + Sync>)>,
    /// How many signals and forces each entity still has to get. Later ones must not overtake them.
    addressees: EntityHashMap<usize>,
    schedules: Vec<InternedScheduleLabel>,
}

/// `Last` serves the frames in which the brain's own schedule does not run.
pub(super) fn build(app: &mut App, schedule: InternedScheduleLabel) {
    for schedule in [schedule, Last.intern()] {
        let mut held = app.world_mut().get_resource_or_init::<HeldSignals>();
        if !held.schedules.contains(&schedule) {
            held.schedules.push(schedule);
            // A condition costs an idle frame far less than a system that returns at once.
            let deliver = deliver.run_if(|held: Res<HeldSignals>| !held.queue.is_empty());
            app.add_systems(schedule, deliver.in_set(BrainSystems::Deliver))
                .configure_sets(schedule, BrainSystems::Deliver.before(BrainSystems::Tick));
        }
    }
}

fn deliver(mut commands: Commands) {
    commands.queue(|world: &mut World| {
        for (entity, send) in take(&mut world.resource_mut::<HeldSignals>().queue) {
            world.resource_mut::<HeldSignals>().release(entity);
            send(world);
            world.flush();
        }
    });
}

impl HeldSignals {
    #[inline]
    pub fn must_hold(&self, entity: Entity) -> bool {
        self.answering > 0 || self.holds_any_for(entity)
    }

    #[inline]
    pub fn holds_any_for(&self, entity: Entity) -> bool {
        !self.addressees.is_empty() && self.addressees.contains_key(&entity)
    }

    pub fn hold(&mut self, entity: Entity, send: impl FnOnce(&mut World) + Send + Sync + 'static) {
        *self.addressees.entry(entity).or_default() += 1;
        self.queue.push((entity, Box::new(send)));
    }

    fn release(&mut self, entity: Entity) {
        match self.addressees.get_mut(&entity) {
            Some(count) if *count > 1 => *count -= 1,
            _ => _ = self.addressees.remove(&entity),
        }
    }

    pub fn begin_answers(world: &mut World) {
        world.resource_mut::<Self>().answering += 1;
    }

    pub fn end_answers(world: &mut World) {
        world.resource_mut::<Self>().answering -= 1;
    }
}
