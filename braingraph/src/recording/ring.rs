//! The last seconds of a game, in memory.

use alloc::collections::VecDeque;
use alloc::sync::Arc;
use core::fmt::{self, Debug};
use core::time::Duration;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io, panic};

use super::block;
use crate::std_prelude::*;

/// The ring drops about this share of its time or its bytes at once.
const SEGMENTS: u32 = 4;

/// Gives the last seconds that a [`Recorder::ring`](super::Recorder::ring) has kept, on any thread.
#[derive(Clone)]
pub struct Ring(Arc<Mutex<Segments>>);

struct Segments {
    length: Duration,
    most_bytes: usize,
    all: VecDeque<Segment>,
    bytes: usize,
    panic_path: Option<PathBuf>,
}

/// Blocks that begin with a summary, and so need none before them.
struct Segment {
    start: Duration,
    summary_len: usize,
    blocks: Vec<u8>,
}

impl Ring {
    pub(super) fn new(length: Duration, most_bytes: usize) -> Self {
        Self(Arc::new(Mutex::new(Segments {
            length,
            most_bytes,
            all: VecDeque::new(),
            bytes: 0,
            panic_path: None,
        })))
    }

    /// A whole recording, up to the last call of [`frame`](super::Recorder::frame). The ring goes on.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut file = block::header();
        for segment in &self.lock().all {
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

    pub(super) fn needs_summary(&self, now: Duration) -> bool {
        let ring = self.lock();
        ring.all.back().is_none_or(|last| {
            now.saturating_sub(last.start) > ring.length / SEGMENTS
                || last.blocks.len() - last.summary_len > ring.most_bytes / SEGMENTS as usize
        })
    }

    /// Adds a frame's blocks. If they begin with a summary, `summary_len` is its length.
    pub(super) fn push(
        &self,
        now: Duration,
        summary_len: Option<usize>,
        blocks: &[u8],
    ) -> io::Result<()> {
        let ring = &mut *self.lock();
        let kept = match (summary_len, ring.all.back()) {
            (None, Some(last)) => last.blocks.len(),
            _ => 0,
        };
        if kept + blocks.len() > ring.most_bytes {
            return Err(io::Error::other(format!(
                "a ring of {} bytes is too small for this game: give it several times {}",
                ring.most_bytes,
                kept + blocks.len()
            )));
        }
        if let Some(summary_len) = summary_len {
            ring.all.iter_mut().for_each(|it| it.blocks.shrink_to_fit());
            ring.all.push_back(Segment {
                start: now,
                summary_len,
                blocks: Vec::new(),
            });
        }
        if let Some(last) = ring.all.back_mut() {
            last.blocks.extend(blocks);
            ring.bytes += blocks.len();
        }
        while let Some(second) = ring.all.get(1)
            && (ring.bytes > ring.most_bytes || now.saturating_sub(second.start) >= ring.length)
            && let Some(oldest) = ring.all.pop_front()
        {
            ring.bytes -= oldest.blocks.len();
        }
        Ok(())
    }

    /// None of the game's code runs under this lock, so the panic hook can take it.
    fn lock(&self) -> MutexGuard<'_, Segments> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Debug for Ring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bytes = self.lock().bytes;
        f.debug_struct("Ring")
            .field("bytes", &bytes)
            .finish_non_exhaustive()
    }
}
