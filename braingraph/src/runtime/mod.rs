//! What generated code calls. None of it is public API, and any of it may change.
//!
//! The macro implements [`Machine`]: the parts that differ from brain to brain, as `match`es.
//! [`calls`] holds what is the same for all of them: the order of a tick, a signal and the rest.

mod argument;
pub mod calls;
mod choice;
mod clock;
mod command;
mod delivery;
pub mod embed;
pub mod endings;
pub mod events;
pub mod history;
mod idle;
mod instance;
pub mod layout;
mod machine;
mod number;
mod pacing;
pub mod row;
pub mod sweep;
mod variable;

pub use argument::Argument;
pub use choice::{Pick, best, choose};
pub use clock::{Clock, IntoNanos, between};
pub use command::{Order, answer, command};
pub use delivery::Delivery;
pub use embed::Progress;
pub use instance::{Instance, NotShown, Shown, Staged};
pub use machine::{Hears, Machine, NoSignal, ParamsOmitted};
pub use number::{Count, Weight};
pub use sweep::{Flow, Steps, Swept};
pub use variable::{Tried, Variable, dead_variable, item};

use crate::BrainState;
pub use crate::Status;
pub use crate::inspect::debug::debug;
pub use crate::observer::PassReason;
pub use crate::raise::{NoQueue, Queue};
use crate::record::Record;

/// The table index of the state in a history record, or zero. Both have the same bits, so this is free.
#[inline(always)]
pub fn index(record: Option<impl BrainState>) -> usize {
    match record {
        Some(state) => state.index(),
        None => 0,
    }
}

/// Tells the optimiser that the path which calls this is rare.
#[cold]
#[inline]
pub fn cold() {}

/// Stands in for code that has a mistake. The build fails anyway, so this is never called.
pub fn missing<T>() -> T {
    unreachable!("a brain with errors was compiled")
}

/// Stands for a tick that finds its brain in the middle of an earlier call.
#[cold]
#[inline]
pub fn broken_off() {
    panic!("an earlier call of this brain ended in a panic: `reset` it");
}

/// Runs a piece of the user's code, so that a `return` in it leaves no more than that.
#[inline(always)]
pub fn block<T>(code: impl FnOnce() -> T) -> T {
    code()
}

/// As [`block`], where the result may not borrow from `receiver`. The compiler says so in `code`.
#[inline(always)]
pub fn block_with<R, T>(receiver: &mut R, code: impl FnOnce(&mut R) -> T) -> T {
    code(receiver)
}

/// Shows params or a blackboard as a derive would.
pub fn debug_record(
    name: &str,
    record: &dyn Record,
    f: &mut core::fmt::Formatter<'_>,
) -> core::fmt::Result {
    let mut shown = f.debug_struct(name);
    for field in record.fields() {
        shown.field(field.name, record.find(field.name).ok_or(core::fmt::Error)?);
    }
    shown.finish()
}
