//! Keeps a page with each brain's diagram in the repository, so that a pull request shows how
//! its behaviour changed.
//!
//! Call [`assert_current`] in a test. When it fails, run the test again with
//! `BRAINGRAPH_UPDATE=1`, and commit the page with the change.
//!
//! ```no_run
//! # use braingraph::prelude::*;
//! # brain! { Grunt(c: &mut ()); state Idle { after 1s => Idle; } }
//! braingraph::review::assert_current(Grunt::GRAPH, "docs/enemies");
//! ```
//!
//! [`compare`] tells what a change means, in sentences and in a picture.

mod change;
mod diff;
mod error;
mod page;
mod summary;

use std::path::Path;
use std::string::String;
use std::vec::Vec;
use std::{env, format, fs, io};

pub use change::{Change, Unreadable};
pub use error::Error;
pub use page::path;

use crate::graph::Graph;

/// Asserts that `<dir>/<id>.md` holds the brain's diagram as it is now, and the same of each brain
/// that it embeds and each `routine!` that it calls.
///
/// With `BRAINGRAPH_UPDATE=1` in the environment it writes the pages instead, unless `CI` is set
/// too. A relative `dir` starts at the working directory, which in a test is the package's root.
///
/// If `BRAINGRAPH_SUMMARY` names a file, it first appends the [`Change::markdown`] of each to it.
/// The earlier pages are those in the directory `BRAINGRAPH_BASE`, or without that in `dir`.
///
/// # Panics
///
/// With sentences and a diff if a page is stale, and if it is missing or cannot be read or written.
#[track_caller]
pub fn assert_current(graph: &Graph, dir: impl AsRef<Path>) {
    let (dir, in_ci) = (dir.as_ref(), is_on("CI"));
    let result = summarise(graph, dir).and_then(|()| {
        if is_on("BRAINGRAPH_UPDATE") && !in_ci {
            update(graph, dir)
        } else {
            check(graph, dir)
        }
    });
    match result {
        Ok(()) => {}
        Err(error @ (Error::Missing { .. } | Error::Stale { .. })) => {
            let place = if in_ci { " where `CI` is not set" } else { "" };
            panic!("{error}\nTo write the page, run this test with BRAINGRAPH_UPDATE=1{place}.")
        }
        Err(error) => panic!("{error}"),
    }
}

/// Compares `<dir>/<id>.md` with the brain, whatever the environment says, and then the page of
/// each brain that it embeds and each `routine!` that it calls.
///
/// # Errors
///
/// For the first page that is missing, stale or cannot be read.
pub fn check(graph: &Graph, dir: impl AsRef<Path>) -> Result<(), Error> {
    let dir = dir.as_ref();
    (with_dependencies(graph, dir)?.iter()).try_for_each(|graph| check_page(graph, dir))
}

/// Writes each page that [`check`] reads unless it is current, and creates `dir` if need be.
///
/// # Errors
///
/// If a page cannot be written.
pub fn update(graph: &Graph, dir: impl AsRef<Path>) -> Result<(), Error> {
    let dir = dir.as_ref();
    for graph in with_dependencies(graph, dir)? {
        if check_page(graph, dir).is_err() {
            let path = path(graph, dir);
            fs::create_dir_all(dir)
                .and_then(|()| fs::write(&path, page::text(graph)))
                .map_err(|error| Error::Io { path, error })?;
        }
    }
    Ok(())
}

/// Compares the brain with an earlier text of it: a page, an `insta` snapshot, or what
/// [`Graph::mermaid`] gave.
///
/// ```
/// # use braingraph::prelude::*;
/// mod before {
///     braingraph::brain! { pub Door(c: &mut ()); state Open { after 2s => Open; } }
/// }
/// brain! { Door(c: &mut ()); state Open { after 3s => Open; } }
///
/// let earlier = before::Door::GRAPH.mermaid().to_string();
/// let change = braingraph::review::compare(Door::GRAPH, &earlier)?;
/// assert_eq!(change.sentences(), ["In `Open`, `after 2s => Open` is now `after 3s => Open`."]);
/// # Ok::<(), braingraph::review::Unreadable>(())
/// ```
///
/// # Errors
///
/// If the text is damaged, has a merge conflict, or was written by an earlier version.
pub fn compare(graph: &Graph, earlier: &str) -> Result<Change, Unreadable> {
    Change::new(graph, earlier)
}

/// The same as [`compare`], with the earlier text in a file.
///
/// # Errors
///
/// If the file is missing or cannot be read, or if [`compare`] refuses its text.
pub fn compare_file(graph: &Graph, file: impl AsRef<Path>) -> Result<Change, Error> {
    let path = file.as_ref();
    compare(graph, &read(path)?).map_err(|cause| Error::Unreadable {
        path: path.into(),
        cause,
    })
}

fn check_page(graph: &Graph, dir: &Path) -> Result<(), Error> {
    let path = path(graph, dir);
    let found = read(&path)?;
    let Some(diff) = diff::between(&found, &page::text(graph)) else {
        return Ok(());
    };
    let sentences = match compare(graph, &found) {
        Ok(change) => change.sentences().to_vec(),
        Err(cause) => Vec::from([format!("Only the diff can be shown, since {cause}.")]),
    };
    Err(Error::Stale {
        path,
        diff,
        sentences,
    })
}

fn read(path: &Path) -> Result<String, Error> {
    match fs::read(path) {
        Ok(bytes) => Ok(String::from_utf8_lossy(&bytes)
            .trim_start_matches('\u{feff}')
            .into()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            Err(Error::Missing { path: path.into() })
        }
        Err(error) => Err(Error::io(path, error)),
    }
}

/// The brain, and all that its page shows only by name.
fn with_dependencies<'a>(graph: &'a Graph, dir: &Path) -> Result<Vec<&'a Graph>, Error> {
    let mut graphs = Vec::from([graph]);
    for other in graph.dependencies() {
        match graphs.iter().find(|it| it.id == other.id) {
            None => graphs.push(other),
            Some(twin) if page::text(twin) == page::text(other) => {}
            Some(_) => {
                return Err(Error::SameId {
                    path: path(other, dir),
                });
            }
        }
    }
    Ok(graphs)
}

fn summarise(graph: &Graph, dir: &Path) -> Result<(), Error> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
    let Some(file) = variable("BRAINGRAPH_SUMMARY") else {
        return Ok(());
    };
    let base = variable("BRAINGRAPH_BASE");
    if let Some(base) = base.as_deref().map(Path::new) {
        // A mistyped directory would make every brain look new.
        fs::read_dir(base).map_err(|error| Error::io(base, error))?;
    }
    let base = base.as_deref().map_or(dir, Path::new);
    (with_dependencies(graph, dir)?.iter()).try_for_each(|it| summary::add(it, base, file.as_ref()))
}

fn is_on(variable: &str) -> bool {
    env::var_os(variable).is_some_and(|value| {
        !["", "0", "false"]
            .iter()
            .any(|off| value.eq_ignore_ascii_case(off))
    })
}
