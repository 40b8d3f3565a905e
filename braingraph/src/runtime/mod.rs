//! What generated code calls. None of it is public API, and any of it may change.
//!
//! The macro implements [`Machine`]: the parts that differ from brain to brain, as `match`es.
//! [`drive`] holds what is the same for all of them: the order of a tick, a signal and the rest.

mod choice;
mod clock;
mod command;
mod delivery;
pub mod drive;
pub mod embed;
pub mod history;
mod machine;
mod number;
mod watch;

pub use crate::raise::{NoQueue, Queue};
pub use choice::{Pick, best, choose};
pub use clock::{Clock, IntoNanos, between};
pub use command::{Order, command};
pub use delivery::Delivery;
pub use machine::{Hears, Machine, NoSignal, ParamsOmitted, Pass, Run, Swept, pass};
pub use number::{Count, Weight};
pub use watch::{Observed, Unobserved, Watch};
