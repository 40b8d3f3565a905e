use std::fmt::{self, Display, Formatter};
use std::io;
use std::path::{Path, PathBuf};
use std::string::String;
use std::vec::Vec;

use super::Unreadable;

/// Why a brain's page is not current, or cannot be compared with it.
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
        /// What the change means, or why the page does not tell.
        sentences: Vec<String>,
    },
    /// The file is not a page or a snapshot as this version writes them.
    #[non_exhaustive]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: Unreadable,
    },
    /// Two different brains or routines, of a host and those that it uses, have the same id.
    #[non_exhaustive]
    SameId {
        /// The page that both would have.
        path: PathBuf,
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

impl Error {
    pub(super) fn io(path: &Path, error: io::Error) -> Self {
        let path = path.into();
        Self::Io { path, error }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing { path } => write!(f, "{} is missing.", path.display()),
            Self::Stale {
                path,
                diff,
                sentences,
            } => {
                writeln!(f, "{} is stale.", path.display())?;
                (sentences.iter()).try_for_each(|sentence| writeln!(f, "  * {sentence}"))?;
                write!(f, "The diff (- the page, + the brain):\n{diff}")
            }
            Self::Unreadable { path, cause } => {
                write!(f, "{} cannot be compared: {cause}.", path.display())
            }
            Self::SameId { path } => write!(
                f,
                "Two different brains or routines would have the page {}. \
                 Give one another name, or an id with `#[brain(id = \"…\")]`.",
                path.display()
            ),
            Self::Io { path, error } => write!(f, "{}: {error}", path.display()),
        }
    }
}

impl std::error::Error for Error {}
