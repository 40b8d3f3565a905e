//! What the parser makes. Nothing here knows how it is parsed.

mod body;
mod code;
mod head;
mod notes;

pub use body::{
    Action, Arm, Choice, Embed, History, Initial, Labelled, Rule, State, Step, StepKind, Target,
    Tick, Trigger,
};
pub use code::{Code, Duration};
pub use head::{Context, Declarations, Field, Fields, Header};
pub use notes::{Notes, is_lint_level};
