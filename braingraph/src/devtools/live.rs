//! A running game, for the length of one call, and how its agents are found by name.

use super::control::Control;
use super::error::{Error, ErrorCode, Result};
use super::history::{History, Listed, Log};
use super::watch::Watcher;
use crate::graph::Graph;
use crate::std_prelude::*;
use crate::view::{AgentKey, AgentRef, ShownGame, Source};

/// More than the period of the slowest default tier.
const FRAMES_FOR_A_TICK: u64 = 70;

pub(super) struct Live<'a> {
    pub watcher: &'a mut Watcher,
    pub control: &'a mut Control,
    pub game: ShownGame<'a>,
}

/// What must happen before an operation is answered.
pub struct Wait(Option<Awaited>);

enum Awaited {
    Steps,
    Tick { agent: AgentKey, last_frame: u64 },
}

impl Wait {
    pub(super) const NONE: Self = Self(None);
    pub(super) const STEPS: Self = Self(Some(Awaited::Steps));

    pub(super) fn is_over(
        &self,
        Live {
            control, watcher, ..
        }: &Live<'_>,
    ) -> bool {
        match &self.0 {
            None => true,
            Some(Awaited::Steps) => control.steps == 0,
            Some(Awaited::Tick { agent, last_frame }) => {
                control.is_still()
                    || control.frame >= *last_frame
                    || watcher.log(agent).is_none_or(Log::has_heard)
            }
        }
    }
}

impl ShownGame<'_> {
    /// Calls `act` with the source that has this agent.
    pub(super) fn source_of<T>(
        &mut self,
        key: &AgentKey,
        mut act: impl FnMut(&mut dyn Source) -> Result<T>,
    ) -> Result<T> {
        let mut result = None;
        self.sources(|source| {
            if result.is_none() && source.agent(key).is_some() {
                result = Some(act(source));
            }
        });
        result.unwrap_or_else(|| Err(Error::gone(key)))
    }

    pub(super) fn read<T>(
        &mut self,
        key: &AgentKey,
        mut read: impl FnMut(&AgentRef<'_>) -> T,
    ) -> Result<T> {
        self.source_of(key, |source| {
            Ok(read(&source.agent(key).ok_or_else(|| Error::gone(key))?))
        })
    }
}

impl Live<'_> {
    /// Takes in what the brains have done, and pauses if they hit a breakpoint.
    pub fn review(&mut self) {
        if let Some(hit) = self.watcher.review(&mut self.game) {
            self.control.stop_at(hit);
        }
    }

    /// Watches an agent from now on, and brings its log up to date.
    pub fn watch(&mut self, key: &AgentKey) -> Result<()> {
        self.game.source_of(key, |source| {
            let agent = source.agent(key).ok_or_else(|| Error::gone(key))?;
            self.watcher.watch(source, &agent);
            Ok(())
        })
    }

    /// Starts to watch an agent. Waking it would change the game, so its own tick is awaited,
    /// unless it is asleep.
    pub fn await_tick(&mut self, agent: &str) -> Result<Wait> {
        let agent = self.present_or_despawned(agent)?;
        let History { log, .. } = self.history(&agent)?;
        let status = log.samples.status;
        let is_idle =
            status.is_finished || status.asleep_since.is_some() || log.despawned.is_some();
        let is_due = !log.has_heard() && !is_idle;
        let last_frame = self.control.frame + FRAMES_FOR_A_TICK;
        Ok(Wait(is_due.then_some(Awaited::Tick { agent, last_frame })))
    }

    pub fn history(&mut self, key: &AgentKey) -> Result<History<'_>> {
        let log = match self.watch(key) {
            Ok(()) => self.watcher.log(key),
            Err(_) => (self.watcher.despawned()).find_map(|(it, log)| (it == key).then_some(log)),
        };
        let log = log.ok_or_else(|| Error::gone(key))?;
        let now = log.despawned.unwrap_or(self.watcher.now());
        Ok(History {
            id: key.to_string(),
            log,
            now,
        })
    }

    pub fn each_agent(&mut self, with_despawned: bool, visit: &mut dyn FnMut(&Listed<'_>)) {
        let (watcher, now) = (&*self.watcher, self.watcher.now());
        self.game.sources(|source| {
            let source = &*source;
            source.each(&mut |agent| {
                visit(&Listed {
                    id: &agent.key,
                    kind: agent.kind,
                    graph: agent.graph,
                    active: agent.active(),
                    tier: agent.tier,
                    is_finished: agent.is_finished,
                    despawned: None,
                    name: &|| source.name(agent),
                    flags: &|| Some(watcher.log(&agent.key)?.flags(now)),
                });
            });
        });
        for (key, log) in watcher.despawned().filter(|_| with_despawned) {
            log.listed(key, &|| Some(log.flags(now)), &mut *visit);
        }
    }

    /// The agent with this id, or else this name.
    pub fn agent(&mut self, text: &str) -> Result<AgentKey> {
        let member = AgentKey::member(text).or_else(|| AgentKey::entity(text));
        for key in member
            .clone()
            .into_iter()
            .chain([AgentKey::Lone(text.into())])
        {
            if self.game.read(&key, |_| ()).is_ok() {
                return Ok(key);
            }
        }
        if let Some(member) = member {
            return Err(Error::gone(&member));
        }
        let (mut named, mut others) = (Vec::new(), Vec::new());
        self.game.sources(|source| {
            source.each(&mut |agent| match source.name(agent) {
                name if name == text => named.push(agent.key.clone()),
                name => others.push(name),
            });
        });
        match &named[..] {
            [] => Err(Error::unknown("agent", text, &others)),
            [key] => Ok(key.clone()),
            [first, ..] => Err(Error::ambiguous(named.len(), text, first)),
        }
    }

    /// The same, or else the last of that id or name that has despawned, if its log is kept.
    pub fn present_or_despawned(&mut self, text: &str) -> Result<AgentKey> {
        self.agent(text).or_else(|error| {
            let is_it = |(key, log): &&(AgentKey, Log)| {
                key.to_string() == text || log.samples.identity.name == text
            };
            let found = self.watcher.despawned().rfind(is_it);
            let found = found.filter(|_| error.code == ErrorCode::NotFound);
            found.map(|(key, _)| key.clone()).ok_or(error)
        })
    }

    pub fn kinds(&mut self) -> Vec<(String, &'static Graph)> {
        let mut kinds: Vec<(String, _)> = Vec::new();
        let mut add = |kind: &str, graph| {
            if kinds.iter().all(|(known, _)| known != kind) {
                kinds.push((kind.into(), graph));
            }
        };
        self.game.sources(|source| source.kinds(&mut add));
        // A lone brain's kind goes with it.
        for (_, log) in self.watcher.despawned() {
            add(&log.samples.identity.kind, log.root.graph);
        }
        kinds
    }
}
