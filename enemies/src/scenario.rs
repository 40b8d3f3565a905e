//! The fights that the binary plays. A scenario only sets the scene: the brains do the rest.

use std::error::Error;
use std::fmt::{self, Display, Formatter};
use std::ops::Range;
use std::time::Duration;

use braingraph::Brain;
use braingraph::graph::Graph;

use crate::arena::{ActorId, Arena, Spectator, World};
use crate::brains::{
    Ambusher, Boss, Director, Elite, EliteState, Grunt, GruntState, Guard, GuardState, Hero,
    HeroState,
};
use crate::game::{Actor, Kind, Terrain, Vec2};

const FLOOR: f32 = 36.0;
/// The width of the squad's floor, all of which is near enough to the hero to think in each frame.
const YARD: f32 = 39.0;
/// Many times the length of any scenario.
const TIME_LIMIT: Duration = Duration::from_secs(600);

/// A fight to watch.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Scenario {
    /// The grunt's whole round.
    #[default]
    Grunt,
    /// The ambusher, from its disguise to its patrol.
    Ambusher,
    /// The boss, to the death.
    Boss,
    /// The director's waves, and then the boss.
    Encounter,
    /// Two guards, an elite and a villager.
    Squad,
}

/// A scenario did not come to its end. A change to a brain or to the numbers can cause this.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stalemate;

impl Scenario {
    /// Every scenario.
    pub const ALL: [Self; 5] = [
        Self::Grunt,
        Self::Ambusher,
        Self::Boss,
        Self::Encounter,
        Self::Squad,
    ];

    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Grunt => "grunt",
            Self::Ambusher => "ambusher",
            Self::Boss => "boss",
            Self::Encounter => "encounter",
            Self::Squad => "squad",
        }
    }

    /// What happens in it.
    pub const fn summary(self) -> &'static str {
        match self {
            Self::Grunt => "The hero parries a grunt twice, then escapes over a wall.",
            Self::Ambusher => "The hero wakes an ambusher, is bitten, and escapes over a wall.",
            Self::Boss => "The hero fights the boss through its three phases.",
            Self::Encounter => "The director sends two waves at the hero, then the boss.",
            Self::Squad => "Guards hear the hero, call for help, and take turns to attack.",
        }
    }

    /// The tables of the brain that it is about.
    pub const fn graph(self) -> &'static Graph {
        match self {
            Self::Grunt => Grunt::GRAPH,
            Self::Ambusher => Ambusher::GRAPH,
            Self::Boss => Boss::GRAPH,
            Self::Encounter => Director::GRAPH,
            Self::Squad => Guard::GRAPH,
        }
    }

    /// Its arena, before the first frame.
    pub fn set_up(self, seed: u64) -> Arena {
        let open = Terrain::open(FLOOR);
        // Taller than an enemy's eyes, and low enough for the hero to jump.
        let with_refuge = open.clone().with_wall(6.0, 1.8);
        match self {
            Self::Grunt => {
                let mut arena = duel(World::new(seed, with_refuge, 2.0), Kind::Grunt, 20.0..26.0);
                let hero = arena.minds.params_mut::<Hero>(Kind::Hero);
                (hero.aggressive, hero.skill, hero.parries) = (false, 0.7, 2);
                arena
            }
            Self::Ambusher => {
                let world = World::new(seed, with_refuge, 2.0);
                let mut arena = duel(world, Kind::Ambusher, 18.0..24.0);
                arena.minds.params_mut::<Hero>(Kind::Hero).nerve = 0.92;
                arena
            }
            Self::Boss => duel(World::new(seed, open, 4.0), Kind::Boss, 20.0..26.0),
            Self::Encounter => {
                // The hero begins in the east doorway, so the director's first spawn fails.
                let mut arena = Arena::new(World::new(seed, open, FLOOR - 4.0));
                arena.minds.director = Some(Director::new());
                arena
            }
            Self::Squad => {
                let yard = Terrain::open(YARD).with_wall(6.0, 1.8).with_wall(24.0, 1.8);
                let mut world = World::new(seed, yard, 2.0);
                for (kind, post) in [
                    (Kind::Guard, 15.0..17.0),
                    (Kind::Guard, 20.0..21.5),
                    (Kind::Elite, 27.0..29.0),
                    (Kind::Villager, 19.5..21.0),
                ] {
                    let x = world.rng.within(post);
                    world.spawn(Actor::new(kind, x));
                }
                // Only the first guard hears the hero at the wall.
                world.make_noise(Vec2::on_floor(7.0));
                Arena::new(world)
            }
        }
    }

    /// Whether the arena from [`set_up`](Self::set_up) has come to the scenario's end.
    pub fn is_over(self, Arena { world, minds }: &Arena) -> bool {
        let hero = &world[ActorId::HERO];
        let escaped =
            minds.is_in::<Hero>(ActorId::HERO, HeroState::Retreat) && hero.motion.is_at_home();
        let mut enemies = world.foes_of(ActorId::HERO);
        match self {
            Self::Grunt => {
                escaped && enemies.all(|id| minds.is_in::<Grunt>(id, GruntState::Patrol))
            }
            Self::Ambusher => escaped,
            Self::Boss => !hero.body.is_alive() || enemies.next().is_none(),
            Self::Encounter => minds.director.as_ref().is_some_and(Brain::is_finished),
            Self::Squad => {
                let patrols = |id| {
                    minds.is_in::<Guard>(id, GuardState::Patrol)
                        || minds.is_in::<Elite>(id, EliteState::Patrol)
                };
                enemies.all(|id| !hero.body.is_alive() && patrols(id))
            }
        }
    }

    /// Plays it to its end, and returns the arena as it then stands.
    ///
    /// # Errors
    ///
    /// If it has not ended after ten minutes of game time.
    pub fn play(self, seed: u64, spectator: &mut impl Spectator) -> Result<Arena, Stalemate> {
        let mut arena = self.set_up(seed);
        self.play_on(&mut arena, spectator).map(|()| arena)
    }

    /// Plays the arena from [`set_up`](Self::set_up) on to the scenario's end.
    ///
    /// # Errors
    ///
    /// If it has not ended after ten minutes of game time.
    pub fn play_on(
        self,
        arena: &mut Arena,
        spectator: &mut impl Spectator,
    ) -> Result<(), Stalemate> {
        self.play_with(arena, |arena| arena.step(spectator))
    }

    /// The same, with `step` to play each frame.
    ///
    /// # Errors
    ///
    /// If it has not ended after ten minutes of game time.
    pub fn play_with(
        self,
        arena: &mut Arena,
        mut step: impl FnMut(&mut Arena),
    ) -> Result<(), Stalemate> {
        while !self.is_over(arena) {
            if arena.world.time() >= TIME_LIMIT {
                return Err(Stalemate);
            }
            step(arena);
        }
        Ok(())
    }
}

/// The hero against one enemy, whose home is somewhere in `post`.
fn duel(mut world: World, kind: Kind, post: Range<f32>) -> Arena {
    let x = world.rng.within(post);
    world.spawn(Actor::new(kind, x));
    Arena::new(world)
}

impl Display for Stalemate {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "the fight had not ended after {TIME_LIMIT:?} of game time"
        )
    }
}

impl Error for Stalemate {}
