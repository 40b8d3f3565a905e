//! Each sentence of `docs/crowds.md`, through the public API.

mod allocations;
mod cap;
mod contexts;
mod field;
mod gates;
mod grouping;
mod lives;
mod lost;
mod meddling;
mod noticing;
mod observers;
mod overtaken;
mod pace;
mod panics;
mod pausing;
mod registry;
mod replay;
mod rig;
mod signals;
mod sleep;
mod tiers;
mod time;
mod twins;
