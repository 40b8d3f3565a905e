//! Values to text and back.

use core::fmt::{self, Debug, Display, Write};

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::error::{Error, Result};
use super::prelude::*;
use crate::serial::duration_text;

/// The most bytes of one value that are kept. A blackboard may hold a whole map.
const LONGEST: usize = 2000;

/// The text of `value`. Formatting stops at the limit, so a huge value costs the game little.
pub(super) fn clip(value: impl Display) -> String {
    struct Clipped(String);

    impl Write for Clipped {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            for letter in text.chars() {
                if self.0.len() >= LONGEST {
                    return Err(fmt::Error);
                }
                self.0.push(letter);
            }
            Ok(())
        }
    }

    let mut text = Clipped(String::new());
    if write!(text, "{value}").is_err() {
        text.0.push('…');
    }
    text.0
}

pub(super) fn debug(value: &dyn Debug) -> String {
    clip(format_args!("{value:?}"))
}

/// Tries `value`, and then the JSON in it if it is a string: forms and models both send `"1.5"`.
pub(super) fn leniently<T>(
    value: &Value,
    mut attempt: impl FnMut(&Value) -> Result<T>,
) -> Result<T> {
    attempt(value).or_else(|error| match value.as_str().map(serde_json::from_str) {
        Some(Ok(inner)) => attempt(&inner),
        _ => Err(error),
    })
}

/// What a string that does not fit a variable may mean: the JSON in it, or a duration.
pub(super) fn reread(value: &Value) -> Value {
    let inner = value.as_str().and_then(|text| {
        let duration = || serde_json::to_value(duration_text::parse(text)?).ok();
        serde_json::from_str(text).ok().or_else(duration)
    });
    inner.unwrap_or_else(|| value.clone())
}

pub(crate) fn signal<S: DeserializeOwned>(value: &Value) -> Result<S> {
    leniently(value, |value| {
        S::deserialize(value).map_err(|error| Error::misfit("bad signal", error))
    })
}
