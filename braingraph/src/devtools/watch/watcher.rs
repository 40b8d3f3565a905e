//! Which agents of a running game are observed, and the log of each.

use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use core::mem::take;
use core::time::Duration;
use std::time::Instant;

use crate::devtools::breakpoint::{Breakpoint, Hit};
use crate::devtools::history::Log;
use crate::graph::Graph;
use crate::observer::{Event, EventKind};
use crate::recording::Recorder;
use crate::recording::brains::Brains;
use crate::recording::calls::outermost_brain;
use crate::recording::track::{Change, Encoder, Track};
use crate::std_prelude::*;
use crate::view::place::Place;
use crate::view::{AgentKey, AgentRef, ShownGame, Source};

/// How many agents are watched for having been asked about, and how long after the last question.
const ASKED_ABOUT: usize = 32;
const WATCH_TIME: Duration = Duration::from_secs(120);
/// How many logs are kept of agents that have despawned.
const DESPAWNED: usize = 64;

#[derive(Debug, Default)]
pub(crate) struct Watcher {
    pub breakpoints: Vec<(Breakpoint, &'static Graph)>,
    /// It hears all that the watcher does.
    pub recorder: Option<Recorder>,
    encoder: Encoder,
    watch_up_to: usize,
    watches_all: bool,
    pub(super) watched: BTreeMap<AgentKey, Watched>,
    /// Oldest first.
    despawned: VecDeque<(AgentKey, Log)>,
    last_asked: BTreeMap<AgentKey, Instant>,
    /// The current call of an agent that is observed only because it might hit a breakpoint.
    unwatched_call: Option<(AgentKey, Track)>,
    /// Who has entered the state of which breakpoint. Events do not say the kind, so it may differ.
    possible_hits: BTreeSet<(AgentKey, usize)>,
    /// The agents whose own breakpoints go, once it is known whether they were hit.
    pub(super) gone: BTreeSet<String>,
}

#[derive(Debug)]
pub(super) struct Watched {
    track: Track,
    pub log: Log,
    was_shown: bool,
}

impl Watcher {
    pub fn new(watch_up_to: usize) -> Self {
        Self {
            watch_up_to,
            ..Self::default()
        }
    }

    /// Game time: the sum of the frames that were played.
    pub fn now(&self) -> Duration {
        self.encoder.now
    }

    pub fn begin_frame(&mut self, dt: Duration) {
        self.encoder.begin_frame(dt);
        if let Some(recorder) = &mut self.recorder {
            recorder.begin_frame(dt);
        }
    }

    /// That of an agent that is watched.
    pub(in crate::devtools) fn log(&self, key: &AgentKey) -> Option<&Log> {
        self.watched.get(key).map(|it| &it.log)
    }

    pub(in crate::devtools) fn despawned(
        &self,
    ) -> impl DoubleEndedIterator<Item = &(AgentKey, Log)> {
        self.despawned.iter()
    }

    /// Watches an agent from now on, and reads all of it into its log.
    pub(in crate::devtools) fn watch(&mut self, source: &dyn Source, agent: &AgentRef<'_>) {
        self.note_question(&agent.key);
        let (now, watched) = (self.now(), self.watched.entry(agent.key.clone()));
        let watched = watched.or_insert_with(|| Watched::new(Track::default(), agent.graph, now));
        watched.update((source, agent), true, &mut self.encoder);
        // It is read anew for each question.
        watched.log.samples.details_time = now;
    }

    fn note_question(&mut self, key: &AgentKey) {
        if self.last_asked.len() == ASKED_ABOUT && !self.last_asked.contains_key(key) {
            let oldest = self.last_asked.iter().min_by_key(|&(_, asked)| asked);
            let oldest = oldest.map(|(key, _)| key.clone());
            self.last_asked
                .retain(|key, _| Some(key) != oldest.as_ref());
        }
        self.last_asked.insert(key.clone(), Instant::now());
    }

    pub fn forget(&mut self) {
        self.watched.clear();
        self.despawned.clear();
        self.possible_hits.clear();
        self.unwatched_call = None;
        self.recorder.iter_mut().for_each(Recorder::forget);
    }

    /// Whether any agent's calls are wanted, whoever it is.
    #[inline]
    pub fn wants_everyone(&self) -> bool {
        self.watches_all || self.recorder.as_ref().is_some_and(Recorder::is_on)
    }

    #[inline]
    pub fn wants(&self, key: &AgentKey) -> bool {
        self.wants_everyone()
            || !self.breakpoints.is_empty()
            || (!self.watched.is_empty() && self.watched.contains_key(key))
    }

    pub fn begin_call(&mut self, key: &AgentKey) {
        if let Some(recorder) = &mut self.recorder {
            recorder.begin_call(key);
        }
        if let Some(watched) = self.watched.get_mut(key) {
            watched.track.begin_call();
        }
    }

    pub fn take_last_look(&mut self, agent: &AgentRef<'_>) {
        if let Some(recorder) = &mut self.recorder {
            recorder.take_last_look(agent);
        }
        if let Some(watched) = self.watched.get_mut(&agent.key) {
            watched.track.take_last_look(agent, &mut self.encoder);
        }
    }

