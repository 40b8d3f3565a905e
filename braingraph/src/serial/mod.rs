//! Params and blackboards in any serde format. Generated code calls this; it is not public API.

pub mod duration;
mod keyed;
mod value;

pub use keyed::{FieldWriter, Keyed, load, save};
pub use serde;
pub use value::{Fallback, Of, Tuned};

/// A deserializer that a `dyn Record` can take.
pub type AnyFormat<'a, 'de> = dyn erased_serde::Deserializer<'de> + 'a;

/// Its error.
pub type AnyError = erased_serde::Error;
