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
//! | An agent | `1v1` in a crowd, `12v0/Grunt` in Bevy, or a lone brain's name. Its exact name will do as an argument. |
//! | A state | `Chase`, or `Hunt/Chase` in the brain that `Hunt` embeds. |
//! | A root | The empty string, or `Hunt/`. |
//! | A rule | `#3` or `Hunt/#0`, by its place in its brain's tables. |
//! | A step | `@2` or `Hunt/@0`, likewise. In the `routine!` named `Knock`, `Knock@0`. |
//!
//! Times are in seconds of game time: the sum of the frames that the debugger has let play.
//!
//! Values are those of `serde_json` 1. The `JsonSchema` impls are there for the MCP server, and any
//! release may move them to another version of `schemars`.

/// Declares operations: their doc comments are also what MCP clients are shown.
macro_rules! requests {
    ($($item:item)*) => {$(
        #[derive(Debug, Clone, Default, serde::Deserialize, schemars::JsonSchema)]
        #[serde(deny_unknown_fields)]
        #[non_exhaustive]
        $item
    )*};
}

/// Declares what operations give.
macro_rules! answers {
    ($($item:item)*) => {$(
        #[derive(Debug, Clone, PartialEq, serde::Serialize, schemars::JsonSchema)]
        #[non_exhaustive]
        $item
    )*};
}

mod act;
mod agent;
mod arms;
mod build;
mod chart;
mod chart_steps;
mod edit;
mod explain;
mod list;
mod pace;
mod picture;
mod running;
mod summary;
mod timeline;
mod variables;
mod why;

pub use act::{ForceState, Outcome, SendSignal};
pub use agent::{ActiveState, AgentReport, Detail, FlipFlop, GetAgent, Suspension, Unhandled};
pub use arms::{ArmVerdict, ArmWhy, ChoiceWhy, Cooling};
pub use chart::{Chart, ChartArm, ChartCondition, ChartInitial, ChartRule, ChartState, GetChart};
pub use chart_steps::{ChartRoutine, ChartStep};
pub use edit::{Blackboards, Change, Field, Fields, GetBlackboard, SetBlackboard, SetParam};
pub use explain::{Explain, Explanation, StateWhy};
pub use list::{AgentList, AgentRow, KindCount, ListAgents, StateCount};
pub use pace::{Breakpoint, GetStatus, Hit, Kind, SetBreakpoint, SetPaused, Status, Step};
pub use picture::{Diagram, ExportMermaid, GetScene};
pub use running::{OuterStep, Running};
pub use timeline::{GetTimeline, Span, Timeline, Transition};
pub use variables::{ChartVariable, SetVariable, Variable};
pub use why::{ConditionWhy, OperandWhy, PassedOver, RuleWhy, Verdict};

use super::error::Result;
use super::session::{Session, Wait};

/// A question or an order for a game. Only the types of this module are operations.
pub trait Operation: Send + Sync + Sized + 'static {
    /// What it gives.
    type Answer: Send + 'static;

    /// Does what must come before any waiting.
    #[doc(hidden)]
    fn begin(&self, _: &mut Session<'_>) -> Result<Wait> {
        Ok(Wait::NONE)
    }

    #[doc(hidden)]
    fn answer(self, session: &mut Session<'_>) -> Result<Self::Answer>;
}
