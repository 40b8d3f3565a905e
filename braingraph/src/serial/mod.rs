//! Params and blackboards in any serde format. Generated code calls this; it is not public API.

pub mod duration;
pub(crate) mod duration_text;
mod keyed;
mod lenient;
mod lossless;
pub(crate) mod non_finite;
mod table;
mod text_table;
pub(crate) mod typing;
mod value;

pub use keyed::{Context, FieldWriter, Keyed, Reading, not_stored};
pub use serde;
pub use table::{load, save};
pub use value::{Fallback, Of, Tuned};

/// The key that lists a table's fields that are `None`, in a format that has no such value.
pub const NONE_KEY: &str = "$none";

/// A deserializer that a `dyn Record` can take.
pub type AnyFormat<'a, 'de> = dyn erased_serde::Deserializer<'de> + 'a;

/// Its error.
pub type AnyError = erased_serde::Error;
