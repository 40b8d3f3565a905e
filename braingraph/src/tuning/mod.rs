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
mod place;
pub(crate) mod read;
mod watch;

use std::path::{Path, PathBuf};
use std::string::String;
use std::time::Instant;
use std::vec::Vec;

pub use error::Error;
use serde::de::DeserializeOwned;
use watch::Watch;

/// Reads params from a file, once.
///
/// # Errors
///
/// If the file cannot be read, is over 1 MiB, or is not TOML that fits `P`.
pub fn load<P: DeserializeOwned>(path: impl AsRef<Path>) -> Result<P, Error> {
    let (path, mut bytes) = (path.as_ref(), Vec::new());
    read::bytes(path, &mut bytes).map_err(|error| Error::new(path, error))?;
    read::parse(path, &read::text(path, &bytes)?)
}

/// Params that follow a file.
#[derive(Debug)]
pub struct ParamsFile<P> {
    path: PathBuf,
    params: P,
    watch: Watch,
}

impl<P: DeserializeOwned> ParamsFile<P> {
    /// Reads the file, and begins to watch it.
    ///
    /// # Errors
    ///
    /// Those of [`load`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let watch = Watch::new(path)?;
        Ok(Self {
            path: path.into(),
            params: read::parse(path, &text(path, &watch)?)?,
            watch,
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

    /// The path that is watched, which stays right if the game changes its directory.
    #[cfg(all(feature = "devtools", feature = "bevy_0_20"))]
    pub(crate) fn absolute_path(&self) -> &Path {
        &self.watch.path
    }

    /// Reads the file again if it has changed, and says whether a new version was loaded. Call it
    /// once a frame: while nothing changes, it reads the file four times a second and allocates
    /// nothing.
    ///
    /// A change is taken once two readings a tenth of a second apart agree, so that a save
    /// in several writes is read whole.
    ///
    /// # Errors
    ///
    /// Those of [`load`], once for each bad version of the file. A file that has become empty is
    /// taken to be half-written. The last good values stay, and the file is still watched.
    pub fn refresh(&mut self) -> Result<bool, Error> {
        if !self.watch.has_changed(Instant::now()) {
            return Ok(false);
        }
        self.params = read::parse_edit(&self.path, &text(&self.path, &self.watch)?)?;
        Ok(true)
    }
}

fn text(path: &Path, watch: &Watch) -> Result<String, Error> {
    read::text(
        path,
        watch
            .content()
            .map_err(|failure| Error::new(path, failure))?,
    )
}
