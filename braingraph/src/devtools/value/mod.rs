//! Values as people and models type them: JSON, or the `Debug` text that the debugger shows.

// Each file uses only those before it: literal, parse, read, readings, sample.
mod literal;
mod parse;
mod read;
mod readings;
mod sample;

pub(super) use literal::Literal;
pub(super) use readings::{try_readings, try_trees};
pub(super) use sample::samples;
