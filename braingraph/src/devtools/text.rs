//! Reading values as people and models type them.

use serde_json::Value;

use super::error::Result;
use crate::serial::duration_text;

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
