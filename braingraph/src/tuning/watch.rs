//! Knowing when a file has changed, and has then been left alone.
//!
//! It compares the content. File events can run out or never come, and an edit can keep both the
//! size and the time.

use std::mem;
use std::path::{self, Path, PathBuf};
use std::string::{String, ToString};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};
use std::vec::Vec;

use super::{Error, read};

/// How often the file is read.
const INTERVAL: Duration = Duration::from_millis(250);

/// How far apart the two readings are that must agree.
const SETTLE: Duration = Duration::from_millis(100);

/// What one reading gave.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
struct Version {
    bytes: Vec<u8>,
    failure: Option<String>,
}

impl Version {
    fn read(&mut self, path: &Path) {
        self.failure = read::bytes(path, &mut self.bytes)
            .err()
            .map(|error| error.to_string());
    }
}

#[derive(Debug)]
pub struct Watch {
    /// Absolute, in case the game changes its directory.
    pub path: PathBuf,
    /// The version that was last reported.
    current: Version,
    /// Another version, which has been read once.
    candidate: Option<Version>,
    /// Kept so that a reading which finds no change allocates nothing.
    latest: Version,
    read_at: Instant,
}

impl Watch {
    /// Reads the file's first version.
    pub fn new(path: &Path) -> Result<Self, Error> {
        // Files that are opened together are read in different frames.
        static OPENED: AtomicU32 = AtomicU32::new(0);
        const TURNS: u32 = 32;
        let turn = OPENED.fetch_add(1, Ordering::Relaxed) % TURNS;

        let absolute = path::absolute(path).map_err(|error| Error::new(path, error))?;
        let mut latest = Version::default();
        latest.read(&absolute);
        Ok(Self {
            path: absolute,
            current: latest.clone(),
            candidate: None,
            latest,
            read_at: Instant::now() + INTERVAL * turn / TURNS,
        })
    }

    /// The content of the version that was last reported, or why it could not be read.
    pub fn content(&self) -> Result<&[u8], &str> {
        self.current
            .failure
            .as_deref()
            .map_or(Ok(&self.current.bytes), Err)
    }

    /// Whether there is a new version. It says so once for each.
    pub fn has_changed(&mut self, now: Instant) -> bool {
        if now < self.read_at {
            return false;
        }
        self.latest.read(&self.path);
        self.read_at = now + INTERVAL;
        let candidate = self.candidate.take();
        if self.latest == self.current {
            return false;
        }
        if let Some(agreed) = candidate.filter(|candidate| *candidate == self.latest) {
            self.current = agreed;
            return true;
        }
        self.candidate = Some(mem::take(&mut self.latest));
        self.read_at = now + SETTLE;
        false
    }
}
