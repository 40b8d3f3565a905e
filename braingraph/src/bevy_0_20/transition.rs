//! The event that tells a game of each change of state.

use alloc::vec::Vec;
use core::fmt::{self, Debug, Display};
use core::marker::PhantomData;

use bevy_ecs::prelude::*;
use smallvec::SmallVec;

use super::BevyBrain;
use crate::graph::{Graph, Rule, State, Step};
use crate::observer::{Cause, Scope};
use crate::{Brain, BrainState};

/// The brain `B` of an entity has started, stopped or changed state. So has one that it embeds.
///
/// Observe it on the app or on the entity. While nothing does, it is not made, and costs nothing.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// # use braingraph::prelude::*;
/// # brain! { Guard(c: &mut ()); initial Watch; state Watch { after 1s => Chase; } final state Chase; }
/// use braingraph::bevy_0_20::Transition;
///
/// fn shout(transition: On<Transition<Guard>>) {
///     if transition.entered(GuardState::Chase) {
///         println!("{} shouts: {}", transition.entity, transition.cause.label());
///     }
/// }
/// ```
#[derive(EntityEvent, Debug, Clone)]
pub struct Transition<B: BevyBrain> {
    /// Whose brain it is. After a despawn, the entity is gone by now.
    pub entity: Entity,
    /// What set it off.
    pub cause: TransitionCause,
    /// The exits, and then the entries.
    states: Vec<StatePath>,
    exits: usize,
    brain: PhantomData<B>,
}

impl<B: BevyBrain> Transition<B> {
    pub(super) fn new(entity: Entity, cause: TransitionCause) -> Self {
        Self {
            entity,
            cause,
            states: Vec::new(),
            exits: 0,
            brain: PhantomData,
        }
    }

    pub(super) fn add_exit(&mut self, state: StatePath) {
        self.states.insert(self.exits, state);
        self.exits += 1;
    }

    pub(super) fn add_entry(&mut self, state: StatePath) {
        self.states.push(state);
    }

    /// Whether `state` was entered.
    pub fn entered(&self, state: B::State) -> bool {
        self.entries().iter().any(|it| it.get::<B>() == Some(state))
    }

    /// Whether `state` was left.
    pub fn exited(&self, state: B::State) -> bool {
        self.exits().iter().any(|it| it.get::<B>() == Some(state))
    }

    /// The first state of `B` that was left, which is an innermost one.
    pub fn from(&self) -> Option<B::State> {
        self.exits().iter().find_map(StatePath::get::<B>)
    }

    /// The last state of `B` that was entered, which is an innermost one.
    pub fn to(&self) -> Option<B::State> {
        self.entries().iter().rev().find_map(StatePath::get::<B>)
    }

    /// Every state that was left, from the inside out, also in embedded brains.
    pub fn exits(&self) -> &[StatePath] {
        &self.states[..self.exits]
    }

    /// Every state that was entered, from the outside in, also in embedded brains.
    pub fn entries(&self) -> &[StatePath] {
        &self.states[self.exits..]
    }
}

/// What set a [`Transition`] off.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum TransitionCause {
    /// The brain started.
    Start,
    /// A rule fired.
    Rule(&'static Rule),
    /// A sequence came to a `goto`.
    Goto(&'static Step),
    /// The game or the debugger forced it.
    Forced,
    /// A loaded save entered states that a patch has added.
    Repair,
    /// The brain was removed or replaced, or its entity was despawned.
    Stop,
}

impl TransitionCause {
    /// The cause in the terms of the source, such as `after p.search`, or else in a word.
    pub fn label(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Rule(rule) => rule.label,
            Self::Goto(step) => step.label,
            Self::Forced => "force",
            Self::Repair => "repair",
            Self::Stop => "stop",
        }
    }

    pub(super) fn of(cause: Cause) -> Self {
        match cause {
            Cause::Rule(rule) => Self::Rule(rule),
            Cause::Goto(step) => Self::Goto(step),
            Cause::Forced => Self::Forced,
        }
    }
}

/// A state of an entity's brain, or of one embedded in it. It prints as `Chase`, or `Hunt/Chase`.
#[derive(Clone)]
pub struct StatePath {
    hosts: SmallVec<[&'static State; 2]>,
    graph: &'static Graph,
    state: &'static State,
}

impl StatePath {
    #[inline]
    pub(super) fn new(scope: &Scope<'_>, state: &'static State) -> Self {
        let mut hosts = SmallVec::new();
        for host in core::iter::successors(scope.host, |host| host.scope.host) {
            hosts.insert(0, host.state);
        }
        Self {
            hosts,
            graph: scope.graph,
            state,
        }
    }

    /// The state, if it is one of the brain `B`.
    pub fn get<B: Brain>(&self) -> Option<B::State> {
        B::State::from_index(self.state.index).filter(|_| self.graph.is_same(B::GRAPH))
    }

    /// The state's row in its brain's tables.
    pub fn state(&self) -> &'static State {
        self.state
    }

    /// The states that embed its brain, from the outside in. The entity's own brain has none.
    pub fn hosts(&self) -> &[&'static State] {
        &self.hosts
    }
}

impl Display for StatePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.hosts.iter()).try_for_each(|host| write!(f, "{}/", host.name))?;
        f.write_str(self.state.name)
    }
}

impl Debug for StatePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}
