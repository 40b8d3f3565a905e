//! The recorder that a game holds.

use core::fmt::{self, Debug};
use core::mem::replace;
use core::time::Duration;
use std::io::{self, Write};

use super::agents::{Agents, INTERVAL};
use super::block::{self, Compressor};
use super::format::{Entry, nanos, put};
use super::level::Level;
use super::ring::Ring;
use super::tables::Tables;
use super::track::Encoder;
use crate::Observer;
use crate::crowd::{AgentId, CrowdObserver};
use crate::observer::Event;
use crate::std_prelude::*;
use crate::view::{AgentKey, ShownGame, Tour};

/// Records what every agent does. It is also the [`CrowdObserver`] that a crowd reports to.
///
/// If it cannot write, it stops and the game goes on: see [`error`](Self::error).
pub struct Recorder {
    output: Output,
    compressor: Compressor,
    encoder: Encoder,
    agents: Agents,
    level: Level,
    /// The entry of each brain's tables, as far as they have been written.
    tables: Vec<Vec<u8>>,
    frames: u64,
    next_level: Duration,
    /// Buffers, for a frame's entries and its compressed blocks.
    entries: Vec<u8>,
    blocks: Vec<u8>,
}

enum Output {
    Stream(Box<dyn Write + Send + Sync>),
    Ring(Ring),
    /// With the reason, unless it has been finished.
    Stopped(Option<io::Error>),
}

impl Recorder {
    /// Writes each frame to `writer` as it ends, on the game's thread, and flushes it.
    pub fn stream(mut writer: impl Write + Send + Sync + 'static) -> Self {
        Self::new(match writer.write_all(&block::header()) {
            Ok(()) => Output::Stream(Box::new(writer)),
            Err(error) => Output::Stopped(Some(error)),
        })
    }

    /// Keeps the last `length` of game time in memory, or as much of it as fits in `most_bytes`.
    pub fn ring(length: Duration, most_bytes: usize) -> (Self, Ring) {
        let ring = Ring::new(length, most_bytes);
        (Self::new(Output::Ring(ring.clone())), ring)
    }

    fn new(output: Output) -> Self {
        Self {
            output,
            compressor: Compressor::new(),
            encoder: Encoder::default(),
            agents: Agents::default(),
            level: Level::default(),
            tables: Vec::new(),
            frames: 0,
            next_level: Duration::ZERO,
            entries: Vec::new(),
            blocks: Vec::new(),
        }
    }

    /// Records the frame that has ended, and begins one of `dt`. Call it before every frame.
    ///
    /// `show` lends the game's parts to a [`Tour`]. It is called several times, so it should do
    /// nothing else. An agent that it does not show is not recorded.
    pub fn frame(&mut self, dt: Duration, mut show: impl FnMut(&mut Tour<'_>)) {
        self.read(&mut ShownGame(&mut show));
        self.begin_frame(dt);
    }

    pub(crate) fn begin_frame(&mut self, dt: Duration) {
        self.encoder.now = self.encoder.now.saturating_add(dt);
        self.frames += 1;
    }

    /// The observer for the calls of the lone brain with this name.
    pub fn observer(&mut self, name: &str) -> impl Observer + use<'_> {
        let key = AgentKey::Lone(name.into());
        self.begin_call(&key);
        move |event: Event<'_>| self.hear(&key, event)
    }

    /// Records every agent as despawned. Call it when a new level gives their ids to others.
    pub fn forget(&mut self) {
        self.write_frame(|this, entries| this.agents.remove_all(&mut this.encoder, entries));
        self.next_level = Duration::ZERO;
    }

    /// Why it has stopped, if it has. What it wrote before then still opens.
    pub fn error(&self) -> Option<&io::Error> {
        match &self.output {
            Output::Stopped(error) => error.as_ref(),
            _ => None,
        }
    }

