//! From a file to params, with errors that say where.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::string::String;
use std::vec::Vec;

use serde::de::DeserializeOwned;

use super::{Error, place};

pub const MAX_BYTES: u64 = 1 << 20;

/// The file's text, with no byte-order mark and with Unix line ends.
pub fn text(path: &Path, bytes: &[u8]) -> Result<String, Error> {
    let text = str::from_utf8(bytes).map_err(|error| {
        Error::new(path, "this is not UTF-8: save the file in that encoding")
            .at(bytes, error.valid_up_to())
    })?;
    Ok(text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n"))
}

/// Replaces `bytes` with the file's.
pub fn bytes(path: &Path, bytes: &mut Vec<u8>) -> io::Result<()> {
    bytes.clear();
    // Opening a pipe would hold up the game until someone wrote to it.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("this is not a regular file"));
    }
    File::open(path)?.take(MAX_BYTES + 1).read_to_end(bytes)?;
    check_size(bytes)
}

pub fn check_size(bytes: &[u8]) -> io::Result<()> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err(io::Error::other("a params file may be at most 1 MiB"));
    }
    Ok(())
}

/// Parses a version after the first, which may have been caught in mid-save.
pub fn parse_edit<P: DeserializeOwned>(path: &Path, text: &str) -> Result<P, Error> {
    if text.trim().is_empty() {
        let message = "the file is empty, as if half-written: to go back to the defaults, leave a comment in it";
        return Err(Error::new(path, message).at(text, 0));
    }
    parse(path, text)
}

pub fn parse<P: DeserializeOwned>(path: &Path, text: &str) -> Result<P, Error> {
    let document = toml::Deserializer::parse(text).map_err(|error| {
        let Some(span) = error.span() else {
            return Error::new(path, error.message());
        };
        let cause = place::syntax_cause(text, span.start);
        Error::new(path, cause.as_deref().unwrap_or(error.message()))
            .at(text, span.start)
            .with_key(place::key_before(text, span.start))
    })?;
    P::deserialize(document).map_err(|error| {
        let whole = Error::new(path, error.message());
        // The span of the whole document is empty.
        match error.span().filter(|span| !span.is_empty()) {
            Some(span) => whole
                .at(text, span.start)
                .with_key(place::key_at(text, span.start)),
            None => whole,
        }
    })
}
