//! What every contender is asked to do, and the app that those on Bevy 0.20 share.

use bevy_app::{App, TaskPoolPlugin};
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};

use crate::AGENTS;
use crate::workload::{Event, FRAME, Senses};

pub trait Game {
    /// Writes a frame's inputs. This is not timed.
    fn sense(&mut self, senses: &[Senses]);
    fn deliver(&mut self, events: &[(usize, Event)]);
    fn update(&mut self);
    /// Each agent's sum of its actions.
    fn sums(&self) -> Vec<u32>;
}

#[derive(Component, Default)]
pub struct Sensed(pub Senses);

#[derive(Component, Default)]
pub struct Sum(pub u32);

struct Level<F> {
    app: App,
    agents: Vec<Entity>,
    deliver: F,
}

pub fn level(
    set_up: impl FnOnce(&mut App),
    brain: impl Bundle<Effect: bevy_ecs::bundle::NoBundleEffect> + Clone,
    deliver: impl Fn(&mut World, Entity, Event) + 'static,
) -> Box<dyn Game> {
    let mut app = App::new();
    // By default two cores give one compute thread, and nothing would run in parallel.
    let mut pools = TaskPoolPlugin::default();
    pools.task_pool_options.compute.min_threads =
        std::thread::available_parallelism().map_or(1, usize::from);
    app.add_plugins((pools, TimePlugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    set_up(&mut app);
    // Bevy's first frame has no length.
    app.update();
    let bundles = (0..AGENTS).map(|_| (brain.clone(), Sensed::default(), Sum(0)));
    let agents = app.world_mut().spawn_batch(bundles).collect();
    // Another such frame starts the brains, which is part of spawning them.
    app.insert_resource(TimeUpdateStrategy::ManualDuration(
        std::time::Duration::ZERO,
    ));
    app.update();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    Box::new(Level {
        app,
        agents,
        deliver,
    })
}

impl<F: Fn(&mut World, Entity, Event)> Game for Level<F> {
    fn sense(&mut self, senses: &[Senses]) {
        for (&agent, &senses) in self.agents.iter().zip(senses) {
            self.app.world_mut().get_mut::<Sensed>(agent).unwrap().0 = senses;
        }
    }

    fn deliver(&mut self, events: &[(usize, Event)]) {
        let world = self.app.world_mut();
        for &(agent, event) in events {
            (self.deliver)(world, self.agents[agent], event);
            world.flush();
        }
    }

    fn update(&mut self) {
        self.app.update();
    }

    fn sums(&self) -> Vec<u32> {
        let sum = |&agent| self.app.world().get::<Sum>(agent).unwrap().0;
        self.agents.iter().map(sum).collect()
    }
}
