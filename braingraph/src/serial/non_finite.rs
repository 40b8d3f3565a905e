//! Infinity and NaN as text, since JSON has no such numbers.
//!
//! In an enum with `#[serde(tag)]` or `untagged`, a value is read before its type is known. So a
//! real string with one of these spellings is written with a `$` in front.

pub const NAN_IN_PARAMS: &str = "a param cannot be NaN, since every comparison with it is false";

/// The text for a number that is not finite.
pub fn text(number: f64) -> &'static str {
    if number.is_nan() {
        "NaN"
    } else if number > 0.0 {
        "inf"
    } else {
        "-inf"
    }
}

/// The number for which [`text`] gives this.
pub fn number(text: &str) -> Option<f64> {
    match text {
        "NaN" => Some(f64::NAN),
        "inf" => Some(f64::INFINITY),
        "-inf" => Some(f64::NEG_INFINITY),
        _ => None,
    }
}

/// Whether a string must be written with a `$` in front.
pub fn needs_escape(text: &str) -> bool {
    number(text.trim_start_matches('$')).is_some()
}

/// The string without that `$`, if it has one.
pub fn unescape(text: &str) -> Option<&str> {
    text.strip_prefix('$').filter(|rest| needs_escape(rest))
}
