//! Running one brain inside a state of another.

use core::marker::PhantomData;
use core::time::Duration;

use super::{Delivery, Machine, Pass, Run, Watch, pass};
use crate::Brain;
use crate::graph::Graph;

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
    root_gate: Option<bool>,
    inner: B::Scratch,
}

impl<B: Brain> Scratch<B> {
    /// As a call begins.
    pub const NEW: Self = Self {
        root_gate: None,
        inner: B::SCRATCH,
    };
}

/// An embedded brain, and what it borrows from its host.
pub struct Guest<'a, B: Brain, C: ?Sized, Q, W> {
    /// The embedded instance.
    pub brain: &'a mut B,
    /// The argument of `embed`.
    pub params: &'a B::Params,
    /// The host's context.
    pub context: &'a mut C,
    /// Its part of the host's scratch.
    pub scratch: &'a mut Scratch<B>,
    /// The host's queue.
    pub queue: &'a mut Q,
    /// The host's observer.
    pub watch: &'a mut W,
    /// See [`Run::dt`].
    pub dt: Duration,
    /// See [`Run::after_advance`].
    pub after_advance: bool,
    /// The host's state that embeds it.
    pub host_state: usize,
}

impl<B: Brain, C: ?Sized, Q, W: Watch> Guest<'_, B, C, Q, W> {
    /// Does what the host asks. Always inlined, so that the `match` on the request folds away.
    #[inline(always)]
    pub fn serve<S>(self, request: Request<'_, '_, S>) -> Progress
    where
        B: Machine<C, S, Q>,
    {
        let root_gate = &mut self.scratch.root_gate;
        let run = &mut Run {
            brain: self.brain,
            params: self.params,
            context: self.context,
            scratch: &mut self.scratch.inner,
            queue: self.queue,
            watch: &mut self.watch.inside(self.host_state, B::GRAPH),
            dt: self.dt,
            after_advance: self.after_advance,
            signal: PhantomData,
        };
        let moved = match request {
            Request::Enter => {
                *root_gate = None;
                run.brain.reset();
                B::enter(run.reborrow());
                false
            }
            Request::Leave => {
                B::leave(run.reborrow());
                false
            }
            // Repairs never finish a brain, but it may have been saved so.
            Request::Mend if B::mend(run.reborrow()) => return Progress::Moved,
            Request::Mend => false,
            Request::Advance => sweep::<pass::Advance, _, _, _, _>(run, root_gate),
            Request::Search => sweep::<pass::Search, _, _, _, _>(run, root_gate),
            Request::Act => sweep::<pass::Act, _, _, _, _>(run, root_gate),
            Request::Hear(delivery) => B::hear(run.reborrow(), delivery),
        };
        if !moved {
            Progress::Still
        } else if run.brain.is_finished() {
            Progress::Finished
        } else {
            Progress::Moved
        }
    }
}

#[inline]
fn sweep<P: Pass, B: Machine<C, S, Q>, C: ?Sized, S, Q>(
    run: &mut Run<'_, B, C, S, Q, impl Watch>,
    root_gate: &mut Option<bool>,
) -> bool {
    !run.brain.is_finished()
        && *root_gate.get_or_insert_with(|| B::gate(run.reborrow()))
        && B::sweep::<P>(run.reborrow()).moved()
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
pub fn fits<B: Machine<C, S, Q>, C: ?Sized, S, Q>() {}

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
