//! Appends each brain's change to one Markdown file, such as the summary of a CI job.

use std::format;
use std::fs::OpenOptions;
use std::io::{self, Read, Write};
use std::path::Path;
use std::string::String;
use std::sync::{Mutex, PoisonError};
use std::vec::Vec;

use super::change::code;
use super::{Error, compare_file, path};
use crate::graph::Graph;

/// Adds to `file` how the brain differs from its page in `base`, unless `file` says so already.
pub(super) fn add(graph: &Graph, base: &Path, file: &Path) -> Result<(), Error> {
    let name = code(graph.name);
    let text = match compare_file(graph, path(graph, base)) {
        Ok(change) => change.markdown(),
        Err(Error::Missing { .. }) => {
            format!("### {name} is new\n\nThe base has no page to compare it with.\n\n")
        }
        Err(Error::Unreadable { cause, .. }) => {
            format!(
                "### {name} was not compared\n\nIts page in the base cannot be read: {cause}.\n\n"
            )
        }
        Err(error) => return Err(error),
    };
    append_once(file, &text).map_err(|error| Error::io(file, error))
}

/// Several hosts may embed one brain, and each of their tests comes here with it.
fn append_once(file: &Path, text: &str) -> io::Result<()> {
    static WRITING: Mutex<()> = Mutex::new(());
    let _guard = WRITING.lock().unwrap_or_else(PoisonError::into_inner);

    let mut file = OpenOptions::new()
        .read(true)
        .append(true)
        .create(true)
        .open(file)?;
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    if String::from_utf8_lossy(&bytes).contains(text) {
        return Ok(());
    }
    let gap = if bytes.last().is_some_and(|it| *it != b'\n') {
        "\n\n"
    } else {
        ""
    };
    // One write, so that the text of a test in another process cannot land inside it.
    file.write_all([gap, text].concat().as_bytes())
}
