//! Knowing when a file has changed, and has then been left alone.

use std::format;
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::vec::Vec;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::Error;

/// How long a file must be left alone before it is read.
const SETTLE: Duration = Duration::from_millis(100);

/// How often to look for a file that is gone. Its directory may be gone too, and the watch with it.
const RETRY: Duration = Duration::from_millis(500);

#[derive(Debug)]
pub struct Watch {
    /// Absolute, in case the game changes its directory.
    path: PathBuf,
    watcher: RecommendedWatcher,
    shared: Arc<Mutex<Shared>>,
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
        let is_due = lock(&self.shared)
            .read_at
            .take_if(|due| *due <= Instant::now())
            .is_some();
        // The link may lead elsewhere now, or the directory be a new one.
        if is_due && self.follow().is_err() {
            self.try_again_later();
        }
        is_due
    }

    pub fn try_again_later(&self) {
        lock(&self.shared)
            .read_at
            .get_or_insert_with(|| Instant::now() + RETRY);
    }
}
