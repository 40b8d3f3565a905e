//! Durations as designers write them, for `#[serde(with = "braingraph::serde_duration")]`.
//!
//! The fields of params and blackboards get this by themselves. It is for the fields of your own
//! types. In a text format a duration is written as `"1.5s"`, and read from that, `"1500 ms"`, or a
//! number of seconds. In a binary format it is serde's own.
//!
//! ```
//! #[derive(serde::Deserialize)]
//! struct Volley {
//!     #[serde(with = "braingraph::serde_duration")]
//!     gap: std::time::Duration,
//! }
//!
//! let volley: Volley = serde_json::from_str(r#"{ "gap": "250 ms" }"#)?;
//! assert_eq!(volley.gap.as_millis(), 250);
//! # Ok::<(), serde_json::Error>(())
//! ```

use alloc::format;
use core::fmt;
use core::time::Duration;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Writes a duration, to the nanosecond.
///
/// # Errors
///
/// Those of the format.
pub fn serialize<S: Serializer>(duration: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
    if !serializer.is_human_readable() {
        return duration.serialize(serializer);
    }
    let seconds = format!("{}.{:09}", duration.as_secs(), duration.subsec_nanos());
    serializer.collect_str(&format_args!(
        "{}s",
        seconds.trim_end_matches('0').trim_end_matches('.')
    ))
}

/// Reads a duration.
///
/// # Errors
///
/// If it is negative, NaN or too long, or has no unit or an unknown one.
pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Duration, D::Error> {
    if deserializer.is_human_readable() {
        deserializer.deserialize_any(Written)
    } else {
        Duration::deserialize(deserializer)
    }
}

struct Written;

impl<'de> Visitor<'de> for Written {
    type Value = Duration;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"a duration, such as "1.5s", "250ms" or a number of seconds"#)
    }

    fn visit_u64<E: Error>(self, seconds: u64) -> Result<Duration, E> {
        Ok(Duration::from_secs(seconds))
    }

    fn visit_i64<E: Error>(self, seconds: i64) -> Result<Duration, E> {
        u64::try_from(seconds)
            .map(Duration::from_secs)
            .map_err(|_| negative(seconds))
    }

    fn visit_f64<E: Error>(self, seconds: f64) -> Result<Duration, E> {
        if seconds < 0.0 {
            return Err(negative(seconds));
        }
        Duration::try_from_secs_f64(seconds.abs())
            .map_err(|_| E::invalid_value(Unexpected::Float(seconds), &self))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Duration, E> {
        match text.trim().strip_prefix('-') {
            Some(magnitude) if parse(magnitude).is_some() => Err(negative(text)),
            _ => parse(text.trim()).ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self)),
        }
    }

    /// Serde's own form: `{ secs, nanos }`.
    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Duration, A::Error> {
        Duration::deserialize(MapAccessDeserializer::new(map))
    }
}

fn negative<E: Error>(value: impl fmt::Display) -> E {
    E::custom(format_args!(
        "a duration cannot be negative, and this is {value}"
    ))
}

/// Works on the digits, since a float could not give back every duration that was written.
fn parse(text: &str) -> Option<Duration> {
    const NANOS_PER_SECOND: u128 = 1_000_000_000;

    let (number, places) = match text.strip_suffix("ms") {
        Some(number) => (number.trim_end(), 6),
        None => (text.strip_suffix('s')?.trim_end(), 9),
    };
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits = || whole.bytes().chain(fraction.bytes());
    if digits().next().is_none() || !digits().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    let mut kept = digits()
        .chain(core::iter::repeat(b'0'))
        .take(whole.len() + places);
    let nanos = kept.try_fold(0_u128, |nanos, digit| {
        nanos.checked_mul(10)?.checked_add((digit - b'0').into())
    })?;
    Some(Duration::new(
        (nanos / NANOS_PER_SECOND).try_into().ok()?,
        (nanos % NANOS_PER_SECOND).try_into().ok()?,
    ))
}
