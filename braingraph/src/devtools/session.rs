//! What an operation works with: a running game, or a recording.

use core::time::Duration;

use super::error::{Error, ErrorCode, Result};
use super::history::{History, Listed};
use super::live::{Live, Wait};
use super::replay::Recording;
use crate::graph::Graph;
use crate::std_prelude::*;
use crate::view::place::Place;

/// A game or a recording, for the length of one call.
pub struct Session<'a>(pub(super) Backend<'a>);

pub(super) enum Backend<'a> {
    Live(Live<'a>),
    Recorded(&'a mut Recording),
}

impl<'a> Session<'a> {
    /// The running game, for an operation that would change it.
    pub(super) fn live(&mut self) -> Result<&mut Live<'a>> {
        match &mut self.0 {
            Backend::Live(live) => Ok(live),
            Backend::Recorded(_) => Err(Error::new(
                ErrorCode::Unsupported,
                "this is a recording, which cannot be changed or played: give a `time` to look at",
            )),
        }
    }

    /// The moment that an operation's `time` names.
    pub(super) fn time(&self, time: Option<f64>) -> Result<Duration> {
        match (&self.0, time) {
            (Backend::Recorded(recording), _) => recording.time(time),
            (Backend::Live(live), None) => Ok(live.watcher.now()),
            (Backend::Live(_), Some(_)) => Err(Error::new(
                ErrorCode::Unsupported,
                "only a recording takes a `time`: in a running game, `explain` a `transition`",
            )),
        }
    }

    pub(super) fn await_tick(&mut self, agent: &str) -> Result<Wait> {
        match &mut self.0 {
            Backend::Live(live) => live.await_tick(agent),
            Backend::Recorded(_) => Ok(Wait::NONE),
        }
    }

    /// An agent's log at `time`. In a recording, it is at that `transition` if one is given.
    pub(super) fn history(
        &mut self,
        agent: &str,
        time: Duration,
        transition: Option<u64>,
    ) -> Result<History<'_>> {
        match &mut self.0 {
            Backend::Live(live) => {
                let key = live.present_or_despawned(agent)?;
                live.history(&key)
            }
            Backend::Recorded(recording) => recording.history(agent, time, transition),
        }
    }

    pub(super) fn each_agent(
        &mut self,
        time: Duration,
        with_despawned: Option<bool>,
        visit: &mut dyn FnMut(&Listed<'_>),
    ) -> Result<()> {
        match &mut self.0 {
            Backend::Live(live) => live.each_agent(with_despawned.unwrap_or(false), visit),
            Backend::Recorded(it) => it.each_agent(time, with_despawned.unwrap_or(true), visit)?,
        }
        Ok(())
    }

    pub(super) fn kinds(&mut self) -> Vec<(String, &'static Graph)> {
        match &mut self.0 {
            Backend::Live(live) => live.kinds(),
            Backend::Recorded(recording) => recording.kinds(),
        }
    }

    pub(super) fn kind(&mut self, kind: &str) -> Result<&'static Graph> {
        find("kind", kind, self.kinds())
    }

    /// The brain of this kind, or else with this name or id, even if it is only embedded.
    pub(super) fn brain(&mut self, name: &str) -> Result<&'static Graph> {
        let mut known = self.kinds();
        for (_, graph) in known.clone() {
            Place::root(graph).walk(&mut |place| {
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
