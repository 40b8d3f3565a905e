//! Lists, maps and structs, which must account for each value that the format drops.

use alloc::vec::Vec;
use core::cell::Cell;

use serde::Serialize;
use serde::ser::{self, Error};

use super::{Job, Lossless, Outcome};
use crate::serial::NONE_KEY;

pub struct Compound<C> {
    inner: C,
    job: Job,
    /// The fields that the format dropped for being `None`.
    none_keys: Vec<&'static str>,
}

impl<C> Compound<C> {
    pub fn new(inner: C, job: Job) -> Self {
        Self {
            inner,
            job,
            none_keys: Vec::new(),
        }
    }

    /// Writes a value, which is a struct's field if it has a `key`.
    fn add<T, E: Error>(
        &mut self,
        key: Option<&'static str>,
        value: T,
        write: impl FnOnce(&mut C, &Lossless<'_, T>) -> Result<(), E>,
    ) -> Result<(), E> {
        let outcome = &Cell::default();
        let job = self.job;
        write(&mut self.inner, &Lossless::new(value, job, outcome))?;
        match (outcome.get(), key) {
            // A record in an enum with `#[serde(tag)]` has its own adapter, which has listed them.
            (Outcome::Written, Some(NONE_KEY)) => self.none_keys.clear(),
            (Outcome::Written, _) => {}
            (Outcome::NoneRefused, Some(key)) => self.none_keys.push(key),
            (_, Some(key)) => {
                return Err(E::custom(format_args!(
                    "this format would drop `{key}`, for a `None` inside it"
                )));
            }
            (_, None) => {
                return Err(E::custom(
                    "this format would drop a `None` from a map or a flattened struct",
                ));
            }
        }
        Ok(())
    }
}

macro_rules! lists {
    ($($kind:ident::$method:ident)*) => {$(
        impl<C: ser::$kind> ser::$kind for Compound<C> {
            type Ok = C::Ok;
            type Error = C::Error;

            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), C::Error> {
                // No format drops an item of a list, but TOML's trial run lets one fail.
                let (job, outcome) = (self.job, &Cell::default());
                self.inner.$method(&Lossless::new(value, job, outcome))
            }

            fn end(self) -> Result<C::Ok, C::Error> {
                self.inner.end()
            }
        }
    )*};
}

lists! {
    SerializeSeq::serialize_element
    SerializeTuple::serialize_element
    SerializeTupleStruct::serialize_field
    SerializeTupleVariant::serialize_field
}

macro_rules! structs {
    ($($kind:ident)*) => {$(
        impl<C: ser::$kind> ser::$kind for Compound<C> {
            type Ok = C::Ok;
            type Error = C::Error;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, key: &'static str, value: &T) -> Result<(), C::Error> {
                self.add(Some(key), value, |inner, value| inner.serialize_field(key, value))
            }

            fn skip_field(&mut self, key: &'static str) -> Result<(), C::Error> {
                self.inner.skip_field(key)
            }

            fn end(mut self) -> Result<C::Ok, C::Error> {
                if !self.none_keys.is_empty() {
                    self.inner.serialize_field(NONE_KEY, &self.none_keys)?;
                }
                self.inner.end()
            }
        }
    )*};
}

structs!(SerializeStruct SerializeStructVariant);

impl<C: ser::SerializeMap> ser::SerializeMap for Compound<C> {
    type Ok = C::Ok;
    type Error = C::Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), C::Error> {
        self.inner.serialize_key(key)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), C::Error> {
        self.add(None, value, |inner, value| inner.serialize_value(value))
    }

    fn end(self) -> Result<C::Ok, C::Error> {
        self.inner.end()
    }
}
