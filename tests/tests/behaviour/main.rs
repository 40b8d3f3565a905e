//! What a running brain does, one topic a file.
#![expect(
    deprecated,
    reason = "these brains are cut down to one point each, which earns the macro's warnings"
)]

mod rig;

mod allocations;
mod calls;
mod choices;
mod commands;
mod committed;
mod completion;
mod configuration;
mod declarations;
mod durations;
mod embedding;
mod foreign;
mod gates;
mod headers;
mod history;
mod holding;
mod large;
mod loops;
mod observer;
mod parallel;
mod plain_rust;
mod reports;
mod sequences;
mod signals;
mod sizes;
mod ticks;
mod timers;
mod traits;
mod transitions;
