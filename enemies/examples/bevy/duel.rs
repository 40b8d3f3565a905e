//! The two fights: who is spawned where, and when it is over.

use bevy_ecs::prelude::*;
use bevy_time::TimeUpdateStrategy;
use braingraph::bevy_0_20::{BrainCommands, Mind, ParamsOverride};
use enemies::brains::{Boss, Grunt, GruntState, Hero, HeroParams, HeroState};
use enemies::game::{Actor, Kind, Rng, Terrain};
use enemies::scenario::Stalemate;

use crate::adapter::{Dice, Physique};
use crate::rules::{Foe, Level};
use crate::timeline::{self, Timeline};

/// Ten minutes.
const MOST_FRAMES: usize = 30_000;

#[derive(Clone, Copy)]
pub enum Duel {
    /// The hero parries a grunt twice, then escapes over a wall.
    Grunt,
    /// The hero fights the boss through its three phases.
    Boss,
}

impl Duel {
    /// Plays it as fast as it goes, and gives the enemy's timeline.
    pub fn play(self) -> Result<String, Stalemate> {
        let mut app = crate::app();
        app.add_plugins(timeline::plugin)
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        let fighters = self.set_up(app.world_mut());
        for _ in 0..MOST_FRAMES {
            app.update();
            if self.is_over(app.world(), fighters) {
                return Ok(app.world().resource::<Timeline>().to_string());
            }
        }
        Err(Stalemate)
    }

    /// Gives the hero and its enemy.
    pub fn set_up(self, world: &mut World) -> [Entity; 2] {
        let (open, mut params) = (Terrain::open(36.0), HeroParams::default());
        let (terrain, kind, brain_id) = match self {
            Self::Grunt => {
                (params.aggressive, params.skill, params.parries) = (false, 0.7, 2);
                (open.with_wall(6.0, 1.8), Kind::Grunt, Grunt::GRAPH.id)
            }
            Self::Boss => (open, Kind::Boss, Boss::GRAPH.id),
        };
        world.insert_resource(Level(terrain));

        let mut commands = world.commands();
        let hero = commands.spawn(body(Kind::Hero, 2.0, 1)).id();
        let enemy = commands.spawn((body(kind, 23.0, 2), Foe(hero))).id();
        // One gets its brain by type, and the other by an id, as level data would give it.
        let mind = (Mind::<Hero>::new(), ParamsOverride::<Hero>(params));
        commands.entity(hero).insert((mind, Foe(enemy)));
        commands.entity(enemy).insert_brain(brain_id);
        world.flush();
        [hero, enemy]
    }

    pub fn is_over(self, world: &World, [hero, enemy]: [Entity; 2]) -> bool {
        let has = |entity, test: fn(&Actor) -> bool| {
            (world.get::<Physique>(entity)).is_some_and(|physique| test(&physique.0))
        };
        match self {
            Self::Grunt => {
                let (legs, grunt) = (
                    world.get::<Mind<Hero>>(hero),
                    world.get::<Mind<Grunt>>(enemy),
                );
                legs.is_some_and(|mind| mind.is_in(HeroState::Retreat))
                    && has(hero, |actor| actor.motion.is_at_home())
                    && grunt.is_some_and(|mind| mind.is_in(GruntState::Patrol))
            }
            Self::Boss => [hero, enemy]
                .iter()
                .any(|&it| has(it, |actor| !actor.body.is_alive())),
        }
    }
}

fn body(kind: Kind, x: f32, seed: u64) -> impl Bundle {
    let (actor, dice) = (Actor::new(kind, x), Rng::new(seed));
    (Name::new(kind.name()), Physique(actor), Dice(dice))
}
