//! The Bevy plugin, in a real `App` with manual time.
#![allow(
    clippy::needless_pass_by_value,
    reason = "Bevy's systems take their params by value"
)]

mod assets;
mod contexts;
mod copies;
#[cfg(feature = "devtools")]
mod debugger;
mod hidden;
mod listeners;
mod lives;
mod params;
mod pausing;
#[cfg(feature = "devtools")]
mod recording;
mod registry;
mod rig;
mod rollback;
#[cfg(feature = "devtools")]
mod saving;
mod scenes;
mod schedules;
mod sentry;
mod signals;
mod tiers;
mod time;
mod transitions;
mod world_file;
