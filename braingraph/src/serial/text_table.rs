//! Reading a record from a text format, with the adapter on each of its values.

use alloc::string::String;
use alloc::vec::Vec;
use core::cell::Cell;
use core::fmt;
use core::marker::PhantomData;

use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::lenient::{NoneDeserializer, Rules};
use super::{Context, Keyed, NONE_KEY, not_stored};

/// Reads a record, in which a missing key keeps the value that it has in `base`.
pub fn load<'de, R: Keyed, D: Deserializer<'de>>(base: R, deserializer: D) -> Result<R, D::Error> {
    let table = Table {
        record: base,
        seen: Vec::new(),
    };
    deserializer.deserialize_struct(R::NAME, R::ACCEPTED, table)
}

struct Table<R> {
    record: R,
    seen: Vec<&'static str>,
}

impl<R: Keyed> Table<R> {
    fn read_field<'de, D: Deserializer<'de>>(
        &mut self,
        key: &'static str,
        value: D,
    ) -> Result<(), D::Error> {
        if self.seen.contains(&key) {
            return Err(Error::duplicate_field(key));
        }
        self.seen.push(key);
        let rules = Rules {
            refuses_nan: R::IS_STRICT,
            saw_none: &Cell::new(false),
        };
        Context::with_adapter(rules).read_field(&mut self.record, key, rules.wrap(value))
    }
}

impl<'de, R: Keyed> Visitor<'de> for Table<R> {
    type Value = R;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a table with the keys of `{}`", R::NAME)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<R, A::Error> {
        let key = &Cell::new(None);
        // It must be `next_entry_seed`: `lenient::entries` says why.
        while map
            .next_entry_seed(Key::<R>(key, PhantomData), Value(&mut self, key))?
            .is_some()
        {}
        Ok(self.record)
    }
}

/// The field that has this name, or `None` if its value is to be passed over.
fn field<R: Keyed, E: Error>(name: &str) -> Result<Option<&'static str>, E> {
    match R::key_for(name) {
        None if R::IS_STRICT => Err(not_stored::<R, E>(name)),
        key => Ok(key),
    }
}

/// Reads a key, and leaves it for [`Value`].
struct Key<'a, R>(&'a Cell<Option<&'static str>>, PhantomData<R>);

impl<'de, R: Keyed> DeserializeSeed<'de> for Key<'_, R> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl<R: Keyed> Visitor<'_> for Key<'_, R> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a field")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<(), E> {
        self.0.set(match name {
            NONE_KEY => Some(NONE_KEY),
            _ => field::<R, E>(name)?,
        });
        Ok(())
    }
}

struct Value<'a, R>(&'a mut Table<R>, &'a Cell<Option<&'static str>>);

impl<'de, R: Keyed> DeserializeSeed<'de> for Value<'_, R> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<(), D::Error> {
        match self.1.get() {
            None => _ = IgnoredAny::deserialize(value)?,
            Some(NONE_KEY) => {
                for name in Vec::<String>::deserialize(value)? {
                    if let Some(key) = field::<R, D::Error>(&name)? {
                        self.0
                            .read_field(key, NoneDeserializer::<D::Error>(PhantomData))?;
                    }
                }
            }
            Some(key) => self.0.read_field(key, value)?,
        }
        Ok(())
    }
}
