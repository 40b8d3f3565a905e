//! Where brains meet bodies: the frame loop, and the contexts that brains run in.

mod detail;
mod level;
mod minds;
mod pawn;
mod spectator;
mod squad;
mod stage;
mod world;

use std::time::Duration;

use braingraph::crowd::{Agent, Crowd};

pub use level::{Board, Door, Spawn, Wave};
pub use minds::Minds;
pub use pawn::Pawn;
pub use spectator::{Spectator, Who};
pub use stage::Stage;
pub use world::World;

pub use crate::game::ActorId;

use crate::game::{Actor, News};

/// The length of a frame.
pub const FRAME: Duration = Duration::from_millis(20);

/// A whole game. It is plain data, so a clone plays on just as the original does.
#[derive(Debug, Clone)]
pub struct Arena {
    /// The bodies, and all around them.
    pub world: World,
    /// The brains.
    pub minds: Minds,
}

impl Arena {
    /// Gives a brain to each actor in `world`.
    pub fn new(world: World) -> Self {
        Self::with_crowd(world, Crowd::new())
    }

    /// The same, in an empty crowd that has tiers of its own.
    pub(crate) fn with_crowd(world: World, crowd: Crowd<World>) -> Self {
        let mut minds = Minds::new(crowd);
        minds.adopt(&world);
        Self { world, minds }
    }

    /// Adds an actor, with the brain of its kind.
    pub fn spawn(&mut self, actor: Actor) -> ActorId {
        let id = self.world.spawn(actor);
        self.minds.adopt(&self.world);
        id
    }

    /// Takes an actor out of the game. Its brain is stopped first, so that it cleans up.
    pub fn despawn(&mut self, id: ActorId) {
        self.minds.adopt(&self.world);
        self.minds.despawn(id, &mut self.world);
        self.world[id].kill();
    }

    /// Despawns the enemies that have died, and whose brains have finished. Their bodies stay.
    pub fn clear_dead(&mut self) {
        let is_dead = |agent: &Agent<'_, World>| {
            let id = agent.body();
            id != ActorId::HERO && agent.is_finished() && !self.world[id].body.is_alive()
        };
        let dead: Vec<_> = (self.minds.crowd.agents().filter(is_dead).map(Agent::body)).collect();
        for id in dead {
            self.minds.despawn(id, &mut self.world);
        }
    }

    /// Plays one frame: the director, the brains whose turn it is, and then the bodies.
    pub fn step(&mut self, spectator: &mut impl Spectator) {
        self.minds.direct(&mut self.world, spectator);
        self.deliver_news(spectator);
        self.minds.think(&mut self.world, spectator);
        self.advance(spectator);
    }

    /// The part of a frame that follows the brains' ticks.
    pub(crate) fn advance(&mut self, spectator: &mut impl Spectator) {
        self.deliver_news(spectator);
        self.world.advance(FRAME);
        self.deliver_news(spectator);
    }

    /// Passes on all that has happened to the actors, without letting time pass.
    pub fn deliver_news(&mut self, spectator: &mut impl Spectator) {
        self.minds.adopt(&self.world);
        for id in self.world.ids() {
            self.deliver_to(id, spectator);
        }
    }

    /// Signals wait in the actor until here, because a brain cannot be called from inside itself.
    fn deliver_to(&mut self, id: ActorId, spectator: &mut impl Spectator) {
        while let Some(news) = self.world[id].news.pop_front() {
            spectator.news(self.world.time(), Who::Actor(id, self.world[id].kind), news);
            if let News::Signal(signal) = news {
                self.minds.tell(id, signal, &mut self.world, spectator);
            }
        }
    }
}
