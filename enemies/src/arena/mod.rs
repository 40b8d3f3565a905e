//! Where brains meet bodies: the frame loop, and the contexts that brains run in.

mod level;
mod minds;
mod pawn;
mod spectator;
mod stage;
mod world;

use std::time::Duration;

use braingraph::observer::Event;

pub use level::{Board, Door, Spawn, Wave};
pub use minds::{Minds, Tuning};
pub use pawn::Pawn;
pub use spectator::{Spectator, Who};
pub use stage::Stage;
pub use world::{ActorId, World};

use self::minds::Stimulus;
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
        let mut minds = Minds::default();
        minds.adopt(&world);
        Self { world, minds }
    }

    /// Adds an actor, with the brain of its kind.
    pub fn spawn(&mut self, actor: Actor) -> ActorId {
        let id = self.world.spawn(actor);
        self.minds.adopt(&self.world);
        id
    }

    /// Plays one frame: the director, each actor's brain, and then the bodies.
    pub fn step(&mut self, spectator: &mut impl Spectator) {
        self.direct(spectator);
        self.deliver_news(spectator);
        for id in self.world.ids() {
            self.think(id, Stimulus::Tick(FRAME), spectator);
            self.deliver_to(id, spectator);
        }
        self.world.advance(FRAME);
        self.deliver_news(spectator);
    }

    /// Passes on all that has happened to the actors, without letting time pass.
    pub fn deliver_news(&mut self, spectator: &mut impl Spectator) {
        for id in self.world.ids() {
            self.deliver_to(id, spectator);
        }
    }

    /// Signals wait in the actor until here, because a brain cannot be called from inside itself.
    fn deliver_to(&mut self, id: ActorId, spectator: &mut impl Spectator) {
        while let Some(news) = self.world[id].news.pop_front() {
            spectator.news(self.world.time(), self.who(id), news);
            if let News::Signal(signal) = news {
                self.think(id, Stimulus::Signal(signal), spectator);
            }
        }
    }

    fn think(&mut self, id: ActorId, stimulus: Stimulus, spectator: &mut impl Spectator) {
        let (time, who) = (self.world.time(), self.who(id));
        let mut observer = |event: Event<'_>| spectator.thought(time, who, event);
        self.minds.run(id, &mut self.world, stimulus, &mut observer);
    }

    fn direct(&mut self, spectator: &mut impl Spectator) {
        let time = self.world.time();
        let mut observer = |event: Event<'_>| spectator.thought(time, Who::Director, event);
        self.minds.direct(&mut self.world, FRAME, &mut observer);
        self.minds.adopt(&self.world);
    }

    fn who(&self, id: ActorId) -> Who {
        Who::Actor(id, self.world[id].kind)
    }
}
