//! The fights in real time, again and again, under the debugger.

use std::error::Error;

use bevy_app::FixedLast;
use bevy_ecs::prelude::*;
use braingraph::bevy_0_20::{BevyBrain, DevtoolsPlugin, Mind, agent_id};
use braingraph::devtools::{Config, Details, Devtools, Role, Scene};
use enemies::arena::FRAME;
use enemies::brains::{Boss, Elite, Grunt, Guard, Hero, Villager};
use enemies::game::{Kind, Signal};

use crate::adapter::Physique;
use crate::fight::Fight;
use crate::rules::Level;

pub fn run(port: u16, is_paused: bool) -> Result<(), Box<dyn Error>> {
    let mut devtools = Devtools::start(Config::port(port))?;
    devtools.set_paused(is_paused);
    println!("{}", devtools.url().unwrap_or_default());
    let debugger = DevtoolsPlugin::new(devtools)
        .signals::<Signal>()
        .details(describe)
        .show(|world, game| game.scene(|scene| draw(world, scene)));

    let mut app = crate::app();
    app.add_plugins(debugger).add_systems(
        FixedLast,
        (
            despawn_dead::<Hero>,
            despawn_dead::<Grunt>,
            despawn_dead::<Boss>,
            despawn_dead::<Guard>,
            despawn_dead::<Elite>,
            despawn_dead::<Villager>,
        ),
    );
    loop {
        for fight in Fight::ALL {
            let mut fighters = fight.set_up(app.world_mut());
            let hero = fighters[0];
            while fighters.len() > 1
                && fighters[0] == hero
                && !fight.is_over(app.world(), &fighters)
            {
                app.update();
                fighters.retain(|&it| app.world().get_entity(it).is_ok());
                std::thread::sleep(FRAME);
            }
            for fighter in fighters {
                app.world_mut().despawn(fighter);
            }
        }
    }
}

/// The only final state of each of these brains is `Dead`. The debugger keeps their last moments.
fn despawn_dead<B: BevyBrain>(minds: Query<(Entity, &Mind<B>)>, mut commands: Commands) {
    for (fighter, mind) in &minds {
        if mind.is_finished() {
            commands.entity(fighter).despawn();
        }
    }
}

fn describe(fighter: EntityRef<'_>, details: &mut Details) {
    if let Some(Physique(actor)) = fighter.get() {
        details.add("body", format_args!("{:?}", actor.body.stance()));
        details.add(
            "health",
            format_args!("{:.0}%", actor.body.health() * 100.0),
        );
    }
}

fn draw(world: &mut World, scene: &mut Scene) {
    let Level(terrain) = world.resource();
    scene.bounds([0.0, -1.0], [terrain.width, 8.0]);
    for wall in &terrain.walls {
        scene.rect(Role::Wall, [wall.x - 0.1, 0.0], [0.2, wall.height]);
    }
    for (entity, Physique(actor)) in world.query::<(Entity, &Physique)>().iter(world) {
        let id = match actor.kind {
            Kind::Hero => agent_id::<Hero>(entity),
            Kind::Boss => agent_id::<Boss>(entity),
            Kind::Guard => agent_id::<Guard>(entity),
            Kind::Elite => agent_id::<Elite>(entity),
            Kind::Villager => agent_id::<Villager>(entity),
            _ => agent_id::<Grunt>(entity),
        };
        let at = actor.motion.position;
        let shape = scene.rect(Role::Body, [at.x - 0.4, at.y], [0.8, 1.6]);
        shape.agent(id).label(actor.kind.name());
    }
}
