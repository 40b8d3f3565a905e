//! `#[brain(serde)]`: saving a brain, and loading it in a later build.

mod clean_up;
mod composed;
mod crowd;
mod damage;
mod debugger;
mod edits;
mod fields;
mod fixtures;
mod formats;
mod game;
mod keeper;
mod once;
mod renames;
mod round_trip;
mod scout;
mod sentry;
mod state_data;
mod state_edits;
mod values;
mod veteran;
