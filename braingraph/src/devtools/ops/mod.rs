//! What can be asked of a game, and the answers. The page, MCP and Rust all use these types.
//!
//! Give one to [`Client::send`](super::Client::send) or [`Devtools::ask`](super::Devtools::ask).
//! Its `new` takes the arguments that it needs, and each optional one has a method.
//!
//! ```
//! use braingraph::devtools::ops::SetParam;
//!
//! let sharper = SetParam::new("sight", 12.0).kind("Guard");
//! assert_eq!(sharper.kind.as_deref(), Some("Guard"));
//! ```
//!
//! | Thing | Its id |
//! |---|---|
//! | An agent | `1v1` in a crowd, `12v0/Grunt` in Bevy, or a lone brain's name. Its exact name will do as an argument. In a recording, a later agent with the same id is `1v1#2`. |
//! | A state | `Chase`, or `Hunt/Chase` in the brain that `Hunt` embeds. |
//! | A root | The empty string, or `Hunt/`. |
//! | A rule | `#3` or `Hunt/#0`, by its place in its brain's tables. |
//! | A step | `@2` or `Hunt/@0`, likewise. In the `routine!` named `Knock`, `Knock@0`. |
//!
//! Times are in seconds of game time: the sum of the frames that have been played. An operation
//! with a `time` can look at any moment of a recording.
//!
//! Values are those of `serde_json` 1. The `JsonSchema` impls are there for the MCP server, and any
//! release may move them to another version of `schemars`.

mod act;
mod agent;
mod arms;
mod blackboard;
mod build;
mod chart;
mod chart_steps;
mod condition;
mod explain;
mod explanation;
mod fields;
mod flip_flop;
mod initial;
mod list;
mod operation;
mod pace;
mod params;
mod picture;
mod running;
mod signals;
mod summary;
mod timeline;
mod variables;
mod why;

pub use super::breakpoint::{Breakpoint, Hit};
pub use act::{ForceState, Outcome, SendSignal};
pub use agent::{ActiveState, AgentReport, Detail, GetAgent, Suspension, Unhandled};
pub use arms::{ArmVerdict, ArmWhy, ChoiceWhy, Cooling};
pub use blackboard::{Blackboards, GetBlackboard, SetBlackboard};
pub use chart::{Chart, ChartArm, ChartCondition, ChartInitial, ChartRule, ChartState, GetChart};
pub use chart_steps::{ChartRoutine, ChartStep};
pub use condition::{ConditionWhy, OperandWhy};
pub use explain::Explain;
pub use explanation::{Explanation, StateWhy};
pub use fields::{Change, Field, Fields};
pub use flip_flop::FlipFlop;
pub use initial::InitialWhy;
pub use list::{AgentList, AgentRow, KindCount, ListAgents, StateCount};
pub use operation::Operation;
pub use pace::{GetStatus, Kind, RecordingSpan, SetBreakpoint, SetPaused, Status, Step};
pub use params::{GetParams, KindParams, RevertParams, SaveParams, SavedParams, SetParam};
pub use picture::{Diagram, ExportMermaid, GetScene};
pub use running::{OuterStep, Running};
pub use signals::{ListSignals, SignalList, SignalSample};
pub use timeline::{Activity, ActivityKind, GetTimeline, Span, Timeline, Transition, ValueChange};
pub use variables::{ChartVariable, SetVariable, Variable};
pub use why::{PassedOver, RuleWhy, Verdict};
