//! The form of a [`Value`] for binary formats: each node is a tuple of a tag and a payload. That
//! needs no self-describing format, and also passes through serde's buffer for `flatten` and `tag`.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use serde::de::{self, DeserializeSeed, Error as _, SeqAccess, Visitor};
use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Error, MAX_DEPTH, Value, one_level_down};

/// These numbers are part of the format.
mod tag {
    /// The payload is a zero, since formats disagree about `()`.
    pub const UNIT: u8 = 0;
    pub const NONE: u8 = 1;
    pub const SOME: u8 = 2;
    pub const BOOL: u8 = 3;
    pub const I64: u8 = 4;
    pub const U64: u8 = 5;
    /// An integer beyond 64 bits, in decimal.
    pub const DIGITS: u8 = 6;
    /// The payload is the bits, which no format rounds.
    pub const F32: u8 = 7;
    pub const F64: u8 = 8;
    pub const STR: u8 = 9;
    pub const BYTES: u8 = 10;
    pub const SEQ: u8 = 11;
    /// Keys and values in turn.
    pub const MAP: u8 = 12;
}

pub fn encode(value: &Value) -> Result<impl Serialize, Error> {
    value.check_depth(MAX_DEPTH).map(|()| Tagged(value))
}

struct Tagged<'a>(&'a Value);

impl Serialize for Tagged<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Unit => (tag::UNIT, 0_u8).serialize(to),
            Value::None => (tag::NONE, 0_u8).serialize(to),
            Value::Some(inner) => (tag::SOME, Tagged(inner)).serialize(to),
            Value::Bool(value) => (tag::BOOL, value).serialize(to),
            &Value::Int(number) => match i64::try_from(number) {
                Ok(number) => (tag::I64, number).serialize(to),
                Err(_) => (tag::DIGITS, number.to_string()).serialize(to),
            },
            &Value::UInt(number) => match u64::try_from(number) {
                Ok(number) => (tag::U64, number).serialize(to),
                Err(_) => (tag::DIGITS, number.to_string()).serialize(to),
            },
            Value::F32(number) => (tag::F32, number.to_bits()).serialize(to),
            Value::F64(number) => (tag::F64, number.to_bits()).serialize(to),
            Value::Str(text) => (tag::STR, text).serialize(to),
            Value::Bytes(bytes) => (tag::BYTES, bytes).serialize(to),
            Value::Seq(items) => (tag::SEQ, TaggedList(items.iter().collect())).serialize(to),
            Value::Map(entries) => {
                let items = entries.iter().flat_map(|(key, value)| [key, value]);
                (tag::MAP, TaggedList(items.collect())).serialize(to)
            }
        }
    }
}

struct TaggedList<'a>(Vec<&'a Value>);

impl Serialize for TaggedList<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut list = to.serialize_seq(Some(self.0.len()))?;
        for item in &self.0 {
            list.serialize_element(&Tagged(item))?;
        }
        list.end()
    }
}

/// Reads one node.
#[derive(Clone, Copy)]
pub struct Node {
    levels: usize,
}

impl Node {
    pub const TOP: Self = Self {
        levels: MAX_DEPTH + 1,
    };
}

impl<'de> DeserializeSeed<'de> for Node {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_tuple(2, self)
    }
}

impl<'de> Visitor<'de> for Node {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a tag and a payload")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut pair: A) -> Result<Value, A::Error> {
        let (pair, levels) = (&mut pair, one_level_down::<A::Error>(self.levels)?);
        let inner = Self { levels };
        Ok(match next(pair)? {
            tag::UNIT => next::<u8, _>(pair).map(|_| Value::Unit)?,
            tag::NONE => next::<u8, _>(pair).map(|_| Value::None)?,
            tag::SOME => Value::Some(Box::new(
                pair.next_element_seed(inner)?.ok_or_else(cut_short)?,
            )),
            tag::BOOL => Value::Bool(next(pair)?),
            tag::I64 => Value::signed(next::<i64, _>(pair)?.into()),
            tag::U64 => Value::UInt(next::<u64, _>(pair)?.into()),
            tag::DIGITS => {
                let digits: String = next(pair)?;
                let unsigned = digits.parse().map(Value::UInt);
                unsigned
                    .or_else(|_| digits.parse().map(Value::signed))
                    .map_err(A::Error::custom)?
            }
            tag::F32 => Value::F32(f32::from_bits(next(pair)?)),
            tag::F64 => Value::F64(f64::from_bits(next(pair)?)),
            tag::STR => Value::Str(next(pair)?),
            tag::BYTES => Value::Bytes(next(pair)?),
            tag::SEQ => Value::Seq(
                pair.next_element_seed(Nodes(inner))?
                    .ok_or_else(cut_short)?,
            ),
            tag::MAP => {
                let items = pair
                    .next_element_seed(Nodes(inner))?
                    .ok_or_else(cut_short)?;
                let (mut items, mut entries) = (items.into_iter(), Vec::new());
                while let Some(key) = items.next() {
                    entries.push((key, items.next().ok_or_else(cut_short)?));
                }
                Value::Map(entries)
            }
            other => {
                return Err(A::Error::custom(format_args!(
                    "this save is damaged: no value has the tag {other}"
                )));
            }
        })
    }
}

fn next<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(pair: &mut A) -> Result<T, A::Error> {
    pair.next_element()?.ok_or_else(cut_short)
}

pub fn cut_short<E: de::Error>() -> E {
    E::custom("this save is cut short")
}

/// Reads a list of nodes. It reserves nothing, since the length may be damaged.
struct Nodes(Node);

impl<'de> DeserializeSeed<'de> for Nodes {
    type Value = Vec<Value>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Vec<Value>, D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for Nodes {
    type Value = Vec<Value>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of tagged values")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<Value>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(self.0)? {
            items.push(item);
        }
        Ok(items)
    }
}
