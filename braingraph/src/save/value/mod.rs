//! A tree that holds any serde value. A save passes through one on its way to and from a serde
//! format, so what it keeps does not depend on what that format can say.

pub mod binary;
mod error;
pub mod plain;
mod reader;
pub mod text;
mod writer;

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

pub use error::Error;
pub use reader::Reader;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// How deep a save may nest. It bounds our recursion, and is below the limits of the common
/// formats' readers, so that a save which they could not read is refused when it is written.
pub const MAX_DEPTH: usize = 56;

/// A struct is a map sorted by key. An enum is its variant's name, or a map from that to its data.
#[derive(Debug, Clone)]
pub enum Value {
    Unit,
    None,
    Some(Box<Value>),
    Bool(bool),
    /// Always below zero.
    Int(i128),
    UInt(u128),
    F32(f32),
    F64(f64),
    Str(String),
    Bytes(Vec<u8>),
    Seq(Vec<Value>),
    Map(Vec<(Value, Value)>),
}

impl Value {
    pub fn of(value: &(impl Serialize + ?Sized)) -> Result<Self, Error> {
        value.serialize(writer::Writer)
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Error> {
        T::deserialize(Reader::new(self))
    }

    fn signed(number: i128) -> Self {
        u128::try_from(number).map_or(Self::Int(number), Self::UInt)
    }

    fn entry(key: &str, value: Self) -> Self {
        Self::Map(Vec::from([(Self::Str(key.into()), value)]))
    }

    fn as_str(&self) -> Option<&str> {
        match self {
            Self::Str(text) => Some(text),
            _ => None,
        }
    }

    /// Refuses what nests more than `levels` deep.
    fn check_depth(&self, levels: usize) -> Result<(), Error> {
        let check = |inner: &Self| inner.check_depth(one_level_down::<Error>(levels)?);
        match self {
            Self::Some(inner) => check(inner),
            Self::Seq(items) => items.iter().try_for_each(check),
            Self::Map(entries) => entries
                .iter()
                .try_for_each(|(key, value)| check(key).and_then(|()| check(value))),
            _ => Ok(()),
        }
    }
}

fn one_level_down<E: serde::de::Error>(levels: usize) -> Result<usize, E> {
    levels.checked_sub(1).ok_or_else(|| {
        E::custom(format_args!(
            "a save cannot nest more than {MAX_DEPTH} levels deep"
        ))
    })
}

/// The `f64` with the digits that `number` prints as: 0.1, and not 0.10000000149011612.
#[expect(clippy::cast_possible_truncation, reason = "it tests the way back")]
fn widen(number: f32) -> f64 {
    let short = alloc::format!("{number:e}").parse::<f64>().ok();
    let short = short.filter(|&short| (short as f32).to_bits() == number.to_bits());
    short.unwrap_or(number.into())
}
