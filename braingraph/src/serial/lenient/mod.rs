//! An adapter for text formats that reads what people type, and what [`super::lossless`] writes.
//!
//! It wraps every deserializer and visitor on the way down, so it reaches into the user's own
//! types. Its errors arise inside the visitors, where a format adds the line.

mod entries;
mod none;
mod table;
mod visitor;

use core::any::type_name;
use core::cell::Cell;
use core::marker::PhantomData;

use serde::Deserializer;
use serde::de::{DeserializeSeed, EnumAccess, VariantAccess, Visitor};

use entries::{Bypassed, Entries, Wrapped};
pub use none::NoneDeserializer;
use visitor::{Adapted, Wanted};

/// What every level of one reading shares.
#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub refuses_nan: bool,
    /// Whether the value that was last read was the word `none`, and not a list or table with it.
    pub saw_none: &'a Cell<bool>,
}

impl<'a> Rules<'a> {
    pub fn wrap<T>(self, inner: T) -> Lenient<'a, T> {
        Lenient {
            inner,
            rules: self,
            is_variant_name: false,
        }
    }

    fn visitor<V>(self, inner: V, wanted: Wanted) -> Adapted<'a, V, Wrapped> {
        self.visitor_with(inner, wanted)
    }

    fn visitor_with<V, M: Entries>(self, inner: V, wanted: Wanted) -> Adapted<'a, V, M> {
        Adapted {
            entries: PhantomData,
            inner,
            rules: self,
            wanted,
        }
    }
}

/// A deserializer, a seed or an enum, with the adapter on all that it reads.
pub struct Lenient<'a, T> {
    inner: T,
    rules: Rules<'a>,
    is_variant_name: bool,
}

macro_rules! forward {
    ($($method:ident($($name:ident: $ty:ty),*) => $target:ident, $wanted:ident;)*) => {$(
        fn $method<V: Visitor<'de>>(self, $($name: $ty,)* visitor: V) -> Result<V::Value, Self::Error> {
            self.inner.$target($($name,)* self.rules.visitor(visitor, Wanted::$wanted))
        }
    )*};
}

type Names = &'static [&'static str];

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Lenient<'_, D> {
    type Error = D::Error;

    // Asked for a number, JSON refuses a string without showing it to the visitor. Everything else
    // keeps its own method: through `deserialize_any`, RON loses the names of variants, and JSON
    // the low digits of a 128-bit integer.
    forward! {
        deserialize_any() => deserialize_any, Any;
        deserialize_bool() => deserialize_any, Bool;
        deserialize_i8() => deserialize_any, Integer;
        deserialize_i16() => deserialize_any, Integer;
        deserialize_i32() => deserialize_any, Integer;
        deserialize_i64() => deserialize_any, Integer;
        deserialize_i128() => deserialize_i128, Integer;
        deserialize_u8() => deserialize_any, Integer;
        deserialize_u16() => deserialize_any, Integer;
        deserialize_u32() => deserialize_any, Integer;
        deserialize_u64() => deserialize_any, Integer;
        deserialize_u128() => deserialize_u128, Integer;
        deserialize_f32() => deserialize_any, F32;
        deserialize_f64() => deserialize_any, F64;
        deserialize_char() => deserialize_char, Other;
        deserialize_str() => deserialize_str, Other;
        deserialize_string() => deserialize_string, Other;
        deserialize_bytes() => deserialize_bytes, Other;
        deserialize_byte_buf() => deserialize_byte_buf, Other;
        deserialize_option() => deserialize_option, Other;
        deserialize_unit() => deserialize_unit, Other;
        deserialize_unit_struct(name: &'static str) => deserialize_unit_struct, Other;
        deserialize_newtype_struct(name: &'static str) => deserialize_newtype_struct, Other;
        deserialize_seq() => deserialize_seq, Other;
        deserialize_tuple(len: usize) => deserialize_tuple, Tuple;
        deserialize_tuple_struct(name: &'static str, len: usize) => deserialize_tuple_struct, Tuple;
        deserialize_map() => deserialize_map, Other;
        deserialize_enum(name: &'static str, variants: Names) => deserialize_enum, Other;
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        let visitor = self
            .rules
            .visitor_with::<V, Bypassed>(visitor, Wanted::Struct);
        self.inner.deserialize_struct(name, fields, visitor)
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        let visitor = self.rules.visitor(visitor, Wanted::Other);
        if self.is_variant_name {
            self.inner.deserialize_identifier(visitor)
        } else {
            // The value of a `#[serde(tag)]` key, which RON writes as a string.
            self.inner.deserialize_any(visitor)
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.inner.deserialize_ignored_any(visitor)
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Lenient<'_, S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<S::Value, D::Error> {
        self.inner.deserialize(Lenient {
            inner: deserializer,
            rules: self.rules,
            is_variant_name: self.is_variant_name,
        })
    }
}

impl<'a, 'de, A: EnumAccess<'de>> EnumAccess<'de> for Lenient<'a, A> {
    type Error = A::Error;
    type Variant = Lenient<'a, A::Variant>;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Self::Variant), A::Error> {
        let seed = Lenient {
            is_variant_name: true,
            ..self.rules.wrap(seed)
        };
        let (name, variant) = self.inner.variant_seed(seed)?;
        self.rules.saw_none.set(false);
        Ok((name, self.rules.wrap(variant)))
    }
}

impl<'de, A: VariantAccess<'de>> VariantAccess<'de> for Lenient<'_, A> {
    type Error = A::Error;

    fn unit_variant(self) -> Result<(), A::Error> {
        self.inner.unit_variant()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, A::Error> {
        let value = self.inner.newtype_variant_seed(self.rules.wrap(seed));
        self.rules.saw_none.set(false);
        value
    }

    fn tuple_variant<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, A::Error> {
        self.inner
            .tuple_variant(len, self.rules.visitor(visitor, Wanted::Tuple))
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value, A::Error> {
        // TOML refuses a key that is not in `fields`, such as `$none`, before any visitor sees it.
        // There a struct variant has the form of a newtype variant, which is not so in RON.
        if type_name::<A::Error>().starts_with("toml") {
            let visitor = self.rules.visitor(visitor, Wanted::Only(fields));
            return self.inner.newtype_variant_seed(AsMap(visitor));
        }
        self.inner
            .struct_variant(fields, self.rules.visitor(visitor, Wanted::Struct))
    }
}

struct AsMap<V>(V);

impl<'de, V: Visitor<'de>> DeserializeSeed<'de> for AsMap<V> {
    type Value = V::Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<V::Value, D::Error> {
        deserializer.deserialize_map(self.0)
    }
}
