//! The game, played through its public API.

mod abilities;
mod body;
mod boss;
mod coverage;
mod director;
mod embedders;
mod grunt;
mod hero;
mod horde;
mod perception;
mod rig;
mod scenarios;
mod senses;
mod signals;
