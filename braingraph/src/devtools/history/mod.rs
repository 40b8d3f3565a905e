//! What is known of one agent, built from its record. That may be live, or from a file.

// Each file uses only those before it: rows, facts, samples, happenings, events, moments,
// log, listed.
mod events;
mod facts;
mod happenings;
mod listed;
mod log;
mod moments;
pub mod rows;
mod samples;

pub use facts::{Choice, Evaluation, Facts, Mark, Weighing};
pub use happenings::Action;
pub use listed::{History, Listed};
pub use log::Log;
pub use moments::{FLIP_WINDOW, Moment};
pub use samples::{Branch, Cooldowns, PausedStep};
