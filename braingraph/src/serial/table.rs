//! A record as a table of keys. Keys are names in binary formats too, so that fields can be added
//! and reordered.

use alloc::vec::Vec;
use core::any::type_name;
use core::fmt;
use core::marker::PhantomData;

use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, Visitor};
use serde::ser::{SerializeMap, SerializeStruct};
use serde::{Deserializer, Serialize, Serializer};

use super::{Context, FieldWriter, Keyed, Reading, Tuned, lossless, not_stored, text_table};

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

/// Whether the format with this error is a brain's save, which keeps every value and reads exactly.
/// A record there, in a `Box`, a map or the user's type, needs no adapter.
fn is_brain_save<E>() -> bool {
    type_name::<E>().starts_with("braingraph::save::")
}

/// Writes a record.
pub fn save<R: Keyed, S: Serializer>(record: &R, serializer: S) -> Result<S::Ok, S::Error> {
    if !serializer.is_human_readable() || is_brain_save::<S::Error>() || lossless::is_adapter::<S>()
    {
        return save_nested(record, serializer);
    }
    lossless::write(&Tuned(record), R::IS_STRICT, serializer)
}

/// Writes a record with no adapter of its own. Binary formats drop a struct's keys, so they get a map.
pub fn save_nested<R: Keyed, S: Serializer>(record: &R, serializer: S) -> Result<S::Ok, S::Error> {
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
    if is_brain_save::<D::Error>() {
        return load_nested(base, deserializer, Context::without_adapter(Reading::Exact));
    }
    if !deserializer.is_human_readable() {
        return read(
            base,
            R::IS_STRICT,
            deserializer,
            Context::without_adapter(Reading::Lenient),
        );
    }
    text_table::load(base, deserializer)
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
        self.2.read_field(self.0, self.1, deserializer)
    }
}
