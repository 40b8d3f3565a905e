//! A crowd, as the recorder and the debugger see it.

use core::fmt::{self, Debug};
use core::time::Duration;

use serde::de::DeserializeOwned;

use super::key::AgentKey;
use super::source::{AgentRef, Details, ReadSignal, Refusal, Source, read_signal};
use crate::crowd::{Agent, AgentId, Crowd, Game, LastLook};
use crate::graph::{Graph, State};
use crate::observer::Event;
use crate::record::Record;
use crate::save::Editable;
use crate::serial::AnyFormat;
use crate::std_prelude::*;
use crate::{Observer, Report};

type Name<'a, W, G> = Box<dyn Fn(&W, Agent<'_, G>) -> String + 'a>;
type Describe<'a, W, G> = Box<dyn Fn(&W, Agent<'_, G>, &mut Details) + 'a>;

/// A crowd and its world, lent through [`Tour::crowd`](super::Tour::crowd).
#[must_use]
pub struct CrowdView<'a, 'w, G: Game> {
    crowd: &'a mut Crowd<G>,
    world: &'a mut G::World<'w>,
    parse: Option<ReadSignal<G::Signal<'static>>>,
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

    /// Lets clients send signals.
    pub fn signals(mut self) -> Self
    where
        G::Signal<'static>: DeserializeOwned,
    {
        self.parse = Some(read_signal);
        self
    }

    /// Names the agents. By default, a name is the kind and the body's `Debug` text.
    pub fn names(mut self, name: impl Fn(&G::World<'w>, Agent<'_, G>) -> String + 'a) -> Self {
        self.name = Some(Box::new(name));
        self
    }

    /// Adds what the game knows of an agent. The debugger calls it only for one that is asked about,
    /// and a recorder for a few in each frame.
    pub fn details(
        mut self,
        describe: impl Fn(&G::World<'w>, Agent<'_, G>, &mut Details) + 'a,
    ) -> Self {
        self.describe = Some(Box::new(describe));
        self
    }

    fn member(&self, key: &AgentKey) -> Option<Agent<'_, G>> {
        match key {
            AgentKey::Member(id) => self.crowd.agent(*id).ok(),
            AgentKey::Entity { .. } | AgentKey::Lone(_) => None,
        }
    }

    fn id(&self, key: &AgentKey) -> Result<AgentId, Refusal> {
        self.member(key)
            .map(Agent::id)
            .ok_or_else(|| Refusal::Gone(key.clone()))
    }
}

fn agent_ref<G: Game>(agent: Agent<'_, G>) -> AgentRef<'_> {
    AgentRef {
        key: AgentKey::Member(agent.id()),
        kind: agent.kind(),
        graph: agent.graph(),
        brain: agent.probe(),
        blackboard: agent.blackboard(),
        tier: Some(agent.tier().0),
        is_finished: agent.is_finished(),
        own_params: None,
        asleep_for: agent.asleep_for(),
        clocks_lag: Duration::ZERO,
    }
}

impl<'a> AgentRef<'a> {
    pub fn of_last_look(agent: AgentId, LastLook { kind, brain, tier }: LastLook<'a>) -> Self {
        Self {
            key: AgentKey::Member(agent),
            kind,
            graph: brain.graph(),
            brain: brain.probe(),
            blackboard: brain.memory(),
            tier: Some(tier.0),
            is_finished: brain.has_finished(),
            own_params: None,
            asleep_for: None,
            clocks_lag: Duration::ZERO,
        }
    }
}

impl<G: Game> Source for CrowdView<'_, '_, G> {
    fn len(&self) -> usize {
        self.crowd.len()
    }

    fn revision(&self) -> usize {
        self.crowd.serial << 1 | usize::from(self.crowd.is_paused())
    }

    fn is_paused(&self) -> bool {
        self.crowd.is_paused()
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

    fn blackboard_to_show(&mut self, key: &AgentKey) -> Result<&mut dyn Record, Refusal> {
        Ok(self.crowd.blackboard_to_show(self.id(key)?)?)
    }

    fn takes_signals(&self) -> bool {
        self.parse.is_some()
    }

    fn is_signal(&self, signal: &mut AnyFormat<'_, '_>) -> bool {
        self.parse.is_some_and(|read| read(signal).is_ok())
    }

    fn each(&self, visit: &mut dyn FnMut(&AgentRef<'_>)) {
        self.crowd
            .agents()
            .for_each(|agent| visit(&agent_ref(agent)));
    }

    fn agent(&self, key: &AgentKey) -> Option<AgentRef<'_>> {
        self.member(key).map(agent_ref)
    }

    fn name(&self, subject: &AgentRef<'_>) -> String {
        match (self.member(&subject.key), &self.name) {
            (Some(agent), Some(name)) => name(self.world, agent),
            (Some(agent), None) => format!("{} {:?}", subject.kind, agent.body()),
            (None, _) => subject.key.to_string(),
        }
    }

    fn describe(&self, key: &AgentKey, details: &mut Details) {
        let Some(agent) = self.member(key) else {
            return;
        };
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

    fn blackboard(&mut self, key: &AgentKey) -> Result<&mut dyn Record, Refusal> {
        Ok(self.crowd.blackboard_mut(self.id(key)?)?)
    }

    fn editable(&mut self, key: &AgentKey) -> Result<Option<&mut dyn Editable>, Refusal> {
        Ok(self.crowd.editable(self.id(key)?)?)
    }

    fn force(
        &mut self,
        key: &AgentKey,
        state: &State,
        observer: &mut dyn Observer,
    ) -> Result<Report, Refusal> {
        let id = self.id(key)?;
        let mut relay = |_: AgentId, _: G::Body, event: Event<'_>| observer.event(event);
        let mut call = self.crowd.with(self.world).observe(&mut relay);
        Ok(call.force(id, state.name)?)
    }

    fn signal(
        &mut self,
        key: &AgentKey,
        signal: &mut AnyFormat<'_, '_>,
        observer: &mut dyn Observer,
    ) -> Result<Report, Refusal> {
        let read = self
            .parse
            .ok_or(Refusal::NoSignals("call `.signals()` on its `CrowdView`"))?;
        let (id, signal) = (self.id(key)?, read(signal)?);
        let mut relay = |_: AgentId, _: G::Body, event: Event<'_>| observer.event(event);
        let mut call = self.crowd.with(self.world).observe(&mut relay);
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
