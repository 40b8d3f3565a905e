//! Reading a whole file once, to note where in it each thing is.

use alloc::collections::BTreeMap;
use core::time::Duration;
use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use super::blocks::{Blocks, invalid};
use super::budget::Budget;
use super::recording::{Agent, Block, Bytes, Change, Kind, Recording};
use super::tables::LoadedBrains;
use crate::devtools::control::new_run;
use crate::devtools::history::rows::{items, only};
use crate::recording::format::{Entry, LARGEST_PART, Part};
use crate::recording::sample::Identity;
use crate::std_prelude::*;

/// Loaded tables take at most so many times their stored bytes.
const TABLES_GROWTH: usize = 64;
/// What a name takes in a map, beside its text.
const NAME: usize = 256;

impl Recording {
    /// The most memory that a recording may take, unless another limit is given: 512 MiB.
    pub const LIMIT: usize = 512 << 20;

    /// Opens a file. One that was cut short opens up to its last whole frame.
    ///
    /// # Errors
    ///
    /// As [`read`](Self::read), with the path in the message.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        Self::open_with_limit(path, Self::LIMIT)
    }

    /// The same, in at most `limit` bytes of memory.
    ///
    /// # Errors
    ///
    /// As [`open`](Self::open).
    pub fn open_with_limit(path: impl AsRef<Path>, limit: usize) -> io::Result<Self> {
        let path = path.as_ref();
        let opened = File::open(path).and_then(|file| {
            if file.metadata()?.len() > limit as u64 {
                return Err(Budget::new(limit).exceeded());
            }
            Self::read(file, limit)
        });
        opened.map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", path.display())))
    }

    /// Reads a recording, in at most `limit` bytes of memory.
    ///
    /// # Errors
    ///
    /// [`io::ErrorKind::InvalidData`] if it is no recording, of a later format, damaged or without a
    /// whole frame. [`io::ErrorKind::FileTooLarge`] past the limit. Or the reader's own.
    pub fn read(reader: impl Read, limit: usize) -> io::Result<Self> {
        let mut blocks = Blocks::new(BufReader::new(reader))?;
        let mut index = Index {
            recording: Self {
                blocks: Vec::new(),
                brains: LoadedBrains::default(),
                kinds: Vec::new(),
                boards: BTreeMap::new(),
                scenes: Vec::new(),
                agents: Vec::new(),
                ids: HashMap::new(),
                has_end: false,
                run: new_run(),
                last_log: None,
            },
            budget: Budget::new(limit),
            present: HashMap::new(),
            kinds: HashMap::new(),
        };
        while let Some(entries) = blocks.next(&mut index.budget)? {
            index.add_block(entries).map_err(|fault| match fault {
                Fault::Damaged => blocks.damaged(),
                Fault::TooLarge(error) => error,
            })?;
        }
        if index.recording.blocks.is_empty() {
            return Err(invalid("the recording ends before its first frame"));
        }
        index.recording.has_end = blocks.has_end;
        Ok(index.recording)
    }
}

struct Index {
    recording: Recording,
    budget: Budget,
    /// The places of the agents that have not despawned, by their numbers.
    present: HashMap<u64, usize>,
    /// The places of the kinds, by their names and the addresses of their brains.
    kinds: HashMap<String, BTreeMap<usize, usize>>,
}

/// Tells apart the things to which the game gave one name.
fn numbered(name: &str, number: usize) -> String {
    match number {
        1 => name.into(),
        _ => format!("{name}#{number}"),
    }
}

enum Fault {
    Damaged,
    TooLarge(io::Error),
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::TooLarge(error)
    }
}

impl Index {
    fn add_block(&mut self, entries: Box<[u8]>) -> Result<(), Fault> {
        let mut all = items(&entries);
        let Some(Some(Entry::Frame { number, nanos })) = all.next() else {
            return Err(Fault::Damaged);
        };
        let (time, last) = (Duration::from_nanos(nanos), self.recording.blocks.last());
        if last.is_some_and(|last| last.time > time || last.frame > number) {
            return Err(Fault::Damaged);
        }
        let block =
            u32::try_from(self.recording.blocks.len()).map_err(|_| self.budget.exceeded())?;
        let locate = |part: &[u8]| {
            let start = part.as_ptr().addr() - entries.as_ptr().addr();
            let (start, end) = (
                start.try_into().ok()?,
                (start + part.len()).try_into().ok()?,
            );
            (part.len() <= LARGEST_PART).then_some(Bytes { block, start, end })
        };
        for entry in all {
            let locate = |part| locate(part).ok_or(Fault::Damaged);
            self.add(entry.ok_or(Fault::Damaged)?, (block, time), locate)?;
        }
        let block = Block {
            frame: number,
            time,
            entries,
        };
        Ok(self.budget.push(&mut self.recording.blocks, block)?)
    }

