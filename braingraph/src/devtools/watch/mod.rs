//! Watching the agents of a running game.

#[cfg(feature = "bevy_0_20")]
mod engine;
mod watcher;

#[cfg(feature = "bevy_0_20")]
pub(crate) use engine::Wanted;
pub(crate) use watcher::Watcher;
