//! The game, played through its public API.

mod abilities;
mod body;
mod boss;
mod coverage;
mod director;
mod embedders;
mod grunt;
mod guard;
mod hero;
mod horde;
mod mock;
mod perception;
mod rig;
mod scenarios;
mod senses;
mod signals;
mod squad;
mod tokens;
mod villager;
