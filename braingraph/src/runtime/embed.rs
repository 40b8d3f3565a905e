//! Running one brain inside a state of another, or a `routine!` inside a sequence.

use core::time::Duration;

use super::sweep::{Act, Advance, Search};
use super::{Argument, Delivery, Flow, Machine, Steps, pacing};
use crate::graph::Graph;
use crate::{Brain, Observation};

/// A brain that a host can run in the context `C`, on the host's signals `S` and queue `Q`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be embedded or called in a brain whose context is `{C}`",
    label = "cannot run here",
    note = "an embedded brain or a routine accepts its host's context, and has its host's signal type or none"
)]
pub trait Embeddable<C: ?Sized, S, Q>: Brain {
    /// Makes its machine, and hands that to [`serve`].
    fn serve(
        guest: Guest<'_, Self, C, Q, impl Observation, impl Argument<C, Self::Params>>,
        request: Request<'_, '_, S>,
    ) -> Progress;

    /// See [`Machine::turn`]. Only a `routine!` is asked.
    fn turn(
        _guest: Guest<'_, Self, C, Q, impl Observation, impl Argument<C, Self::Params>>,
        left_over: u64,
        _finishing: bool,
    ) -> (Flow, u64) {
        (Flow::Failed, left_over)
    }
}

/// What `routine!` declares: a brain of one state, whose sequence its caller runs.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a routine",
    label = "not made by `routine!`",
    note = "a brain is run with `embed`, in a state of its own"
)]
pub trait Routine: Brain {
    /// A tuple.
    type Arguments;
    /// What follows `->`, or `()`.
    type Output;
    /// Whether a failure can reach its caller. Only a warning reads it.
    const CAN_FAIL: bool;

    /// Makes it ready for its first turn. Its picks stay.
    fn begin(&mut self, arguments: Self::Arguments);

    /// What it has just returned.
    fn output(scratch: &mut Self::Scratch) -> Option<Self::Output>;
}

/// What a host asks of an embedded brain.
pub enum Request<'a, 'signal, S> {
    /// Begin anew.
    Enter,
    /// Cancel commands and leave every state.
    Leave,
    /// Make the repairs that a loaded save is owed.
    Mend,
    /// Step 2 of a tick.
    Advance,
    /// Step 3 of a tick.
    Search,
    /// Step 4 of a tick.
    Act,
    /// See [`Machine::settle`].
    Settle,
    /// See [`Machine::finish`].
    Finish,
    /// Search the `on` rules.
    Hear(&'a mut Delivery<'signal, S>),
}

/// What came of a request.
#[derive(Debug, Clone, Copy)]
pub enum Progress {
    /// No transition.
    Still,
    /// A transition.
    Moved,
    /// A transition that finished the embedded brain, and so made the host's state done.
    Finished,
}

/// What a call remembers of an embedded brain between its steps.
pub struct Scratch<B: Brain> {
    /// What its root's gate said in this tick.
    pub root_gate: Option<bool>,
    /// Its own scratch.
    pub inner: B::Scratch,
}

impl<B: Brain> Scratch<B> {
    /// As a call begins.
    pub const NEW: Self = Self {
        root_gate: None,
        inner: B::SCRATCH,
    };
}

/// An embedded brain, and what it borrows from its host.
pub struct Guest<'a, B: Brain, C: ?Sized, Q, O, A> {
    /// The embedded instance.
    pub brain: &'a mut B,
    /// The argument of `embed`.
    pub params: A,
    /// The host's context.
    pub context: &'a mut C,
    /// Its part of the host's scratch.
    pub scratch: &'a mut Scratch<B>,
    /// The host's queue.
    pub queue: &'a mut Q,
    /// The host's observer.
    pub observation: &'a mut O,
    /// The time that this tick lets pass.
    pub dt: Duration,
    /// See [`Machine::set_advanced`].
    pub has_advanced: bool,
}

/// Does what the host asks. Inlined, the `match` on the request folds away.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn serve<M: Machine>(
    machine: &mut M,
    root_gate: &mut Option<bool>,
    request: Request<'_, '_, M::Signal>,
) -> Progress {
    let moved = match request {
        Request::Enter => {
            *root_gate = None;
            machine.brain().reset();
            machine.enter();
            false
        }
        Request::Leave => {
            machine.leave();
            false
        }
        // Repairs never finish a brain, but it may have been saved so.
        Request::Mend if machine.mend() => return Progress::Moved,
        Request::Mend => false,
        Request::Advance => sweep::<Advance>(machine, root_gate),
        Request::Search => sweep::<Search>(machine, root_gate),
        Request::Act => sweep::<Act>(machine, root_gate),
        Request::Settle => machine.settle(),
        Request::Finish => *root_gate == Some(true) && machine.finish(),
        Request::Hear(delivery) => machine.hear(delivery),
    };
    if !moved {
        Progress::Still
    } else if machine.brain().is_finished() {
        Progress::Finished
    } else {
        Progress::Moved
    }
}

#[inline]
fn sweep<S: Steps>(machine: &mut impl Machine, root_gate: &mut Option<bool>) -> bool {
    !machine.brain().is_finished()
        && *root_gate.get_or_insert_with(|| read_gate(machine))
        && machine.sweep::<S>().moved()
}

#[inline(always)]
fn read_gate<M: Machine>(machine: &mut M) -> bool {
    let is_open = machine.gate();
    if M::Observation::ON && !is_open {
        pacing::suspended(machine.observation().0, Graph::ROOT);
    }
    is_open
}

/// Params that `embed` may leave out.
#[diagnostic::on_unimplemented(
    message = "the embedded brain has params, and `embed` gives it none",
    label = "takes `{Self}`",
    note = "add a field of type `{Self}` to the host's params, and pass it: `embed Other(p.other);`"
)]
pub trait NoArgument: 'static {
    /// The params, of which there are none.
    const NONE: &'static Self;
}

#[diagnostic::do_not_recommend]
impl NoArgument for () {
    const NONE: &'static Self = &();
}

/// The params of an `embed` that gives none.
#[inline(always)]
pub fn no_argument<P: NoArgument>() -> &'static P {
    P::NONE
}

/// Names the bound, for the compiler to check.
pub fn fits<B: Embeddable<C, S, Q>, C: ?Sized, S, Q>() {}

/// Whether the state at `index`, which lies directly under the root, is active.
#[inline(always)]
pub fn is_in(brain: &impl Brain, index: usize) -> bool {
    brain.innermost(0) == index
}

/// Whether entering the state at `index` finishes the brain. Checks `done A` at compile time.
pub const fn finishes(graph: &Graph, index: usize) -> bool {
    let state = &graph.states[index];
    state.is_final() && matches!(state.parent, Some(Graph::ROOT))
}

/// Whether any state finishes the brain. Checks `done` at compile time.
pub const fn can_finish(graph: &Graph) -> bool {
    let mut index = 0;
    while index < graph.states.len() && !finishes(graph, index) {
        index += 1;
    }
    index < graph.states.len()
}
