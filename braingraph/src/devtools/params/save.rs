//! Writing params as TOML. The text is loaded again before it is used, so it cannot mislead.

use std::path::Path;

use toml_edit::DocumentMut;

use super::document::{self, NoneAs};
use super::file::{self, left_alone};
use super::lines::carry_over;
use super::param::{Param, fingerprint, stored};
use super::unsaved::Edit;
use crate::devtools::error::{Error, ErrorCode, Result};
use crate::record::Record;
use crate::record::stored::Stored;
use crate::std_prelude::*;
use crate::tuning::read;

/// A whole file that gives these params: those that differ from their defaults.
pub fn to_toml(params: &dyn Record, kind: &str) -> Result<String> {
    let name = format!("{kind}.toml");
    rewrite(stored(params)?, name.as_ref(), "", &Param::changed(params)?)
}

/// Writes the edits into the file as it is now, and gives the names of those that it wrote.
pub fn write_file(
    params: &dyn Record,
    edits: &[Edit],
    path: &Path,
    overwrites: bool,
) -> Result<Vec<String>> {
    let stored = stored(params)?;
    let old = file::bytes(path).map_err(|error| left_alone(path, error))?;
    let bytes = old.as_deref().unwrap_or_default();
    let in_file = file::load(stored, path, bytes)?;
    let is_disputed = |edit: &&Edit| {
        !edit.edited.is_in(&in_file) && (edit.in_file.iter()).any(|it| !it.is_in(&in_file))
    };
    let is_empty = bytes.trim_ascii().is_empty();
    let disputed = (edits.iter().find(is_disputed)).filter(|_| !overwrites && !is_empty);
    if let Some(theirs) = disputed.and_then(|it| it.edited.among(&in_file)) {
        let message = format!(
            "nothing was saved: `{}` has meanwhile been set to {} in {}: save with `overwrite` to replace that",
            theirs.name,
            theirs.text,
            path.display()
        );
        return Err(Error::new(ErrorCode::Conflict, message));
    }

    // A file that is new, or that an editor has just emptied, must give all that the game has.
    let mut wanted = if is_empty {
        Param::changed(params)?
    } else {
        edits.iter().map(|it| it.edited.clone()).collect()
    };
    wanted.retain(|it| !it.is_in(&in_file));
    if !wanted.is_empty() {
        let new = rewrite(stored, path, &String::from_utf8_lossy(bytes), &wanted)?;
        file::replace(path, old.as_deref(), new.as_bytes()).map_err(|it| left_alone(path, it))?;
    }
    Ok(wanted.into_iter().map(|it| it.name).collect())
}

fn rewrite(params: &dyn Stored, path: &Path, original: &str, wanted: &[Param]) -> Result<String> {
    let plain = read::text(path, original.as_bytes()).map_err(Error::invalid)?;
    let mut document: DocumentMut = plain.parse().map_err(|error| left_alone(path, error))?;
    let (printed, mut text) = (document.to_string(), original.to_owned());
    let mut loaded = file::load(params, path, original.as_bytes())?;
    for new in wanted {
        let attempt = |old, none| {
            let mut document = document.clone();
            document::put(&mut document, new, old, none)?;
            let text = carry_over(original, &printed, &document.to_string());
            let now = file::load(params, path, text.as_bytes()).ok()?;
            let expected = loaded
                .iter()
                .map(|it| if it.name == new.name { new } else { it });
            let is_right = expected.zip(&now).all(|(one, other)| is_alike(one, other));
            is_right.then_some((document, text, now))
        };
        let written = attempt(new.among(&loaded), NoneAs::Word)
            // A set is not loaded in written order, so all its items must be written.
            .or_else(|| attempt(None, NoneAs::Listed));
        (document, text, loaded) = written.ok_or_else(|| {
            let cause = format!("TOML cannot hold `{}` as {}", new.name, new.text);
            left_alone(path, cause)
        })?;
    }
    Ok(text)
}

/// Any list in the game's own types may be a set.
fn is_alike(one: &Param, other: &Param) -> bool {
    fingerprint(&one.value, true) == fingerprint(&other.value, true)
}
