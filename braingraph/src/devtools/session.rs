//! What an operation works with, and how it finds things by name.

use core::time::Duration;

use super::control::Control;
use super::error::{Error, Result};
use super::host::{Guide, Key};
use super::prelude::*;
use super::watch::Recorder;
use crate::graph::Graph;

/// More than the period of the slowest default tier.
const PATIENCE: u64 = 70;

/// The service and the game, for the length of one call.
pub struct Session<'a> {
    pub(super) recorder: &'a mut Recorder,
    pub(super) control: &'a mut Control,
    pub(super) guide: Guide<'a>,
}

/// What must happen before an operation is answered.
pub struct Wait(Option<Awaited>);

enum Awaited {
    Steps,
    Tick { agent: Key, last_frame: u64 },
}

impl Wait {
    pub(super) const NONE: Self = Self(None);
    pub(super) const STEPS: Self = Self(Some(Awaited::Steps));

    pub(super) fn is_over(
        &self,
        Session {
            control, recorder, ..
        }: &Session<'_>,
    ) -> bool {
        match &self.0 {
            None => true,
            Some(Awaited::Steps) => control.steps == 0,
            Some(Awaited::Tick { agent, last_frame }) => {
                control.is_still()
                    || control.frame >= *last_frame
                    || recorder.log(agent).is_none_or(super::watch::Log::has_heard)
            }
        }
    }
}

impl Session<'_> {
    /// Takes in what the brains have done, and pauses if they hit a breakpoint.
    pub(super) fn review(&mut self) {
        if let Some(hit) = self.recorder.review(&mut self.guide) {
            self.control.stop_at(hit);
        }
    }

    /// Starts to watch an agent. Waking it would change the game, so its own tick is awaited,
    /// unless it is asleep.
    pub(super) fn await_tick(&mut self, agent: &str) -> Result<Wait> {
        let agent = self.agent(agent)?;
        let is_due = self.guide.read(&agent, |subject| {
            !self.recorder.watch(subject).has_heard() && !subject.is_finished
        })?;
        let is_due = is_due && self.asleep_for(&agent)?.is_none();
        let last_frame = self.control.frame + PATIENCE;
        Ok(Wait(is_due.then_some(Awaited::Tick { agent, last_frame })))
    }

    /// If the agent is asleep, the time since its brain last ran.
    pub(super) fn asleep_for(&mut self, agent: &Key) -> Result<Option<Duration>> {
        self.guide.host_of(agent, |host| Ok(host.asleep_for(agent)))
    }

    /// The agent with this id, or else this name.
    pub(super) fn agent(&mut self, text: &str) -> Result<Key> {
        let member = Key::member(text).or_else(|| Key::entity(text));
        for key in member.clone().into_iter().chain([Key::Lone(text.into())]) {
            if self.guide.read(&key, |_| ()).is_ok() {
                return Ok(key);
            }
        }
        if let Some(member) = member {
            return Err(member.gone());
        }
        let (mut named, mut others) = (Vec::new(), Vec::new());
        self.guide.hosts(|host| {
            host.each(&mut |subject| match host.name(subject) {
                name if name == text => named.push(subject.key.clone()),
                name => others.push(name),
            });
        });
        match &named[..] {
            [] => Err(Error::unknown("agent", text, &others)),
            [key] => Ok(key.clone()),
            [first, ..] => Err(Error::invalid(format_args!(
                "{} agents are named `{text}`: give an id, such as `{first}`",
                named.len()
            ))),
        }
    }

    pub(super) fn kinds(&mut self) -> Vec<(String, &'static Graph)> {
        let mut kinds: Vec<(String, _)> = Vec::new();
        self.guide.hosts(|host| {
            host.kinds(&mut |kind, graph| {
                if kinds.iter().all(|(known, _)| known != kind) {
                    kinds.push((kind.into(), graph));
                }
            });
        });
        kinds
    }

    pub(super) fn kind(&mut self, kind: &str) -> Result<&'static Graph> {
        find("kind", kind, self.kinds())
    }

    /// The brain of this kind, or else with this name or id, even if it is only embedded.
    pub(super) fn brain(&mut self, name: &str) -> Result<&'static Graph> {
        let mut known = self.kinds();
        for (_, graph) in known.clone() {
            super::place::Place::root(graph).walk(&mut |place| {
                for name in [place.graph.name, place.graph.id] {
                    if place.is_root() && known.iter().all(|(known, _)| known != name) {
                        known.push((name.into(), place.graph));
                    }
                }
            });
        }
        find("brain", name, known)
    }
}

fn find(what: &str, name: &str, known: Vec<(String, &'static Graph)>) -> Result<&'static Graph> {
    let (names, graphs): (Vec<_>, Vec<_>) = known.into_iter().unzip();
    let index = names.iter().position(|known| known == name);
    Ok(graphs[index.ok_or_else(|| Error::unknown(what, name, &names))?])
}
