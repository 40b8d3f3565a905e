//! From a [`Literal`] to any `Deserialize` type.

use serde::de::value::{Error, MapDeserializer, SeqDeserializer};
use serde::de::{
    DeserializeSeed, Deserializer, EnumAccess, Error as _, IntoDeserializer, VariantAccess, Visitor,
};
use serde::{Deserialize, forward_to_deserialize_any};

use super::literal::Literal;
use crate::serial::duration_text;

type Read<T> = Result<T, Error>;
type Names = &'static [&'static str];

impl IntoDeserializer<'_, Error> for &Literal {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl Literal {
    /// What follows a struct's name. That is not checked, as serde and `Debug` may differ on it.
    fn content(&self) -> &Self {
        match self {
            Self::Named(_, content) => content,
            _ => self,
        }
    }
}

/// JSON has a map's keys in quotes, whatever their type.
macro_rules! maybe_quoted {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
            match self.as_str().map(super::parse::parse) {
                Some(Ok(inner)) if inner.as_str().is_none() => inner.deserialize_any(visitor),
                _ => self.deserialize_any(visitor),
            }
        }
    )*};
}

impl<'de> Deserializer<'de> for &Literal {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match self {
            Literal::Null => visitor.visit_unit(),
            Literal::None => visitor.visit_none(),
            Literal::Some(inner) => visitor.visit_some(&**inner),
            &Literal::Bool(flag) => visitor.visit_bool(flag),
            &Literal::Unsigned(number) => match number.try_into() {
                Ok(number) => visitor.visit_u64(number),
                Err(_) => visitor.visit_u128(number),
            },
            &Literal::Negative(number) => match number.try_into() {
                Ok(number) => visitor.visit_i64(number),
                Err(_) => visitor.visit_i128(number),
            },
            &Literal::Float(number) => visitor.visit_f64(number),
            Literal::Text(text) | Literal::Word(text) => visitor.visit_str(text),
            Literal::List(items) => SeqDeserializer::new(items.iter()).deserialize_any(visitor),
            Literal::Map(entries) => {
                let entries = entries.iter().map(|(key, value)| (key, value));
                MapDeserializer::new(entries).deserialize_any(visitor)
            }
            Literal::Named(_, content) => content.only_item().deserialize_any(visitor),
        }
    }

    forward_to_deserialize_any! { char str string bytes byte_buf map identifier }

    maybe_quoted! {
        deserialize_bool deserialize_f32 deserialize_f64
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match self {
            Literal::Null | Literal::None => visitor.visit_none(),
            Literal::Some(inner) => visitor.visit_some(&**inner),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match self {
            Literal::List(items) if items.is_empty() => visitor.visit_unit(),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, name: &str, visitor: V) -> Read<V::Value> {
        if self.as_str() == Some(name) {
            return visitor.visit_unit();
        }
        self.deserialize_unit(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &str, visitor: V) -> Read<V::Value> {
        match self {
            Literal::Named(it, content) if it == name => {
                visitor.visit_newtype_struct(content.only_item())
            }
            _ => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match self {
            // An empty set.
            Literal::Map(entries) if entries.is_empty() => {
                Literal::List([].into()).deserialize_any(visitor)
            }
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Read<V::Value> {
        self.deserialize_any(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: usize,
        visitor: V,
    ) -> Read<V::Value> {
        self.content().deserialize_any(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &str,
        _: Names,
        visitor: V,
    ) -> Read<V::Value> {
        let text = self.as_str().filter(|_| name == "Duration");
        match text.and_then(duration_text::parse) {
            Some(time) => {
                let parts = [time.as_secs(), time.subsec_nanos().into()];
                SeqDeserializer::new(parts.into_iter()).deserialize_any(visitor)
            }
            None => self.content().deserialize_any(visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, all: Names, visitor: V) -> Read<V::Value> {
        let (name, content, is_named) = match self {
            Literal::Text(name) => (&**name, &Literal::Null, false),
            Literal::Word(name) => (&**name, &Literal::Null, true),
            Literal::Named(name, content) => (&**name, &**content, true),
            Literal::Map(entries) => match &entries[..] {
                [(Literal::Text(name) | Literal::Word(name), content)] => (&**name, content, false),
                _ => return Err(Error::custom("expected one variant, by its name")),
            },
            _ => return self.deserialize_any(visitor),
        };
        // `Debug` knows nothing of `#[serde(rename_all)]`.
        let renamed = all.iter().find(|it| is_named && has_same_letters(it, name));
        let name = renamed.filter(|_| !all.contains(&name)).unwrap_or(&name);
        visitor.visit_enum(Variant {
            name,
            content,
            is_named,
        })
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_unit()
    }
}

fn has_same_letters(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        let letters = name.chars().filter(|it| it.is_alphanumeric());
        letters.flat_map(char::to_lowercase)
    }
    letters(one).eq(letters(other))
}

struct Variant<'a> {
    name: &'a str,
    content: &'a Literal,
    /// Whether it is written as in Rust, where a newtype's content is in brackets.
    is_named: bool,
}

impl<'de> EnumAccess<'de> for Variant<'_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Read<(S::Value, Self)> {
        let name = IntoDeserializer::<Error>::into_deserializer(self.name);
        Ok((seed.deserialize(name)?, self))
    }
}

impl<'de> VariantAccess<'de> for Variant<'_> {
    type Error = Error;

    fn unit_variant(self) -> Read<()> {
        <()>::deserialize(self.content)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Read<S::Value> {
        if self.is_named {
            seed.deserialize(self.content.only_item())
        } else {
            seed.deserialize(self.content)
        }
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Read<V::Value> {
        self.content.deserialize_any(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, _: Names, visitor: V) -> Read<V::Value> {
        match self.content {
            // So that the error names the first field that is missing.
            Literal::Null => Literal::Map([].into()).deserialize_any(visitor),
            content => content.deserialize_any(visitor),
        }
    }
}
