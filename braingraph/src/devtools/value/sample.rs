//! A value of each variant of a type, as text. It is found by answering what the type's
//! `Deserialize` asks for, and writing the answers down.

use core::cell::{Cell, RefCell};

use serde::de::value::Error;
use serde::de::{
    DeserializeSeed, Deserializer, EnumAccess, Error as _, IntoDeserializer, MapAccess, SeqAccess,
    VariantAccess, Visitor,
};

use super::literal::Literal;
use super::parse::{MOST_LEVELS, parse};
use crate::serial::AnyFormat;
use crate::std_prelude::*;

type Read<T> = Result<T, Error>;
type Names = &'static [&'static str];

/// Each variant's name, and its text if one was found that `read` takes. A type that is no enum
/// has one, with no name.
pub fn samples(
    read: &dyn Fn(&mut AnyFormat<'_, '_>) -> bool,
) -> Vec<(Option<&'static str>, Option<String>)> {
    let variants = Cell::new(None);
    let sample = |variant| {
        // Ones are for types that refuse zero, and later variants for an enum that holds itself.
        [(0, 0), (1, 0), (0, 1), (1, 1)]
            .into_iter()
            .find_map(|(number, inner_variant)| {
                let notes = Notes {
                    text: RefCell::default(),
                    variants: &variants,
                    variant,
                    inner_variant,
                    number,
                };
                let tracer = Tracer {
                    notes: &notes,
                    level: 0,
                };
                read(&mut <AnyFormat<'_, '_>>::erase(tracer)).then_some(())?;
                let text = notes.text.take();
                let value = parse(&text).ok()?;
                read(&mut <AnyFormat<'_, '_>>::erase(&value)).then_some(text)
            })
    };
    let first = sample(0);
    match variants.get() {
        Some(names) => (names.iter().enumerate())
            .map(|(index, &name)| (Some(name), sample(index)))
            .collect(),
        None => first.into_iter().map(|text| (None, Some(text))).collect(),
    }
}

struct Notes<'a> {
    text: RefCell<String>,
    /// Those of the type itself, once it has named them.
    variants: &'a Cell<Option<Names>>,
    variant: usize,
    /// Which variant to take of the enums inside it.
    inner_variant: usize,
    number: u8,
}

#[derive(Clone, Copy)]
struct Tracer<'a> {
    notes: &'a Notes<'a>,
    level: usize,
}

impl Tracer<'_> {
    fn write(self, text: &str) {
        self.notes.text.borrow_mut().push_str(text);
    }

    fn between<T>(self, [open, close]: [&str; 2], read: impl FnOnce(Self) -> Read<T>) -> Read<T> {
        if self.level == MOST_LEVELS {
            return Err(Error::custom("the type holds itself"));
        }
        self.write(open);
        let level = self.level + 1;
        let value = read(Self { level, ..self })?;
        self.write(close);
        Ok(value)
    }

    fn list<'de, V: Visitor<'de>>(self, ends: [&str; 2], len: usize, to: V) -> Read<V::Value> {
        self.between(ends, |tracer| to.visit_seq(Items::new(tracer, len, &[])))
    }

    fn fields<'de, V: Visitor<'de>>(self, names: Names, to: V) -> Read<V::Value> {
        self.between([" { ", " }"], |tracer| {
            to.visit_map(Items::new(tracer, names.len(), names))
        })
    }
}

/// Serde may rename a field or a variant to what needs quotes.
fn is_word(name: &str) -> bool {
    matches!(parse(name), Ok(Literal::Word(word)) if word == name)
}

macro_rules! fixed {
    ($($($method:ident)* => $text:literal, $visit:ident($($value:expr)?);)*) => {$(
        fixed!(@each $text, $visit, ($($value)?), $($method)*);
    )*};
    (@each $text:literal, $visit:ident, $arguments:tt, $($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
            self.write($text);
            visitor.$visit $arguments
        }
    )*};
}

macro_rules! integers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
            self.write(&self.notes.number.to_string());
            visitor.visit_u8(self.notes.number)
        }
    )*};
}

