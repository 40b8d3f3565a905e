//! The three fights: who is spawned where, and when it is over.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_time::TimeUpdateStrategy;
use braingraph::bevy_0_20::{BevyBrain, BrainCommands, Mind, ParamsOverride};
use enemies::brains::{
    Boss, Elite, EliteState, Grunt, GruntState, Guard, GuardState, Hero, HeroParams, HeroState,
    Villager,
};
use enemies::game::{Actor, ActorId, Kind, Rng, Terrain, Vec2};
use enemies::scenario::Stalemate;

use crate::adapter::{Dice, Physique};
use crate::rules::{Foe, Level, Sound};
use crate::timeline::{self, Timeline};
use crate::troopers::Id;

/// Ten minutes.
const MOST_FRAMES: usize = 30_000;

/// Name, body, brain and post, as level data would give them.
type Enemy = (&'static str, Kind, &'static str, f32);

const SQUAD: [Enemy; 4] = [
    ("guard 1", Kind::Guard, Guard::GRAPH.id, 16.0),
    ("guard 2", Kind::Guard, Guard::GRAPH.id, 21.0),
    ("elite", Kind::Elite, Elite::GRAPH.id, 28.0),
    ("villager", Kind::Villager, Villager::GRAPH.id, 20.0),
];

#[derive(Clone, Copy)]
pub enum Fight {
    /// The hero parries a grunt twice, then escapes over a wall.
    Grunt,
    /// The hero fights the boss through its three phases.
    Boss,
    /// Guards hear the hero, call for help, and take turns to attack.
    Squad,
}

impl Fight {
    pub const ALL: [Self; 3] = [Self::Grunt, Self::Boss, Self::Squad];

    /// Plays it as fast as it goes, and gives the enemies' timeline.
    pub fn play(self, app: &mut App) -> Result<String, Stalemate> {
        app.add_plugins(timeline::plugin)
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        let fighters = self.set_up(app.world_mut());
        for _ in 0..MOST_FRAMES {
            app.update();
            if self.is_over(app.world(), &fighters) {
                return Ok(app.world().resource::<Timeline>().to_string());
            }
        }
        Err(Stalemate)
    }

    /// Gives the hero, and then its enemies.
    pub fn set_up(self, world: &mut World) -> Vec<Entity> {
        let (open, mut params) = (Terrain::open(36.0), HeroParams::default());
        let (terrain, enemies): (_, &[Enemy]) = match self {
            Self::Grunt => {
                (params.aggressive, params.skill, params.parries) = (false, 0.7, 2);
                let terrain = open.with_wall(6.0, 1.8);
                (terrain, &[("grunt", Kind::Grunt, Grunt::GRAPH.id, 23.0)])
            }
            Self::Boss => (open, &[("boss", Kind::Boss, Boss::GRAPH.id, 23.0)]),
            Self::Squad => (
                Terrain::open(39.0).with_wall(6.0, 1.8).with_wall(24.0, 1.8),
                &SQUAD,
            ),
        };
        world.insert_resource(Level(terrain));

        let mut commands = world.commands();
        // The hero gets its brain by type, and the others by an id.
        let mind = (Mind::<Hero>::new(), ParamsOverride::<Hero>(params));
        let hero = commands
            .spawn((body("hero", Kind::Hero, 2.0, 0), mind))
            .id();
        // It picks a foe before its first tick.
        commands.entity(hero).insert(Foe(Entity::PLACEHOLDER));
        let mut fighters = vec![hero];
        for &(name, kind, brain_id, x) in enemies {
            let mut enemy = commands.spawn((body(name, kind, x, fighters.len()), Foe(hero)));
            fighters.push(enemy.insert_brain(brain_id).id());
        }
        // Of the squad, only the first guard hears the hero at the wall. Grunts and bosses are deaf.
        commands.trigger(Sound::noise(Vec2::on_floor(7.0)));
        world.flush();
        fighters
    }

    pub fn is_over(self, world: &World, fighters: &[Entity]) -> bool {
        let has = |entity, test: fn(&Actor) -> bool| {
            (world.get::<Physique>(entity)).is_some_and(|physique| test(&physique.0))
        };
        let is_dead = |entity| has(entity, |actor| !actor.body.is_alive());
        let (hero, enemies) = (fighters[0], &fighters[1..]);
        match self {
            Self::Grunt => {
                is_in::<Hero>(world, hero, HeroState::Retreat)
                    && has(hero, |actor| actor.motion.is_at_home())
                    && is_in::<Grunt>(world, enemies[0], GruntState::Patrol)
            }
            Self::Boss => fighters.iter().copied().any(is_dead),
            Self::Squad => enemies.iter().all(|&it| {
                let patrols = is_in::<Guard>(world, it, GuardState::Patrol)
                    || is_in::<Elite>(world, it, EliteState::Patrol);
                is_dead(it)
                    || has(it, |actor| actor.kind == Kind::Villager)
                    || (is_dead(hero) && patrols)
            }),
        }
    }
}

fn is_in<B: BevyBrain>(world: &World, entity: Entity, state: B::State) -> bool {
    (world.get::<Mind<B>>(entity)).is_some_and(|mind| mind.is_in(state))
}

fn body(name: &'static str, kind: Kind, x: f32, index: usize) -> impl Bundle {
    let (actor, dice) = (Actor::new(kind, x), Rng::new(index as u64 + 1));
    (
        Name::new(name),
        Id(ActorId::from_index(index)),
        Physique(actor),
        Dice(dice),
    )
}
