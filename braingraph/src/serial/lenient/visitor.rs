//! Checking and converting one value, by the type that is to hold it.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use serde::Deserializer;
use serde::de::{
    DeserializeSeed, EnumAccess, Error, IgnoredAny, MapAccess, SeqAccess, Unexpected, Visitor,
};

use super::Rules;
use super::entries::Entries;
use super::table::Table;
use crate::serial::{non_finite, typing};

/// What the type asked the format for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    /// It did not say, as in an enum with `#[serde(tag)]`.
    Any,
    Bool,
    Integer,
    F32,
    F64,
    Tuple,
    Struct,
    /// A struct that may have only these keys.
    Only(&'static [&'static str]),
    Other,
}

pub struct Adapted<'a, V, M> {
    pub entries: PhantomData<M>,
    pub inner: V,
    pub rules: Rules<'a>,
    pub wanted: Wanted,
}

impl<'de, V: Visitor<'de>, M: Entries> Adapted<'_, V, M> {
    fn wants_number(&self) -> bool {
        matches!(self.wanted, Wanted::Integer | Wanted::F32 | Wanted::F64)
    }

    fn check<E: Error>(&self, number: f64) -> Result<(), E> {
        if number.is_nan() && self.rules.refuses_nan {
            return Err(E::custom(non_finite::NAN_IN_PARAMS));
        }
        #[expect(
            clippy::cast_possible_truncation,
            reason = "it is the cast that serde will make"
        )]
        let overflows = number.is_finite() && (number as f32).is_infinite();
        if overflows && self.wanted == Wanted::F32 {
            return Err(too_large(format_args!("{number:e}"), "f32"));
        }
        Ok(())
    }

    /// `keep` passes the text on as the format gave it.
    fn text<E: Error>(
        self,
        text: &str,
        keep: impl FnOnce(V) -> Result<V::Value, E>,
    ) -> Result<V::Value, E> {
        self.rules
            .saw_none
            .set(text.trim().eq_ignore_ascii_case("none"));
        if self.wants_number() {
            return self.quoted_number(text);
        }
        if self.wanted == Wanted::Bool
            && let Ok(flag) = text.trim().to_ascii_lowercase().parse()
        {
            return self.inner.visit_bool(flag);
        }
        if self.wanted == Wanted::Any
            && let Some(number) = non_finite::number(text)
        {
            return self.visit_f64(number);
        }
        match non_finite::unescape(text) {
            Some(text) => self.inner.visit_str(text),
            None => keep(self.inner),
        }
    }

    fn quoted_number<E: Error>(self, text: &str) -> Result<V::Value, E> {
        let digits = text.trim();
        if self.wanted == Wanted::Integer {
            if let Ok(number) = digits.parse::<u64>() {
                return self.inner.visit_u64(number);
            } else if let Ok(number) = digits.parse::<i64>() {
                return self.inner.visit_i64(number);
            } else if let Ok(number) = digits.parse::<u128>() {
                return self.inner.visit_u128(number);
            } else if let Ok(number) = digits.parse::<i128>() {
                return self.inner.visit_i128(number);
            }
        }
        match digits.parse::<f64>() {
            Ok(number) if number.is_infinite() && digits.contains(|c: char| c.is_ascii_digit()) => {
                Err(too_large(digits, "any number type"))
            }
            Ok(number) => self.visit_f64(number),
            Err(_) => Err(typing::error(text)
                .unwrap_or_else(|| E::invalid_type(Unexpected::Str(text), &self))),
        }
    }
}

fn too_large<E: Error>(number: impl fmt::Display, ty: &str) -> E {
    E::custom(format_args!(
        "{number} is too large for {ty}: for infinity, write `inf`"
    ))
}

macro_rules! forward {
    ($($method:ident($($name:ident: $ty:ty)?))*) => {$(
        fn $method<E: Error>(self $(, $name: $ty)?) -> Result<V::Value, E> {
            self.inner.$method($($name)?)
        }
    )*};
}

impl<'de, V: Visitor<'de>, M: Entries> Visitor<'de> for Adapted<'_, V, M> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.expecting(f)
    }

    forward! {
        visit_bool(v: bool) visit_char(v: char) visit_none() visit_unit()
        visit_i8(v: i8) visit_i16(v: i16) visit_i32(v: i32) visit_i64(v: i64) visit_i128(v: i128)
        visit_u8(v: u8) visit_u16(v: u16) visit_u32(v: u32) visit_u64(v: u64) visit_u128(v: u128)
        visit_bytes(v: &[u8]) visit_borrowed_bytes(v: &'de [u8]) visit_byte_buf(v: Vec<u8>)
    }

    fn visit_f32<E: Error>(self, number: f32) -> Result<V::Value, E> {
        self.check(number.into())?;
        self.inner.visit_f32(number)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<V::Value, E> {
        self.check(number)?;
        self.inner.visit_f64(number)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<V::Value, E> {
        self.text(text, |inner| inner.visit_str(text))
    }

    fn visit_borrowed_str<E: Error>(self, text: &'de str) -> Result<V::Value, E> {
        self.text(text, |inner| inner.visit_borrowed_str(text))
    }

    fn visit_some<D: Deserializer<'de>>(self, value: D) -> Result<V::Value, D::Error> {
        self.inner.visit_some(self.rules.wrap(value))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, value: D) -> Result<V::Value, D::Error> {
        self.inner.visit_newtype_struct(self.rules.wrap(value))
    }

    fn visit_enum<A: EnumAccess<'de>>(self, value: A) -> Result<V::Value, A::Error> {
        self.inner.visit_enum(self.rules.wrap(value))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, inner: A) -> Result<V::Value, A::Error> {
        let mut list = List {
            inner,
            rules: self.rules,
            count: 0,
            has_ended: false,
        };
        let value = self.inner.visit_seq(&mut list);
        self.rules.saw_none.set(false);
        let value = value?;
        // TOML does not mind items that the type leaves unread.
        if matches!(
            self.wanted,
            Wanted::Tuple | Wanted::Struct | Wanted::Only(_)
        ) {
            let expected = list.count;
            while !list.has_ended {
                list.next_element::<IgnoredAny>()?;
            }
            if list.count > expected {
                return Err(Error::custom(format_args!(
                    "expected {expected} items, and found {}",
                    list.count
                )));
            }
        }
        Ok(value)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<V::Value, A::Error> {
        if self.wants_number() {
            // `serde_json` gives a number so, if any crate has asked for its `arbitrary_precision`.
            return match map.next_key::<String>()?.as_deref() {
                Some("$serde_json::private::Number") => {
                    self.quoted_number(&map.next_value::<String>()?)
                }
                _ => Err(Error::invalid_type(Unexpected::Map, &self)),
            };
        }
        let value = self
            .inner
            .visit_map(Table::<A, M>::new(map, self.rules, self.wanted));
        self.rules.saw_none.set(false);
        value
    }
}

struct List<'a, A> {
    inner: A,
    rules: Rules<'a>,
    count: usize,
    has_ended: bool,
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for List<'_, A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        let item = self.inner.next_element_seed(self.rules.wrap(seed))?;
        self.count += usize::from(item.is_some());
        self.has_ended = item.is_none();
        Ok(item)
    }

    fn size_hint(&self) -> Option<usize> {
        self.inner.size_hint()
    }
}
