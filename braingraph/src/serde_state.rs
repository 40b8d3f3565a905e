//! Any brain's state enum by name, for `#[serde(with = "braingraph::serde_state")]`.
//!
//! A name outlasts the adding and reordering of states, in binary formats too. A state with
//! `#[brain(was = "Old")]` is also read from `"Old"`.
//!
//! ```
//! braingraph::brain! {
//!     Door(pushed: &mut bool);
//!     initial Shut;
//!     state Shut { when *pushed => Open; }
//!     state Open { after 2s => Shut; }
//! }
//!
//! #[derive(serde::Serialize, serde::Deserialize)]
//! struct Spawn {
//!     #[serde(with = "braingraph::serde_state")]
//!     start: DoorState,
//! }
//!
//! let text = serde_json::to_string(&Spawn { start: DoorState::Open })?;
//! assert_eq!(text, r#"{"start":"Open"}"#);
//! # Ok::<(), serde_json::Error>(())
//! ```

use alloc::string::String;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

use crate::BrainState;
use crate::save::configuration::{lookup, nearest_hint};

/// Writes a state's name.
///
/// # Errors
///
/// Those of the format.
pub fn serialize<T: BrainState, S: Serializer>(
    state: &T,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(T::GRAPH.states[state.index()].name)
}

/// Reads a state's name.
///
/// # Errors
///
/// If no state has that name, or had it.
pub fn deserialize<'de, T: BrainState, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    let name = String::deserialize(deserializer)?;
    let state = lookup(T::GRAPH, &name).and_then(|state| T::from_index(state.index));
    state.ok_or_else(|| {
        Error::custom(format_args!(
            "`{}` has no state `{}`{}",
            T::GRAPH.name,
            name.escape_debug(),
            nearest_hint(T::GRAPH, &name)
        ))
    })
}
