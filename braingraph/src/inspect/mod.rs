//! Looking into a brain between calls: its variables and cooldowns, and where its sequences stand.
//!
//! ```
//! use braingraph::inspect::{Pause, Sequence, View};
//! use std::time::Duration;
//!
//! braingraph::brain! {
//!     Bell(rings: &mut u32);
//!     state Ring { sequence { let times: u32 = 3; wait 2s; *rings += times; } }
//! }
//!
//! let mut bell = Bell::new();
//! bell.tick(&mut 0, Duration::ZERO);
//!
//! let view = View::of(&bell);
//! let ring = view.active().next().unwrap();
//! assert_eq!(format!("{:?}", view.variables(ring)), "[times: 3]");
//!
//! let Some(Sequence::Paused(branch)) = view.sequence(ring) else { panic!() };
//! assert_eq!(branch.frames[0].step.label, "wait 2s");
//! assert!(matches!(branch.pause, Pause::Time(left) if left.as_secs() == 2));
//! ```

mod branch;
mod cooldown;
pub(crate) mod debug;

use alloc::vec::Vec;
use core::fmt;

pub use branch::{Branch, Frame, Pause, Variable};
pub use cooldown::ArmCooldown;

use crate::Brain;
use crate::graph::{Graph, State, StateKind};
use crate::runtime::Instance;
use crate::runtime::layout::Point;

/// A brain of any type, to read. The states that its methods take are rows of its [`graph`](Self::graph).
#[derive(Clone, Copy)]
pub struct View<'a>(&'a dyn Instance);

/// Where an active state's sequence stands.
#[derive(Debug)]
#[non_exhaustive]
pub enum Sequence<'a> {
    /// It has yet to take its first step.
    Unstarted,
    /// It is under way.
    Paused(Branch<'a>),
    /// It has reached its end.
    Done,
    /// It has failed.
    Failed,
}

impl<'a> View<'a> {
    /// Looks into `brain`.
    pub fn of(brain: &'a impl Brain) -> Self {
        Self(brain)
    }

    /// The brain's tables.
    pub fn graph(self) -> &'static Graph {
        self.0.__layout().graph
    }

    /// All the active states, in written order.
    pub fn active(self) -> impl Iterator<Item = &'static State> + use<'a> {
        self.graph().states[1..]
            .iter()
            .filter(move |state| self.is_in(state))
    }

    /// Whether `state` is active. A state of another brain is not.
    pub fn is_in(self, state: &State) -> bool {
        self.has(state) && {
            let (innermost, _) = self.0.__layout().point(self.0.__place(state.region));
            innermost != Graph::ROOT && state.contains(innermost)
        }
    }

    fn has(self, state: &State) -> bool {
        let own = self.graph().states.get(state.index);
        own.is_some_and(|own| (own.name, own.region) == (state.name, state.region))
    }

    /// The brain that `state` embeds, if the state is active.
    pub fn embedded(self, state: &State) -> Option<Self> {
        self.0
            .__guest(state.index)
            .filter(|_| self.is_in(state))
            .map(Self)
    }

    /// Where the sequence of `state` stands, if the state is active and has one.
    pub fn sequence(self, state: &State) -> Option<Sequence<'a>> {
        if !matches!(state.kind, StateKind::Sequence(_)) || !self.is_in(state) {
            return None;
        }
        Some(match self.0.point(state.index)? {
            Point::Start => Sequence::Unstarted,
            Point::Done => Sequence::Done,
            Point::Failed => Sequence::Failed,
            _ => Sequence::Paused(Branch::of(self.0, state.index)?),
        })
    }

    /// The arguments and then the `let`s of `state`, if it is active.
    pub fn own_variables(self, state: &State) -> Vec<Variable<'a>> {
        if !self.is_in(state) {
            return Vec::new();
        }
        let state = &self.graph().states[state.index];
        let ids = state.arguments.iter().chain(state.lets);
        ids.filter_map(|&id| Variable::of(self.0, None, id))
            .collect()
    }

    /// All the variables that are alive in `state`: its own, and then those of its sequence, in its
    /// branches and routines too, outermost first.
    pub fn variables(self, state: &State) -> Vec<Variable<'a>> {
        let mut variables = self.own_variables(state);
        if let Some(Sequence::Paused(branch)) = self.sequence(state) {
            branch.list_variables(&mut variables);
        }
        variables
    }
}

/// It shows as the brain does.
impl fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
