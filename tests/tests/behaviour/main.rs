//! What a running brain does, one topic a file.
#![expect(
    deprecated,
    reason = "these brains are cut down to one point each, which earns the macro's warnings"
)]

mod rig;
mod sequence_rig;

mod after_other_commands;
mod after_own_command;
mod allocations;
mod answers;
mod arm_cooldowns;
mod best_rule;
mod bindings;
mod branches;
mod calls;
mod choices;
mod commands;
mod committed;
mod completion;
mod configuration;
mod cooldowns;
mod declarations;
mod defers;
mod durations;
mod embed_arguments;
mod embedding;
mod exported_routines;
mod foreign;
mod gates;
mod headers;
mod history;
mod holding;
mod inspect;
mod large;
mod loops;
mod observer;
mod parallel;
mod plain_rust;
mod queries;
mod reports;
mod routines;
mod sequence_costs;
mod sequences;
mod signals;
mod signals_before_done;
mod sizes;
mod state_arguments;
mod state_costs;
mod ticks;
mod timeouts;
mod timers;
mod traits;
mod transitions;
mod variables;
mod variants;
mod wait_on;
mod whole_enemy;
