//! A [`Value`] as the serde value that it stands for, with no tags or escapes.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use serde::de::{DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{MAX_DEPTH, Value, one_level_down};

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Unit => serializer.serialize_unit(),
            Self::None => serializer.serialize_none(),
            Self::Some(inner) => serializer.serialize_some(inner),
            &Self::Bool(value) => serializer.serialize_bool(value),
            &Self::Int(number) => match number.try_into() {
                Ok(number) => serializer.serialize_i64(number),
                Err(_) => serializer.serialize_i128(number),
            },
            &Self::UInt(number) => match number.try_into() {
                Ok(number) => serializer.serialize_i64(number),
                Err(_) => serializer.serialize_u128(number),
            },
            &Self::F32(number) => serializer.serialize_f32(number),
            &Self::F64(number) => serializer.serialize_f64(number),
            Self::Str(text) => serializer.serialize_str(text),
            Self::Bytes(bytes) => serializer.serialize_bytes(bytes),
            Self::Seq(items) => serializer.collect_seq(items),
            Self::Map(entries) => {
                serializer.collect_map(entries.iter().map(|(key, value)| (key, value)))
            }
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Plain::TOP.deserialize(deserializer)
    }
}

/// Reads whatever a self-describing format holds.
#[derive(Clone, Copy)]
pub struct Plain {
    levels: usize,
}

impl Plain {
    pub const TOP: Self = Self {
        levels: MAX_DEPTH + 1,
    };
}

impl<'de> DeserializeSeed<'de> for Plain {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        let levels = one_level_down::<D::Error>(self.levels)?;
        deserializer.deserialize_any(Self { levels })
    }
}

macro_rules! scalars {
    ($($method:ident($ty:ty) => $make:expr;)*) => {$(
        fn $method<E>(self, value: $ty) -> Result<Value, E> {
            Ok($make(value.into()))
        }
    )*};
}

impl<'de> Visitor<'de> for Plain {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a part of a saved brain")
    }

    scalars! {
        visit_bool(bool) => Value::Bool;
        visit_i64(i64) => Value::signed;
        visit_i128(i128) => Value::signed;
        visit_u64(u64) => Value::UInt;
        visit_u128(u128) => Value::UInt;
        visit_f32(f32) => Value::F32;
        visit_f64(f64) => Value::F64;
        visit_str(&str) => Value::Str;
        visit_bytes(&[u8]) => Value::Bytes;
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Unit)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::None)
    }

    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<Value, D::Error> {
        Ok(Value::Some(Box::new(self.deserialize(inner)?)))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<Value, D::Error> {
        self.deserialize(inner)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(self)? {
            items.push(item);
        }
        Ok(Value::Seq(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let mut entries = Vec::new();
        while let Some(entry) = map.next_entry_seed(self, self)? {
            entries.push(entry);
        }
        Ok(Value::Map(entries))
    }
}
