//! How a record inside the user's type gets past the adapter of the record around it.
//!
//! Each record puts the adapter on its values. If the outer one's stayed on, a record that contains
//! itself would need endlessly nested types, and would not compile. So a record asks for a struct
//! and reads it with `next_entry_seed`, as no derived type does, and that pair of calls bypasses
//! the adapter. The choice is made by type, since both arms of an `if` are compiled.

use serde::de::{DeserializeSeed, MapAccess};

use super::table::Table;

pub type Entry<'de, K, V> = Option<(
    <K as DeserializeSeed<'de>>::Value,
    <V as DeserializeSeed<'de>>::Value,
)>;

/// What a table's `next_entry_seed` does.
pub trait Entries: Sized {
    fn next<'de, A: MapAccess<'de>, K: DeserializeSeed<'de>, V: DeserializeSeed<'de>>(
        table: &mut Table<'_, A, Self>,
        key: K,
        value: V,
    ) -> Result<Entry<'de, K, V>, A::Error>;
}

/// It reads with the adapter.
pub struct Wrapped;

/// It reads straight from the format.
pub struct Bypassed;

impl Entries for Wrapped {
    fn next<'de, A: MapAccess<'de>, K: DeserializeSeed<'de>, V: DeserializeSeed<'de>>(
        table: &mut Table<'_, A, Self>,
        key: K,
        value: V,
    ) -> Result<Entry<'de, K, V>, A::Error> {
        let key = table.next_key_seed(key)?;
        key.map(|key| Ok((key, table.next_value_seed(value)?)))
            .transpose()
    }
}

impl Entries for Bypassed {
    fn next<'de, A: MapAccess<'de>, K: DeserializeSeed<'de>, V: DeserializeSeed<'de>>(
        table: &mut Table<'_, A, Self>,
        key: K,
        value: V,
    ) -> Result<Entry<'de, K, V>, A::Error> {
        table.inner.next_entry_seed(key, value)
    }
}