impl<'de> Deserializer<'de> for Tracer<'_> {
    type Error = Error;

    fixed! {
        deserialize_bool => "false", visit_bool(false);
        deserialize_f32 deserialize_f64 => "0.0", visit_f64(0.0);
        deserialize_char => "'a'", visit_char('a');
        deserialize_str deserialize_string deserialize_identifier => "\"\"", visit_str("");
        deserialize_bytes deserialize_byte_buf => "[]", visit_bytes(&[]);
        deserialize_option => "None", visit_none();
        deserialize_unit deserialize_ignored_any => "()", visit_unit();
    }

    integers! {
        deserialize_any
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, name: &str, visitor: V) -> Read<V::Value> {
        self.write(name);
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &str, visitor: V) -> Read<V::Value> {
        self.write(name);
        self.between(["(", ")"], |tracer| visitor.visit_newtype_struct(tracer))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.list(["[", "]"], 0, visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Read<V::Value> {
        self.list(["(", ")"], len, visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        name: &str,
        len: usize,
        visitor: V,
    ) -> Read<V::Value> {
        self.write(name);
        self.deserialize_tuple(len, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.write("{}");
        visitor.visit_map(Items::new(self, 0, &[]))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: Names,
        visitor: V,
    ) -> Read<V::Value> {
        if name == "Duration" && fields == ["secs", "nanos"] {
            self.write("0s");
            return Literal::Word("0s".into()).deserialize_struct(name, fields, visitor);
        }
        self.write(name);
        self.fields(fields, visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, all: Names, visitor: V) -> Read<V::Value> {
        let index = if self.level == 0 {
            self.notes.variants.set(Some(all));
            self.notes.variant
        } else {
            self.notes.inner_variant
        };
        let name = all.get(index).or(all.first());
        let name = name.ok_or_else(|| Error::custom("the enum has no variant"))?;
        visitor.visit_enum(Variant(self, name))
    }
}

struct Items<'a> {
    tracer: Tracer<'a>,
    indices: core::ops::Range<usize>,
    names: Names,
}

impl<'a> Items<'a> {
    fn new(tracer: Tracer<'a>, len: usize, names: Names) -> Self {
        Self {
            tracer,
            indices: 0..len,
            names,
        }
    }

    fn advance(&mut self) -> Option<usize> {
        let index = self.indices.next()?;
        self.tracer.write(if index == 0 { "" } else { ", " });
        Some(index)
    }
}

impl<'de> SeqAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        let item = self.advance().map(|_| seed.deserialize(self.tracer));
        item.transpose()
    }
}

impl<'de> MapAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        let Some(name) = self.advance().map(|index| self.names[index]) else {
            return Ok(None);
        };
        self.tracer.write(&if is_word(name) {
            format!("{name}: ")
        } else {
            format!("{name:?}: ")
        });
        seed.deserialize(name.into_deserializer()).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<S::Value> {
        seed.deserialize(self.tracer)
    }
}

struct Variant<'a>(Tracer<'a>, &'static str);

impl<'de, 'a> EnumAccess<'de> for Variant<'a> {
    type Error = Error;
    type Variant = Tracer<'a>;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Read<(S::Value, Tracer<'a>)> {
        let Self(tracer, name) = self;
        // A variant is also found by its letters alone.
        tracer.write(&name.replace(|c: char| !c.is_alphanumeric() && c != '_', "_"));
        let name = IntoDeserializer::<Error>::into_deserializer(name);
        Ok((seed.deserialize(name)?, tracer))
    }
}

impl<'de> VariantAccess<'de> for Tracer<'_> {
    type Error = Error;

    fn unit_variant(self) -> Read<()> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Read<S::Value> {
        self.between(["(", ")"], |tracer| seed.deserialize(tracer))
    }

    fn tuple_variant<V: Visitor<'de>>(self, len: usize, visitor: V) -> Read<V::Value> {
        self.list(["(", ")"], len, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: Names, visitor: V) -> Read<V::Value> {
        self.fields(fields, visitor)
    }
}
