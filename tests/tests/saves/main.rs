//! `#[brain(serde)]`: saving a brain, and loading it in a later build.

mod damage;
mod edits;
mod fixtures;
mod game;
mod round_trip;
mod veteran;
