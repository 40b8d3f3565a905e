//! Running an agent's brain from outside.

use serde_json::Value;

use super::Operation;
use crate::Report;
use crate::devtools::error::{Error, ErrorCode, Result};
use crate::devtools::host::{Host, Key};
use crate::devtools::place::state_ids;
use crate::devtools::prelude::*;
use crate::devtools::session::Session;
use crate::devtools::watch::Recorder;

requests! {
    /// Makes an agent go to a state at once. Commands are cancelled, and exits and entries run, as
    /// in any transition. Its rules may take it out again at its next tick.
    pub struct ForceState {
        /// The agent's id or name, from `list_agents`.
        pub agent: String,
        /// A state of its own brain, not of an embedded one.
        pub state: String,
    }

    /// Delivers a signal to an agent at once, and tells whether a rule matched it.
    pub struct SendSignal {
        /// The agent's id or name, from `list_agents`.
        pub agent: String,
        /// The signal as serde reads it: `"Parried"`, or `{"Damaged": {"amount": 5}}`.
        pub signal: Value,
    }
}

answers! {
    /// What came of a call to a brain.
    pub struct Outcome {
        /// Whether a state was entered or left.
        pub changed: bool,
        /// Whether a signal matched no rule.
        pub unhandled: bool,
        /// The states that are active now, from the outside in.
        pub states: Vec<String>,
    }
}

fn act(
    session: &mut Session<'_>,
    key: &Key,
    mut call: impl FnMut(&mut dyn Host, &mut Recorder) -> Result<Report>,
) -> Result<Outcome> {
    let Session {
        guide, recorder, ..
    } = session;
    guide.read(key, |subject| {
        recorder.watch(subject);
    })?;
    let report = guide.host_of(key, |host| call(host, recorder))?;
    session.review();
    let states = session.guide.read(key, |subject| {
        let active = subject.active().into_iter();
        active
            .filter(|it| !it.is_root())
            .map(|it| it.id())
            .collect()
    })?;
    Ok(Outcome {
        changed: report.changed,
        unhandled: report.unhandled,
        states,
    })
}

impl Operation for ForceState {
    type Answer = Outcome;

    fn answer(self, session: &mut Session<'_>) -> Result<Outcome> {
        let (key, name) = (session.agent(&self.agent)?, &self.state);
        let graph = session.guide.read(&key, |subject| subject.graph)?;
        let state = graph
            .state_named(name)
            .ok_or_else(|| match name.split_once('/') {
                Some((host, _)) if state_ids(graph).contains(name) => Error::new(
                    ErrorCode::Unsupported,
                    format!(
                        "`{name}` is in an embedded brain, and cannot be forced: force `{host}`"
                    ),
                ),
                _ => {
                    let names: Vec<_> = graph.states.iter().skip(1).map(|it| it.name).collect();
                    Error::unknown("state", name, &names)
                }
            })?;
        act(session, &key, |host, recorder| {
            host.force(&key, state, recorder)
        })
    }
}

impl Operation for SendSignal {
    type Answer = Outcome;

    fn answer(self, session: &mut Session<'_>) -> Result<Outcome> {
        let key = session.agent(&self.agent)?;
        act(session, &key, |host, recorder| {
            host.signal(&key, &self.signal, recorder)
        })
    }
}
