//! The signals that an agent can be sent.

use super::operation::Operation;
use crate::devtools::error::Result;
use crate::devtools::session::Session;
use crate::devtools::value::samples;
use crate::std_prelude::*;

requests! {
    /// Lists each variant of an agent's signal type with its fields filled in, as text that
    /// `send_signal` takes. It sends nothing.
    pub struct ListSignals {
        /// The agent's id or name, from `list_agents`.
        pub agent: String,
    }
}

answers! {
    /// The signals of an agent.
    pub struct SignalList {
        /// In written order. It is empty if the agent cannot be sent signals, or if the type does
        /// not tell its variants, as with `#[serde(tag)]`.
        pub signals: Vec<SignalSample>,
    }

    /// A variant of a signal type.
    pub struct SignalSample {
        /// Its name. A signal type that is no enum has one entry, without a name.
        pub name: Option<&'static str>,
        /// A signal to send, or to edit first. There is none if a field refuses all plain values.
        pub text: Option<String>,
    }
}

impl Operation for ListSignals {
    type Answer = SignalList;

    fn answer(self, session: &mut Session<'_>) -> Result<SignalList> {
        let live = session.live()?;
        let key = live.agent(&self.agent)?;
        let found =
            (live.game).source_of(&key, |source| Ok(samples(&|it| source.is_signal(it))))?;
        let signals = found
            .into_iter()
            .map(|(name, text)| SignalSample { name, text });
        Ok(SignalList {
            signals: signals.collect(),
        })
    }
}
