//! What the macro implements for a record, so that its fields can be read and written by name.

use core::cell::Cell;
use core::marker::PhantomData;

use serde::de::Error;
use serde::{Deserializer, Serialize};

use super::lenient::{NoneDeserializer, Rules};

/// A record that was declared with `#[brain(serde)]`.
pub trait Keyed: Clone + Default {
    /// The type's name.
    const NAME: &'static str;
    /// The names of the fields that are stored.
    const KEYS: &'static [&'static str];
    /// The names of the fields with `#[serde(skip)]`, which are not in `KEYS`.
    const SKIPPED: &'static [&'static str];
    /// Every key that a table may have. Serde's `flatten` hands over no others.
    const ACCEPTED: &'static [&'static str];
    /// Whether an unknown key and NaN are refused. In params they are slips. In a save, an unknown
    /// key is a field that a patch has removed.
    const IS_STRICT: bool;

    /// The entry of `KEYS` that has this name, or had it before.
    fn key_for(name: &str) -> Option<&'static str>;

    /// Writes every field of `KEYS`, with no adapter at any level.
    fn write_fields<W: FieldWriter>(&self, writer: &mut W) -> Result<(), W::Error>;

    /// Reads the field `key` of `KEYS` from a deserializer that has its adapter, if it is to have one.
    fn read_value<'de, D: Deserializer<'de>>(
        &mut self,
        key: &str,
        value: D,
        context: Context<'_>,
    ) -> Result<(), D::Error>;

    /// Reads the field `key`, which is left as it was if that fails.
    fn read_field<'de, D: Deserializer<'de>>(
        &mut self,
        key: &str,
        value: D,
        reading: Reading,
    ) -> Result<(), D::Error> {
        let key = Self::key_for(key).ok_or_else(|| not_stored::<Self, _>(key))?;
        if reading == Reading::Exact || !value.is_human_readable() {
            return self.read_value(key, value, Context::without_adapter(reading));
        }
        let rules = Rules {
            refuses_nan: Self::IS_STRICT,
            saw_none: &Cell::new(false),
        };
        Context::with_adapter(rules).read_field(self, key, rules.wrap(value))
    }
}

/// How values are read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    /// As `write_fields` wrote them, with no adapter at any level.
    Exact,
    /// In a text format, also as people type them.
    Lenient,
}

/// What a record passes down to the records in its fields.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub(super) reading: Reading,
    saw_none: Option<&'a Cell<bool>>,
}

impl<'a> Context<'a> {
    pub(super) fn without_adapter(reading: Reading) -> Self {
        Self {
            reading,
            saw_none: None,
        }
    }

    pub(super) fn with_adapter(rules: Rules<'a>) -> Self {
        Self {
            reading: Reading::Lenient,
            saw_none: Some(rules.saw_none),
        }
    }

    /// Reads a field. If its type refuses the word `none`, it is offered `None`.
    pub(super) fn read_field<'de, R: Keyed, D: Deserializer<'de>>(
        self,
        record: &mut R,
        key: &str,
        value: D,
    ) -> Result<(), D::Error> {
        let take_saw_none = || self.saw_none.is_some_and(Cell::take);
        take_saw_none();
        record.read_value(key, value, self).or_else(|error| {
            let none = NoneDeserializer::<serde::de::value::Error>(PhantomData);
            if take_saw_none() && record.read_value(key, none, self).is_ok() {
                return Ok(());
            }
            Err(error)
        })
    }
}

/// The error for a name that is not in `R::KEYS`.
pub fn not_stored<R: Keyed, E: Error>(name: &str) -> E {
    if R::SKIPPED.contains(&name) {
        E::custom(format_args!(
            "`{name}` has `#[serde(skip)]`, so only code can set it"
        ))
    } else {
        E::unknown_field(name, R::KEYS)
    }
}

impl Keyed for () {
    const NAME: &'static str = "Blackboard";
    const KEYS: &'static [&'static str] = &[];
    const SKIPPED: &'static [&'static str] = &[];
    const ACCEPTED: &'static [&'static str] = &[];
    const IS_STRICT: bool = false;

    fn key_for(_: &str) -> Option<&'static str> {
        None
    }

    fn write_fields<W: FieldWriter>(&self, _: &mut W) -> Result<(), W::Error> {
        Ok(())
    }

    fn read_value<'de, D: Deserializer<'de>>(
        &mut self,
        key: &str,
        _: D,
        _: Context<'_>,
    ) -> Result<(), D::Error> {
        Err(not_stored::<Self, _>(key))
    }
}

/// A struct or a map that is being written.
pub trait FieldWriter {
    /// The format's error.
    type Error;

    /// Writes one field.
    fn field(&mut self, key: &'static str, value: &impl Serialize) -> Result<(), Self::Error>;
}
