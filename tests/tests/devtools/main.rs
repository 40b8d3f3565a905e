//! The debugger's service through its Rust API, and its server over HTTP.

mod agents;
mod arena;
mod changes;
mod harmless;
mod history;
mod http;
mod lone;
mod pacing;
mod rig;
mod server;
mod why;
