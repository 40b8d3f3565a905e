//! A brain that the game ticks itself, as the debugger sees it.

use core::fmt::{self, Debug};

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Details, Host, Key, Subject, no_signals};
use crate::devtools::error::{Error, Result};
use crate::devtools::prelude::*;
use crate::devtools::text;
use crate::devtools::watch::Recorder;
use crate::graph::{Graph, State};
use crate::observer::Event;
use crate::record::Record;
use crate::save::Editable;
use crate::{Brain, BrainState, Call, Listen, Observed, Report, Think};

type Deliver<B, C> = fn(Call<'_, B, Observed<'_>>, &mut C, &Value) -> Result<Report>;
type Describe<'a, C> = Box<dyn Fn(&C, &mut Details) + 'a>;

/// A brain with its params and context, lent to the debugger through
/// [`Tour::lone`](super::Tour::lone).
#[must_use]
pub struct LoneView<'a, B: Brain, C: ?Sized> {
    name: &'a str,
    kind: &'a str,
    brain: &'a mut B,
    params: &'a mut B::Params,
    context: &'a mut C,
    deliver: Option<Deliver<B, C>>,
    describe: Option<Describe<'a, C>>,
}

impl<'a, B: Think<C>, C: ?Sized> LoneView<'a, B, C> {
    /// The name is the agent's id, and what
    /// [`Devtools::observer`](crate::devtools::Devtools::observer) takes. A brain without params
    /// takes `&mut ()`.
    pub fn new(
        name: &'a str,
        brain: &'a mut B,
        params: &'a mut B::Params,
        context: &'a mut C,
    ) -> Self {
        Self {
            name,
            kind: name,
            brain,
            params,
            context,
            deliver: None,
            describe: None,
        }
    }

    /// Groups it with the agents of the same brain that share its params. By default its kind is
    /// its name.
    pub fn kind(mut self, kind: &'a str) -> Self {
        self.kind = kind;
        self
    }

    /// Lets clients send signals of the type `S`, as JSON.
    pub fn signals<S: DeserializeOwned>(mut self) -> Self
    where
        B: Listen<C, S>,
    {
        self.deliver =
            Some(|mut call, context, signal| Ok(call.signal(context, text::signal::<S>(signal)?)));
        self
    }

    /// Adds what the game knows of the agent. It is called only when the agent is asked about.
    pub fn details(mut self, describe: impl Fn(&C, &mut Details) + 'a) -> Self {
        self.describe = Some(Box::new(describe));
        self
    }

    fn only(&self) -> Subject<'_> {
        Subject {
            key: Key::Lone(self.name.into()),
            kind: self.kind,
            graph: B::GRAPH,
            brain: self.brain,
            blackboard: self.brain.blackboard(),
            tier: None,
            is_finished: self.brain.is_finished(),
        }
    }
}

impl<B: Think<C>, C: ?Sized> Host for LoneView<'_, B, C> {
    fn len(&self) -> usize {
        1
    }

    fn kinds(&self, visit: &mut dyn FnMut(&str, &'static Graph)) {
        visit(self.kind, B::GRAPH);
    }

    fn params(&mut self, kind: &str) -> Option<&mut dyn Record> {
        (kind == self.kind).then_some(self.params)
    }

    fn takes_signals(&self) -> bool {
        self.deliver.is_some()
    }

    fn each(&self, visit: &mut dyn FnMut(&Subject<'_>)) {
        visit(&self.only());
    }

    fn subject(&self, key: &Key) -> Option<Subject<'_>> {
        matches!(key, Key::Lone(name) if name == self.name).then(|| self.only())
    }

    fn name(&self, _: &Subject<'_>) -> String {
        self.name.into()
    }

    fn describe(&self, _: &Key, details: &mut Details) {
        if let Some(describe) = &self.describe {
            describe(self.context, details);
        }
    }

    fn blackboard(&mut self, _: &Key) -> Result<&mut dyn Record> {
        Ok(self.brain.blackboard_mut())
    }

    fn editable(&mut self, _: &Key) -> Result<Option<&mut dyn Editable>> {
        Ok(self.brain.__editable())
    }

    fn force(&mut self, key: &Key, state: &State, recorder: &mut Recorder) -> Result<Report> {
        let state = B::State::from_index(state.index)
            .ok_or_else(|| Error::invalid("the root cannot be forced"))?;
        let mut observer = |event: Event<'_>| recorder.hear(key, event);
        let mut call = self.brain.with(self.params).observe(&mut observer);
        Ok(call.force(self.context, state))
    }

    fn signal(&mut self, key: &Key, signal: &Value, recorder: &mut Recorder) -> Result<Report> {
        let mut observer = |event: Event<'_>| recorder.hear(key, event);
        let call = self.brain.with(self.params).observe(&mut observer);
        self.deliver.ok_or_else(no_signals)?(call, self.context, signal)
    }
}

impl<B: Brain, C: ?Sized> Debug for LoneView<'_, B, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LoneView")
            .field("name", &self.name)
            .field("brain", self.brain)
            .finish_non_exhaustive()
    }
}
