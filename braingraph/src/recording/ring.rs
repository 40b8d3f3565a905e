//! The last seconds of a game, in memory.

use alloc::collections::VecDeque;
use alloc::sync::Arc;
use core::fmt::{self, Debug};
use core::time::Duration;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io, panic};

use super::block::{self, Compressor};
use crate::std_prelude::*;

/// The ring drops about this share of its time or its bytes at once.
const SEGMENTS: u32 = 4;

/// Gives the last seconds that a [`Recorder::ring`](super::Recorder::ring) has kept, on any thread.
#[derive(Clone)]
pub struct Ring(Arc<Mutex<Segments>>);

struct Segments {
    length: Duration,
    most_bytes: usize,
    /// The entries of the brains' tables, which all summaries share.
    tables: Vec<u8>,
    all: VecDeque<Segment>,
    panic_path: Option<PathBuf>,
}

/// Blocks that refer to no earlier ones, and what a reader must know to begin with them.
struct Segment {
    start: Duration,
    summary: Summary,
    /// How much of the tables had been written before it.
    tables: usize,
    blocks: Vec<u8>,
}

/// The entries that say how everything stands. Only the oldest is ever needed, so none is
/// compressed before the ring is asked for its bytes.
pub(super) struct Summary {
    pub frame: Vec<u8>,
    pub entries: Vec<u8>,
}

impl Ring {
    pub(super) fn new(length: Duration, most_bytes: usize) -> Self {
        Self(Arc::new(Mutex::new(Segments {
            length,
            most_bytes,
            tables: Vec::new(),
            all: VecDeque::new(),
            panic_path: None,
        })))
    }

    /// A whole recording, up to the last call of [`frame`](super::Recorder::frame). The ring goes on.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (mut file, ring) = (block::header(), self.lock());
        if let Some(Segment {
            summary, tables, ..
        }) = ring.all.front()
        {
            let entries = [&summary.frame, &ring.tables[..*tables], &summary.entries].concat();
            Compressor::new().write(&entries, &mut file);
        }
        for segment in &ring.all {
            file.extend(&segment.blocks);
        }
        file.extend(block::head(&[]));
        file
    }

    /// Writes [that recording](Self::to_bytes) to a file.
    ///
    /// # Errors
    ///
    /// Whatever the system refuses. A file that was at `path` then stays as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        // Threads that panic together would write the same draft.
        static SAVING: Mutex<()> = Mutex::new(());

        let _turn = SAVING.lock();
        let mut draft = path.as_ref().as_os_str().to_owned();
        draft.push(".part");
        let saved = fs::write(&draft, self.to_bytes()).and_then(|()| fs::rename(&draft, path));
        saved.inspect_err(|_| _ = fs::remove_file(&draft))
    }

    /// Has a panic on any thread [`save`](Self::save) the ring, and then go on to the earlier panic hook.
    ///
    /// If the panic unwinds and drops the recorder, the file also gets the frame that panicked.
    pub fn save_on_panic(&self, path: impl Into<PathBuf>) {
        if self.lock().panic_path.replace(path.into()).is_some() {
            return;
        }
        // A hook is never removed, so it must not keep the ring alive.
        let (ring, earlier) = (Arc::downgrade(&self.0), panic::take_hook());
        panic::set_hook(Box::new(move |panic| {
            if let Some(ring) = ring.upgrade() {
                Self(ring).save_for_panic();
            }
            earlier(panic);
        }));
    }

    pub(super) fn save_for_panic(&self) {
        let path = self.lock().panic_path.clone();
        if let Some(path) = path
            && let Err(error) = self.save(&path)
        {
            // `eprintln!` could panic, and a second panic aborts.
            let message = format!(
                "the recording cannot be saved to {}: {error}\n",
                path.display()
            );
            let _ = io::Write::write_all(&mut io::stderr(), message.as_bytes());
        }
    }

    pub(super) fn needs_segment(&self, now: Duration) -> bool {
        let ring = self.lock();
        ring.all.back().is_none_or(|last| {
            now.saturating_sub(last.start) > ring.length / SEGMENTS
                || last.blocks.len() > ring.most_bytes / SEGMENTS as usize
        })
    }

    /// `tables` are all that have been written so far.
    pub(super) fn begin_segment(&self, start: Duration, mut summary: Summary, tables: &[u8]) {
        let ring = &mut *self.lock();
        ring.tables.extend(&tables[ring.tables.len()..]);
        summary.entries.shrink_to_fit();
        ring.all.iter_mut().for_each(|it| it.blocks.shrink_to_fit());
        ring.all.push_back(Segment {
            start,
            summary,
            tables: tables.len(),
            blocks: Vec::new(),
        });
    }

    /// Adds a frame's block, and drops what is too old or does not fit.
    pub(super) fn push(&self, now: Duration, block: &[u8]) -> io::Result<()> {
        let ring = &mut *self.lock();
        let least = ring.tables.len() + ring.all.back().map_or(0, Segment::bytes) + block.len();
        if least > ring.most_bytes {
            ring.all.retain(|it| !it.blocks.is_empty());
            return Err(io::Error::other(format!(
                "a ring of {} bytes is too small for this game: give it several times {least}",
                ring.most_bytes
            )));
        }
        if let Some(last) = ring.all.back_mut() {
            last.blocks.extend(block);
        }
        while let Some(second) = ring.all.get(1)
            && (now.saturating_sub(second.start) >= ring.length || ring.bytes() > ring.most_bytes)
        {
            ring.all.pop_front();
        }
        Ok(())
    }

    /// None of the game's code runs under this lock, so the panic hook can take it.
    fn lock(&self) -> MutexGuard<'_, Segments> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Segments {
    fn bytes(&self) -> usize {
        self.tables.len() + self.all.iter().map(Segment::bytes).sum::<usize>()
    }
}

impl Segment {
    fn bytes(&self) -> usize {
        self.summary.entries.len() + self.blocks.len()
    }
}

impl Debug for Ring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bytes = self.lock().bytes();
        f.debug_struct("Ring")
            .field("bytes", &bytes)
            .finish_non_exhaustive()
    }
}
