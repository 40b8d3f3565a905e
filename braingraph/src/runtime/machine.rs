//! The contract between generated code and the runtime.

use core::fmt::Debug;

use super::{Delivery, Queue, Steps, Swept};
use crate::{Brain, Observation};

/// A brain's generated code, with all that it works on during one call.
///
/// The methods that run the brain and give a `bool` say whether a state was entered or left.
pub trait Machine {
    /// The instance.
    type Brain: Brain;
    /// The signals of this call. An embedded brain that declares none gets its host's.
    type Signal;
    /// Where raised signals wait.
    type Queue: Queue<Self::Signal>;
    /// The observer, or its absence.
    type Observation: Observation;

    /// The instance.
    fn brain(&mut self) -> &mut Self::Brain;

    /// The raised signals.
    fn queue(&mut self) -> &mut Self::Queue;

    /// The observer, and the instance to tell it of.
    fn observation(&mut self) -> (&mut Self::Observation, &Self::Brain);

    /// Says whether this tick's time has passed. If so, a state entered now counts all of the next.
    fn set_advanced(&mut self, has_advanced: bool);

    /// Makes the repairs that a loaded save is owed.
    fn mend(&mut self) -> bool;

    /// Whether the root has been entered.
    fn has_started(&mut self) -> bool;

    /// Reads the root's gate.
    fn gate(&mut self) -> bool;

    /// Enters the root, and goes on through `initial`.
    fn enter(&mut self);

    /// Leaves every active state, and the root.
    fn leave(&mut self);

    /// Takes the active states through some steps of a tick.
    fn sweep<S: Steps>(&mut self) -> Swept;

    /// Searches the `on` rules.
    fn hear(&mut self, delivery: &mut Delivery<'_, Self::Signal>) -> bool;

    /// Tries the rules of the states that became done while raised signals waited.
    fn settle(&mut self) -> bool;

    /// Lets the commands that have ended take effect, before a host's `after` leaves this brain.
    fn finish(&mut self) -> bool;

    /// Makes a transition to `target`, where `top` is the outermost state to enter.
    fn force(&mut self, top: usize, target: usize);
}

/// The signal type of a brain that declares none.
#[derive(Debug, Clone)]
pub enum NoSignal {}

/// A brain that can be given signals of type `S`, by the game or by a host.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has another signal type than its host",
    label = "embedded here",
    note = "an embedded brain has its host's signal type or none: give both the same `signals` line"
)]
pub trait Hears<S> {
    /// Names the bound, for the compiler to check.
    const CHECK: () = ();

    /// The signal, for an observer. Only this needs `Debug`, so a missing derive is one error.
    fn show(signal: &S) -> &dyn Debug;
}

/// Params that a call may leave out. `C` only delays the check until the call.
#[diagnostic::on_unimplemented(
    message = "this brain has params: put `.with(&params)` before the call",
    label = "the brain takes `{Self}`",
    note = "as in `brain.with(&params).tick(&mut context, dt)`"
)]
pub trait ParamsOmitted<C: ?Sized>: 'static {
    /// The params, of which there are none.
    const NONE: &'static Self;
}

#[diagnostic::do_not_recommend]
impl<C: ?Sized> ParamsOmitted<C> for () {
    const NONE: &'static Self = &();
}
