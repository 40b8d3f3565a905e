//! What is asked of whatever owns agents: a crowd, a lone brain's game, or an engine.

use core::fmt::Display;
use core::time::Duration;

use serde::de::DeserializeOwned;

use super::key::AgentKey;
use super::place::Place;
use super::text::clip;
use crate::crowd::CrowdError;
use crate::graph::{Graph, State};
use crate::probe::Probe;
use crate::record::Record;
use crate::save::Editable;
use crate::serial::{AnyError, AnyFormat};
use crate::std_prelude::*;
use crate::{Brain, Observer, Report};

/// What can be read of any agent.
pub(crate) struct AgentRef<'a> {
    pub key: AgentKey,
    pub kind: &'a str,
    pub graph: &'static Graph,
    pub brain: &'a dyn Probe,
    pub blackboard: &'a dyn Record,
    /// Its params, if it does not use those of its kind.
    pub own_params: Option<&'a dyn Record>,
    pub tier: Option<u8>,
    pub is_finished: bool,
    /// If it is asleep, the time since its brain last ran.
    pub asleep_for: Option<Duration>,
    /// The part of that time which the clocks in `brain` lack.
    pub clocks_lag: Duration,
}

/// Something that owns agents. The methods after `agent` are given only keys that it knows.
pub(crate) trait Source {
    fn len(&self) -> usize;
    /// Changes when all its agents may have changed with no call, as by a load or a pause.
    fn revision(&self) -> usize {
        0
    }
    /// Whether time stands still for all its agents.
    fn is_paused(&self) -> bool {
        false
    }
    fn kinds(&self, visit: &mut dyn FnMut(&str, &'static Graph));
    fn params(&mut self, kind: &str) -> Option<&mut dyn Record>;
    fn takes_signals(&self) -> bool;
    /// Whether `signal` would take this. Nothing is delivered.
    fn is_signal(&self, signal: &mut AnyFormat<'_, '_>) -> bool;
    fn each(&self, visit: &mut dyn FnMut(&AgentRef<'_>));
    fn agent(&self, key: &AgentKey) -> Option<AgentRef<'_>>;
    fn name(&self, agent: &AgentRef<'_>) -> String;
    fn describe(&self, key: &AgentKey, details: &mut Details);
    fn blackboard(&mut self, key: &AgentKey) -> Result<&mut dyn Record, Refusal>;
    /// The agent's brain, if it has `#[brain(serde)]`.
    fn editable(&mut self, key: &AgentKey) -> Result<Option<&mut dyn Editable>, Refusal>;
    /// The agent's params, if it does not use those of its kind.
    fn own_params(&mut self, _: &AgentKey) -> Option<&mut dyn Record> {
        None
    }
    /// `params`, for a caller that changes nothing. So it wakes no sleeper.
    fn params_to_show(&mut self, kind: &str) -> Option<&mut dyn Record> {
        self.params(kind)
    }
    /// The same for `blackboard`.
    fn blackboard_to_show(&mut self, key: &AgentKey) -> Result<&mut dyn Record, Refusal> {
        self.blackboard(key)
    }
    /// Hears that the record or the brain which it last lent has been changed.
    fn edited(&mut self) {}
    fn force(
        &mut self,
        key: &AgentKey,
        state: &State,
        observer: &mut dyn Observer,
    ) -> Result<Report, Refusal>;
    fn signal(
        &mut self,
        key: &AgentKey,
        signal: &mut AnyFormat<'_, '_>,
        observer: &mut dyn Observer,
    ) -> Result<Report, Refusal>;
}

/// Why a [`Source`] left an agent as it was.
#[derive(Debug)]
pub(crate) enum Refusal {
    Gone(AgentKey),
    #[cfg(feature = "bevy_0_20")]
    NoContext(AgentKey),
    /// With the call that would allow them.
    NoSignals(&'static str),
    BadSignal(AnyError),
    Crowd(CrowdError),
}

impl From<CrowdError> for Refusal {
    fn from(error: CrowdError) -> Self {
        Self::Crowd(error)
    }
}

pub(crate) type ReadSignal<S> = fn(&mut AnyFormat<'_, '_>) -> Result<S, Refusal>;

pub(crate) fn read_signal<S: DeserializeOwned>(
    signal: &mut AnyFormat<'_, '_>,
) -> Result<S, Refusal> {
    erased_serde::deserialize(signal).map_err(Refusal::BadSignal)
}

/// What a game says of an agent beside its brain, such as its physical state.
#[derive(Debug, Default)]
pub struct Details(pub(crate) Vec<(String, String)>);

impl Details {
    /// Adds a line.
    pub fn add(&mut self, name: impl Display, value: impl Display) {
        self.0.push((clip(name), clip(value)));
    }
}

impl<'a> AgentRef<'a> {
    /// One that is awake, has no tier, and uses the params of its kind.
    pub fn new<B: Brain>(key: AgentKey, kind: &'a str, brain: &'a B) -> Self {
        Self {
            key,
            kind,
            graph: B::GRAPH,
            brain,
            blackboard: brain.blackboard(),
            own_params: None,
            tier: None,
            is_finished: brain.is_finished(),
            asleep_for: None,
            clocks_lag: Duration::ZERO,
        }
    }

    /// Its active states from the outside in, with the roots.
    pub fn active(&self) -> Vec<Place> {
        let mut places = Vec::new();
        Place::root(self.graph).walk_active(self.brain, &mut |place| places.push(place.clone()));
        places
    }
}
