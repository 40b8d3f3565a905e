//! What the tests share, and the manual's examples as doctests.

mod scratch;

pub use scratch::Scratch;
