//! Choosing how a field is read and written, by its type.
//!
//! `Of(&field).codec()` finds the inherent method if the type is [`Tunable`], and falls back on the
//! trait's method, and so on the type's own serde impls, if it is not. That sees through aliases,
//! which matching the type's name in the macro could not.

use alloc::vec::Vec;
use core::fmt;
use core::time::Duration;

use serde::de::{DeserializeSeed, Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Context, Keyed, duration, table};

/// A type with a friendlier form than serde gives it: durations, records, and lists of those.
pub trait Tunable: Sized {
    /// Writes it.
    fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error>;

    /// Reads it. What the input leaves out is taken from `base`.
    fn load<'de, D: Deserializer<'de>>(
        base: Option<&Self>,
        deserializer: D,
        context: Context<'_>,
    ) -> Result<Self, D::Error>;
}

impl Tunable for Duration {
    fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        duration::serialize(self, serializer)
    }

    fn load<'de, D: Deserializer<'de>>(
        _: Option<&Self>,
        deserializer: D,
        _: Context<'_>,
    ) -> Result<Self, D::Error> {
        duration::deserialize(deserializer)
    }
}

impl<R: Keyed> Tunable for R {
    fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        table::save_nested(self, serializer)
    }

    fn load<'de, D: Deserializer<'de>>(
        base: Option<&Self>,
        deserializer: D,
        context: Context<'_>,
    ) -> Result<Self, D::Error> {
        table::load_nested(base.cloned().unwrap_or_default(), deserializer, context)
    }
}

impl<T: Tunable> Tunable for Option<T> {
    fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_ref().map(Tuned).serialize(serializer)
    }

    fn load<'de, D: Deserializer<'de>>(
        base: Option<&Self>,
        deserializer: D,
        context: Context<'_>,
    ) -> Result<Self, D::Error> {
        deserializer.deserialize_option(Maybe(base.and_then(Option::as_ref), context))
    }
}

impl<T: Tunable> Tunable for Vec<T> {
    fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(Tuned))
    }

    fn load<'de, D: Deserializer<'de>>(
        _: Option<&Self>,
        deserializer: D,
        context: Context<'_>,
    ) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(List(&[], context))
    }
}

impl<T: Tunable, const N: usize> Tunable for [T; N] {
    fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(Tuned))
    }

    fn load<'de, D: Deserializer<'de>>(
        base: Option<&Self>,
        deserializer: D,
        context: Context<'_>,
    ) -> Result<Self, D::Error> {
        let items = deserializer.deserialize_seq(List(base.map_or(&[], |base| base), context))?;
        let wrong_length = |items: Vec<T>| {
            Error::custom(format_args!(
                "expected {N} items, and found {}",
                items.len()
            ))
        };
        items.try_into().map_err(wrong_length)
    }
}

/// A field, before its codec is chosen.
pub struct Of<'a, T>(pub &'a T);

impl<'a, T: Tunable> Of<'a, T> {
    /// The friendly form.
    pub fn codec(self) -> Tuned<'a, T> {
        Tuned(self.0)
    }
}

/// What [`Of`] falls back on.
pub trait Fallback: Sized {
    /// The type's own form.
    #[must_use]
    fn codec(self) -> Self {
        self
    }
}

impl<T> Fallback for Of<'_, T> {}

impl<T: Serialize> Serialize for Of<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<T> Of<'_, T> {
    /// Reads a value in the type's own form.
    pub fn read<'de, D: Deserializer<'de>>(
        self,
        deserializer: D,
        _: Context<'_>,
    ) -> Result<T, D::Error>
    where
        T: Deserialize<'de>,
    {
        T::deserialize(deserializer)
    }
}

/// A `Tunable` value to write, or to read on top of.
pub struct Tuned<'a, T>(pub &'a T);

impl<T: Tunable> Serialize for Tuned<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.save(serializer)
    }
}

impl<T: Tunable> Tuned<'_, T> {
    /// Reads a value on top of this one.
    pub fn read<'de, D: Deserializer<'de>>(
        self,
        deserializer: D,
        context: Context<'_>,
    ) -> Result<T, D::Error> {
        T::load(Some(self.0), deserializer, context)
    }
}

/// Reads an option, with the base of its value.
struct Maybe<'a, T>(Option<&'a T>, Context<'a>);

impl<'de, T: Tunable> Visitor<'de> for Maybe<'_, T> {
    type Value = Option<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value, or none")
    }

    fn visit_none<E>(self) -> Result<Option<T>, E> {
        Ok(None)
    }

    fn visit_unit<E>(self) -> Result<Option<T>, E> {
        Ok(None)
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Option<T>, D::Error> {
        T::load(self.0, deserializer, self.1).map(Some)
    }
}

/// Reads a list, with the bases of its items.
struct List<'a, T>(&'a [T], Context<'a>);

impl<'de, T: Tunable> Visitor<'de> for List<'_, T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(Item(self.0.get(items.len()), self.1))? {
            items.push(item);
        }
        Ok(items)
    }
}

struct Item<'a, T>(Option<&'a T>, Context<'a>);

impl<'de, T: Tunable> DeserializeSeed<'de> for Item<'_, T> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        T::load(self.0, deserializer, self.1)
    }
}
