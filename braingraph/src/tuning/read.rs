//! From a file to params, with errors that say where.

use std::format;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::string::{String, ToString};
use std::vec::Vec;

use serde::de::DeserializeOwned;

use super::Error;

const MAX_BYTES: u64 = 1 << 20;

/// The file's text, with no byte-order mark and with Unix line ends.
pub fn text(path: &Path) -> Result<String, Error> {
    let bytes = bytes(path).map_err(|error| Error::new(path, error))?;
    let text = str::from_utf8(&bytes).map_err(|error| {
        Error::new(path, "this is not UTF-8: save the file in that encoding")
            .at(&bytes, error.valid_up_to())
    })?;
    Ok(text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n"))
}

fn bytes(path: &Path) -> io::Result<Vec<u8>> {
    // Opening a pipe would hold up the game until someone wrote to it.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("this is not a regular file"));
    }
    let mut bytes = Vec::new();
    let mut file = File::open(path)?.take(MAX_BYTES + 1);
    file.read_to_end(&mut bytes)?;
    if file.limit() == 0 {
        return Err(io::Error::other("a params file may be at most 1 MiB"));
    }
    Ok(bytes)
}

pub fn parse<P: DeserializeOwned>(path: &Path, text: &str) -> Result<P, Error> {
    let locate = |error: &toml::de::Error, key: Option<String>| {
        let whole = Error::new(path, error.message());
        match error.span() {
            Some(span) => whole
                .at(text, span.start)
                .with_key(key.or_else(|| key_before(text, span.start))),
            None => whole.with_key(key),
        }
    };
    let document = toml::Deserializer::parse(text).map_err(|error| locate(&error, None))?;
    serde_path_to_error::deserialize(document).map_err(|error| {
        let is_nested = error.path().iter().next().is_some();
        locate(error.inner(), is_nested.then(|| error.path().to_string()))
    })
}

/// The key that was being written at `offset`, in text that does not parse.
fn key_before(text: &str, offset: usize) -> Option<String> {
    let is_key = |word: &&str| {
        !word.is_empty()
            && word
                .chars()
                .all(|c| c.is_alphanumeric() || "_-.".contains(c))
    };
    let line_end = text
        .get(offset..)?
        .find('\n')
        .map_or(text.len(), |length| offset + length);

    let (mut table, mut key) = (None, None);
    for line in text[..line_end].lines().map(str::trim) {
        if line.starts_with('[') {
            if let Some(name) = line
                .split(['[', ']'])
                .map(str::trim)
                .find(|part| !part.is_empty())
                .filter(is_key)
            {
                (table, key) = (Some(name), None);
            }
        } else {
            let first_word = line.split(['=', ':', ' ', '\t']).next().filter(is_key);
            key = first_word
                .filter(|word| word.starts_with(|c: char| !c.is_ascii_digit()))
                .or(key);
        }
    }
    match (table, key) {
        (Some(table), Some(key)) => Some(format!("{table}.{key}")),
        (table, key) => table.or(key).map(String::from),
    }
}
