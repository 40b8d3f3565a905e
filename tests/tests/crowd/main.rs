//! Each sentence of `docs/crowds.md`, through the public API.

mod allocations;
mod cap;
mod contexts;
mod grouping;
mod lives;
mod meddling;
mod observers;
mod pausing;
mod registry;
mod replay;
mod rig;
mod signals;
mod tiers;
mod twins;
