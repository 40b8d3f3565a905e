use std::fmt::{self, Display, Formatter};
use std::io;
use std::path::PathBuf;
use std::string::String;

/// Why a brain's page is not current.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// There is no page yet.
    #[non_exhaustive]
    Missing {
        /// Where it belongs.
        path: PathBuf,
    },
    /// The page differs from the brain.
    #[non_exhaustive]
    Stale {
        /// The page.
        path: PathBuf,
        /// The lines to remove from it and add to it, among their neighbours.
        diff: String,
    },
    /// The page could not be read or written.
    #[non_exhaustive]
    Io {
        /// The page.
        path: PathBuf,
        /// What the system said.
        error: io::Error,
    },
}

impl Display for Error {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing { path } => write!(f, "{} is missing.", path.display()),
            Self::Stale { path, diff } => {
                write!(
                    f,
                    "{} is stale (- the page, + the brain):\n{diff}",
                    path.display()
                )
            }
            Self::Io { path, error } => write!(f, "{}: {error}", path.display()),
        }
    }
}

impl std::error::Error for Error {}
