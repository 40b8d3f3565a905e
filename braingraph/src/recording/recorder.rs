//! The recorder that a game holds.

use core::fmt::{self, Debug};
use core::mem::{replace, take};
use core::time::Duration;
use std::io::{self, Write};

use super::agents::{Agents, INTERVAL};
use super::block::{self, Compressor};
use super::entries::Entries;
use super::format::{Entry, nanos, put};
use super::level::Level;
use super::ring::{Ring, Summary};
use super::tables::Tables;
use super::track::Encoder;
use crate::Observer;
use crate::crowd::{AgentId, CrowdObserver, LastLook};
use crate::observer::Event;
use crate::std_prelude::*;
use crate::view::{AgentKey, AgentRef, ShownGame, Tour};

/// Records what every agent does. It is also the [`CrowdObserver`] that a crowd reports to.
///
/// If it cannot write, it stops and the game goes on: see [`error`](Self::error).
pub struct Recorder {
    output: Output,
    compressor: Compressor,
    encoder: Encoder,
    agents: Agents,
    level: Level,
    /// The entries of the tables that have been written, and their number.
    tables: Vec<u8>,
    stored_brains: usize,
    next_level: Duration,
    /// It is left true if the game's code panics while a frame is read.
    is_reading: bool,
    /// Buffers.
    entries: Entries,
    block: Vec<u8>,
    compressed: Vec<u8>,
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
            stored_brains: 0,
            next_level: Duration::ZERO,
            is_reading: false,
            entries: Entries::default(),
            block: Vec::new(),
            compressed: Vec::new(),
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
        self.encoder.begin_frame(dt);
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
        (self.level, self.next_level) = (Level::default(), Duration::ZERO);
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
        self.read_level_now();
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
            self.agents.called(key);
        }
    }

    #[inline]
    pub(crate) fn hear(&mut self, key: &AgentKey, event: Event<'_>) {
        if self.is_on() {
            self.agents.called(key).hear(event, &mut self.encoder);
        }
    }

    pub(crate) fn take_last_look(&mut self, agent: &AgentRef<'_>) {
        if self.is_on() {
            self.agents.take_last_look(agent, &mut self.encoder);
        }
    }

    /// Has the params, the shared boards and the scene read with this frame, and not in their turn.
    pub(crate) fn read_level_now(&mut self) {
        self.next_level = Duration::ZERO;
    }

    pub(crate) fn read(&mut self, game: &mut ShownGame<'_>) {
        self.write_frame(|this, entries| {
            let now = this.encoder.now;
            if this.next_level <= now {
                this.next_level = now.saturating_add(INTERVAL);
                this.level
                    .update(game, &mut this.encoder.brains, &mut entries.others);
            }
            this.agents.update(game, &mut this.encoder, entries);
        });
    }

    /// Writes a block of what `fill` adds, if that is anything.
    fn write_frame(&mut self, fill: impl FnOnce(&mut Self, &mut Entries)) {
        if replace(&mut self.is_reading, false) {
            // Half of that frame is lost, so what followed it could not be opened.
            self.stop(io::Error::other(
                "the game panicked while it was being shown",
            ));
        }
        if !self.is_on() {
            return;
        }
        self.begin_segment_if_due();
        let (mut entries, next_level) = (take(&mut self.entries), self.next_level);
        self.is_reading = true;
        fill(self, &mut entries);
        self.is_reading = false;
        let known = self.tables.len();
        self.store_tables();
        self.compressed.clear();
        // An empty block now and then says that the game went on while all was still.
        if !entries.is_empty() || known < self.tables.len() || next_level != self.next_level {
            let frame = self.frame_entry();
            self.block.clear();
            put(&mut self.block, &frame);
            // A reader must have the tables before the entries that name them.
            self.block.extend(&self.tables[known..]);
            entries.move_to(&mut self.block);
            self.compressor.write(&self.block, &mut self.compressed);
        }
        self.entries = entries;

        let written = match &mut self.output {
            Output::Stream(writer) => writer
                .write_all(&self.compressed)
                .and_then(|()| writer.flush()),
            Output::Ring(ring) => ring.push(self.encoder.now, &self.compressed),
            Output::Stopped(_) => Ok(()),
        };
        if let Err(error) = written {
            self.stop(error);
        }
    }

    fn stop(&mut self, error: io::Error) {
        (self.output, self.agents) = (Output::Stopped(Some(error)), Agents::default());
    }

    fn frame_entry(&self) -> Entry<'static> {
        Entry::Frame {
            number: self.encoder.frames,
            nanos: nanos(self.encoder.now),
        }
    }

    fn begin_segment_if_due(&mut self) {
        if let Output::Ring(ring) = &self.output
            && ring.needs_segment(self.encoder.now)
        {
            let (mut frame, mut entries) = (Vec::new(), Entries::default());
            put(&mut frame, &self.frame_entry());
            self.level.summarise(&mut entries.others);
            self.agents.summarise(&self.encoder, &mut entries);
            let summary = Summary {
                frame,
                entries: entries.others,
            };
            ring.begin_segment(self.encoder.now, summary, &self.tables);
            self.compressor = Compressor::new();
        }
    }

    fn store_tables(&mut self) {
        let brains = &mut self.encoder.brains;
        while let Some(&graph) = brains.graphs.get(self.stored_brains) {
            let (mermaid, mut tables) = (graph.mermaid().expanded().to_string(), Vec::new());
            put(&mut tables, &Tables::of(graph, &mermaid, brains));
            put(
                &mut self.tables,
                &Entry::Brain {
                    number: self.stored_brains,
                    tables: &tables,
                },
            );
            self.stored_brains += 1;
        }
    }

    fn close(&mut self) -> io::Result<()> {
        self.write_frame(|this, entries| this.agents.give_ends(&mut this.encoder, entries));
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
        if self.is_on() {
            (self.agents.called_member(agent)).hear(event, &mut self.encoder);
        }
    }

    #[inline]
    fn watches(&self, _: AgentId) -> bool {
        self.is_on()
    }

    #[inline]
    fn begin_call(&mut self, agent: AgentId) {
        if self.is_on() {
            self.agents.called_member(agent);
        }
    }

    fn last_look(&mut self, agent: AgentId, look: LastLook<'_>) {
        self.take_last_look(&AgentRef::of_last_look(agent, look));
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
