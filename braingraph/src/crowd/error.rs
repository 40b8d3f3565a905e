//! What a crowd refuses, and why.

use alloc::string::String;
use core::fmt::{self, Display};

use crate::Brain;
use crate::graph::{Graph, State};
use crate::schedule::id::AgentId;
use crate::schedule::records::{Record, Records};

/// Why a call on a [`Crowd`](super::Crowd) was refused.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum CrowdError {
    /// The agent has been despawned.
    Stale(AgentId),
    /// The agent is stopped, and takes no signal until it is restarted.
    Stopped(AgentId),
    /// [`Game::lend`](super::Game::lend) made no context, so the agent has now been despawned.
    BodyGone(AgentId),
    /// No kind is registered under this id.
    #[non_exhaustive]
    UnknownKind {
        /// The id that was asked for.
        kind: String,
        /// The registered id that is most like it, if any is.
        nearest: Option<String>,
    },
    /// A kind is already registered under this id.
    #[non_exhaustive]
    DuplicateKind {
        /// The id.
        kind: String,
    },
    /// The agent's brain has no state of this name.
    #[non_exhaustive]
    UnknownState {
        /// The name that was asked for.
        state: String,
        /// The state that is most like it, if any is.
        nearest: Option<&'static str>,
    },
    /// `force` made no transition, since a state on the way has an argument with no default.
    #[non_exhaustive]
    MissingArgument {
        /// The state that was to be forced.
        state: &'static str,
        /// The state that has the argument: that one, or one around it.
        owner: &'static str,
        /// The argument's name.
        argument: &'static str,
    },
    /// The agent or the kind has a brain of another type.
    #[non_exhaustive]
    WrongBrain {
        /// The name of the type that was asked for.
        asked: &'static str,
        /// The name of the type that it has.
        found: &'static str,
    },
    /// There were no periods, or more than 256, or one was zero.
    InvalidTiers,
    /// The data is no save of a crowd, is of a later format, or is damaged.
    #[non_exhaustive]
    BadSave {
        /// What is wrong with it.
        reason: String,
    },
    /// An agent's brain or body cannot be saved.
    #[non_exhaustive]
    NotSaved {
        /// The first such agent.
        agent: AgentId,
        /// The cause.
        reason: String,
    },
    /// An agent's kind is gone, or its brain, its body or a signal for it does not load.
    #[non_exhaustive]
    NotLoaded {
        /// The first such agent.
        agent: AgentId,
        /// The cause.
        reason: String,
    },
}

impl Records {
    #[inline]
    pub(super) fn find(&self, agent: AgentId) -> Result<&Record, CrowdError> {
        self.get(agent).ok_or_else(|| CrowdError::stale(agent))
    }

    /// The same, for an agent that takes signals.
    #[inline]
    pub(super) fn find_unstopped(&self, agent: AgentId) -> Result<&Record, CrowdError> {
        let record = self.find(agent)?;
        if record.is_stopped {
            return Err(CrowdError::Stopped(agent));
        }
        Ok(record)
    }
}

impl CrowdError {
    #[cold]
    fn stale(agent: AgentId) -> Self {
        Self::Stale(agent)
    }

    pub(super) fn wrong_brain<B: Brain>(found: &Graph) -> Self {
        Self::WrongBrain {
            asked: B::GRAPH.name,
            found: found.name,
        }
    }
}

/// The state and the argument for which a `force` of `target` was refused. It is the innermost
/// with no default, since the states that `force` enters are the innermost on the way.
pub(crate) fn missing_argument(graph: &Graph, target: usize) -> (&'static str, &'static str) {
    let target: &'static State = &graph.states[target];
    let mut way = core::iter::once(target).chain(graph.ancestors(target));
    let missing = way.find_map(|state| {
        let mut arguments = state.arguments.iter().map(|&id| &graph.variables[id]);
        Some((state.name, arguments.find(|it| it.value.is_none())?.name))
    });
    missing.expect("nothing else makes `force` refuse")
}

impl Display for CrowdError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stale(agent) => write!(f, "agent {agent} has been despawned"),
            Self::Stopped(agent) => write!(f, "agent {agent} is stopped"),
            Self::BodyGone(agent) => {
                write!(f, "the body of agent {agent} is gone, so it was despawned")
            }
            Self::UnknownKind { kind, nearest } => {
                write!(f, "no brain is registered as {kind:?}")?;
                suggest(f, nearest.as_deref())
            }
            Self::DuplicateKind { kind } => write!(f, "a brain is already registered as {kind:?}"),
            Self::UnknownState { state, nearest } => {
                write!(f, "the brain has no state {state:?}")?;
                suggest(f, *nearest)
            }
            Self::MissingArgument {
                state,
                owner,
                argument,
            } => write!(
                f,
                "`{state}` cannot be forced, as the argument `{argument}` of `{owner}` has no default"
            ),
            Self::WrongBrain { asked, found } => write!(f, "the brain is `{found}`, not `{asked}`"),
            Self::BadSave { reason } => write!(f, "the crowd cannot be loaded: {reason}"),
            Self::NotSaved { agent, reason } => {
                write!(f, "agent {agent} cannot be saved: {reason}")
            }
            Self::NotLoaded { agent, reason } => {
                write!(f, "agent {agent} cannot be loaded: {reason}")
            }
            Self::InvalidTiers => {
                f.write_str("there must be 1 to 256 tiers, each with a period of 1 frame or more")
            }
        }
    }
}

fn suggest(f: &mut fmt::Formatter<'_>, nearest: Option<&str>) -> fmt::Result {
    nearest.map_or(Ok(()), |name| write!(f, "; did you mean {name:?}?"))
}

impl core::error::Error for CrowdError {}
