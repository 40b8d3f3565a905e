//! The blackboard of format 1: a struct in text formats, and a map in binary ones.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::save::envelope::Key;
use crate::serial::{Keyed, Reading};

pub struct Blackboard<R>(pub R);

impl<'de, R: Keyed> Deserialize<'de> for Blackboard<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let is_text = deserializer.is_human_readable();
        let table = Table {
            record: R::default(),
            is_text,
        };
        let record = if is_text {
            deserializer.deserialize_struct(R::NAME, R::ACCEPTED, table)
        } else {
            deserializer.deserialize_map(table)
        };
        record.map(Self)
    }
}

struct Table<R> {
    record: R,
    is_text: bool,
}

impl<'de, R: Keyed> Visitor<'de> for Table<R> {
    type Value = R;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a table with the keys of `{}`", R::NAME)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<R, A::Error> {
        let mut seen = Vec::new();
        loop {
            let name = if self.is_text {
                map.next_key()?.map(|Key(name)| name)
            } else {
                map.next_key::<String>()?
            };
            let Some(name) = name else {
                return Ok(self.record);
            };
            let key = R::key_for(&name);
            let read = match key {
                Some(key) if seen.contains(&key) => return Err(Error::duplicate_field(key)),
                Some(key) => map.next_value_seed(Field(&mut self.record, key)),
                None => map.next_value().map(|IgnoredAny| ()),
            };
            read.map_err(|error| {
                Error::custom(format_args!(
                    "the blackboard field `{}`: {error}",
                    name.escape_debug()
                ))
            })?;
            seen.extend(key);
        }
    }
}

struct Field<'a, R>(&'a mut R, &'static str);

impl<'de, R: Keyed> DeserializeSeed<'de> for Field<'_, R> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.0.read_field(self.1, deserializer, Reading::Exact)
    }
}
