//! The `brain!` macro.
