//! The contract between generated code and the runtime.

use core::fmt::Debug;
use core::marker::PhantomData;
use core::time::Duration;

use super::{Delivery, Watch};
use crate::Brain;

/// A brain's generated code, for the context `C`, signals `S` and the queue `Q`.
///
/// The three are parameters so that a host can run an embedded brain on its own signals and queue.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be embedded in a brain whose context is `{C}`",
    label = "cannot run here",
    note = "an embedded brain accepts its host's context, and has its host's signal type or none"
)]
pub trait Machine<C: ?Sized, S, Q>: Brain {
    /// Makes the repairs that a loaded save is owed, and says whether a state was entered.
    #[inline(always)]
    fn mend(_run: Run<'_, Self, C, S, Q, impl Watch>) -> bool {
        false
    }

    /// Reads the root's gate.
    fn gate(run: Run<'_, Self, C, S, Q, impl Watch>) -> bool;

    /// Enters the root, and goes on through `initial`.
    fn enter(run: Run<'_, Self, C, S, Q, impl Watch>);

    /// Leaves every active state, and the root.
    fn leave(run: Run<'_, Self, C, S, Q, impl Watch>);

    /// Takes the active states through the steps of a tick that `P` names.
    fn sweep<P: Pass>(run: Run<'_, Self, C, S, Q, impl Watch>) -> Swept;

    /// Searches the `on` rules, and says whether a transition was made.
    fn hear(run: Run<'_, Self, C, S, Q, impl Watch>, delivery: &mut Delivery<'_, S>) -> bool;

    /// Makes a transition to `target`, where `top` is the outermost state to enter.
    fn force(run: Run<'_, Self, C, S, Q, impl Watch>, top: usize, target: usize);
}

/// Which of steps 2 to 4 a sweep takes. Taking them together dispatches on the state only once.
pub trait Pass {
    /// Whether this is [`pass::Whole`].
    const IS_WHOLE: bool = false;
    /// Step 2: clocks and `for` conditions.
    const ADVANCE: bool = false;
    /// Step 3: the polled rules.
    const SEARCH: bool = false;
    /// Step 4: `tick` blocks and sequences.
    const ACT: bool = false;
}

/// The passes.
pub mod pass {
    use super::Pass;

    /// Step 2.
    pub enum Advance {}
    /// Step 3.
    pub enum Search {}
    /// Step 4.
    pub enum Act {}
    /// Steps 2 and 3.
    pub enum Decide {}
    /// The root's gate, steps 2 and 3, and step 4 too unless step 3 moves or raises a signal.
    /// Reading the gate after the dispatch saves asking whether the brain has started or finished.
    pub enum Whole {}

    impl Pass for Advance {
        const ADVANCE: bool = true;
    }
    impl Pass for Search {
        const SEARCH: bool = true;
    }
    impl Pass for Act {
        const ACT: bool = true;
    }
    impl Pass for Decide {
        const ADVANCE: bool = true;
        const SEARCH: bool = true;
    }
    impl Pass for Whole {
        const IS_WHOLE: bool = true;
        const ADVANCE: bool = true;
        const SEARCH: bool = true;
        const ACT: bool = true;
    }
}

/// How a sweep ended.
#[derive(Debug, Clone, Copy)]
pub enum Swept {
    /// With no transition.
    Still,
    /// With a transition in step 3, and before step 4.
    MovedInSearch,
    /// With a transition in step 4.
    MovedInAct,
    /// With no transition, and before step 4, as raised signals come first.
    Interrupted,
    /// At once, as the root's gate is false.
    Suspended,
    /// At once, as the brain has not started, or is a loaded save that is owed repairs.
    Unready,
    /// At once, as the brain is finished.
    Finished,
}

impl Swept {
    /// Whether a transition was made.
    #[inline(always)]
    pub fn moved(self) -> bool {
        matches!(self, Self::MovedInSearch | Self::MovedInAct)
    }
}

/// All that generated code works on during one call.
pub struct Run<'a, B: Brain, C: ?Sized, S, Q, W> {
    /// The instance.
    pub brain: &'a mut B,
    /// Its params.
    pub params: &'a B::Params,
    /// The game.
    pub context: &'a mut C,
    /// What the call remembers between its steps.
    pub scratch: &'a mut B::Scratch,
    /// The raised signals.
    pub queue: &'a mut Q,
    /// The observer, or its absence.
    pub watch: &'a mut W,
    /// The time that this tick lets pass.
    pub dt: Duration,
    /// Whether this tick's time has passed, so that a state entered now counts all of the next.
    pub after_advance: bool,
    /// The type of the signals.
    pub signal: PhantomData<fn(S)>,
}

impl<B: Brain, C: ?Sized, S, Q, W> Run<'_, B, C, S, Q, W> {
    /// A copy to hand on. A function that is not inlined needs its `Run` in memory; making that
    /// copy at the call keeps the original in registers on the ticks that never get there.
    #[inline]
    pub fn reborrow(&mut self) -> Run<'_, B, C, S, Q, W> {
        Run {
            brain: self.brain,
            params: self.params,
            context: self.context,
            scratch: self.scratch,
            queue: self.queue,
            watch: self.watch,
            dt: self.dt,
            after_advance: self.after_advance,
            signal: PhantomData,
        }
    }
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
