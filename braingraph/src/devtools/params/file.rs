//! Reading a params file, and replacing it in one step.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use super::param::Param;
use crate::devtools::error::{Error, Result};
use crate::record::stored::Stored;
use crate::std_prelude::*;
use crate::tuning::{self, read};

/// `None` if there is no such file yet.
pub fn bytes(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    match read::bytes(path, &mut bytes) {
        // A link to nothing is not a file to make.
        Err(error) if error.kind() == ErrorKind::NotFound && !path.is_symlink() => Ok(None),
        result => result.map(|()| Some(bytes)),
    }
}

/// What a game gets when it loads a file with these bytes.
pub fn load(params: &dyn Stored, path: &Path, bytes: &[u8]) -> Result<Vec<Param>> {
    read::check_size(bytes).map_err(|error| left_alone(path, error))?;
    let loaded = read::text(path, bytes).and_then(|text| params.parse(path, &text));
    Param::all(&*loaded.map_err(|error| refusal(&error))?)
}

pub fn left_alone(path: &Path, cause: impl core::fmt::Display) -> Error {
    refusal(&tuning::Error::new(path, cause))
}

fn refusal(error: &tuning::Error) -> Error {
    Error::invalid(format_args!("nothing was saved: {error}"))
}

/// Writes beside the file and renames, so that no reader and no crash sees half of it.
/// It fails if the file no longer holds `old`.
pub fn replace(path: &Path, old: Option<&[u8]>, new: &[u8]) -> io::Result<()> {
    let (target, permissions) = match old {
        // Renaming over a link would replace the link.
        Some(_) => (path.canonicalize()?, Some(path.metadata()?.permissions())),
        None => (path.into(), None),
    };
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::other("the file is read-only"));
    }
    let name = target.file_name().unwrap_or_default().display();
    let draft = target.with_file_name(format!(".{name}.{}.tmp", std::process::id()));
    let mut file = File::create_new(&draft)?;
    let write = || {
        permissions.map_or(Ok(()), |it| file.set_permissions(it))?;
        file.write_all(new)?;
        file.sync_all()?;
        drop(file);
        if bytes(path)?.as_deref() != old {
            return Err(io::Error::other("the file changed just now: try again"));
        }
        fs::rename(&draft, &target)
    };
    write().inspect_err(|_| drop(fs::remove_file(&draft)))
}
