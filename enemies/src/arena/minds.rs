//! The only module that owns brains and calls them. Bodies are found by [`ActorId`].

use std::time::Duration;

use braingraph::Brain;
use braingraph::crowd::{AgentId, Crowd, CrowdCall, CrowdError, CrowdObserver, LastLook, Member};
use braingraph::observer::Event;

use super::{ActorId, FRAME, Spectator, Stage, Who, World};
use crate::brains::{
    Ambusher, Boss, Director, DirectorParams, Elite, Grunt, Guard, Hero, Hound, Villager,
};
use crate::game::{Kind, Signal};

/// Every brain in an arena.
#[derive(Debug, Clone)]
pub struct Minds {
    /// The actors' brains and their params. Each [`Kind`] is registered under its name.
    pub crowd: Crowd<World>,
    /// The director, if the level has one. Its context is another, so it stays out of the crowd.
    pub director: Option<Director>,
    /// The director's params.
    pub director_params: DirectorParams,
    /// One for each actor, in the world's order.
    agents: Vec<(AgentId, Kind)>,
}

impl Minds {
    /// Registers every kind of actor in an empty crowd.
    pub(super) fn new(mut crowd: Crowd<World>) -> Self {
        register::<Hero>(&mut crowd, Kind::Hero);
        register::<Grunt>(&mut crowd, Kind::Grunt);
        register::<Ambusher>(&mut crowd, Kind::Ambusher);
        register::<Hound>(&mut crowd, Kind::Hound);
        register::<Boss>(&mut crowd, Kind::Boss);
        register::<Guard>(&mut crowd, Kind::Guard);
        register::<Elite>(&mut crowd, Kind::Elite);
        register::<Villager>(&mut crowd, Kind::Villager);
        Self {
            crowd,
            director: None,
            director_params: DirectorParams::default(),
            agents: Vec::new(),
        }
    }

    /// An actor's handle in the crowd.
    pub fn agent(&self, id: ActorId) -> AgentId {
        self.agents[id.index()].0
    }

    /// The brain of an actor, if it is a `B`.
    pub fn brain<B: Brain>(&self, id: ActorId) -> Option<&B> {
        self.crowd.agent(self.agent(id)).ok()?.brain()
    }

    /// Whether an actor's brain is a `B`, and `state` is active in it.
    pub fn is_in<B: Brain>(&self, id: ActorId, state: B::State) -> bool {
        self.brain::<B>(id).is_some_and(|brain| brain.is_in(state))
    }

    /// The params that all actors of a kind share. A change counts from the next call.
    ///
    /// # Panics
    ///
    /// If the brain of that kind is not a `B`.
    pub fn params_mut<B: Brain>(&mut self, kind: Kind) -> &mut B::Params {
        let params = self.crowd.params_mut::<B>(kind.name());
        params.expect("the kind has this brain")
    }

    /// Gives a new brain to each actor that has none yet.
    pub(super) fn adopt(&mut self, world: &World) {
        for id in world.ids().skip(self.agents.len()) {
            let kind = world[id].kind;
            let agent = self.crowd.spawn(kind.name(), id);
            self.agents
                .push((agent.expect("every kind is registered"), kind));
        }
    }

    /// Ticks the actors whose turn it is, and gives their number.
    pub fn think(&mut self, world: &mut World, spectator: &mut impl Spectator) -> usize {
        self.call(world, spectator, |mut call| call.frame(FRAME).ticked)
    }

    /// Signals the brain of an actor, unless it has been stopped or despawned.
    pub(super) fn tell(
        &mut self,
        id: ActorId,
        signal: Signal,
        world: &mut World,
        spectator: &mut impl Spectator,
    ) {
        let agent = self.agent(id);
        let _: Result<_, CrowdError> =
            self.call(world, spectator, |mut call| call.signal(agent, signal));
    }

    /// Stops the brain of an actor and drops it, unless that has been done.
    pub(super) fn despawn(&mut self, id: ActorId, world: &mut World) {
        let agent = self.agent(id);
        let _: Result<_, CrowdError> = self.crowd.with(world).despawn(agent);
    }

    /// Ticks the director, if there is one.
    pub(super) fn direct(&mut self, world: &mut World, spectator: &mut impl Spectator) {
        if let Some(director) = &mut self.director {
            let time = world.time();
            let mut observer = |event: Event<'_>| spectator.thought(time, Who::Director, event);
            let call = director.with(&self.director_params);
            call.observe(&mut observer)
                .tick(&mut Stage::new(world), FRAME);
        }
    }

    fn call<S: Spectator, T>(
        &mut self,
        world: &mut World,
        spectator: &mut S,
        make: impl FnOnce(CrowdCall<'_, '_, World>) -> T,
    ) -> T {
        let time = world.time();
        let call = self.crowd.with(world);
        if S::HEARS_THOUGHTS {
            let agents = &self.agents;
            return make(call.observe(&mut Thoughts {
                spectator,
                agents,
                time,
            }));
        }
        make(match spectator.crowd_observer() {
            Some(observer) => call.observe(observer),
            None => call,
        })
    }
}

/// Passes the crowd's events on to a spectator that hears all the actors' thoughts.
struct Thoughts<'a, S> {
    spectator: &'a mut S,
    agents: &'a [(AgentId, Kind)],
    time: Duration,
}

impl<S: Spectator> CrowdObserver<ActorId> for Thoughts<'_, S> {
    fn event(&mut self, agent: AgentId, id: ActorId, event: Event<'_>) {
        (self.spectator).thought(self.time, Who::Actor(id, self.agents[id.index()].1), event);
        if let Some(observer) = self.spectator.crowd_observer() {
            observer.event(agent, id, event);
        }
    }

    fn begin_call(&mut self, agent: AgentId) {
        if let Some(observer) = self.spectator.crowd_observer() {
            observer.begin_call(agent);
        }
    }

    fn last_look(&mut self, agent: AgentId, look: LastLook<'_>) {
        if let Some(observer) = self.spectator.crowd_observer() {
            observer.last_look(agent, look);
        }
    }
}

fn register<B: Member<World>>(crowd: &mut Crowd<World>, kind: Kind) {
    let added = crowd.register_as::<B>(kind.name(), B::Params::default());
    added.expect("each kind has a name of its own");
}
