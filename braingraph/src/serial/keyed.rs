//! A record as a table of keys. Keys are names in binary formats too, so that fields can be added
//! and reordered.

use alloc::vec::Vec;
use core::cell::Cell;
use core::fmt;
use core::marker::PhantomData;

use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, Visitor};
use serde::ser::{SerializeMap, SerializeStruct};
use serde::{Deserializer, Serialize, Serializer};

/// A record that was declared with `#[brain(serde)]`.
pub trait Keyed: Clone + Default {
    /// The type's name.
    const NAME: &'static str;
    /// The names of the fields that are stored.
    const KEYS: &'static [&'static str];
    /// The names of the fields with `#[serde(skip)]`, which are not in `KEYS`.
    const SKIPPED: &'static [&'static str];
    /// Every key that a table may have. Serde's `flatten` hands over no others.
    const ACCEPTED: &'static [&'static str];
    /// Whether an unknown key is refused. In params it is a slip. In a save, it is a field that a
    /// patch has removed.
    const IS_STRICT: bool;

    /// The entry of `KEYS` that has this name, or had it before.
    fn key_for(name: &str) -> Option<&'static str>;

    /// Writes every field of `KEYS`, with no adapter at any level.
    fn write_fields<W: FieldWriter>(&self, writer: &mut W) -> Result<(), W::Error>;

    /// Reads the field `key` of `KEYS` from a deserializer that has its adapter, if it is to have one.
    fn read_value<'de, D: Deserializer<'de>>(
        &mut self,
        key: &str,
        value: D,
        context: Context<'_>,
    ) -> Result<(), D::Error>;

    /// Reads the field `key`, which is left as it was if that fails.
    fn read_field<'de, D: Deserializer<'de>>(
        &mut self,
        key: &str,
        value: D,
        reading: Reading,
    ) -> Result<(), D::Error> {
        let key = Self::key_for(key).ok_or_else(|| not_stored::<Self, _>(key))?;
        self.read_value(
            key,
            value,
            Context {
                reading,
                saw_none: None,
            },
        )
    }
}

/// How values are read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    /// As `write_fields` wrote them, with no adapter at any level.
    Exact,
    /// In a text format, also as people type them.
    Lenient,
}

/// What a record passes down to the records in its fields.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    reading: Reading,
    saw_none: Option<&'a Cell<bool>>,
}

/// The error for a name that is not in `R::KEYS`.
pub fn not_stored<R: Keyed, E: Error>(name: &str) -> E {
    if R::SKIPPED.contains(&name) {
        E::custom(format_args!(
            "`{name}` has `#[serde(skip)]`, so only code can set it"
        ))
    } else {
        E::unknown_field(name, R::KEYS)
    }
}

impl Keyed for () {
    const NAME: &'static str = "Blackboard";
    const KEYS: &'static [&'static str] = &[];
    const SKIPPED: &'static [&'static str] = &[];
    const ACCEPTED: &'static [&'static str] = &[];
    const IS_STRICT: bool = false;

    fn key_for(_: &str) -> Option<&'static str> {
        None
    }

    fn write_fields<W: FieldWriter>(&self, _: &mut W) -> Result<(), W::Error> {
        Ok(())
    }

    fn read_value<'de, D: Deserializer<'de>>(
        &mut self,
        key: &str,
        _: D,
        _: Context<'_>,
    ) -> Result<(), D::Error> {
        Err(not_stored::<Self, _>(key))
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
    let context = Context {
        reading: Reading::Lenient,
        saw_none: None,
    };
    read(base, R::IS_STRICT, deserializer, context)
}

/// Reads a record that is a field of another. It may be in params, so it refuses unknown keys,
/// except in a save.
pub fn load_nested<'de, R: Keyed, D: Deserializer<'de>>(
    base: R,
    deserializer: D,
    context: Context<'_>,
) -> Result<R, D::Error> {
    read(
        base,
        context.reading == Reading::Lenient,
        deserializer,
        context,
    )
}

fn read<'de, R: Keyed, D: Deserializer<'de>>(
    base: R,
    is_strict: bool,
    deserializer: D,
    context: Context<'_>,
) -> Result<R, D::Error> {
    let is_text = deserializer.is_human_readable();
    let table = Table {
        record: base,
        is_strict,
        is_text,
        context,
    };
    if is_text {
        deserializer.deserialize_struct(R::NAME, R::ACCEPTED, table)
    } else {
        deserializer.deserialize_map(table)
    }
}

struct Table<'a, R> {
    record: R,
    is_strict: bool,
    is_text: bool,
    context: Context<'a>,
}

impl<'de, R: Keyed> Visitor<'de> for Table<'_, R> {
    type Value = R;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a table with the keys of `{}`", R::NAME)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<R, A::Error> {
        let known = || Key::<R> {
            record: PhantomData,
            is_strict: self.is_strict,
            is_identifier: self.is_text,
        };
        let mut seen = Vec::new();
        while let Some(key) = map.next_key_seed(known())? {
            match key {
                Some(key) if seen.contains(&key) => return Err(Error::duplicate_field(key)),
                Some(key) => map.next_value_seed(Value(&mut self.record, key, self.context))?,
                None => _ = map.next_value::<IgnoredAny>()?,
            }
            seen.extend(key);
        }
        Ok(self.record)
    }
}

/// Reads a key. Refusing an unknown one in here lets the format point at it.
struct Key<R> {
    record: PhantomData<R>,
    is_strict: bool,
    is_identifier: bool,
}

impl<'de, R: Keyed> DeserializeSeed<'de> for Key<R> {
    type Value = Option<&'static str>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        if self.is_identifier {
            deserializer.deserialize_identifier(self)
        } else {
            deserializer.deserialize_str(self)
        }
    }
}

impl<R: Keyed> Visitor<'_> for Key<R> {
    type Value = Option<&'static str>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a field")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Self::Value, E> {
        match R::key_for(name) {
            None if self.is_strict => Err(not_stored::<R, E>(name)),
            key => Ok(key),
        }
    }
}

struct Value<'a, R>(&'a mut R, &'static str, Context<'a>);

impl<'de, R: Keyed> DeserializeSeed<'de> for Value<'_, R> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.0.read_value(self.1, deserializer, self.2)
    }
}
