//! Signals that answer other signals. They wait for the next delivery, so no frame can hang.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem::take;

use bevy_app::{App, Last};
use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};

use super::BrainSystems;

#[derive(Resource, Default)]
pub(super) struct Post {
    /// Above zero while the commands that a signal has caused are being applied.
    answering: usize,
    held: Vec<Box<dyn FnOnce(&mut World) + Send + Sync>>,
    /// Those whom a held signal is for. Later ones must not overtake it.
    addressees: EntityHashSet,
    schedules: Vec<InternedScheduleLabel>,
}

/// `Last` serves the frames in which the brain's own schedule does not run.
pub(super) fn build(app: &mut App, schedule: InternedScheduleLabel) {
    for schedule in [schedule, Last.intern()] {
        let mut post = app.world_mut().get_resource_or_init::<Post>();
        if !post.schedules.contains(&schedule) {
            post.schedules.push(schedule);
            // A condition costs an idle frame far less than a system that returns at once.
            let deliver = deliver.run_if(|post: Res<Post>| !post.held.is_empty());
            app.add_systems(schedule, deliver.in_set(BrainSystems::Deliver))
                .configure_sets(schedule, BrainSystems::Deliver.before(BrainSystems::Tick));
        }
    }
}

fn deliver(mut commands: Commands) {
    commands.queue(|world: &mut World| {
        let mut post = world.resource_mut::<Post>();
        post.addressees.clear();
        for send in take(&mut post.held) {
            send(world);
            world.flush();
        }
    });
}

impl Post {
    #[inline]
    pub fn must_hold(&self, entity: Entity) -> bool {
        self.answering > 0 || (!self.held.is_empty() && self.addressees.contains(&entity))
    }

    pub fn hold(&mut self, entity: Entity, send: impl FnOnce(&mut World) + Send + Sync + 'static) {
        self.addressees.insert(entity);
        self.held.push(Box::new(send));
    }

    pub fn begin_answers(world: &mut World) {
        world.resource_mut::<Self>().answering += 1;
    }

    pub fn end_answers(world: &mut World) {
        world.resource_mut::<Self>().answering -= 1;
    }
}
