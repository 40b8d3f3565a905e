//! Game enemy AI as code.
#![no_std]
#![allow(
    clippy::inline_always,
    reason = "a tick must fold into one `match`, in debug builds too"
)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod brain;
mod call;
mod command;
pub mod coverage;
pub mod diagram;
pub mod graph;
pub mod observer;
mod raise;
#[cfg(feature = "review")]
pub mod review;
#[doc(hidden)]
pub mod runtime;

pub use brain::{Active, Brain, BrainState, Listen, Think};
/// Declares a brain.
pub use braingraph_macros::brain;
pub use call::{Call, Report};
pub use command::{Execute, Status};
pub use observer::Observer;
pub use raise::{MAX_RAISED, Out};
pub use runtime::{Observed, Unobserved};

/// What a file with a brain in it needs: `use braingraph::prelude::*;`.
pub mod prelude {
    pub use crate::{Brain, BrainState, Execute, Listen, Status, Think, brain};
}
