//! A crowd, as the debugger sees it.

use core::fmt::{self, Debug};
use core::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Details, Host, Key, Subject, no_signals};
use crate::Report;
use crate::crowd::{Agent, AgentId, Crowd, Game};
use crate::devtools::error::Result;
use crate::devtools::prelude::*;
use crate::devtools::text;
use crate::devtools::watch::Recorder;
use crate::graph::{Graph, State};
use crate::record::Record;
use crate::save::Editable;

type Parse<S> = fn(&Value) -> Result<S>;
type Name<'a, W, G> = Box<dyn Fn(&W, Agent<'_, G>) -> String + 'a>;
type Describe<'a, W, G> = Box<dyn Fn(&W, Agent<'_, G>, &mut Details) + 'a>;

/// A crowd and its world, lent to the debugger through [`Tour::crowd`](super::Tour::crowd).
#[must_use]
pub struct CrowdView<'a, 'w, G: Game> {
    crowd: &'a mut Crowd<G>,
    world: &'a mut G::World<'w>,
    parse: Option<Parse<G::Signal<'static>>>,
    name: Option<Name<'a, G::World<'w>, G>>,
    describe: Option<Describe<'a, G::World<'w>, G>>,
}

impl<'a, 'w, G: Game> CrowdView<'a, 'w, G> {
    /// The world is what [`Crowd::with`] takes.
    pub fn new(crowd: &'a mut Crowd<G>, world: &'a mut G::World<'w>) -> Self {
        Self {
            crowd,
            world,
            parse: None,
            name: None,
            describe: None,
        }
    }

    /// Lets clients send signals, as JSON.
    pub fn signals(mut self) -> Self
    where
        G::Signal<'static>: DeserializeOwned,
    {
        self.parse = Some(text::signal);
        self
    }

    /// Names the agents. By default, a name is the kind and the body's `Debug` text.
    pub fn names(mut self, name: impl Fn(&G::World<'w>, Agent<'_, G>) -> String + 'a) -> Self {
        self.name = Some(Box::new(name));
        self
    }

    /// Adds what the game knows of an agent. It is called only for one that is asked about.
    pub fn details(
        mut self,
        describe: impl Fn(&G::World<'w>, Agent<'_, G>, &mut Details) + 'a,
    ) -> Self {
        self.describe = Some(Box::new(describe));
        self
    }

    fn agent(&self, key: &Key) -> Option<Agent<'_, G>> {
        match key {
            Key::Member(id) => self.crowd.agent(*id).ok(),
            Key::Entity { .. } | Key::Lone(_) => None,
        }
    }

    fn id(&self, key: &Key) -> Result<AgentId> {
        self.agent(key).map(Agent::id).ok_or_else(|| key.gone())
    }
}

fn subject<G: Game>(agent: Agent<'_, G>) -> Subject<'_> {
    Subject {
        key: Key::Member(agent.id()),
        kind: agent.kind(),
        graph: agent.graph(),
        brain: agent.probe(),
        blackboard: agent.blackboard(),
        tier: Some(agent.tier().0),
        is_finished: agent.is_finished(),
    }
}

impl<G: Game> Host for CrowdView<'_, '_, G> {
    fn len(&self) -> usize {
        self.crowd.len()
    }

    fn kinds(&self, visit: &mut dyn FnMut(&str, &'static Graph)) {
        self.crowd.kinds().for_each(|(id, graph)| visit(id, graph));
    }

    fn params(&mut self, kind: &str) -> Option<&mut dyn Record> {
        self.crowd.params_record_mut(kind).ok()
    }

    fn params_to_show(&mut self, kind: &str) -> Option<&mut dyn Record> {
        self.crowd.params_to_show(kind).ok()
    }

    fn blackboard_to_show(&mut self, key: &Key) -> Result<&mut dyn Record> {
        Ok(self.crowd.blackboard_to_show(self.id(key)?)?)
    }

    fn asleep_for(&self, key: &Key) -> Option<Duration> {
        self.agent(key)?.asleep_for()
    }

    fn takes_signals(&self) -> bool {
        self.parse.is_some()
    }

    fn each(&self, visit: &mut dyn FnMut(&Subject<'_>)) {
        self.crowd.agents().for_each(|agent| visit(&subject(agent)));
    }

    fn subject(&self, key: &Key) -> Option<Subject<'_>> {
        self.agent(key).map(subject)
    }

    fn name(&self, subject: &Subject<'_>) -> String {
        match (self.agent(&subject.key), &self.name) {
            (Some(agent), Some(name)) => name(self.world, agent),
            (Some(agent), None) => format!("{} {:?}", subject.kind, agent.body()),
            (None, _) => subject.key.to_string(),
        }
    }

    fn describe(&self, key: &Key, details: &mut Details) {
        let Some(agent) = self.agent(key) else { return };
        if agent.is_stopped() {
            details.add("scheduler", "this agent is stopped");
        } else if agent.is_paused() || self.crowd.is_paused() {
            details.add("scheduler", "the game has paused this agent");
        } else if agent.is_asleep() {
            details.add("scheduler", "this agent is asleep");
        }
        if let Some(describe) = &self.describe {
            describe(self.world, agent, details);
        }
    }

    fn blackboard(&mut self, key: &Key) -> Result<&mut dyn Record> {
        Ok(self.crowd.blackboard_mut(self.id(key)?)?)
    }

    fn editable(&mut self, key: &Key) -> Result<Option<&mut dyn Editable>> {
        Ok(self.crowd.editable(self.id(key)?)?)
    }

    fn force(&mut self, key: &Key, state: &State, recorder: &mut Recorder) -> Result<Report> {
        let id = self.id(key)?;
        let mut call = self.crowd.with(self.world).observe(recorder);
        Ok(call.force(id, state.name)?)
    }

    fn signal(&mut self, key: &Key, signal: &Value, recorder: &mut Recorder) -> Result<Report> {
        let (id, signal) = (self.id(key)?, self.parse.ok_or_else(no_signals)?(signal)?);
        let mut call = self.crowd.with(self.world).observe(recorder);
        Ok(call.signal(id, signal)?)
    }
}

impl<G: Game> Debug for CrowdView<'_, '_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CrowdView")
            .field("crowd", self.crowd)
            .finish_non_exhaustive()
    }
}
