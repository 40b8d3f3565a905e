//! A brain that the game ticks itself, as the recorder and the debugger see it.

use core::fmt::{self, Debug};

use serde::de::DeserializeOwned;

use super::key::AgentKey;
use super::source::{AgentRef, Details, Refusal, Source, read_signal};
use crate::graph::{Graph, State};
use crate::record::Record;
use crate::save::Editable;
use crate::serial::AnyFormat;
use crate::std_prelude::*;
use crate::{Brain, BrainState, Call, Listen, Observed, Observer, Report, Think};

type Deliver<B, C> =
    fn(Call<'_, B, Observed<'_>>, &mut C, &mut AnyFormat<'_, '_>) -> Result<Report, Refusal>;
type Describe<'a, C> = Box<dyn Fn(&C, &mut Details) + 'a>;

/// A brain with its params and context, lent through
/// [`Tour::lone`](super::Tour::lone).
#[must_use]
pub struct LoneView<'a, B: Brain, C: ?Sized> {
    name: &'a str,
    kind: &'a str,
    brain: &'a mut B,
    params: &'a mut B::Params,
    context: &'a mut C,
    deliver: Option<Deliver<B, C>>,
    is_signal: fn(&mut AnyFormat<'_, '_>) -> bool,
    describe: Option<Describe<'a, C>>,
}

impl<'a, B: Think<C>, C: ?Sized> LoneView<'a, B, C> {
    /// The name is the agent's id, and what the recorder's or the debugger's `observer` takes. A
    /// brain without params takes `&mut ()`.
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
            is_signal: |_| false,
            describe: None,
        }
    }

    /// Groups it with the agents of the same brain that share its params. By default its kind is
    /// its name.
    pub fn kind(mut self, kind: &'a str) -> Self {
        self.kind = kind;
        self
    }

    /// Lets clients send signals of the type `S`.
    pub fn signals<S: DeserializeOwned>(mut self) -> Self
    where
        B: Listen<C, S>,
    {
        self.is_signal = |signal| read_signal::<S>(signal).is_ok();
        self.deliver =
            Some(|mut call, context, signal| Ok(call.signal(context, read_signal::<S>(signal)?)));
        self
    }

    /// Adds what the game knows of the agent. The debugger calls it only when the agent is asked
    /// about, and a recorder a few times a second.
    pub fn details(mut self, describe: impl Fn(&C, &mut Details) + 'a) -> Self {
        self.describe = Some(Box::new(describe));
        self
    }

    fn only(&self) -> AgentRef<'_> {
        AgentRef::new(AgentKey::Lone(self.name.into()), self.kind, &*self.brain)
    }
}

impl<B: Think<C>, C: ?Sized> Source for LoneView<'_, B, C> {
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

    fn is_signal(&self, signal: &mut AnyFormat<'_, '_>) -> bool {
        (self.is_signal)(signal)
    }

    fn each(&self, visit: &mut dyn FnMut(&AgentRef<'_>)) {
        visit(&self.only());
    }

    fn agent(&self, key: &AgentKey) -> Option<AgentRef<'_>> {
        matches!(key, AgentKey::Lone(name) if name == self.name).then(|| self.only())
    }

    fn name(&self, _: &AgentRef<'_>) -> String {
        self.name.into()
    }

    fn describe(&self, _: &AgentKey, details: &mut Details) {
        if let Some(describe) = &self.describe {
            describe(self.context, details);
        }
    }

    fn blackboard(&mut self, _: &AgentKey) -> Result<&mut dyn Record, Refusal> {
        Ok(self.brain.blackboard_mut())
    }

    fn editable(&mut self, _: &AgentKey) -> Result<Option<&mut dyn Editable>, Refusal> {
        Ok(self.brain.__editable())
    }

    fn force(
        &mut self,
        _: &AgentKey,
        state: &State,
        observer: &mut dyn Observer,
    ) -> Result<Report, Refusal> {
        let state = B::State::from_index(state.index)
            .expect("the state is of this brain, and is not its root");
        let mut call = self.brain.with(self.params).observe(observer);
        Ok(call.force(self.context, state))
    }

    fn signal(
        &mut self,
        _: &AgentKey,
        signal: &mut AnyFormat<'_, '_>,
        observer: &mut dyn Observer,
    ) -> Result<Report, Refusal> {
        let call = self.brain.with(self.params).observe(observer);
        let refusal = Refusal::NoSignals("call `.signals()` on its `LoneView`");
        self.deliver.ok_or(refusal)?(call, self.context, signal)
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
