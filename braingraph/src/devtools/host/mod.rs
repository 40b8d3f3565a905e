//! How the service reaches a game's brains, whoever owns them.

mod crowd;
mod key;
mod lone;
mod tour;

use core::fmt::Display;
use core::time::Duration;

use serde_json::Value;

pub use crowd::CrowdView;
pub(crate) use key::Key;
pub use lone::LoneView;
pub(super) use tour::Guide;
pub use tour::Tour;

use super::error::{Error, ErrorCode, Result};
use super::ops::Detail;
use super::place::Place;
use super::prelude::*;
use super::text::clip;
use super::watch::Recorder;
use crate::Report;
use crate::graph::{Graph, State};
use crate::probe::Probe;
use crate::record::Record;
use crate::save::Editable;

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
    /// The agent's brain, if it has `#[brain(serde)]`.
    fn editable(&mut self, key: &Key) -> Result<Option<&mut dyn Editable>>;
    /// The agent's params, if it does not use those of its kind.
    fn own_params(&mut self, _: &Key) -> Option<&mut dyn Record> {
        None
    }
    /// `params`, for a caller that changes nothing. So it wakes no sleeper.
    fn params_to_show(&mut self, kind: &str) -> Option<&mut dyn Record> {
        self.params(kind)
    }
    /// The same for `blackboard`.
    fn blackboard_to_show(&mut self, key: &Key) -> Result<&mut dyn Record> {
        self.blackboard(key)
    }
    /// If the agent is asleep, the time since its brain last ran.
    fn asleep_for(&self, _: &Key) -> Option<Duration> {
        None
    }
    /// Hears that the record or the brain which it last lent has been changed.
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

pub(super) fn not_editable(to: &str) -> Error {
    Error::new(
        ErrorCode::Unsupported,
        format_args!("to {to}, add `#[brain(serde)]` to the brain"),
    )
}

fn no_signals() -> Error {
    Error::new(
        ErrorCode::Unsupported,
        "this agent cannot be sent signals: derive `Deserialize` for the signal type, \
         and call `.signals()` on the agent's `CrowdView` or `LoneView`",
    )
}
