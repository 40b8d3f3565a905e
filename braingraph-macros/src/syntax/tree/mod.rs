//! What the parser makes. Nothing here knows how it is parsed.

mod body;
mod code;
mod head;
mod notes;
mod step;
mod variant;

pub use body::{
    BestArm, Embed, History, Initial, Rule, Segment, State, StatePath, Target, Tick, Trigger,
};
pub use code::{Code, Duration, Value};
pub use head::{Context, Declarations, Field, Fields, Header};
pub use notes::{Notes, is_lint_level};
pub use step::{
    Action, Arguments, Arm, Call, Choice, Fork, Labelled, Routine, Signature, Sink, Step, StepKind,
    Variable,
};
pub use variant::{Change, Variant};