    pub fn hear(&mut self, key: &AgentKey, event: Event<'_>) {
        if let Some(recorder) = &mut self.recorder {
            recorder.hear(key, event);
        }
        let (graph, now) = (outermost_brain(event.scope), self.now());
        let has_room = self.watches_all && self.watched.len() < self.watch_up_to;
        let track = if let Some(watched) = self.watched.get_mut(key) {
            &mut watched.track
        } else if has_room {
            let watched = Watched::new(Track::default(), graph, now);
            &mut self.watched.entry(key.clone()).or_insert(watched).track
        } else if self.breakpoints.iter().any(|(_, it)| it.is_same(graph)) {
            self.unwatched_call.take_if(|(other, _)| other != key);
            &mut self
                .unwatched_call
                .get_or_insert_with(|| (key.clone(), Track::default()))
                .1
        } else {
            return;
        };
        track.hear(event, &mut self.encoder);
        if let EventKind::Entered(state) = event.kind
            && event.scope.graph.exported.is_none()
        {
            self.check_breakpoints(key, graph, &Place::of(event.scope).at(state));
        }
    }

    fn check_breakpoints(&mut self, key: &AgentKey, graph: &'static Graph, entered: &Place) {
        for (index, (breakpoint, brain)) in self.breakpoints.iter().enumerate() {
            let agent = breakpoint.agent.as_ref();
            if brain.is_same(graph)
                && breakpoint.state == entered.id()
                && agent.is_none_or(|agent| *agent == key.to_string())
            {
                self.possible_hits.insert((key.clone(), index));
                if let Some((key, track)) = self.unwatched_call.take_if(|(it, _)| it == key) {
                    self.watched
                        .insert(key, Watched::new(track, graph, self.encoder.now));
                }
            }
        }
    }

    /// Looks at the game after brains have run. Gives the breakpoint that was hit, if one was.
    pub(in crate::devtools) fn review(&mut self, game: &mut ShownGame<'_>) -> Option<Hit> {
        let (hit, gone) = (self.confirm_hit(game), take(&mut self.gone));
        (self.breakpoints).retain(|(it, _)| it.agent.as_ref().is_none_or(|it| !gone.contains(it)));
        self.unwatched_call = None;
        self.last_asked
            .retain(|_, asked| asked.elapsed() < WATCH_TIME);
        self.watches_all = game.population() <= self.watch_up_to;
        if !self.watches_all {
            self.watched
                .retain(|key, _| self.last_asked.contains_key(key));
        }
        if self.watches_all || !self.watched.is_empty() {
            self.update_logs(game);
        }
        hit
    }

    fn update_logs(&mut self, game: &mut ShownGame<'_>) {
        // What is not moved across is of agents that are gone.
        let (mut old, now) = (take(&mut self.watched), self.now());
        let mut keep = |source: &dyn Source, agent: &AgentRef<'_>| {
            let watched = self.watched.entry(agent.key.clone()).or_insert_with(|| {
                let known = old.remove(&agent.key);
                known.unwrap_or_else(|| Watched::new(Track::default(), agent.graph, now))
            });
            if watched.track.was_called() || !watched.was_shown {
                watched.update((source, agent), false, &mut self.encoder);
            }
        };
        game.sources(|source| {
            let source = &*source;
            if self.watches_all {
                source.each(&mut |agent| keep(source, agent));
            } else {
                let asked = self.last_asked.keys().filter_map(|key| source.agent(key));
                asked.for_each(|agent| keep(source, &agent));
            }
        });
        // An id may be used again.
        self.despawned
            .retain(|(key, _)| !self.watched.contains_key(key));
        for (
            key,
            Watched {
                mut track,
                mut log,
                was_shown,
            },
        ) in old
        {
            if was_shown || track.last_kind().is_some() {
                if log.samples.identity.name.is_empty() {
                    log.samples.identity.name = key.to_string();
                }
                track.give_end(&self.encoder, &mut sink(&mut log, now));
                log.end_frame();
                log.despawned = Some(now);
                self.despawned.push_back((key, log));
            }
        }
        self.despawned
            .drain(..self.despawned.len().saturating_sub(DESPAWNED));
    }

    fn confirm_hit(&mut self, game: &mut ShownGame<'_>) -> Option<Hit> {
        let mut possible = take(&mut self.possible_hits).into_iter();
        let (key, index) = possible.find(|(key, index)| {
            let kind = &self.breakpoints[*index].0.kind;
            // It may have despawned since.
            let mut is_of_kind = self.watched.get(key).is_some_and(|it| {
                it.track
                    .last_kind()
                    .as_ref()
                    .unwrap_or(&it.log.samples.identity.kind)
                    == kind
            });
            game.sources(|it| is_of_kind |= it.agent(key).is_some_and(|it| it.kind == kind));
            is_of_kind
        })?;
        self.note_question(&key);
        let Breakpoint { kind, state, .. } = self.breakpoints[index].0.clone();
        Some(Hit {
            agent: key.to_string(),
            kind,
            state,
            time: self.now().as_secs_f64(),
        })
    }
}

impl Watched {
    fn new(track: Track, graph: &'static Graph, now: Duration) -> Self {
        Self {
            track,
            log: Log::new(graph, now),
            was_shown: false,
        }
    }

    fn update(
        &mut self,
        found: (&dyn Source, &AgentRef<'_>),
        reads_all: bool,
        encoder: &mut Encoder,
    ) {
        let now = encoder.now;
        self.track
            .update(found, reads_all, encoder, &mut sink(&mut self.log, now));
        self.log.end_frame();
        self.was_shown = true;
    }
}

fn sink(log: &mut Log, now: Duration) -> impl FnMut(Change<'_>, &Brains) {
    move |change, brains| {
        let taken = log.take(change.part, change.items, now, &brains.graphs);
        debug_assert!(taken.is_some(), "a track's own {:?} are read", change.part);
    }
}
