//! For the benchmarks that include this file by its path.

pub use braingraph_tests::measure::callgrind::instructions;
