//! How the crowd reaches the world, and how often each actor thinks.

use braingraph::crowd::{Agent, Game, Mailbox, Tier};

use super::{ActorId, Pawn, World};
use crate::game::Signal;

impl Game for World {
    type World<'a> = Self;
    type Body = ActorId;
    type Context<'a> = Pawn<'a>;
    type Signal<'a> = Signal;

    fn lend(
        world: &mut Self,
        id: ActorId,
        _: &mut Mailbox<Signal>,
        think: impl FnOnce(&mut Pawn<'_>),
    ) {
        think(&mut Pawn::new(world, id));
    }

    /// The first tier reaches well beyond every zone, so nobody is slow to see the hero.
    fn tier(world: &Self, agent: Agent<'_, Self>) -> Tier {
        Tier(
            match world[agent.body()].distance_to(&world[ActorId::HERO]) {
                ..40.0 => 0,
                ..80.0 => 1,
                ..200.0 => 2,
                ..500.0 => 3,
                _ => 4,
            },
        )
    }
}
