//! The only module that owns brains and calls them. Bodies are found by [`ActorId`].

use std::any::Any;
use std::time::Duration;

use braingraph::{Brain, Listen, Observer};

use super::{ActorId, Pawn, Stage, World};
use crate::brains::{
    Ambusher, AmbusherParams, Boss, BossParams, Director, DirectorParams, Grunt, GruntParams, Hero,
    HeroParams, Hound, HoundParams,
};
use crate::game::{Kind, Signal};

/// The params of each kind of brain, which all brains of that kind share.
#[derive(Debug, Clone, Default)]
pub struct Tuning {
    /// For the hero.
    pub hero: HeroParams,
    /// For every grunt.
    pub grunt: GruntParams,
    /// For every ambusher.
    pub ambusher: AmbusherParams,
    /// For every hound.
    pub hound: HoundParams,
    /// For the boss.
    pub boss: BossParams,
    /// For the director.
    pub director: DirectorParams,
}

/// Every brain in an arena.
#[derive(Debug, Clone, Default)]
pub struct Minds {
    /// Their params. A change counts from the next call.
    pub tuning: Tuning,
    /// The director, if the level has one.
    pub director: Option<Director>,
    /// One for each actor, in the world's order.
    brains: Vec<Mind>,
}

#[derive(Debug, Clone)]
enum Mind {
    Hero(Hero),
    Grunt(Grunt),
    Ambusher(Ambusher),
    Hound(Hound),
    Boss(Boss),
}

/// A reason to call a brain.
#[derive(Debug, Clone, Copy)]
pub(super) enum Stimulus {
    Tick(Duration),
    Signal(Signal),
}

impl Minds {
    /// The brain of an actor, if it is a `B`.
    pub fn brain<B: Brain>(&self, id: ActorId) -> Option<&B> {
        let brain: &dyn Any = match self.brains.get(id.index())? {
            Mind::Hero(brain) => brain,
            Mind::Grunt(brain) => brain,
            Mind::Ambusher(brain) => brain,
            Mind::Hound(brain) => brain,
            Mind::Boss(brain) => brain,
        };
        brain.downcast_ref()
    }

    /// Whether an actor's brain is a `B`, and `state` is active in it.
    pub fn is_in<B: Brain>(&self, id: ActorId, state: B::State) -> bool {
        self.brain::<B>(id).is_some_and(|brain| brain.is_in(state))
    }

    /// Gives a new brain to each actor that has none yet.
    pub(super) fn adopt(&mut self, world: &World) {
        let newcomers = world.actors().skip(self.brains.len());
        self.brains.extend(newcomers.map(|actor| match actor.kind {
            Kind::Hero => Mind::Hero(Hero::new()),
            Kind::Grunt => Mind::Grunt(Grunt::new()),
            Kind::Ambusher => Mind::Ambusher(Ambusher::new()),
            Kind::Hound => Mind::Hound(Hound::new()),
            Kind::Boss => Mind::Boss(Boss::new()),
        }));
    }

    /// Ticks or signals the brain of an actor.
    pub(super) fn run(
        &mut self,
        id: ActorId,
        world: &mut World,
        stimulus: Stimulus,
        observer: &mut dyn Observer,
    ) {
        let (pawn, tuning) = (&mut Pawn::new(world, id), &self.tuning);
        match &mut self.brains[id.index()] {
            Mind::Hero(brain) => stimulus.apply(brain, &tuning.hero, pawn, observer),
            Mind::Grunt(brain) => stimulus.apply(brain, &tuning.grunt, pawn, observer),
            Mind::Ambusher(brain) => stimulus.apply(brain, &tuning.ambusher, pawn, observer),
            Mind::Hound(brain) => stimulus.apply(brain, &tuning.hound, pawn, observer),
            Mind::Boss(brain) => stimulus.apply(brain, &tuning.boss, pawn, observer),
        }
    }

    /// Ticks the director, if there is one.
    pub(super) fn direct(&mut self, world: &mut World, dt: Duration, observer: &mut dyn Observer) {
        if let Some(director) = &mut self.director {
            let call = director.with(&self.tuning.director);
            call.observe(observer).tick(&mut Stage::new(world), dt);
        }
    }
}

impl Stimulus {
    fn apply<B: Listen<C, Signal>, C>(
        self,
        brain: &mut B,
        params: &B::Params,
        context: &mut C,
        observer: &mut dyn Observer,
    ) {
        let mut call = brain.with(params).observe(observer);
        match self {
            Self::Tick(dt) => call.tick(context, dt),
            Self::Signal(signal) => call.signal(context, signal),
        };
    }
}
