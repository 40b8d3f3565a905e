//! Which agents are observed, and what has been heard of them.

mod cooldowns;
#[cfg(feature = "bevy_0_20")]
mod engine;
mod facts;
mod log;

use alloc::collections::{BTreeMap, BTreeSet};
use core::time::Duration;
use std::time::Instant;

pub(super) use cooldowns::Cooldowns;
#[cfg(feature = "bevy_0_20")]
pub(crate) use engine::Watched;
pub(super) use facts::{Choice, Evaluation, Facts, Mark, Weighing};
pub(super) use log::{Log, Moment};

use super::host::{Guide, Key, Subject};
use super::ops::{Breakpoint, Hit};
use super::place::Place;
use super::prelude::*;
use crate::crowd::{AgentId, CrowdObserver};
use crate::graph::Graph;
use crate::observer::{Event, EventKind};

/// How many agents are watched for having been asked about, and how long after the last question.
const LEASES: usize = 32;
const LEASE: Duration = Duration::from_secs(120);

#[derive(Debug, Default)]
pub(crate) struct Recorder {
    /// Game time: the sum of the frames that were played.
    pub now: Duration,
    pub breakpoints: Vec<(Breakpoint, &'static Graph)>,
    watch_up_to: usize,
    watches_all: bool,
    logs: BTreeMap<Key, Log>,
    leases: BTreeMap<Key, Instant>,
    /// The current call of an agent that is observed only because it might hit a breakpoint.
    passer_by: Option<(Key, Log)>,
    /// Who has entered the state of which breakpoint. Events do not say the kind, so it may differ.
    suspects: BTreeSet<(Key, usize)>,
}

impl Recorder {
    pub fn new(watch_up_to: usize) -> Self {
        Self {
            watch_up_to,
            ..Self::default()
        }
    }

    pub(super) fn log(&self, key: &Key) -> Option<&Log> {
        self.logs.get(key)
    }

    /// Watches an agent from now on, and gives its log, up to date.
    pub(super) fn watch(&mut self, subject: &Subject<'_>) -> &Log {
        self.lease(&subject.key);
        let log = self.logs.entry(subject.key.clone());
        let log = log.or_insert_with(|| Log::new(subject.graph, self.now));
        log.catch_up(subject, self.now);
        log
    }

    fn lease(&mut self, key: &Key) {
        if self.leases.len() == LEASES && !self.leases.contains_key(key) {
            let oldest = self.leases.iter().min_by_key(|&(_, asked)| asked);
            let oldest = oldest.map(|(key, _)| key.clone());
            self.leases.retain(|key, _| Some(key) != oldest.as_ref());
        }
        self.leases.insert(key.clone(), Instant::now());
    }

    pub fn forget(&mut self) {
        self.logs.clear();
        self.suspects.clear();
        self.passer_by = None;
    }

    pub fn hear(&mut self, key: &Key, event: Event<'_>) {
        let mut scope = event.scope;
        while let Some(host) = scope.host {
            scope = host.scope;
        }
        let (graph, now) = (scope.graph, self.now);
        if let Some(log) = self.logs.get_mut(key) {
            log.follow(graph, now);
            log.hear(event, now);
        } else if self.watches_all && self.logs.len() < self.watch_up_to {
            let log = self.logs.entry(key.clone());
            log.or_insert(Log::new(graph, now)).hear(event, now);
        } else if self.breakpoints.iter().any(|(_, it)| it.is_same(graph)) {
            self.passer_by.take_if(|(other, _)| other != key);
            let fresh = || (key.clone(), Log::new(graph, now));
            self.passer_by.get_or_insert_with(fresh).1.hear(event, now);
        }
        if let EventKind::Entered(state) = event.kind
            && event.scope.graph.exported.is_none()
        {
            self.suspect(key, graph, &Place::of(event.scope).at(state));
        }
    }

    fn suspect(&mut self, key: &Key, graph: &Graph, entered: &Place) {
        for (index, (breakpoint, brain)) in self.breakpoints.iter().enumerate() {
            let agent = breakpoint.agent.as_ref();
            if brain.is_same(graph)
                && breakpoint.state == entered.id()
                && agent.is_none_or(|agent| *agent == key.to_string())
            {
                self.suspects.insert((key.clone(), index));
                self.logs
                    .extend(self.passer_by.take_if(|(it, _)| it == key));
            }
        }
    }

    /// Looks at the game after brains have run. Gives the breakpoint that was hit, if one was.
    pub(super) fn review(&mut self, guide: &mut Guide<'_>) -> Option<Hit> {
        let hit = self.confirm_hit(guide);
        self.passer_by = None;
        self.leases.retain(|_, asked| asked.elapsed() < LEASE);
        self.watches_all = guide.population() <= self.watch_up_to;
        if !self.watches_all && self.leases.is_empty() {
            self.logs.clear();
            return hit;
        }

        // What is not moved across is of agents that are gone, or no longer watched.
        let (mut old, now) = (core::mem::take(&mut self.logs), self.now);
        let mut keep = |subject: &Subject<'_>| {
            let log = old.remove(&subject.key);
            let mut log = log.unwrap_or_else(|| Log::new(subject.graph, now));
            log.settle(subject, now);
            self.logs.entry(subject.key.clone()).or_insert(log);
        };
        guide.hosts(|host| {
            if self.watches_all {
                host.each(&mut keep);
            } else {
                let leased = self.leases.keys().filter_map(|key| host.subject(key));
                leased.for_each(|subject| keep(&subject));
            }
        });
        hit
    }

    fn confirm_hit(&mut self, guide: &mut Guide<'_>) -> Option<Hit> {
        let mut suspects = core::mem::take(&mut self.suspects).into_iter();
        let (key, index) = suspects.find(|(key, index)| {
            let kind = &self.breakpoints[*index].0.kind;
            guide.read(key, |subject| subject.kind == kind) == Ok(true)
        })?;
        self.lease(&key);
        let Breakpoint { kind, state, .. } = self.breakpoints[index].0.clone();
        Some(Hit {
            agent: key.to_string(),
            kind,
            state,
            time: self.now.as_secs_f64(),
        })
    }
}

impl<Body> CrowdObserver<Body> for Recorder {
    fn event(&mut self, agent: AgentId, _: Body, event: Event<'_>) {
        self.hear(&Key::Member(agent), event);
    }

    #[inline]
    fn watches(&self, agent: AgentId) -> bool {
        self.watches_all
            || !self.breakpoints.is_empty()
            || (!self.logs.is_empty() && self.logs.contains_key(&Key::Member(agent)))
    }
}
