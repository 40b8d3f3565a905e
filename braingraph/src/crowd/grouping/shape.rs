//! What the compiler is told of a loop, so that it can leave out the rest of the brain's tick.

use core::marker::PhantomData;
use core::time::Duration;

use super::group::Group;
use crate::crowd::scene::Order;
use crate::crowd::{Game, Member};
use crate::graph::{Graph, StateKind};
use crate::{Brain, Call, Observation, Report};

/// Stands for the state of a loop that serves any. The root has no loop of its own.
pub(super) const ANY: usize = Graph::ROOT;
/// A larger brain gets no loops for its states, since each begins as a copy of its whole tick.
const MOST_STATES: usize = 32;

pub(super) trait Shape {
    /// The state of every rider that it ticks.
    const STATE: usize = ANY;
    /// Whether the riders stand in the order of their brains, and it ends when one leaves.
    const IS_ROW: bool = false;
    const IS_OBSERVED: bool = false;

    /// `group`, with constants for all that is known of it.
    #[inline(always)]
    fn know<B: Brain>(group: Group) -> Group {
        if Self::STATE == ANY {
            return group;
        }
        let has_phases = const { has_phases::<B>(Self::STATE) };
        Group {
            state: Self::STATE,
            phase: if has_phases { group.phase } else { 0 },
            is_suspended: false,
        }
    }
}

pub(super) enum List<const STATE: usize> {}
pub(super) enum Row<const STATE: usize> {}
pub(super) enum Observed {}

impl<const STATE: usize> Shape for List<STATE> {
    const STATE: usize = STATE;
}

impl<const STATE: usize> Shape for Row<STATE> {
    const STATE: usize = STATE;
    const IS_ROW: bool = true;
}

impl Shape for Observed {
    const IS_OBSERVED: bool = true;
}

/// A tick. Each shape thus has a copy of [`Game::lend`] to itself, which is sure to be inlined.
pub(super) struct TickIn<S>(pub Duration, pub PhantomData<S>);

impl<G: Game, S: Shape> Order<G> for TickIn<S> {
    #[inline(always)]
    fn give<B: Member<G>>(
        self,
        mut call: Call<'_, B, impl Observation>,
        context: &mut G::Context<'_>,
    ) -> Report {
        // The loop has checked this. Said again here, it drops the other states' code early.
        assert!(S::STATE == ANY || call.brain.is_innermost(S::STATE));
        call.tick(context, self.0)
    }
}

/// Without optimising, a state's own loop would take time to compile and save none.
pub(super) const fn has_own_loop<B: Brain>(state: usize) -> bool {
    let states = B::GRAPH.states;
    !cfg!(debug_assertions)
        && state < states.len()
        && states.len() <= MOST_STATES + 1
        && states[state].region == 0
        && !matches!(states[state].kind, StateKind::Composite)
}

const fn has_phases<B: Brain>(state: usize) -> bool {
    let states = B::GRAPH.states;
    state < states.len() && !matches!(states[state].kind, StateKind::Plain | StateKind::Final)
}
