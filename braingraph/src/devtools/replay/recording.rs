//! An open recording: its blocks, and where in them each thing is.

use alloc::collections::BTreeMap;
use core::fmt::{self, Debug};
use core::time::Duration;
use std::collections::HashMap;

use super::tables::LoadedBrains;
use crate::devtools::error::{Error, ErrorCode, Result};
use crate::devtools::history::Log;
use crate::graph::Graph;
use crate::recording::format::Part;
use crate::std_prelude::*;

/// What a [`Recorder`](crate::recording::Recorder) wrote, ready for a [`Viewer`](crate::devtools::Viewer)
/// or for [`ask`](Self::ask). It needs nothing of the game.
pub struct Recording {
    /// There is one at least.
    pub(super) blocks: Vec<Block>,
    pub(super) brains: LoadedBrains,
    /// In the order that they were met.
    pub(super) kinds: Vec<Kind>,
    /// Each change of each: its fields, and their values.
    pub(super) boards: BTreeMap<String, Vec<[Bytes; 2]>>,
    pub(super) scenes: Vec<Bytes>,
    /// In the order that they appeared.
    pub(super) agents: Vec<Agent>,
    /// The agents that the game gave each id to.
    pub(super) ids: HashMap<String, Vec<usize>>,
    pub(super) has_end: bool,
    pub(in crate::devtools) run: String,
    /// The page asks several things of one agent at one time.
    pub(super) last_log: Option<(Question, Log)>,
}

/// An agent, a time and a transition.
pub(super) type Question = (usize, Duration, Option<u64>);

pub(super) struct Block {
    pub frame: u64,
    pub time: Duration,
    pub entries: Box<[u8]>,
}

/// Some bytes of a block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Bytes {
    pub block: u32,
    pub start: u32,
    pub end: u32,
}

pub(super) struct Kind {
    /// What the game calls it. If it uses that name for another brain too, their ids tell them apart.
    pub name: String,
    pub id: String,
    pub graph: &'static Graph,
    /// Each change of its params.
    pub params: Vec<Bytes>,
}

pub(super) struct Agent {
    pub id: String,
    pub graph: &'static Graph,
    pub appeared: Duration,
    pub despawned: Option<Duration>,
    pub changes: Vec<Change>,
    /// Its last calls that were written out.
    pub calls: Option<Bytes>,
}

/// A part of an agent's record. Calls that are repeated at a steady pace are one change.
pub(super) struct Change {
    pub part: Part,
    pub items: Bytes,
    /// It is in `times` blocks, `every` so many from this one on.
    pub block: u32,
    pub every: u32,
    pub times: u32,
}

impl Recording {
    /// The time of its first frame, and of its last.
    pub fn span(&self) -> [Duration; 2] {
        self.ends().map(|it| it.time)
    }

    /// Whether it lacks its end, as after a crash or on a full disk. All its whole frames are there.
    pub fn is_cut_short(&self) -> bool {
        !self.has_end
    }

    /// The numbers of its first and last frames.
    pub(in crate::devtools) fn frames(&self) -> [u64; 2] {
        self.ends().map(|it| it.frame)
    }

    fn ends(&self) -> [&Block; 2] {
        [&self.blocks[0], &self.blocks[self.blocks.len() - 1]]
    }

    /// The moment that an operation's `time` names. By default it is the end.
    pub(in crate::devtools) fn time(&self, seconds: Option<f64>) -> Result<Duration> {
        /// A time that has been through a float must still name its own frame.
        const SLACK: Duration = Duration::from_micros(1);

        let [start, end] = self.span();
        let Some(seconds) = seconds else {
            return Ok(end);
        };
        let time = Duration::try_from_secs_f64(seconds).ok();
        let time = time.filter(|it| it.saturating_add(SLACK) >= start && *it <= end + SLACK);
        let time = time.ok_or_else(|| {
            let [start, end] = [start, end].map(|it| it.as_secs_f64());
            Error::invalid(format_args!(
                "the recording is from {start}s to {end}s, so it has no time {seconds}"
            ))
        })?;
        let frame = self.blocks[self.blocks_until(time + SLACK) as usize - 1].time;
        Ok(if time.abs_diff(frame) <= SLACK {
            frame
        } else {
            time
        })
    }

    /// How many blocks are at or before `time`.
    pub(super) fn blocks_until(&self, time: Duration) -> u32 {
        let count = self.blocks.partition_point(|it| it.time <= time);
        count.try_into().unwrap_or(u32::MAX)
    }

    pub(super) fn bytes(&self, bytes: Bytes) -> &[u8] {
        &self.blocks[bytes.block as usize].entries[bytes.start as usize..bytes.end as usize]
    }
}

/// For what passed the checksum and still makes no sense.
pub(super) fn damaged() -> Error {
    Error::new(ErrorCode::Invalid, "this part of the recording is damaged")
}

impl Debug for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recording")
            .field("span", &self.span())
            .field("agents", &self.agents.len())
            .finish_non_exhaustive()
    }
}
