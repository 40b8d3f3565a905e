//! Showing every brain entity to the recorder and to the debugger.

// Each file uses only those before it: key, listeners, source, game, clock, debugger and recorder.
#[cfg(feature = "devtools")]
mod clock;
#[cfg(feature = "devtools")]
mod debugger;
mod game;
mod key;
mod listeners;
mod recorder;
mod source;

#[cfg(feature = "devtools")]
pub use debugger::DevtoolsPlugin;
pub(super) use game::build;
pub use key::agent_id;
pub use listeners::BrainRecorder;
pub(super) use listeners::Listeners;
pub use recorder::RecorderPlugin;
