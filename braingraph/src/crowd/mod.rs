//! Many agents of many kinds, each ticked as often as it deserves.
//!
//! Implement [`Game`] to say how a context is made. A [`Crowd`] then owns the brains and their
//! params, and [`Crowd::with`] lends it the world for the calls that run them.
//!
//! ```
//! use braingraph::crowd::{Agent, Crowd, Game, Mailbox, Tier};
//! use braingraph::prelude::*;
//! use std::time::Duration;
//!
//! struct Level { player: f32, wolves: Vec<f32> }
//! struct Ctx<'a> { x: &'a mut f32, player: f32 }
//!
//! brain! {
//!     Wolf(c: &mut Ctx<'_>);
//!     params p { speed: f32 = 2.0 }
//!     state Hunt { tick(dt) { *c.x += (c.player - *c.x).signum() * p.speed * dt.as_secs_f32(); } }
//! }
//!
//! impl Game for Level {
//!     type World<'a> = Level;
//!     type Body = usize;
//!     type Context<'a> = Ctx<'a>;
//!     type Signal<'a> = ();
//!
//!     fn lend(level: &mut Level, wolf: usize, _: &mut Mailbox<()>, think: impl FnOnce(&mut Ctx<'_>)) {
//!         think(&mut Ctx { x: &mut level.wolves[wolf], player: level.player });
//!     }
//!     fn tier(level: &Level, wolf: Agent<'_, Level>) -> Tier {
//!         Tier(((level.wolves[wolf.body()] - level.player).abs() / 50.0) as u8)
//!     }
//! }
//!
//! let mut level = Level { player: 0.0, wolves: vec![10.0, 900.0] };
//! let mut crowd = Crowd::<Level>::new();
//! crowd.register::<Wolf>(WolfParams::default())?;
//! crowd.spawn("Wolf", 0)?;
//! crowd.spawn("Wolf", 1)?;
//!
//! let ticks: usize = (0..60).map(|_| crowd.with(&mut level).frame(Duration::from_millis(16)).ticked).sum();
//! assert_eq!(ticks, 60 + 1); // the far wolf thought once
//! # Ok::<(), braingraph::crowd::CrowdError>(())
//! ```

mod agent;
mod call;
pub(crate) mod error;
mod frame;
mod game;
mod grouping;
mod id;
mod mail;
mod observer;
mod pacing;
mod pool;
mod queue;
mod registry;
mod roster;
mod scene;
mod slots;
pub(crate) mod tier;
mod trace;
mod wheel;

use core::any::Any;
use core::fmt::{self, Debug};

pub use agent::Agent;
pub use call::CrowdCall;
pub use error::CrowdError;
pub use frame::CrowdReport;
pub use game::{Game, Member};
pub use id::AgentId;
pub use mail::Mailbox;
pub use observer::CrowdObserver;
pub use tier::Tier;
pub use trace::Transition;

use self::queue::Queue;
use self::registry::Registry;
use self::roster::Roster;
use crate::Brain;
use crate::record::Record;

/// The brains of a game's agents, their params, and the schedule that they tick by.
///
/// It is plain data: a clone goes on just as the original does.
///
/// Make one with [`new`](Self::new), [`register`](Self::register) each kind of agent, and
/// [`spawn`](Self::spawn) them. Then, once a frame, lend it the world: [`with`](Self::with) and
/// [`CrowdCall::frame`]. The [module](self) has an example.
pub struct Crowd<G: Game> {
    registry: Registry<G>,
    roster: Roster<G>,
    queue: Queue,
}

impl<G: Game> Crowd<G> {
    /// An empty crowd with five tiers, which tick every 1, 3, 10, 30 and 60 frames.
    pub fn new() -> Self {
        Self::with_valid_tiers(&tier::DEFAULT_PERIODS)
    }

    /// An empty crowd in which `Tier(n)` ticks every `periods[n]` frames.
    ///
    /// # Errors
    ///
    /// Unless there are 1 to 256 periods, and none is zero.
    pub fn with_tiers(periods: &[u16]) -> Result<Self, CrowdError> {
        tier::check_periods(periods)?;
        Ok(Self::with_valid_tiers(periods))
    }

