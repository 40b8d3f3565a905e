//! A record as a table of keys. Keys are names in binary formats too, so that fields can be added
//! and reordered.

use alloc::vec::Vec;
use core::fmt;

use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, Visitor};
use serde::ser::{SerializeMap, SerializeStruct};
use serde::{Deserializer, Serialize, Serializer};

/// A record that was declared with `#[brain(serde)]`.
pub trait Keyed: Clone + Default {
    /// The type's name.
    const NAME: &'static str;
    /// The fields' names.
    const KEYS: &'static [&'static str];
    /// Whether an unknown key is refused. In params it is a slip. In a save, it is a field that a
    /// patch has removed.
    const IS_STRICT: bool;

    /// Writes every field.
    fn write_fields<W: FieldWriter>(&self, writer: &mut W) -> Result<(), W::Error>;

    /// Reads the field `key`, which is left as it was if that fails.
    fn read_field<'de, D: Deserializer<'de>>(
        &mut self,
        key: &str,
        value: D,
    ) -> Result<(), D::Error>;
}

impl Keyed for () {
    const NAME: &'static str = "Blackboard";
    const KEYS: &'static [&'static str] = &[];
    const IS_STRICT: bool = false;

    fn write_fields<W: FieldWriter>(&self, _: &mut W) -> Result<(), W::Error> {
        Ok(())
    }

    fn read_field<'de, D: Deserializer<'de>>(&mut self, key: &str, _: D) -> Result<(), D::Error> {
        Err(Error::unknown_field(key, Self::KEYS))
    }
}

/// A struct or a map that is being written.
pub trait FieldWriter {
    /// The format's error.
    type Error;

    /// Writes one field.
    fn field(&mut self, key: &'static str, value: &impl Serialize) -> Result<(), Self::Error>;
}

struct AsStruct<S>(S);
struct AsMap<S>(S);

impl<S: SerializeStruct> FieldWriter for AsStruct<S> {
    type Error = S::Error;

    fn field(&mut self, key: &'static str, value: &impl Serialize) -> Result<(), S::Error> {
        self.0.serialize_field(key, value)
    }
}

impl<S: SerializeMap> FieldWriter for AsMap<S> {
    type Error = S::Error;

    fn field(&mut self, key: &'static str, value: &impl Serialize) -> Result<(), S::Error> {
        self.0.serialize_entry(key, value)
    }
}

/// Writes a record. Binary formats drop a struct's keys, so they get a map.
pub fn save<R: Keyed, S: Serializer>(record: &R, serializer: S) -> Result<S::Ok, S::Error> {
    if serializer.is_human_readable() {
        let mut writer = AsStruct(serializer.serialize_struct(R::NAME, R::KEYS.len())?);
        record.write_fields(&mut writer)?;
        writer.0.end()
    } else {
        let mut writer = AsMap(serializer.serialize_map(Some(R::KEYS.len()))?);
        record.write_fields(&mut writer)?;
        writer.0.end()
    }
}

/// Reads a record, in which a missing key keeps the value that it has in `base`.
pub fn load<'de, R: Keyed, D: Deserializer<'de>>(base: R, deserializer: D) -> Result<R, D::Error> {
    read(base, R::IS_STRICT, deserializer)
}

/// Reads a record that is a field of another. It may be in params, so it refuses unknown keys.
pub fn load_nested<'de, R: Keyed, D: Deserializer<'de>>(
    base: R,
    deserializer: D,
) -> Result<R, D::Error> {
    read(base, true, deserializer)
}

fn read<'de, R: Keyed, D: Deserializer<'de>>(
    base: R,
    is_strict: bool,
    deserializer: D,
) -> Result<R, D::Error> {
    let is_text = deserializer.is_human_readable();
    let table = Table {
        record: base,
        is_strict,
        is_text,
    };
    if is_text {
        deserializer.deserialize_struct(R::NAME, R::KEYS, table)
    } else {
        deserializer.deserialize_map(table)
    }
}

struct Table<R> {
    record: R,
    is_strict: bool,
    is_text: bool,
}

impl<'de, R: Keyed> Visitor<'de> for Table<R> {
    type Value = R;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a table with the keys of `{}`", R::NAME)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<R, A::Error> {
        let known = Key {
            keys: R::KEYS,
            is_strict: self.is_strict,
            is_identifier: self.is_text,
        };
        let mut seen = Vec::new();
        while let Some(key) = map.next_key_seed(known)? {
            match key {
                Some(key) if seen.contains(&key) => return Err(Error::duplicate_field(key)),
                Some(key) => map.next_value_seed(Value(&mut self.record, key))?,
                None => _ = map.next_value::<IgnoredAny>()?,
            }
            seen.extend(key);
        }
        Ok(self.record)
    }
}

/// Reads a key. Refusing an unknown one in here lets the format point at it.
#[derive(Clone, Copy)]
struct Key {
    keys: &'static [&'static str],
    is_strict: bool,
    is_identifier: bool,
}

impl<'de> DeserializeSeed<'de> for Key {
    type Value = Option<&'static str>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        if self.is_identifier {
            deserializer.deserialize_identifier(self)
        } else {
            deserializer.deserialize_str(self)
        }
    }
}

impl Visitor<'_> for Key {
    type Value = Option<&'static str>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a field")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Self::Value, E> {
        match self.keys.iter().copied().find(|&key| key == name) {
            None if self.is_strict => Err(E::unknown_field(name, self.keys)),
            key => Ok(key),
        }
    }
}

struct Value<'a, R>(&'a mut R, &'static str);

impl<'de, R: Keyed> DeserializeSeed<'de> for Value<'_, R> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.0.read_field(self.1, deserializer)
    }
}
