use alloc::string::ToString;

use serde::Deserializer;

use super::{Error, Record};
use crate::serial::AnyFormat;

/// Writing a [`Record`]'s fields by name, from a value in any serde format.
///
/// ```
/// use braingraph::blackboard;
/// use braingraph::record::SetField;
/// use serde_json::json;
///
/// blackboard! {
///     #[brain(serde)]
///     pub Level { wave: u32, lull: std::time::Duration }
/// }
///
/// let mut level = Level::default();
/// level.set_field("lull", json!("1.5s"))?;
/// assert_eq!(level.lull.as_millis(), 1500);
/// assert!(level.set_field("wave", json!(-1)).is_err());
/// # Ok::<(), braingraph::record::Error>(())
/// ```
pub trait SetField: Record {
    /// Sets a field. If that is a struct of params, the keys that `value` lacks stay as they are.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownField`], [`Error::BadValue`], or [`Error::ReadOnly`] if the record was
    /// declared without `#[brain(serde)]`. The record is then unchanged.
    fn set_field<'de>(&mut self, name: &str, value: impl Deserializer<'de>) -> Result<(), Error> {
        self.field(name)?;
        let written = self.write(name, &mut <AnyFormat<'_, '_>>::erase(value));
        written
            .ok_or_else(|| Error::ReadOnly { name: name.into() })?
            .map_err(|error| Error::BadValue {
                name: name.into(),
                message: error.to_string(),
            })
    }
}

impl<R: Record + ?Sized> SetField for R {}