    /// Records the last frame, and ends the recording.
    ///
    /// Dropping it does the same, but cannot read what that frame changed in blackboards and the scene.
    ///
    /// # Errors
    ///
    /// The [`error`](Self::error) that stopped it, now or earlier.
    pub fn finish(mut self, mut show: impl FnMut(&mut Tour<'_>)) -> io::Result<()> {
        self.next_level = Duration::ZERO;
        self.read(&mut ShownGame(&mut show));
        self.close()
    }

    #[inline]
    pub(crate) fn is_on(&self) -> bool {
        !matches!(self.output, Output::Stopped(_))
    }

    #[inline]
    pub(crate) fn begin_call(&mut self, key: &AgentKey) {
        if self.is_on() {
            self.agents.begin_call(key);
        }
    }

    #[inline]
    pub(crate) fn hear(&mut self, key: &AgentKey, event: Event<'_>) {
        if self.is_on() {
            self.agents.hear(key, event, &mut self.encoder);
        }
    }

    pub(crate) fn read(&mut self, game: &mut ShownGame<'_>) {
        self.write_frame(|this, entries| {
            let now = this.encoder.now;
            if this.next_level <= now {
                this.next_level = now.saturating_add(INTERVAL);
                this.level.update(game, &mut this.encoder.brains, entries);
            }
            this.agents.update(game, &mut this.encoder, entries);
        });
    }

    /// Writes a block of what `fill` adds, if that is anything.
    fn write_frame(&mut self, fill: impl FnOnce(&mut Self, &mut Vec<u8>)) {
        let (now, mut summary_len) = (self.encoder.now, None);
        self.blocks.clear();
        match &self.output {
            Output::Stopped(_) => return,
            Output::Ring(ring) if ring.needs_summary(now) => {
                self.compressor = Compressor::new();
                self.compress(true, |this, entries| {
                    entries.extend(this.tables.iter().flatten());
                    this.level.summarise(entries);
                    this.agents.summarise(&this.encoder, entries);
                });
                summary_len = Some(self.blocks.len());
            }
            _ => {}
        }
        self.compress(false, fill);
        let written = match &mut self.output {
            Output::Stream(writer) => writer.write_all(&self.blocks).and_then(|()| writer.flush()),
            Output::Ring(ring) => ring.push(now, summary_len, &self.blocks),
            Output::Stopped(_) => Ok(()),
        };
        if let Err(error) = written {
            (self.output, self.agents) = (Output::Stopped(Some(error)), Agents::default());
        }
    }

    fn compress(&mut self, is_summary: bool, fill: impl FnOnce(&mut Self, &mut Vec<u8>)) {
        let mut entries = core::mem::take(&mut self.entries);
        entries.clear();
        let frame = Entry::Frame {
            number: self.frames,
            nanos: nanos(self.encoder.now),
            is_summary,
        };
        put(&mut entries, &frame);
        let start = entries.len();
        fill(self, &mut entries);
        // A reader must have the tables before the entries that name them.
        let known = self.tables.len();
        self.store_tables();
        if known < self.tables.len() {
            entries.splice(start..start, self.tables[known..].concat());
        }
        if entries.len() > start || is_summary {
            self.compressor.write(&entries, &mut self.blocks);
        }
        self.entries = entries;
    }

    fn store_tables(&mut self) {
        let brains = &mut self.encoder.brains;
        while let Some(&graph) = brains.0.get(self.tables.len()) {
            let (mermaid, number) = (graph.mermaid().expanded().to_string(), self.tables.len());
            let (mut tables, mut entry) = (Vec::new(), Vec::new());
            put(&mut tables, &Tables::of(graph, &mermaid, brains));
            put(
                &mut entry,
                &Entry::Brain {
                    number,
                    tables: &tables,
                },
            );
            self.tables.push(entry);
        }
    }

    fn close(&mut self) -> io::Result<()> {
        self.write_frame(|this, entries| this.agents.give_calls(&mut this.encoder, entries));
        match replace(&mut self.output, Output::Stopped(None)) {
            // Without its end, a recording says that the game did not end well.
            Output::Stream(_) if std::thread::panicking() => {}
            Output::Stream(mut writer) => {
                writer.write_all(&block::head(&[]))?;
                writer.flush()?;
            }
            Output::Ring(ring) if std::thread::panicking() => ring.save_for_panic(),
            Output::Stopped(Some(error)) => return Err(error),
            Output::Ring(_) | Output::Stopped(None) => {}
        }
        Ok(())
    }
}

impl<Body> CrowdObserver<Body> for Recorder {
    #[inline]
    fn event(&mut self, agent: AgentId, _: Body, event: Event<'_>) {
        self.hear(&AgentKey::Member(agent), event);
    }

    #[inline]
    fn watches(&self, _: AgentId) -> bool {
        self.is_on()
    }

    #[inline]
    fn begin_call(&mut self, agent: AgentId) {
        self.begin_call(&AgentKey::Member(agent));
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        // `finish` is there for those who want to know.
        let _ = self.close();
    }
}

impl Debug for Recorder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder")
            .field("time", &self.encoder.now)
            .field("error", &self.error())
            .finish_non_exhaustive()
    }
}
