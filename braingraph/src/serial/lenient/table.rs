//! A table, in which `"$none" = ["a", "b"]` stands for the keys `a` and `b` with the value `None`.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use serde::de::value::{BorrowedStrDeserializer, MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{DeserializeSeed, Error, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::entries::{Entries, Entry};
use super::{NoneDeserializer, Rules, Wanted};
use crate::serial::NONE_KEY;

pub struct Table<'a, A, M> {
    pub inner: A,
    entries: PhantomData<M>,
    rules: Rules<'a>,
    wanted: Wanted,
    /// The keys under `$none` that have not been given out yet.
    none_keys: Vec<String>,
    is_value_none: bool,
}

impl<'a, A, M> Table<'a, A, M> {
    pub fn new(inner: A, rules: Rules<'a>, wanted: Wanted) -> Self {
        Self {
            inner,
            entries: PhantomData,
            rules,
            wanted,
            none_keys: Vec::new(),
            is_value_none: false,
        }
    }
}

impl<'de, A: MapAccess<'de>, M: Entries> MapAccess<'de> for Table<'_, A, M> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        mut seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        // Every key of a real map is data.
        if !matches!(self.wanted, Wanted::Struct | Wanted::Only(_) | Wanted::Any) {
            return self.inner.next_key_seed(seed);
        }
        loop {
            self.is_value_none = !self.none_keys.is_empty();
            if let Some(key) = self.none_keys.pop() {
                return seed.deserialize(key.into_deserializer()).map(Some);
            }
            match self.inner.next_key_seed(KeySeed(seed, self.wanted))? {
                None => return Ok(None),
                Some(Key::Ordinary(key)) => return Ok(Some(key)),
                Some(Key::NoneList(unused)) => seed = unused,
            }
            self.none_keys = self.inner.next_value()?;
        }
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        if self.is_value_none {
            seed.deserialize(NoneDeserializer(PhantomData))
        } else {
            self.inner.next_value_seed(self.rules.wrap(seed))
        }
    }

    fn next_entry_seed<K: DeserializeSeed<'de>, V: DeserializeSeed<'de>>(
        &mut self,
        key: K,
        value: V,
    ) -> Result<Entry<'de, K, V>, A::Error> {
        M::next(self, key, value)
    }

    fn next_entry<K: Deserialize<'de>, V: Deserialize<'de>>(
        &mut self,
    ) -> Result<Option<(K, V)>, A::Error> {
        let key = self.next_key()?;
        key.map(|key| Ok((key, self.next_value()?))).transpose()
    }

    fn size_hint(&self) -> Option<usize> {
        self.inner.size_hint()
    }
}

/// Gives a key to the seed, unless it is `$none`.
struct KeySeed<S>(S, Wanted);

enum Key<S, K> {
    Ordinary(K),
    /// With the seed, which is still needed.
    NoneList(S),
}

impl<'de, S: DeserializeSeed<'de>> KeySeed<S> {
    fn is_none_list<E: Error>(&self, key: &str) -> Result<bool, E> {
        match self.1 {
            _ if key == NONE_KEY => Ok(true),
            Wanted::Only(keys) if !keys.contains(&key) => Err(E::unknown_field(key, keys)),
            _ => Ok(false),
        }
    }

    fn give<D: Deserializer<'de>>(self, key: D) -> Result<Key<S, S::Value>, D::Error> {
        self.0.deserialize(key).map(Key::Ordinary)
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for KeySeed<S> {
    type Value = Key<S, S::Value>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        if self.1 == Wanted::Any {
            deserializer.deserialize_any(self)
        } else {
            deserializer.deserialize_identifier(self)
        }
    }
}

macro_rules! give {
    ($($method:ident($ty:ty))*) => {$(
        fn $method<E: Error>(self, key: $ty) -> Result<Self::Value, E> {
            self.give(key.into_deserializer())
        }
    )*};
}

impl<'de, S: DeserializeSeed<'de>> Visitor<'de> for KeySeed<S> {
    type Value = Key<S, S::Value>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key")
    }

    give! {
        visit_bool(bool) visit_i64(i64) visit_i128(i128) visit_u64(u64) visit_u128(u128)
        visit_f64(f64) visit_char(char) visit_bytes(&[u8])
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<Self::Value, E> {
        if self.is_none_list(key)? {
            return Ok(Key::NoneList(self.0));
        }
        self.give(key.into_deserializer())
    }

    fn visit_borrowed_str<E: Error>(self, key: &'de str) -> Result<Self::Value, E> {
        if self.is_none_list(key)? {
            return Ok(Key::NoneList(self.0));
        }
        self.give(BorrowedStrDeserializer::new(key))
    }

    fn visit_unit<E: Error>(self) -> Result<Self::Value, E> {
        self.give(().into_deserializer())
    }

    fn visit_none<E: Error>(self) -> Result<Self::Value, E> {
        self.give(NoneDeserializer(PhantomData))
    }

    fn visit_some<D: Deserializer<'de>>(self, key: D) -> Result<Self::Value, D::Error> {
        self.give(key)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, key: D) -> Result<Self::Value, D::Error> {
        self.give(key)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, key: A) -> Result<Self::Value, A::Error> {
        self.give(SeqAccessDeserializer::new(key))
    }

    fn visit_map<A: MapAccess<'de>>(self, key: A) -> Result<Self::Value, A::Error> {
        self.give(MapAccessDeserializer::new(key))
    }
}