    fn with_valid_tiers(periods: &[u16]) -> Self {
        Self {
            registry: Registry::new(),
            roster: Roster::new(periods),
            queue: Queue::default(),
        }
    }

    /// Adds an agent of a registered kind, in `Tier(0)`. Its brain starts in the next frame, or at
    /// an earlier signal.
    ///
    /// # Errors
    ///
    /// If the kind is unknown.
    pub fn spawn(&mut self, kind: &str, body: G::Body) -> Result<AgentId, CrowdError> {
        let kind = self.registry.find(kind)?;
        let place = self.registry.add_brain(kind);
        self.queue.reserve(self.len() + 1);
        Ok(self.roster.admit(body, kind, place))
    }

    /// Adds an agent that goes on from `brain`, such as a loaded save. No `enter` runs again.
    ///
    /// # Errors
    ///
    /// If the kind is unknown, or its brain is not a `B`.
    pub fn spawn_from<B: Brain>(
        &mut self,
        kind: &str,
        body: G::Body,
        brain: B,
    ) -> Result<AgentId, CrowdError> {
        self.params::<B>(kind)?;
        let agent = self.spawn(kind, body)?;
        *self.brain_mut(agent)? = brain;
        Ok(agent)
    }

    /// How many agents there are, stopped and paused ones included.
    pub fn len(&self) -> usize {
        self.roster.slots.len()
    }

    /// Whether there are no agents.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// A view of one agent.
    ///
    /// # Errors
    ///
    /// If the handle is stale.
    pub fn agent(&self, agent: AgentId) -> Result<Agent<'_, G>, CrowdError> {
        let record = self.roster.slots.get(agent)?;
        Ok(self.registry[record.kind].view(record, &self.roster))
    }

    /// A view of each agent.
    pub fn agents(&self) -> impl Iterator<Item = Agent<'_, G>> {
        let records = self.roster.slots.iter();
        records.map(|record| self.registry[record.kind].view(record, &self.roster))
    }

    /// An agent's brain, to change. [`Agent::brain`] reads it.
    ///
    /// # Errors
    ///
    /// If the handle is stale, or the brain is not a `B`.
    pub fn brain_mut<B: Brain>(&mut self, agent: AgentId) -> Result<&mut B, CrowdError> {
        let record = self.roster.slots.get(agent)?;
        let pool = &mut self.registry[record.kind];
        let error = CrowdError::wrong_brain::<B>(pool.graph());
        let brain: &mut dyn Any = pool.brain_mut(record.place);
        brain.downcast_mut().ok_or(error)
    }

    /// An agent's blackboard, to write by name. [`Agent::blackboard`] reads it.
    ///
    /// # Errors
    ///
    /// If the handle is stale.
    pub fn blackboard_mut(&mut self, agent: AgentId) -> Result<&mut dyn Record, CrowdError> {
        let record = self.roster.slots.get(agent)?;
        Ok(self.registry[record.kind]
            .brain_mut(record.place)
            .memory_mut())
    }

    #[cfg(feature = "devtools")]
    pub(crate) fn editable(
        &mut self,
        agent: AgentId,
    ) -> Result<Option<&mut dyn crate::save::Editable>, CrowdError> {
        let record = self.roster.slots.get(agent)?;
        Ok(self.registry[record.kind]
            .brain_mut(record.place)
            .editable())
    }
}

impl<G: Game> Default for Crowd<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game> Clone for Crowd<G> {
    fn clone(&self) -> Self {
        Self {
            registry: self.registry.clone(),
            roster: self.roster.clone(),
            queue: self.queue.clone(),
        }
    }
}

impl<G: Game> Debug for Crowd<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Crowd")
            .field("agents", &self.len())
            .field("time", &self.time())
            .field("paused", &self.is_paused())
            .finish_non_exhaustive()
    }
}
