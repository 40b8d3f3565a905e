//! Knowing when a file has changed, and has then been left alone.

use std::format;
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime};
use std::vec::Vec;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::Error;

/// How long a file must be left alone before it is read.
const SETTLE: Duration = Duration::from_millis(100);

/// How often the file is looked at anyway. No event comes when a directory further up is swapped,
/// nor from some network drives.
const GLANCE: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub struct Watch {
    /// Absolute, in case the game changes its directory.
    path: PathBuf,
    watcher: RecommendedWatcher,
    shared: Arc<Mutex<Shared>>,
    /// The file's stamp when it was last looked at, and when to look again.
    stamp: Stamp,
    glance_at: Instant,
}

/// A file's size and time, or `None` if it is gone.
type Stamp = Option<(u64, Option<SystemTime>)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()))
}

/// What the watcher's thread and the game's both use.
#[derive(Debug, Default)]
struct Shared {
    /// The file, what it links to, and their directories.
    paths: Vec<PathBuf>,
    read_at: Option<Instant>,
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Watch {
    pub fn new(path: &Path) -> Result<Self, Error> {
        Self::start(path)
            .map_err(|error| Error::new(path, format!("the file cannot be watched: {error}")))
    }

    fn start(path: &Path) -> notify::Result<Self> {
        let shared = Arc::<Mutex<Shared>>::default();
        let heard = Arc::clone(&shared);
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let mut shared = lock(&heard);
            let is_elsewhere = |event: Event| {
                let names_it = event.paths.iter().any(|path| shared.paths.contains(path));
                // Reading the file is an event too.
                event.kind.is_access() || !names_it && !event.need_rescan()
            };
            if !event.is_ok_and(is_elsewhere) {
                shared.read_at = Some(Instant::now() + SETTLE);
            }
        })?;
        let mut watch = Self {
            path: path::absolute(path)?,
            watcher,
            shared,
            stamp: stamp(path),
            glance_at: Instant::now() + GLANCE,
        };
        watch.follow()?;
        Ok(watch)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Watches directories and not the file, since an editor may save by renaming another over it.
    fn follow(&mut self) -> notify::Result<()> {
        let (Some(directory), Some(name)) = (self.path.parent(), self.path.file_name()) else {
            return Err(notify::Error::path_not_found());
        };
        let link = directory.canonicalize()?.join(name);
        let files = [link.canonicalize().unwrap_or_else(|_| link.clone()), link];
        let directories = files.iter().filter_map(|file| file.parent());

        lock(&self.shared).paths = directories
            .clone()
            .map(Path::to_path_buf)
            .chain(files.clone())
            .collect();
        directories
            .into_iter()
            .try_for_each(|directory| self.watcher.watch(directory, RecursiveMode::NonRecursive))
    }

    /// Whether it is time to read the file. It says so once for each change.
    pub fn has_settled(&mut self) -> bool {
        let now = Instant::now();
        if now >= self.glance_at {
            self.glance_at = now + GLANCE;
            let stamp = stamp(&self.path);
            if std::mem::replace(&mut self.stamp, stamp) != stamp {
                lock(&self.shared).read_at.get_or_insert(now + SETTLE);
            }
        }
        let is_due = lock(&self.shared)
            .read_at
            .take_if(|due| *due <= now)
            .is_some();
        if is_due {
            self.stamp = stamp(&self.path);
            // The path may lead elsewhere now. If it leads nowhere, a glance finds it when it does.
            let _ = self.follow();
        }
        is_due
    }
}
