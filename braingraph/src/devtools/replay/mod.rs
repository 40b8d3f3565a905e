//! Opening a recording, and finding how things stood at a moment of it.

// Each file uses only those before it: budget, blocks, check, tables, recording, open, agents, level.
mod agents;
mod blocks;
mod budget;
mod check;
mod level;
mod open;
mod recording;
mod tables;

pub use recording::Recording;
