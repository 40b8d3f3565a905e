//! The same grunt in other libraries, and in the graph of closures that games often grow.
//!
//! Each takes the hand-written grunt's short cuts, and is not called at all while it is stunned.

pub mod bonsai;
pub mod closures;
pub mod smlang;
pub mod statig;
