//! Saving a whole crowd.

mod camp;
mod damage;
mod fixtures;
mod patches;
mod round_trip;
