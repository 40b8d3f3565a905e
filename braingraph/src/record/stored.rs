//! What the debugger needs of a record with `#[brain(serde)]`. Generated code calls this.

use serde::Serialize;
use serde::de::DeserializeOwned;
#[cfg(feature = "devtools")]
use {
    crate::save::{Value, ValueError},
    crate::tuning,
    alloc::boxed::Box,
    std::path::Path,
};

use super::Record;
use crate::serial::Keyed;

/// It has no methods without the debugger, so that other builds compile none for each record.
pub trait Stored {
    /// The fields that are stored, by name.
    #[cfg(feature = "devtools")]
    fn to_tree(&self) -> Result<Value, ValueError>;

    /// A record of the same type with its defaults.
    #[cfg(feature = "devtools")]
    fn defaults(&self) -> Box<dyn Record>;

    /// The params of the same type that a file with this text gives.
    #[cfg(feature = "devtools")]
    fn parse(&self, path: &Path, text: &str) -> Result<Box<dyn Record>, tuning::Error>;
}

impl<R: Record + Keyed + Serialize + DeserializeOwned> Stored for R {
    #[cfg(feature = "devtools")]
    fn to_tree(&self) -> Result<Value, ValueError> {
        Value::of(self)
    }

    #[cfg(feature = "devtools")]
    fn defaults(&self) -> Box<dyn Record> {
        Box::new(R::default())
    }

    #[cfg(feature = "devtools")]
    fn parse(&self, path: &Path, text: &str) -> Result<Box<dyn Record>, tuning::Error> {
        // The test is constant, so no TOML reader is compiled for a blackboard.
        if R::IS_STRICT {
            Ok(Box::new(tuning::read::parse::<R>(path, text)?))
        } else {
            Err(tuning::Error::new(path, "only params have a file"))
        }
    }
}

/// A field. `record` finds the inherent method if it is a record, and that of [`NotRecord`] if not.
pub struct Nested<'a, T>(pub &'a T);

impl<'a, T: Record> Nested<'a, T> {
    /// The field.
    pub fn record(self) -> Option<&'a dyn Record> {
        Some(self.0)
    }
}

/// What [`Nested`] falls back on.
pub trait NotRecord: Sized {
    /// Nothing.
    fn record(self) -> Option<&'static dyn Record> {
        None
    }
}

impl<T> NotRecord for Nested<'_, T> {}