    fn add<'a>(
        &mut self,
        entry: Entry<'a>,
        (block, time): (u32, Duration),
        locate: impl Fn(&'a [u8]) -> Result<Bytes, Fault>,
    ) -> Result<(), Fault> {
        let (recording, budget) = (&mut self.recording, &mut self.budget);
        match entry {
            Entry::Brain { number, tables } if number == recording.brains.graphs.len() => {
                budget.spend(tables.len().saturating_mul(TABLES_GROWTH))?;
                recording.brains.add(tables).ok_or(Fault::Damaged)?;
            }
            Entry::Frame { .. } | Entry::Brain { .. } => return Err(Fault::Damaged),
            Entry::Kind {
                kind,
                brain,
                params,
            } => {
                let kind = self.kind(kind, brain)?;
                self.budget
                    .push(&mut self.recording.kinds[kind].params, locate(params)?)?;
            }
            Entry::Board {
                name,
                fields,
                values,
            } => {
                budget.spend(NAME + name.len() + fields.len())?;
                let changes = recording.boards.entry(name.into()).or_default();
                budget.push(changes, [locate(fields)?, locate(values)?])?;
            }
            Entry::Scene(picture) => budget.push(&mut recording.scenes, locate(picture)?)?,
            Entry::Appeared { agent, id, brain } => self.add_agent(agent, id, brain, time)?,
            Entry::Part { agent, part, items } => {
                if part == Part::Identity {
                    let Identity { brain, kind, .. } = only(items).ok_or(Fault::Damaged)?;
                    self.kind(&kind, brain)?;
                }
                let (items, agent) = (locate(items)?, self.place(agent)?);
                let agent = &mut self.recording.agents[agent];
                if part == Part::Calls {
                    agent.calls = Some(items);
                }
                let change = Change {
                    part,
                    items,
                    block,
                    every: 1,
                    times: 1,
                };
                self.budget.push(&mut agent.changes, change)?;
            }
            Entry::SameCalls(agents) => {
                let mut agent = 0_u64;
                for step in items(agents) {
                    agent = agent.wrapping_add_signed(step.ok_or(Fault::Damaged)?);
                    self.repeat_calls(agent, block)?;
                }
            }
            Entry::Despawned(agent) => {
                let place = self.present.remove(&agent).ok_or(Fault::Damaged)?;
                recording.agents[place].despawned = Some(time);
            }
        }
        Ok(())
    }

    fn place(&self, agent: u64) -> Result<usize, Fault> {
        self.present.get(&agent).copied().ok_or(Fault::Damaged)
    }

    fn kind(&mut self, name: &str, brain: usize) -> Result<usize, Fault> {
        let Recording { kinds, brains, .. } = &mut self.recording;
        let graph = *brains.graphs.get(brain).ok_or(Fault::Damaged)?;
        let namesakes = self.kinds.entry(name.into()).or_default();
        if let Some(&known) = namesakes.get(&core::ptr::from_ref(graph).addr()) {
            return Ok(known);
        }
        namesakes.insert(core::ptr::from_ref(graph).addr(), kinds.len());
        self.budget.spend(2 * NAME + 3 * name.len())?;
        let kind = Kind {
            name: name.into(),
            id: numbered(name, namesakes.len()),
            graph,
            params: Vec::new(),
        };
        self.budget.push(kinds, kind)?;
        Ok(kinds.len() - 1)
    }

    fn add_agent(
        &mut self,
        number: u64,
        id: &str,
        brain: usize,
        time: Duration,
    ) -> Result<(), Fault> {
        let Recording {
            agents,
            ids,
            brains,
            ..
        } = &mut self.recording;
        self.budget.spend(NAME + 2 * id.len())?;
        let lives = ids.entry(id.into()).or_default();
        lives.push(agents.len());
        if self.present.insert(number, agents.len()).is_some() {
            return Err(Fault::Damaged);
        }
        let agent = Agent {
            id: numbered(id, lives.len()),
            graph: brains.graphs.get(brain).ok_or(Fault::Damaged)?,
            appeared: time,
            despawned: None,
            changes: Vec::new(),
            calls: None,
        };
        Ok(self.budget.push(agents, agent)?)
    }

    fn repeat_calls(&mut self, agent: u64, block: u32) -> Result<(), Fault> {
        let place = self.place(agent)?;
        let agent = &mut self.recording.agents[place];
        let items = agent.calls.ok_or(Fault::Damaged)?;
        // The first time stays apart, since it is when a gate closed or a rule came true.
        let run = agent.changes.last_mut();
        if let Some(run) =
            run.filter(|it| it.items == items && items.block < it.block && it.block < block)
        {
            if run.times == 1 {
                run.every = block - run.block;
            }
            if run.every.checked_mul(run.times) == Some(block - run.block) {
                run.times += 1;
                return Ok(());
            }
        }
        let change = Change {
            part: Part::Calls,
            items,
            block,
            every: 1,
            times: 1,
        };
        Ok(self.budget.push(&mut agent.changes, change)?)
    }
}
