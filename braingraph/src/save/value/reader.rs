//! From a [`Value`] to any `Deserialize` type. A type that cannot hold the value exactly gets an error.

use core::slice;

use serde::de::value::MapAccessDeserializer;
use serde::de::{
    DeserializeSeed, Deserializer, Error as _, IntoDeserializer, MapAccess, SeqAccess, Unexpected,
    Visitor,
};

use super::{Error, MAX_DEPTH, Value, one_level_down, widen};

type Read<T> = Result<T, Error>;

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    value: &'a Value,
    /// How many more `Option`s may take this value for their content. A recursive type would
    /// otherwise do so for ever.
    options: usize,
}

impl<'a> Reader<'a> {
    pub fn new(value: &'a Value) -> Self {
        Self {
            value,
            options: MAX_DEPTH,
        }
    }

    /// The text form leaves most `Some`s out, so a type that is no longer an `Option` reads through one.
    fn content(self) -> &'a Value {
        let mut value = self.value;
        while let Value::Some(inner) = value {
            value = inner;
        }
        value
    }

    /// The number, if it is one. An integer that no `f64` equals is an error.
    #[expect(clippy::cast_precision_loss, reason = "the bits were counted")]
    fn float(self) -> Read<Option<f64>> {
        let (sign, size) = match *self.content() {
            Value::F32(number) => return Ok(Some(number.into())),
            Value::F64(number) => return Ok(Some(number)),
            Value::Int(number) => (-1.0, number.unsigned_abs()),
            Value::UInt(number) => (1.0, number),
            _ => return Ok(None),
        };
        if size.leading_zeros() + size.trailing_zeros() < u128::BITS - f64::MANTISSA_DIGITS {
            let minus = if sign < 0.0 { "-" } else { "" };
            return Err(Error::new(format_args!(
                "a float cannot hold {minus}{size} exactly"
            )));
        }
        Ok(Some(sign * size as f64))
    }
}

macro_rules! by_content {
    ($($method:ident($($ty:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $(_: $ty,)* visitor: V) -> Read<V::Value> {
            Reader::new(self.content()).deserialize_any(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match self.value {
            Value::Unit => visitor.visit_unit(),
            Value::None => visitor.visit_none(),
            Value::Some(inner) => visitor.visit_some(Reader::new(inner)),
            &Value::Bool(value) => visitor.visit_bool(value),
            &Value::Int(number) => match number.try_into() {
                Ok(number) => visitor.visit_i64(number),
                Err(_) => visitor.visit_i128(number),
            },
            &Value::UInt(number) => match number.try_into() {
                Ok(number) => visitor.visit_u64(number),
                Err(_) => visitor.visit_u128(number),
            },
            &Value::F32(number) => visitor.visit_f32(number),
            &Value::F64(number) => visitor.visit_f64(number),
            Value::Str(text) => visitor.visit_str(text),
            Value::Bytes(bytes) => visitor.visit_bytes(bytes),
            Value::Seq(all) => {
                let mut items = Items { all, taken: 0 };
                let read = visitor.visit_seq(&mut items)?;
                all_taken(items.taken, all.len()).map(|()| read)
            }
            Value::Map(all) => {
                let mut entries = Entries::new(all);
                let read = visitor.visit_map(&mut entries)?;
                all_taken(all.len() - entries.rest.len(), all.len()).map(|()| read)
            }
        }
    }

    by_content! {
        deserialize_bool() deserialize_char() deserialize_str() deserialize_string()
        deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64() deserialize_i128()
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64() deserialize_u128()
        deserialize_bytes() deserialize_byte_buf() deserialize_identifier()
        deserialize_unit() deserialize_unit_struct(&'static str)
        deserialize_seq() deserialize_tuple(usize) deserialize_tuple_struct(&'static str, usize)
        deserialize_map()
    }

    #[expect(
        clippy::cast_possible_truncation,
        clippy::float_cmp,
        reason = "it tests that nothing is lost"
    )]
    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        if let Value::F32(number) = *self.content() {
            return visitor.visit_f32(number);
        }
        let Some(wide) = self.float()? else {
            return self.deserialize_f64(visitor);
        };
        let narrow = wide as f32;
        // The text form writes an `f32` as the `f64` with the same digits.
        let has_same_digits = || matches!(self.content(), Value::F64(_)) && widen(narrow) == wide;
        if wide.is_nan() || f64::from(narrow) == wide || has_same_digits() {
            visitor.visit_f32(narrow)
        } else {
            Err(Error::new(format_args!(
                "an `f32` cannot hold {wide:?} exactly"
            )))
        }
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match self.float()? {
            Some(number) => visitor.visit_f64(number),
            None => Reader::new(self.content()).deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match self.value {
            Value::None | Value::Some(_) => self.deserialize_any(visitor),
            value => visitor.visit_some(Reader {
                value,
                options: one_level_down::<Error>(self.options)?,
            }),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Read<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Read<V::Value> {
        match self.content() {
            // A derived visitor would hand the items to the fields by their order.
            Value::Seq(_) => Err(Error::invalid_type(Unexpected::Seq, &visitor)),
            _ => self.deserialize_map(visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Read<V::Value> {
        match self.content() {
            Value::Str(variant) => visitor.visit_enum(variant.as_str().into_deserializer()),
            Value::Map(entry) if matches!(entry[..], [(Value::Str(_), _)]) => {
                visitor.visit_enum(MapAccessDeserializer::new(Entries::new(entry)))
            }
            other => Reader::new(other).deserialize_any(visitor),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_unit()
    }
}

fn all_taken(taken: usize, saved: usize) -> Read<()> {
    if taken == saved {
        return Ok(());
    }
    Err(Error::new(format_args!(
        "{saved} items were saved, and there is room for {taken}"
    )))
}

struct Items<'a> {
    all: &'a [Value],
    taken: usize,
}

impl<'de> SeqAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Read<Option<T::Value>> {
        let index = self.taken;
        let Some(item) = self.all.get(index) else {
            return Ok(None);
        };
        self.taken += 1;
        let item = seed.deserialize(Reader::new(item));
        item.map(Some).map_err(|error| error.inside(index))
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.all.len() - self.taken)
    }
}

struct Entries<'a> {
    rest: slice::Iter<'a, (Value, Value)>,
    current: Option<&'a (Value, Value)>,
}

impl<'a> Entries<'a> {
    fn new(all: &'a [(Value, Value)]) -> Self {
        Self {
            rest: all.iter(),
            current: None,
        }
    }
}

impl<'de> MapAccess<'de> for Entries<'_> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Read<Option<K::Value>> {
        self.current = self.rest.next();
        self.current
            .map(|(key, _)| seed.deserialize(Reader::new(key)))
            .transpose()
    }

    fn next_value_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Read<T::Value> {
        let (key, value) = self
            .current
            .take()
            .ok_or_else(|| Error::new("a map's value was read before its key"))?;
        seed.deserialize(Reader::new(value))
            .map_err(|error| match key.as_str() {
                Some(key) => error.inside(key.escape_debug()),
                None => error,
            })
    }
}
