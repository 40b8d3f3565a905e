//! Params from a TOML file, reloaded while the game runs.
//!
//! ```no_run
//! # use braingraph::prelude::*;
//! use braingraph::tuning::ParamsFile;
//! # brain! { #[brain(serde)] Grunt(c: &mut f32); params p { speed: f32 } state Walk { tick { *c += p.speed; } } }
//! # let (mut grunt, mut body, dt) = (Grunt::new(), 0.0, std::time::Duration::ZERO);
//!
//! let mut file = ParamsFile::<GruntParams>::open("params/grunt.toml")?;
//! loop {
//!     if let Err(error) = file.refresh() {
//!         eprintln!("{error}"); // The last good values stay.
//!     }
//!     grunt.with(file.params()).tick(&mut body, dt);
//! }
//! # Ok::<(), braingraph::tuning::Error>(())
//! ```

mod error;
mod read;
mod watch;

use std::path::{Path, PathBuf};
use std::string::String;

pub use error::Error;
use serde::de::DeserializeOwned;
use watch::Watch;

/// Reads params from a file, once.
///
/// # Errors
///
/// If the file cannot be read, is over 1 MiB, or is not TOML that fits `P`.
pub fn load<P: DeserializeOwned>(path: impl AsRef<Path>) -> Result<P, Error> {
    read::parse(path.as_ref(), &read::text(path.as_ref())?)
}

/// Params that follow a file.
#[derive(Debug)]
pub struct ParamsFile<P> {
    path: PathBuf,
    params: P,
    /// What the last reading gave, so that the same is not reported twice.
    seen: Result<String, Error>,
    watch: Watch,
}

impl<P: DeserializeOwned> ParamsFile<P> {
    /// Reads the file, and begins to watch it.
    ///
    /// # Errors
    ///
    /// Those of [`load`], or if the system will not watch the file's directory.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        // Watching comes first, so that no edit falls between the two. A bad path is better
        // explained by the reading.
        let watch = Watch::new(path);
        let text = read::text(path)?;
        Ok(Self {
            path: path.into(),
            params: read::parse(path, &text)?,
            seen: Ok(text),
            watch: watch?,
        })
    }

    /// The last good values.
    pub fn params(&self) -> &P {
        &self.params
    }

    /// The path, as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Reads the file again if it has changed, and says whether a new version was loaded. Call it
    /// once a frame: while nothing changes, it only asks for the file's size and time, once a second.
    ///
    /// A change is read once the file has been left alone for a tenth of a second, so that a save
    /// in several writes is read whole.
    ///
    /// # Errors
    ///
    /// Those of [`load`], once for each bad version of the file. A file that has become empty is
    /// taken to be half-written. The last good values stay, and the file is still watched.
    pub fn refresh(&mut self) -> Result<bool, Error> {
        if !self.watch.has_settled() {
            return Ok(false);
        }
        let reading = read::text(self.watch.path()).map_err(|error| error.of(&self.path));
        if reading == self.seen {
            return Ok(false);
        }
        self.seen = reading;
        let text = self.seen.as_ref().map_err(Error::clone)?;
        if text.trim().is_empty() {
            let message = "the file is empty, as if half-written: to go back to the defaults, leave a comment in it";
            return Err(Error::new(&self.path, message).at(text, 0));
        }
        self.params = read::parse(&self.path, text)?;
        Ok(true)
    }
}
