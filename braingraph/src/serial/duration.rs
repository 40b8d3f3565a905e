//! Durations as designers write them, for `#[serde(with = "braingraph::serde_duration")]`.
//!
//! The fields of params and blackboards get this by themselves. It is for the fields of your own
//! types. In a text format a duration is written as `"1.5s"`, and read from that, `"1500 ms"`,
//! `"1min 30s"`, a number of seconds, or `inf` for `Duration::MAX`.
//!
//! In a binary format it is serde's own.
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
use serde::de::{Error, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::duration_text::parse;
use super::typing;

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
/// If it is negative, NaN or too long, or has an unknown unit.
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
        if seconds.is_infinite() {
            return Ok(Duration::MAX);
        }
        Duration::try_from_secs_f64(seconds.abs())
            .map_err(|_| E::invalid_value(Unexpected::Float(seconds), &self))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Duration, E> {
        match text.trim().strip_prefix('-') {
            Some(magnitude) if parse(magnitude).is_some() => Err(negative(text)),
            _ => parse(text).ok_or_else(|| {
                typing::error(text)
                    .unwrap_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
            }),
        }
    }

    /// Serde's own form in a binary format. It gets here through the buffer of `flatten`, `tag` or
    /// `untagged`, which claims to be text. A `[1, 5]` that someone typed must not pass for it.
    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Duration, A::Error> {
        if list.size_hint() == Some(2)
            && let Ok(Some(seconds)) = list.next_element()
            && let Ok(Some(Nanos(nanos @ ..1_000_000_000))) = list.next_element()
        {
            return Ok(Duration::new(seconds, nanos));
        }
        Err(Error::invalid_type(Unexpected::Seq, &self))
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

/// Nanoseconds as a binary format gives them: unsigned, in at most 32 bits. TOML and JSON give
/// their integers in 64.
struct Nanos(u32);

impl<'de> Deserialize<'de> for Nanos {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NanosVisitor).map(Self)
    }
}

struct NanosVisitor;

impl Visitor<'_> for NanosVisitor {
    type Value = u32;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("nanoseconds")
    }

    fn visit_u8<E>(self, nanos: u8) -> Result<u32, E> {
        Ok(nanos.into())
    }

    fn visit_u16<E>(self, nanos: u16) -> Result<u32, E> {
        Ok(nanos.into())
    }

    fn visit_u32<E>(self, nanos: u32) -> Result<u32, E> {
        Ok(nanos)
    }
}
