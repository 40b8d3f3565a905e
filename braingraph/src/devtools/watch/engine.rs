//! What an engine needs of the watcher, when it owns the agents and ticks them on many threads.

use alloc::collections::BTreeSet;

use super::watcher::Watcher;
use crate::graph::Graph;
use crate::std_prelude::*;
use crate::view::AgentKey;

/// Whose calls are to be observed. It holds until the debugger is next served.
#[derive(Debug, Default)]
pub(crate) struct Wanted {
    is_everyone: bool,
    /// Those with a breakpoint, which any of their agents might hit.
    brains: Vec<&'static Graph>,
    agents: BTreeSet<AgentKey>,
    brains_of_agents: Vec<&'static Graph>,
}

impl Wanted {
    pub fn has_any_of(&self, brain: &Graph) -> bool {
        self.has_all_of(brain) || self.brains_of_agents.iter().any(|it| it.is_same(brain))
    }

    pub fn has(&self, brain: &Graph, key: &AgentKey) -> bool {
        self.has_all_of(brain) || self.agents.contains(key)
    }

    fn has_all_of(&self, brain: &Graph) -> bool {
        self.is_everyone || self.brains.iter().any(|it| it.is_same(brain))
    }
}

impl Watcher {
    pub fn wanted(&self) -> Wanted {
        let watched = self.watched.iter().filter(|_| !self.wants_everyone());
        Wanted {
            is_everyone: self.wants_everyone(),
            brains: self.breakpoints.iter().map(|&(_, brain)| brain).collect(),
            agents: watched.clone().map(|(key, _)| key.clone()).collect(),
            brains_of_agents: watched.map(|(_, it)| it.log.root.graph).collect(),
        }
    }

    /// Has the breakpoints that were set for this agent alone dropped, when it is gone for good.
    pub fn drop_breakpoints_of(&mut self, key: &AgentKey) {
        if self.breakpoints.iter().any(|(it, _)| it.agent.is_some()) {
            self.gone.insert(key.to_string());
        }
    }
}
