//! The form of a [`Value`] for text formats. It uses only what they all keep: maps with string keys,
//! lists, strings, bools, `i64`s and short floats. All else is escaped with `$`.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Error, MAX_DEPTH, Value, widen};

/// How `serde_json` hands over a float when its feature `arbitrary_precision` is on.
const JSON_NUMBER: &str = "$serde_json::private::Number";

pub fn encode(value: &Value) -> Result<Value, Error> {
    let text = escape(value);
    text.check_depth(MAX_DEPTH).map(|()| text)
}

fn escape(value: &Value) -> Value {
    match value {
        Value::Unit => Value::Str("$unit".into()),
        Value::None => Value::Str("$none".into()),
        Value::Some(inner) => match **inner {
            Value::Unit | Value::None | Value::Some(_) => Value::entry("$some", escape(inner)),
            _ => escape(inner),
        },
        &Value::Int(number) if i64::try_from(number).is_err() => Value::Str(format!("${number}")),
        &Value::UInt(number) if i64::try_from(number).is_err() => Value::Str(format!("${number}")),
        &Value::F32(number) => escape_float(widen(number)),
        &Value::F64(number) => escape_float(number),
        Value::Str(text) if text.starts_with('$') => Value::Str(format!("${text}")),
        Value::Bool(_) | Value::Int(_) | Value::UInt(_) | Value::Str(_) => value.clone(),
        Value::Bytes(bytes) => {
            let bytes = bytes.iter().map(|&byte| Value::UInt(byte.into()));
            Value::entry("$bytes", Value::Seq(bytes.collect()))
        }
        Value::Seq(items) => Value::Seq(items.iter().map(escape).collect()),
        Value::Map(entries) => {
            let pairs = entries
                .iter()
                .map(|(key, value)| (escape(key), escape(value)));
            if has_ascending_names(entries) {
                return Value::Map(pairs.collect());
            }
            let pairs = pairs.map(|pair| Value::Seq(<[_; 2]>::from(pair).into()));
            Value::entry("$map", Value::Seq(pairs.collect()))
        }
    }
}

/// A format may reorder an object's keys, so only a map that sorting gives back is written as one.
fn has_ascending_names(entries: &[(Value, Value)]) -> bool {
    let keys = || entries.iter().map(|(key, _)| key.as_str());
    keys().all(|key| key.is_some()) && keys().is_sorted_by(|one, next| one < next)
}

/// By default `serde_json` parses a float exactly only if its digits and its power of ten both fit an `f64`.
fn escape_float(number: f64) -> Value {
    let text = format!("{number:e}");
    let digits = text
        .bytes()
        .take_while(|&byte| byte != b'e')
        .filter(u8::is_ascii_digit);
    if number == 0.0 || (digits.count() <= 14 && (1e-8..1e14).contains(&number.abs())) {
        Value::F64(number)
    } else {
        Value::Str(format!("${number:?}"))
    }
}

pub fn decode(text: Value) -> Result<Value, Error> {
    Ok(match text {
        // A `null` can only have been put there by hand.
        Value::Unit => Value::None,
        // RON says `f32` for any number that one can hold.
        Value::F32(number) => Value::F64(number.into()),
        Value::Str(text) => decode_string(text)?,
        Value::Seq(items) => Value::Seq(items.into_iter().map(decode).collect::<Result<_, _>>()?),
        Value::Map(entries) => match <[_; 1]>::try_from(entries) {
            Ok([(Value::Str(key), inner)]) if key.starts_with('$') && !key.starts_with("$$") => {
                decode_escape(&key, inner)?
            }
            Ok(entry) => decode_object(entry.into())?,
            Err(entries) => decode_object(entries)?,
        },
        other => other,
    })
}

fn decode_string(text: String) -> Result<Value, Error> {
    Ok(match text.strip_prefix('$') {
        None => Value::Str(text),
        Some("unit") => Value::Unit,
        Some("none") => Value::None,
        Some(rest) if rest.starts_with('$') => Value::Str(rest.into()),
        Some(rest) => number(rest).ok_or_else(|| bad_escape(&text))?,
    })
}

fn number(text: &str) -> Option<Value> {
    if text
        .bytes()
        .all(|byte| byte == b'-' || byte.is_ascii_digit())
    {
        let unsigned = text.parse().map(Value::UInt);
        return unsigned.or_else(|_| text.parse().map(Value::signed)).ok();
    }
    let number = text.parse::<f64>().ok()?;
    (!number.is_infinite() || text.ends_with("inf")).then_some(Value::F64(number))
}

fn decode_escape(key: &str, inner: Value) -> Result<Value, Error> {
    let pair = |pair| match pair {
        Value::Seq(pair) => {
            let [key, value] = pair.try_into().map_err(|_| bad_escape("$map"))?;
            Ok((decode(key)?, decode(value)?))
        }
        _ => Err(bad_escape("$map")),
    };
    match (key, inner) {
        ("$some", inner) => Ok(Value::Some(Box::new(decode(inner)?))),
        ("$bytes", bytes) => bytes.read().map(Value::Bytes),
        ("$map", Value::Seq(pairs)) => pairs
            .into_iter()
            .map(pair)
            .collect::<Result<_, _>>()
            .map(Value::Map),
        (JSON_NUMBER, Value::Str(text)) => number(&text).ok_or_else(|| bad_escape(key)),
        _ => Err(bad_escape(key)),
    }
}

fn decode_object(entries: Vec<(Value, Value)>) -> Result<Value, Error> {
    let mut decoded = Vec::new();
    for (key, value) in entries {
        let Value::Str(key) = decode(key)? else {
            return Err(Error::new("a key is not a string"));
        };
        let value = decode(value).map_err(|error| error.inside(key.escape_debug()))?;
        decoded.push((key, value));
    }
    decoded.sort_by(|one, other| one.0.cmp(&other.0));
    if let Some(twins) = decoded.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        return Err(Error::new("this key is there twice").inside(twins[0].0.escape_debug()));
    }
    let entries = decoded
        .into_iter()
        .map(|(key, value)| (Value::Str(key), value));
    Ok(Value::Map(entries.collect()))
}

fn bad_escape(text: &str) -> Error {
    Error::new(format_args!(
        "`{}` is not a valid escape (a string that begins with `$` is written with `$$`)",
        text.escape_debug()
    ))
}
