//! What the benchmarks share: counting, timing and printing.

pub mod callgrind;
mod request;
mod rounds;
mod table;
mod target;

pub use request::is_requested;
pub use rounds::{best_of, timed};
pub use table::Table;
pub use target::Targets;
