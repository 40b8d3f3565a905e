//! Saving where a sequence stands, with its branches and routines, and putting that back.
//!
//! Both ways walk the threads in the same order. Loading takes each variable and count that the
//! layout says is alive, so none can be missing afterwards.

mod capture;
mod restore;

pub use capture::capture;
pub use restore::{misplaced, restore};
