//! How Rust makes an operation. One may gain optional arguments, so it cannot be written out.

use serde_json::Value;

use crate::std_prelude::*;

/// Takes `Operation(required arguments) { optional ones }`.
macro_rules! builders {
    ($(
        $operation:ident($($required:ident: $required_type:ty),*)
        { $($optional:ident: $optional_type:ty),* $(,)? }
    )*) => {$(
        impl super::$operation {
            /// The operation with no optional argument.
            pub fn new($($required: $required_type),*) -> Self {
                Self { $($required: $required.into(),)* $($optional: None,)* }
            }

            $(
                #[doc = concat!("Gives [`", stringify!($optional), "`](#structfield.", stringify!($optional), ").")]
                #[must_use]
                pub fn $optional(mut self, $optional: $optional_type) -> Self {
                    self.$optional = Some($optional.into());
                    self
                }
            )*
        }
    )*};
}

builders! {
    Explain(agent: impl Into<String>) { transition: u64, time: f64 }
    ExportMermaid(brain: impl Into<String>) {}
    ForceState(agent: impl Into<String>, state: impl Into<String>) { arguments: impl Into<Value> }
    GetAgent(agent: impl Into<String>) { time: f64 }
    GetBlackboard() { agent: impl Into<String>, board: impl Into<String>, time: f64 }
    GetChart(brain: impl Into<String>) {}
    GetParams(kind: impl Into<String>) { time: f64 }
    GetScene() { agent: impl Into<String>, time: f64 }
    GetStatus() {}
    GetTimeline(agent: impl Into<String>) { time: f64 }
    ListAgents() {
        search: impl Into<String>,
        kind: impl Into<String>,
        state: impl Into<String>,
        flip_flopping: bool,
        despawned: bool,
        time: f64,
        offset: usize,
        limit: usize,
    }
    ListSignals(agent: impl Into<String>) {}
    RevertParams(kind: impl Into<String>) { name: impl Into<String>, to_default: bool }
    SaveParams(kind: impl Into<String>) { overwrite: bool }
    SendSignal(agent: impl Into<String>, signal: impl Into<Value>) {}
    SetBlackboard(name: impl Into<String>, value: impl Into<Value>) {
        agent: impl Into<String>,
        board: impl Into<String>,
    }
    SetBreakpoint(kind: impl Into<String>, state: impl Into<String>) {
        agent: impl Into<String>,
        enabled: bool,
    }
    SetParam(name: impl Into<String>, value: impl Into<Value>) {
        kind: impl Into<String>,
        agent: impl Into<String>,
    }
    SetPaused(paused: bool) {}
    SetVariable(
        agent: impl Into<String>,
        state: impl Into<String>,
        name: impl Into<String>,
        value: impl Into<Value>
    ) {}
    Step() { frames: u32 }
}
