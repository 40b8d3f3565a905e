//! An adapter for text formats that keeps what they would lose: JSON's infinity and TOML's `None`.
//!
//! It wraps every serializer on the way down, so it reaches into the user's own types.

mod compound;

use core::any::type_name;
use core::cell::Cell;

use serde::ser::Error;
use serde::{Serialize, Serializer};

use super::non_finite;
use compound::Compound;

/// What became of a value. TOML refuses `None`, and its table then drops the key with no error.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Outcome {
    #[default]
    Written,
    /// The value is `None`, and the format refused it.
    NoneRefused,
    Failed,
}

/// The adapter's job on each side of the erasure in [`write`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Job {
    /// Next to the value, it writes infinity and NaN as text.
    Spell { refuses_nan: bool },
    /// Next to the format, whose errors the erasure hides, it sees that no `None` is lost.
    KeepNone { is_json: bool },
}

/// Writes a value through the adapter. The format's type is erased, or else a record that contains
/// itself would need endlessly nested adapter types.
pub fn write<S: Serializer>(
    value: &impl Serialize,
    refuses_nan: bool,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let is_json = type_name::<S::Error>().starts_with("serde_json");
    erased_serde::serialize(
        &Lossless::new(value, Job::Spell { refuses_nan }, &Cell::default()),
        Lossless::new(serializer, Job::KeepNone { is_json }, &Cell::default()),
    )
}

/// Whether this serializer is the adapter, as for a record in the user's type in another record.
pub fn is_adapter<S>() -> bool {
    type_name::<S>().starts_with(module_path!())
}

/// A value or a serializer, with the adapter on all that is written.
pub struct Lossless<'a, T> {
    inner: T,
    job: Job,
    is_in_some: bool,
    outcome: &'a Cell<Outcome>,
}

impl<'a, T> Lossless<'a, T> {
    fn new(inner: T, job: Job, outcome: &'a Cell<Outcome>) -> Self {
        Self {
            inner,
            job,
            is_in_some: false,
            outcome,
        }
    }

    fn wrap<U>(&self, inner: U) -> Lossless<'a, U> {
        Lossless {
            inner,
            job: self.job,
            is_in_some: self.is_in_some,
            outcome: self.outcome,
        }
    }
}

impl<T: Serialize> Serialize for Lossless<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // TOML first makes a trial run to learn the value's shape, and ends that with an error.
        self.outcome.set(Outcome::Written);
        let written = self.inner.serialize(self.wrap(serializer));
        if written.is_err() && self.outcome.get() == Outcome::Written {
            self.outcome.set(Outcome::Failed);
        }
        written
    }
}

impl<S: Serializer> Lossless<'_, S> {
    fn spells(&self) -> bool {
        matches!(self.job, Job::Spell { .. })
    }

    /// JSON writes `Some(x)` as `x`, and both `None` and `()` as `null`.
    fn check_null(&self) -> Result<(), S::Error> {
        if self.is_in_some && self.job == (Job::KeepNone { is_json: true }) {
            return Err(Error::custom(
                "JSON would turn `Some(None)` or `Some(())` into `None`: use an enum of your own",
            ));
        }
        Ok(())
    }

    fn non_finite(self, number: f64) -> Result<S::Ok, S::Error> {
        if number.is_nan() && self.job == (Job::Spell { refuses_nan: true }) {
            return Err(Error::custom(non_finite::NAN_IN_PARAMS));
        }
        self.inner.serialize_str(non_finite::text(number))
    }
}

macro_rules! forward {
    ($($method:ident($($name:ident: $ty:ty),*))*) => {$(
        fn $method(self, $($name: $ty),*) -> Result<S::Ok, S::Error> {
            self.inner.$method($($name),*)
        }
    )*};
}

macro_rules! compound {
    ($($kind:ident = $method:ident($($name:ident: $ty:ty),*);)*) => {$(
        type $kind = Compound<S::$kind>;

        fn $method(self, $($name: $ty),*) -> Result<Self::$kind, S::Error> {
            Ok(Compound::new(self.inner.$method($($name),*)?, self.job))
        }
    )*};
}

type Name = &'static str;

impl<S: Serializer> Serializer for Lossless<'_, S> {
    type Ok = S::Ok;
    type Error = S::Error;

    forward! {
        serialize_bool(v: bool) serialize_char(v: char) serialize_bytes(v: &[u8])
        serialize_i8(v: i8) serialize_i16(v: i16) serialize_i32(v: i32) serialize_i64(v: i64)
        serialize_u8(v: u8) serialize_u16(v: u16) serialize_u32(v: u32) serialize_u64(v: u64)
        serialize_i128(v: i128) serialize_u128(v: u128)
        serialize_unit_variant(name: Name, index: u32, variant: Name)
    }

    compound! {
        SerializeSeq = serialize_seq(len: Option<usize>);
        SerializeTuple = serialize_tuple(len: usize);
        SerializeTupleStruct = serialize_tuple_struct(name: Name, len: usize);
        SerializeTupleVariant = serialize_tuple_variant(name: Name, index: u32, variant: Name, len: usize);
        SerializeMap = serialize_map(len: Option<usize>);
        SerializeStruct = serialize_struct(name: Name, len: usize);
        SerializeStructVariant = serialize_struct_variant(name: Name, index: u32, variant: Name, len: usize);
    }

    fn serialize_f32(self, number: f32) -> Result<S::Ok, S::Error> {
        if number.is_finite() || !self.spells() {
            self.inner.serialize_f32(number)
        } else {
            self.non_finite(number.into())
        }
    }

    fn serialize_f64(self, number: f64) -> Result<S::Ok, S::Error> {
        if number.is_finite() || !self.spells() {
            self.inner.serialize_f64(number)
        } else {
            self.non_finite(number)
        }
    }

    fn serialize_str(self, text: &str) -> Result<S::Ok, S::Error> {
        if self.spells() && non_finite::needs_escape(text) {
            self.inner.collect_str(&format_args!("${text}"))
        } else {
            self.inner.serialize_str(text)
        }
    }

    fn serialize_unit(self) -> Result<S::Ok, S::Error> {
        self.check_null()?;
        self.inner.serialize_unit()
    }

    fn serialize_unit_struct(self, name: Name) -> Result<S::Ok, S::Error> {
        self.check_null()?;
        self.inner.serialize_unit_struct(name)
    }

    fn serialize_none(self) -> Result<S::Ok, S::Error> {
        self.check_null()?;
        self.inner
            .serialize_none()
            .inspect_err(|_| self.outcome.set(Outcome::NoneRefused))
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<S::Ok, S::Error> {
        let value = Lossless {
            is_in_some: true,
            ..self.wrap(value)
        };
        // `Some(None)` must not be listed as `None`.
        self.inner
            .serialize_some(&value)
            .inspect_err(|_| self.outcome.set(Outcome::Failed))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: Name,
        value: &T,
    ) -> Result<S::Ok, S::Error> {
        let value = self.wrap(value);
        self.inner.serialize_newtype_struct(name, &value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        name: Name,
        index: u32,
        variant: Name,
        value: &T,
    ) -> Result<S::Ok, S::Error> {
        let value = Lossless::new(value, self.job, self.outcome);
        let written = self
            .inner
            .serialize_newtype_variant(name, index, variant, &value);
        if self.outcome.get() == Outcome::Written {
            return written;
        }
        self.outcome.set(Outcome::Failed);
        written.and(Err(Error::custom(format_args!(
            "this format would drop the `None` inside `{variant}`"
        ))))
    }
}
