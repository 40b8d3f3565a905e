//! Loading a brain without failing the load of all that is around it.

use alloc::string::String;
use core::fmt;

use serde::{Deserialize, Deserializer};

use super::guests::TypesOf;
use super::{Saved, envelope, refusal, restore};

/// Reads the save of the brain `B`, and holds the brain or the reason why it was refused.
///
/// Put it in place of `B` in the type that you load. The load then goes on past a refused brain,
/// and the message is kept, which postcard and `#[serde(untagged)]` would drop. Data that the
/// format cannot read past is still an error of the format.
///
/// ```
/// use braingraph::{Loaded, brain};
///
/// brain! { #[brain(serde)] Rat(c: &mut ()); state Idle { tick {} } }
/// brain! { #[brain(serde)] Dragon(c: &mut ()); state Idle { tick {} } }
///
/// let save = serde_json::to_string(&(Rat::new(), 7))?;
/// let (Loaded(dragon), gold): (Loaded<Dragon>, u32) = serde_json::from_str(&save)?;
/// assert!(dragon.unwrap_err().to_string().contains("a save of `Rat`"));
/// assert_eq!(gold, 7);
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Loaded<B>(pub Result<B, LoadError>);

impl<'de, B: Saved> Deserialize<'de> for Loaded<B> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let brain = match envelope::read::<TypesOf<B>, D>(deserializer)? {
            Ok((save, form)) => restore::load(save, form),
            Err(reason) => Err(refusal(B::GRAPH, &reason)),
        };
        Ok(Self(brain.map_err(LoadError)))
    }
}

/// Why a brain refused a save. Its message names the brain and the cause.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LoadError(String);

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl core::error::Error for LoadError {}
