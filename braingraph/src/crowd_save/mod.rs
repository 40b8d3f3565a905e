//! Saving a whole crowd.
//!
//! `capture` turns a crowd into the plain data of `format`. `check` refuses data that no crowd could
//! have written, and `restore` builds a new crowd from the rest. `load` has the calls that do so.

mod capture;
mod check;
mod fingerprint;
mod format;
mod id;
mod load;
mod report;
mod restore;

pub use capture::CrowdSave;
pub use load::SavedCrowd;
pub use report::{LoadReport, Unloaded};
