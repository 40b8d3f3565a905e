//! The agents of a recording, as they were at a moment of it.

use core::time::Duration;

use super::recording::{Agent, Change, Recording, damaged};
use crate::devtools::error::{Error, ErrorCode, Result};
use crate::devtools::history::rows::only;
use crate::devtools::history::{FLIP_WINDOW, History, Listed, Log};
use crate::graph::Graph;
use crate::recording::format::Part;
use crate::recording::sample::Identity;
use crate::std_prelude::*;

/// What a list shows of an agent.
const BRIEF: [Part; 3] = [Part::Identity, Part::Status, Part::States];

impl Recording {
    /// An agent's log at `time`, or else as soon as it knows all about that `transition`.
    pub(in crate::devtools) fn history(
        &mut self,
        agent: &str,
        time: Duration,
        transition: Option<u64>,
    ) -> Result<History<'_>> {
        let place = self.find(agent, time)?;
        let (agent, time) = (
            &self.agents[place],
            transition.map_or(time, |_| self.span()[1]),
        );
        if time < agent.appeared {
            let (id, appeared) = (&agent.id, agent.appeared.as_secs_f64());
            let message = format!("`{id}` is not there yet: it appears at {appeared}s");
            return Err(Error::new(ErrorCode::NotFound, message));
        }
        let question = (place, time, transition);
        let log = match self.last_log.take() {
            Some((asked, log)) if asked == question => log,
            _ => self.log(agent, self.changes(agent, time).iter(), time, transition)?,
        };
        let (id, (_, log)) = (agent.id.clone(), self.last_log.insert((question, log)));
        Ok(History {
            id,
            now: log.despawned.unwrap_or(time),
            log,
        })
    }

    pub(in crate::devtools) fn each_agent(
        &self,
        time: Duration,
        with_despawned: bool,
        visit: &mut dyn FnMut(&Listed<'_>),
    ) -> Result<()> {
        for agent in self.agents.iter().take_while(|it| it.appeared <= time) {
            let is_gone = !agent.is_present(time);
            if with_despawned || !is_gone {
                // Its states may not have been read after the calls of its last frame.
                let log = self.brief_log(agent, time, is_gone || time >= self.span()[1])?;
                let flags = || Some(self.brief_log(agent, time, true).ok()?.flags(time));
                log.listed(&agent.id, &flags, &mut *visit);
            }
        }
        Ok(())
    }

    /// How many agents there are at `time`.
    pub(in crate::devtools) fn population(&self, time: Duration) -> usize {
        self.agents.iter().filter(|it| it.is_present(time)).count()
    }

    /// The agent with this id, or else this name. Of several, that which is there at `time`.
    fn find(&self, text: &str, time: Duration) -> Result<usize> {
        if let Some(place) = self.agents.iter().position(|it| it.id == text) {
            return Ok(place);
        }
        let name = |agent: &Agent| {
            let changes = agent.changes.iter().filter(|it| it.part == Part::Identity);
            let mut all = changes.filter_map(|it| only::<Identity>(self.bytes(it.items)));
            let last = all.rfind(|it| !it.name.is_empty());
            last.map_or_else(|| agent.id.clone(), |it| it.name)
        };
        let names: Vec<_> = self.agents.iter().map(name).collect();
        let mut found: Vec<_> = (0..names.len()).filter(|&it| names[it] == text).collect();
        if found.iter().any(|&it| self.agents[it].is_present(time)) {
            found.retain(|&it| self.agents[it].is_present(time));
        }
        match found[..] {
            [] => Err(Error::unknown("agent", text, &names)),
            [place] => Ok(place),
            [first, ..] => Err(Error::ambiguous(found.len(), text, &self.agents[first].id)),
        }
    }

    fn changes<'a>(&self, agent: &'a Agent, time: Duration) -> &'a [Change] {
        let blocks = self.blocks_until(time);
        &agent.changes[..agent.changes.partition_point(|it| it.block < blocks)]
    }

    /// A log that is right only in what a list shows. Its flags need the last calls.
    fn brief_log(&self, agent: &Agent, time: Duration, with_calls: bool) -> Result<Log> {
        /// A gate is read in each tick, but not in a call for a signal.
        const LEAST_CALLS: usize = 4;

        let all = self.changes(agent, time);
        let end = agent.despawned.map_or(time, |it| it.min(time));
        let first_block = self
            .blocks_until(end.saturating_sub(FLIP_WINDOW))
            .saturating_sub(1);
        let mut calls = (0..all.len())
            .rev()
            .filter(|&it| all[it].part == Part::Calls);
        let start = if with_calls {
            let in_window = all.partition_point(|it| it.block < first_block);
            in_window.min(calls.nth(LEAST_CALLS - 1).unwrap_or(0))
        } else {
            all.len()
        };
        let (before, after) = all.split_at(start);
        let known = BRIEF.map(|part| before.iter().rfind(|it| it.part == part));
        let recent = after
            .iter()
            .filter(|it| it.part == Part::Calls || BRIEF.contains(&it.part));
        self.log(agent, known.into_iter().flatten().chain(recent), time, None)
    }

    fn log<'a>(
        &self,
        agent: &Agent,
        changes: impl Iterator<Item = &'a Change>,
        time: Duration,
        transition: Option<u64>,
    ) -> Result<Log> {
        let (mut log, blocks) = (
            Log::new(agent.graph, agent.appeared),
            self.blocks_until(time),
        );
        // An agent that lives for less than a frame may never be read.
        log.samples.identity.name.clone_from(&agent.id);

        let mut last_block = None;
        for change in changes {
            // Calls that only repeat themselves leave what the last of them would.
            let repeats = ((blocks - 1 - change.block) / change.every).min(change.times - 1);
            let block = change.block + repeats * change.every;
            if last_block.replace(block) != Some(block) {
                log.end_frame();
                if transition.is_some_and(|number| log.moments.is_complete(number)) {
                    break;
                }
            }
            let (items, time) = (self.bytes(change.items), self.blocks[block as usize].time);
            (log.take(change.part, items, time, &self.brains.graphs)).ok_or_else(damaged)?;
        }
        log.end_frame();
        log.despawned = agent.despawned.filter(|&it| it <= time);
        log.samples.identity.kind = self.kind_id(&log.samples.identity.kind, log.root.graph);
        Ok(log)
    }

    /// The id of the kind with this name and brain, or else of the brain's first.
    fn kind_id(&self, name: &str, graph: &Graph) -> String {
        let mut kinds = self.kinds.iter().filter(|it| it.graph.is_same(graph));
        let kind = kinds.clone().find(|it| it.name == name).or(kinds.next());
        kind.map(|it| it.id.clone()).unwrap_or_default()
    }
}

impl Agent {
    pub fn is_present(&self, time: Duration) -> bool {
        self.appeared <= time && self.despawned.is_none_or(|it| time < it)
    }
}
