//! What a load has had to leave out.

use alloc::string::String;
use alloc::vec::Vec;

use crate::crowd::AgentId;

/// What [`Crowd::load_or_restart`](crate::crowd::Crowd::load_or_restart) could not bring back.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct LoadReport<Body> {
    /// The agents that have a new brain. Each keeps its handle, body, tier, pause and mail.
    pub restarted: Vec<Unloaded<Body>>,
    /// The agents whose kind is gone, or whose body does not load. Their handles are stale.
    pub dropped: Vec<Unloaded<Body>>,
    /// For each signal in the mail that does not load, whom it was for and why.
    pub dropped_mail: Vec<(AgentId, String)>,
}

/// An agent that did not load. No `exit`, `defer` or `cancel` has run for its saved brain.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unloaded<Body> {
    /// Its handle.
    pub agent: AgentId,
    /// Its body, unless that is what does not load.
    pub body: Option<Body>,
    /// The id of its kind in the save.
    pub kind: String,
    /// The cause.
    pub reason: String,
}
