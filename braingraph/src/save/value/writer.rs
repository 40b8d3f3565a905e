//! From any `Serialize` type to a [`Value`]. It counts as human-readable, whatever the format is.

use alloc::boxed::Box;
use alloc::vec::Vec;

use serde::ser::{self, Serialize, Serializer};

use super::{Error, Value};

type Written<T = Value> = Result<T, Error>;

pub struct Writer;

macro_rules! scalars {
    ($($method:ident($ty:ty) => $make:expr;)*) => {$(
        fn $method(self, value: $ty) -> Written {
            Ok($make(value.into()))
        }
    )*};
}

impl Serializer for Writer {
    type Ok = Value;
    type Error = Error;
    type SerializeSeq = Items;
    type SerializeTuple = Items;
    type SerializeTupleStruct = Items;
    type SerializeTupleVariant = Items;
    type SerializeMap = Entries;
    type SerializeStruct = Entries;
    type SerializeStructVariant = Entries;

    scalars! {
        serialize_bool(bool) => Value::Bool;
        serialize_i8(i8) => Value::signed;
        serialize_i16(i16) => Value::signed;
        serialize_i32(i32) => Value::signed;
        serialize_i64(i64) => Value::signed;
        serialize_i128(i128) => Value::signed;
        serialize_u8(u8) => Value::UInt;
        serialize_u16(u16) => Value::UInt;
        serialize_u32(u32) => Value::UInt;
        serialize_u64(u64) => Value::UInt;
        serialize_u128(u128) => Value::UInt;
        serialize_f32(f32) => Value::F32;
        serialize_f64(f64) => Value::F64;
        serialize_char(char) => Value::Str;
        serialize_str(&str) => Value::Str;
        serialize_bytes(&[u8]) => Value::Bytes;
    }

    fn serialize_none(self) -> Written {
        Ok(Value::None)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Written {
        Ok(Value::Some(Box::new(Value::of(value)?)))
    }

    fn serialize_unit(self) -> Written {
        Ok(Value::Unit)
    }

    fn serialize_unit_struct(self, _: &'static str) -> Written {
        Ok(Value::Unit)
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Written {
        Ok(Value::Str(variant.into()))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        value: &T,
    ) -> Written {
        Value::of(value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Written {
        Ok(Value::entry(variant, Value::of(value)?))
    }

    fn serialize_seq(self, _: Option<usize>) -> Written<Items> {
        Ok(Items::default())
    }

    fn serialize_tuple(self, _: usize) -> Written<Items> {
        Ok(Items::default())
    }

    fn serialize_tuple_struct(self, _: &'static str, _: usize) -> Written<Items> {
        Ok(Items::default())
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Written<Items> {
        Ok(Items {
            variant: Some(variant),
            items: Vec::new(),
        })
    }

    fn serialize_map(self, _: Option<usize>) -> Written<Entries> {
        Ok(Entries::default())
    }

    fn serialize_struct(self, _: &'static str, _: usize) -> Written<Entries> {
        Ok(Entries::default())
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Written<Entries> {
        Ok(Entries {
            variant: Some(variant),
            ..Entries::default()
        })
    }
}

fn in_variant(variant: Option<&str>, data: Value) -> Value {
    match variant {
        Some(variant) => Value::entry(variant, data),
        None => data,
    }
}

#[derive(Default)]
pub struct Items {
    variant: Option<&'static str>,
    items: Vec<Value>,
}

macro_rules! lists {
    ($($kind:ident::$method:ident),*) => {$(
        impl ser::$kind for Items {
            type Ok = Value;
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, item: &T) -> Written<()> {
                let item = Value::of(item).map_err(|error| error.inside(self.items.len()))?;
                self.items.push(item);
                Ok(())
            }

            fn end(self) -> Written {
                Ok(in_variant(self.variant, Value::Seq(self.items)))
            }
        }
    )*};
}

lists!(
    SerializeSeq::serialize_element,
    SerializeTuple::serialize_element,
    SerializeTupleStruct::serialize_field,
    SerializeTupleVariant::serialize_field
);

#[derive(Default)]
pub struct Entries {
    variant: Option<&'static str>,
    key: Option<Value>,
    pairs: Vec<(Value, Value)>,
}

impl ser::SerializeMap for Entries {
    type Ok = Value;
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Written<()> {
        self.key = Some(Value::of(key)?);
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Written<()> {
        let key = self
            .key
            .take()
            .ok_or_else(|| Error::new("a map's value came before its key"))?;
        self.pairs.push((key, Value::of(value)?));
        Ok(())
    }

    fn end(self) -> Written {
        Ok(Value::Map(self.pairs))
    }
}

macro_rules! structs {
    ($($kind:ident),*) => {$(
        impl ser::$kind for Entries {
            type Ok = Value;
            type Error = Error;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, key: &'static str, value: &T) -> Written<()> {
                let value = Value::of(value).map_err(|error| error.inside(key))?;
                self.pairs.push((Value::Str(key.into()), value));
                Ok(())
            }

            fn end(mut self) -> Written {
                self.pairs.sort_by(|one, other| one.0.as_str().cmp(&other.0.as_str()));
                Ok(in_variant(self.variant, Value::Map(self.pairs)))
            }
        }
    )*};
}

structs!(SerializeStruct, SerializeStructVariant);
