//! Saving a brain. Generated code calls this; it is not public API.
//!
//! An instance is a few arrays whose meaning shifts with each edit of its block. `capture` turns
//! them into a `format` that names things, and `restore` turns that back, perhaps
//! for a brain that has been edited since. What cannot be put right without running the brain is
//! left as [`Repair`]s for its next call.
//!
//! A `format` becomes a `value` tree, which `envelope` hands to serde. `v1` reads the older format.

mod blackboard;
mod capture;
mod clean_up;
pub(crate) mod configuration;
mod cooldowns;
mod edit;
mod editable;
pub(crate) mod envelope;
pub(crate) mod fingerprint;
mod format;
mod guests;
mod history;
mod layout;
pub(crate) mod loaded;
mod picks;
mod repair;
mod restore;
mod rules;
mod sequence;
mod staged;
mod store;
mod threads;
pub(crate) mod tree;
mod v1;
mod value;
mod variables;

pub use edit::set_variable;
#[doc(hidden)]
pub use editable::Editable;
pub use format::NoCommand;
pub use layout::{Slots, SlotsMut};
pub use repair::{Repair, Repairs, next_repair};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
pub use staged::{drop_arguments, plan_force, stage_arguments, take_arguments};
pub use store::Variable;
pub use value::{Error as ValueError, Value};

use crate::Brain;
use crate::graph::Graph;
use crate::runtime::layout::{Layout, Point, Role};
use crate::serial::Keyed;

/// A brain that was declared with `#[brain(serde)]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be saved, and so neither can a brain that embeds or calls it",
    label = "needs `#[brain(serde)]` on its header"
)]
pub trait Saved: Brain<Blackboard: Keyed> {
    /// Its command type, or [`NoCommand`].
    type Command: Clone + Serialize + DeserializeOwned;

    /// What its places and slots mean.
    const LAYOUT: &'static Layout;

    /// Puts a region in a place.
    fn set_place(&mut self, region: usize, place: usize);

    /// Puts a branch in a place.
    fn set_branch(&mut self, _slot: usize, _place: usize) {}

    /// The value in a cell, if there is one.
    fn save_variable(&self, _cell: usize) -> Option<Result<Value, ValueError>> {
        None
    }

    /// Puts a variable in a cell. `None` if that is no cell of this variable.
    fn load_variable(
        &mut self,
        _cell: usize,
        _variable: usize,
        _value: &Value,
    ) -> Option<Result<(), ValueError>> {
        None
    }

    /// Its arrays.
    fn slots(&self) -> Slots<'_, Self>;

    /// Its arrays, to change.
    fn slots_mut(&mut self) -> SlotsMut<'_, Self>;

    /// Shows `visitor` the way to a guest: the brain that the state `id` embeds, or a `routine!`.
    fn visit_guest<V: GuestVisitor<Self>>(id: usize, visitor: V) -> Option<V::Output>;
}

/// Something to do with a brain that is embedded in a `B`, whatever its type.
pub trait GuestVisitor<B> {
    /// What comes of it.
    type Output;

    /// Does it.
    fn visit<G: Saved>(self, get: fn(&B) -> &G, get_mut: fn(&mut B) -> &mut G) -> Self::Output;
}

/// The body of a brain's `Serialize`.
pub fn serialize<B: Saved, S: Serializer>(brain: &B, serializer: S) -> Result<S::Ok, S::Error> {
    let tree = capture::capture(brain).and_then(|save| value::Value::of(&save));
    let tree = tree.map_err(|error| {
        serde::ser::Error::custom(format_args!("`{}` cannot be saved: {error}", B::GRAPH.name))
    })?;
    envelope::write(&tree, serializer)
}

/// The body of a brain's `Deserialize`.
pub fn deserialize<'de, B: Saved, D: Deserializer<'de>>(deserializer: D) -> Result<B, D::Error> {
    loaded::Loaded::deserialize(deserializer)?
        .0
        .map_err(Error::custom)
}

fn refusal(graph: &Graph, reason: &str) -> alloc::string::String {
    alloc::format!("this save of `{}` cannot be loaded: {reason}", graph.name)
}
