//! What a crowd needs to know of a game, and what it shows the game of an agent.

use core::fmt::Debug;

use super::any_brain::AnyBrain;
use super::copies::Copies;
use super::mail::Mailbox;
use super::trace::Traces;
use crate::pace::tiers::Tier;
use crate::schedule::records::Records;
use crate::{Brain, Listen};

/// How a [`Crowd`](super::Crowd) reaches a game. Implement it on the world, or on a unit struct.
///
/// A type that borrows nothing ignores its lifetime: `type Signal<'a> = Signal;`.
pub trait Game: Sized + 'static {
    /// What [`Crowd::with`](super::Crowd::with) is lent: the world, or a struct of borrows from it.
    type World<'a>: ?Sized;
    /// What finds an agent's body in the world, such as an index or an entity.
    type Body: Copy + Debug + Send + Sync + 'static;
    /// The context that the brains run in.
    type Context<'a>: ?Sized;
    /// The signals that the brains take, or `()`.
    type Signal<'a>: Clone + Debug;

    /// Makes the context of `body`, and calls `think` with it.
    ///
    /// If the body is gone, return without calling. The crowd then despawns the agent, and no
    /// `exit` runs. Put `mail` in the context to let a brain post signals to other agents.
    fn lend(
        world: &mut Self::World<'_>,
        body: Self::Body,
        mail: &mut Mailbox<Self::Signal<'static>>,
        think: impl FnOnce(&mut Self::Context<'_>),
    );

    /// The tier that `agent` belongs in. By default it stays where it is.
    ///
    /// It is asked after each of the agent's ticks, when a timer ends its sleep, and at the first
    /// frame after it is spawned, restarted or resumed. Each time the brain has started, and
    /// [`lend`](Self::lend) has just found the body.
    #[inline]
    fn tier(world: &Self::World<'_>, agent: Agent<'_, Self>) -> Tier {
        let _ = world;
        agent.tier
    }

    /// Hears of an agent that is about to be despawned because its body is gone.
    ///
    /// No `exit`, `defer` or `cancel` runs for it, so free here what its brain held.
    fn lost(world: &mut Self::World<'_>, agent: Agent<'_, Self>) {
        let _ = (world, agent);
    }
}

/// A view of one agent. Its `Debug` shows the brain, with the blackboard.
pub struct Agent<'a, G: Game> {
    // Copies, so that the tick of an agent need not read its record.
    pub(super) slot: u32,
    pub(super) body: G::Body,
    pub(super) tier: Tier,
    pub(super) kind: &'a str,
    pub(crate) brain: &'a dyn AnyBrain,
    pub(super) tables: Tables<'a>,
}

/// Where a view finds the rest.
pub(super) type Tables<'a> = (&'a Records, &'a Traces, &'a Copies);

/// A brain that can join a crowd of the game `G`.
///
/// Every brain is one that takes the game's context and signals, and whose blackboard, commands
/// and params are `Send + Sync`.
pub trait Member<G: Game>:
    Brain<Params: Send + Sync> + for<'c, 's> Listen<G::Context<'c>, G::Signal<'s>> + Send + Sync
{
}

impl<G: Game, B> Member<G> for B where
    B: Brain<Params: Send + Sync> + for<'c, 's> Listen<G::Context<'c>, G::Signal<'s>> + Send + Sync
{
}
