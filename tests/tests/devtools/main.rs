//! The debugger's service through its Rust API, and its server over HTTP.

mod agents;
mod arena;
mod branches;
mod changes;
mod cooling;
mod harmless;
mod history;
mod http;
mod lone;
mod pacing;
mod prison;
mod reasons;
mod recordings;
mod rig;
mod saving;
mod server;
mod sleepers;
mod steps;
mod studio;
mod unsaved;
mod values;
mod variables;
mod warden;
mod why;
