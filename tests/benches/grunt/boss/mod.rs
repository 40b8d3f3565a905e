//! The sample game's boss, and its hand-written twin.

mod body;
pub mod by_hand;
mod by_macro;
pub mod workload;

pub use body::Body;
