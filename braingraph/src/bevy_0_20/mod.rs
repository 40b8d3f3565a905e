//! Brains as components of Bevy 0.20.
//!
//! Add a [`BrainPlugin`] for each brain, and spawn a [`Mind`].
//!
//! ```
//! # use bevy_app::App;
//! # use bevy_ecs::prelude::*;
//! # use bevy_time::TimePlugin;
//! use braingraph::bevy_0_20::{BrainPlugin, Mind, Own, Tell};
//! use braingraph::prelude::*;
//!
//! #[derive(Component, Default)]
//! struct Door { creaks: u32 }
//!
//! #[derive(Debug, Clone)]
//! struct Knock;
//!
//! brain! {
//!     Porter(door: &mut Door);
//!     signals Knock;
//!     initial Shut;
//!     state Shut { on Knock { .. } => Open; }
//!     state Open { enter { door.creaks += 1; } after 2s => Shut; }
//! }
//!
//! let mut app = App::new();
//! app.add_plugins((TimePlugin, BrainPlugin::<Porter, Own<Door, Knock>>::new().require::<Door>()));
//!
//! let porter = app.world_mut().spawn(Mind::<Porter>::new()).id();
//! app.world_mut().trigger(Tell::new(porter, Knock));
//! assert_eq!(app.world().get::<Door>(porter).unwrap().creaks, 1);
//! ```
//!
//! | To | See |
//! |---|---|
//! | Say how a context is made | [`Own`], [`Adapter`] and [`AdapterMut`] |
//! | Order the ticks | [`BrainPlugin::in_schedule`] and [`BrainSystems`] |
//! | Send a signal, force a state, or spawn by id | [`Tell`] and [`BrainCommands`] |
//! | Hear of transitions | [`Transition`] |
//! | Change params | [`Params`], [`KindParams`] and [`ParamsOverride`] |
//! | Save an agent, and put it back | [`BrainKind`] |
//! | Think less often | [`Tier`], which is a component, and [`MaySleep`] |
//! | Roll a world back | [`Roster`] |
//! | Hear of mistakes | [`BrainError`] and [`Undelivered`] |
//!
//! The repository's `docs/bevy.md` has the rules.
#![allow(
    clippy::needless_pass_by_value,
    clippy::type_complexity,
    reason = "Bevy's systems take their params by value, and spell their queries out"
)]

// `plugin` adds `tick`, `signal` and `life`. They call brains through `caller`, which feeds `pending`.
mod adapter;
#[cfg(feature = "bevy_0_20_asset")]
mod asset;
mod caller;
mod changes;
mod commands;
mod error;
mod held;
mod kind;
mod life;
mod mind;
mod observers;
mod pace;
mod params;
mod pending;
mod plugin;
mod registry;
#[cfg(feature = "tuning")]
mod reload;
mod roster;
#[cfg(feature = "bevy_0_20_reflect")]
mod scene;
mod sets;
#[cfg(feature = "recording")]
mod shown;
mod signal;
mod tick;
mod transition;

pub use adapter::{Adapter, AdapterMut, Own, RunsIn};
#[cfg(feature = "bevy_0_20_asset")]
pub use asset::params_loaded;
pub use commands::BrainCommands;
pub use error::BrainError;
pub use kind::BrainKind;
pub use mind::{BevyBrain, Mind};
pub use pace::MaySleep;
pub use params::{KindParams, Params, ParamsOverride};
pub use plugin::BrainPlugin;
pub use registry::BrainRegistry;
pub use roster::{Roster, wake_sleepers};
#[cfg(feature = "bevy_0_20_reflect")]
pub use scene::SceneBrain;
pub use sets::BrainSystems;
#[cfg(feature = "devtools")]
pub use shown::DevtoolsPlugin;
#[cfg(feature = "recording")]
pub use shown::{BrainRecorder, RecorderPlugin, agent_id};
pub use signal::{Tell, Undelivered, UndeliveredReason};
pub use transition::{StatePath, Transition, TransitionCause};

#[doc(no_inline)]
pub use crate::crowd::Tier;

/// A thread that panicked has been reported by Bevy, and leaves nothing here half-written.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    (mutex.lock()).unwrap_or_else(std::sync::PoisonError::into_inner)
}
