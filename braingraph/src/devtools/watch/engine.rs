//! What an engine needs of the recorder, when it owns the agents and ticks them on many threads.

use alloc::collections::BTreeSet;

use super::Recorder;
use crate::devtools::host::Key;
use crate::devtools::prelude::*;
use crate::graph::Graph;

/// Whose calls are to be observed. It holds until the debugger is next served.
#[derive(Debug, Default)]
pub(crate) struct Watched {
    is_everyone: bool,
    /// Those with a breakpoint, which any of their agents might hit.
    brains: Vec<&'static Graph>,
    agents: BTreeSet<Key>,
    brains_of_agents: Vec<&'static Graph>,
}

impl Watched {
    pub fn has_any_of(&self, brain: &Graph) -> bool {
        self.has_all_of(brain) || self.brains_of_agents.iter().any(|it| it.is_same(brain))
    }

    pub fn has(&self, brain: &Graph, key: &Key) -> bool {
        self.has_all_of(brain) || self.agents.contains(key)
    }

    fn has_all_of(&self, brain: &Graph) -> bool {
        self.is_everyone || self.brains.iter().any(|it| it.is_same(brain))
    }
}

impl Recorder {
    pub fn watched(&self) -> Watched {
        let logs = self.logs.iter().filter(|_| !self.watches_all);
        Watched {
            is_everyone: self.watches_all,
            brains: self.breakpoints.iter().map(|&(_, brain)| brain).collect(),
            agents: logs.clone().map(|(key, _)| key.clone()).collect(),
            brains_of_agents: logs.map(|(_, log)| log.root.graph).collect(),
        }
    }

    /// Drops all that is kept of an agent that is gone for good, with the breakpoints set for it alone.
    pub fn dismiss(&mut self, key: &Key) {
        self.logs.remove(key);
        self.leases.remove(key);
        self.passer_by.take_if(|(it, _)| it == key);
        self.suspects.retain(|(it, _)| it != key);

        let is_its = |agent: &String| *agent == key.to_string();
        while let Some(gone) =
            (self.breakpoints.iter()).position(|(it, _)| it.agent.as_ref().is_some_and(is_its))
        {
            self.breakpoints.remove(gone);
            let suspects = core::mem::take(&mut self.suspects).into_iter();
            let shift = |(key, index)| (key, index - usize::from(index > gone));
            self.suspects = suspects.map(shift).collect();
        }
    }
}
