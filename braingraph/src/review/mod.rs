//! Keeps a page with each brain's diagram in the repository, so that a pull request shows how
//! its behaviour changed.
//!
//! Call [`assert_current`] in a test. When it fails, run the test again with
//! `BRAINGRAPH_UPDATE=1`, and commit the page with the change.
//!
//! ```no_run
//! # use braingraph::prelude::*;
//! # brain! { Grunt(c: &mut ()); state Idle; }
//! braingraph::review::assert_current(Grunt::GRAPH, "docs/enemies");
//! ```

mod diff;
mod error;
mod page;

use std::path::Path;
use std::string::String;
use std::{env, fs, io};

pub use error::Error;
pub use page::path;

use crate::graph::Graph;

/// Asserts that `<dir>/<id>.md` holds the brain's diagram as it is now.
///
/// With `BRAINGRAPH_UPDATE=1` in the environment it writes the page instead, unless `CI` is set
/// too. A relative `dir` starts at the working directory, which in a test is the package's root.
///
/// # Panics
///
/// With a diff if the page is stale, and if it is missing or cannot be read or written.
#[track_caller]
pub fn assert_current(graph: &Graph, dir: impl AsRef<Path>) {
    let in_ci = is_on("CI");
    let result = if is_on("BRAINGRAPH_UPDATE") && !in_ci {
        update(graph, dir)
    } else {
        check(graph, dir)
    };
    match result {
        Ok(()) => {}
        Err(error @ Error::Io { .. }) => panic!("{error}"),
        Err(error) => {
            let place = if in_ci { " where `CI` is not set" } else { "" };
            panic!("{error}\nTo write the page, run this test with BRAINGRAPH_UPDATE=1{place}.")
        }
    }
}

/// Compares `<dir>/<id>.md` with the brain, whatever the environment says.
///
/// # Errors
///
/// If the page is missing, stale or cannot be read.
pub fn check(graph: &Graph, dir: impl AsRef<Path>) -> Result<(), Error> {
    let path = path(graph, dir);
    let found = match fs::read(&path) {
        Ok(bytes) => String::from_utf8_lossy(&bytes).into_owned(),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            return Err(Error::Missing { path });
        }
        Err(error) => return Err(Error::Io { path, error }),
    };
    match diff::between(&found, &page::text(graph)) {
        Some(diff) => Err(Error::Stale { path, diff }),
        None => Ok(()),
    }
}

/// Writes `<dir>/<id>.md` unless it is current, and creates `dir` if need be.
///
/// # Errors
///
/// If the page cannot be written.
pub fn update(graph: &Graph, dir: impl AsRef<Path>) -> Result<(), Error> {
    if check(graph, &dir).is_ok() {
        return Ok(());
    }
    let path = path(graph, &dir);
    fs::create_dir_all(dir)
        .and_then(|()| fs::write(&path, page::text(graph)))
        .map_err(|error| Error::Io { path, error })
}

fn is_on(variable: &str) -> bool {
    env::var_os(variable).is_some_and(|value| {
        !["", "0", "false"]
            .iter()
            .any(|off| value.eq_ignore_ascii_case(off))
    })
}
