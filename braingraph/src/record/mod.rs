//! Params and blackboards, by the names of their fields: for debuggers, consoles and scripts.
//!
//! ```
//! use braingraph::blackboard;
//! use braingraph::record::Record;
//!
//! blackboard! {
//!     /// What every enemy in the level knows.
//!     pub Level { alarm: bool, wave: u32 = 1 }
//! }
//!
//! let level = Level::default();
//! let names: Vec<_> = level.fields().iter().map(|field| field.name).collect();
//! assert_eq!(names, ["alarm", "wave"]);
//! assert_eq!(format!("{:?}", level.field("wave")?), "1");
//! # Ok::<(), braingraph::record::Error>(())
//! ```

mod boards;
#[cfg(feature = "serde")]
mod edit;
mod error;
#[cfg(feature = "serde")]
#[doc(hidden)]
pub mod stored;

use core::any::Any;
use core::fmt::Debug;

pub use boards::Boards;
#[cfg(feature = "serde")]
pub use edit::SetField;
pub use error::Error;

use crate::graph::Field;

/// A struct of params, or a blackboard. Only the macros implement it, and `()` stands for none.
pub trait Record: Any + Debug {
    /// Its fields, in written order.
    fn fields(&self) -> &'static [Field];

    /// The value of a field.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownField`] if it has none of that name.
    fn field(&self, name: &str) -> Result<&dyn Debug, Error> {
        self.find(name)
            .ok_or_else(|| Error::unknown_field(name, self.fields()))
    }

    #[doc(hidden)]
    fn find(&self, name: &str) -> Option<&dyn Debug>;

    /// Sets a field that exists. `None` if the record was declared without `serde`.
    #[cfg(feature = "serde")]
    #[doc(hidden)]
    fn write(
        &mut self,
        _name: &str,
        _value: &mut crate::serial::AnyFormat<'_, '_>,
    ) -> Option<Result<(), crate::serial::AnyError>> {
        None
    }

    /// Itself, if it was declared with `serde`.
    #[cfg(feature = "serde")]
    #[doc(hidden)]
    fn stored(&self) -> Option<&dyn stored::Stored> {
        None
    }

    /// A stored field that is itself a record.
    #[cfg(feature = "serde")]
    #[doc(hidden)]
    fn nested(&self, _name: &str) -> Option<&dyn Record> {
        None
    }
}

impl Record for () {
    fn fields(&self) -> &'static [Field] {
        &[]
    }

    fn find(&self, _: &str) -> Option<&dyn Debug> {
        None
    }
}
