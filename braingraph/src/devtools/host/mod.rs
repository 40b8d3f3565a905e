//! How the service reaches a game's brains, whoever owns them.

mod crowd;
mod lone;
mod tour;

use alloc::borrow::Cow;
use core::fmt::{self, Display};

use serde_json::Value;

pub use crowd::CrowdView;
pub use lone::LoneView;
pub(super) use tour::Guide;
pub use tour::Tour;

use super::error::{Error, ErrorCode, Result};
use super::ops::Detail;
use super::place::{Place, Probe};
use super::prelude::*;
use super::text::clip;
use super::watch::Recorder;
use crate::Report;
use crate::crowd::AgentId;
use crate::graph::{Graph, State};
use crate::record::Record;

/// Names an agent. Its text is the id that clients use.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Key {
    Member(AgentId),
    /// An engine's entity, and the id of one of its brains.
    Entity {
        index: u32,
        generation: u32,
        brain: Cow<'static, str>,
    },
    Lone(String),
}

/// What can be read of any agent.
pub(crate) struct Subject<'a> {
    pub key: Key,
    pub kind: &'a str,
    pub graph: &'static Graph,
    pub brain: &'a dyn Probe,
    pub blackboard: &'a dyn Record,
    pub tier: Option<u8>,
    pub is_finished: bool,
}

/// Something that owns agents. The methods after `subject` are given only keys that it knows.
pub(crate) trait Host {
    fn len(&self) -> usize;
    fn kinds(&self, visit: &mut dyn FnMut(&str, &'static Graph));
    fn params(&mut self, kind: &str) -> Option<&mut dyn Record>;
    fn takes_signals(&self) -> bool;
    fn each(&self, visit: &mut dyn FnMut(&Subject<'_>));
    fn subject(&self, key: &Key) -> Option<Subject<'_>>;
    fn name(&self, subject: &Subject<'_>) -> String;
    fn describe(&self, key: &Key, details: &mut Details);
    fn blackboard(&mut self, key: &Key) -> Result<&mut dyn Record>;
    /// The agent's params, if it does not use those of its kind.
    fn own_params(&mut self, _: &Key) -> Option<&mut dyn Record> {
        None
    }
    /// Hears that the record which it last lent has been changed.
    fn edited(&mut self) {}
    fn force(&mut self, key: &Key, state: &State, recorder: &mut Recorder) -> Result<Report>;
    fn signal(&mut self, key: &Key, signal: &Value, recorder: &mut Recorder) -> Result<Report>;
}

/// What a game says of an agent beside its brain, such as its physical state.
#[derive(Debug, Default)]
pub struct Details(pub(super) Vec<Detail>);

impl Details {
    /// Adds a line.
    pub fn add(&mut self, name: impl Display, value: impl Display) {
        let (name, value) = (clip(name), clip(value));
        self.0.push(Detail { name, value });
    }
}

impl Subject<'_> {
    /// Its active states from the outside in, with the roots.
    pub(super) fn active(&self) -> Vec<Place> {
        let mut places = Vec::new();
        Place::root(self.graph).walk_active(self.brain, &mut |place| places.push(place.clone()));
        places
    }
}

impl Key {
    /// The crowd's agent that prints as `text`.
    pub fn member(text: &str) -> Option<Self> {
        let (slot, generation) = text.split_once('v')?;
        let (slot, generation): (u32, u32) = (slot.parse().ok()?, generation.parse().ok()?);
        AgentId::from_bits(u64::from(generation) << u32::BITS | u64::from(slot)).map(Self::Member)
    }

    /// The entity's brain that prints as `text`.
    pub fn entity(text: &str) -> Option<Self> {
        let (entity, brain) = text.split_once('/')?;
        let (index, generation) = entity.split_once('v')?;
        Some(Self::Entity {
            index: index.parse().ok()?,
            generation: generation.parse().ok()?,
            brain: brain.to_owned().into(),
        })
    }

    pub fn gone(&self) -> Error {
        let message = format!("there is no agent `{self}`: it may have been despawned");
        Error::new(ErrorCode::NotFound, message)
    }
}

impl Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Member(id) => id.fmt(f),
            Self::Entity {
                index,
                generation,
                brain,
            } => write!(f, "{index}v{generation}/{brain}"),
            Self::Lone(name) => name.fmt(f),
        }
    }
}

fn no_signals() -> Error {
    Error::new(
        ErrorCode::Unsupported,
        "this agent cannot be sent signals: derive `Deserialize` for the signal type, \
         and call `.signals()` on the agent's `CrowdView` or `LoneView`",
    )
}
