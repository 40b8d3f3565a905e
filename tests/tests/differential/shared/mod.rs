//! What the test and the generated crate both compile, so that both sides meet the same game.

pub mod script;
pub mod world;
