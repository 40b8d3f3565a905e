//! `#[brain(serde)]`: saving a brain, and loading it in a later build.

mod clean_up;
mod composed;
mod damage;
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
mod values;
mod veteran;
