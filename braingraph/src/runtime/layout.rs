//! The macro's key to an instance's places and slots.

use alloc::vec::Vec;
use core::iter::successors;

use crate::graph::{Callee, Graph, Step, StepKind};

/// What an instance's numbers mean.
///
/// A *thread* is a state's sequence, with the state's number, or a branch. A *site* is a step at one
/// place that it runs from: a routine's steps have one for each chain of calls.
pub struct Layout {
    /// The brain's tables.
    pub graph: &'static Graph,
    /// The number, thread and point of each place, in order. The first of each state is left out.
    pub places: &'static [(usize, usize, Point)],
    /// Each slot with its element in its array, in the order of the roles.
    pub slots: &'static [(Role, usize)],
    /// All the sites.
    pub sites: &'static [Site],
    /// For each thread past the states', the site whose branch it is.
    pub forks: &'static [usize],
}

/// A step at one place that it runs from.
pub struct Site {
    /// Its row in the tables.
    pub step: usize,
    /// The thread that takes it.
    pub thread: usize,
    /// The `call` whose routine holds it.
    pub caller: Option<usize>,
    /// The nearest site whose effect lasts while this one runs.
    pub holder: Option<usize>,
    /// For a `defer` of a saved brain, the variables that it names.
    pub names: &'static [usize],
}

/// How far a thread has come: a state's sequence, or a branch in it. The numbers are sites.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Point {
    /// Before its first step, or in a state that has no sequence.
    Start,
    /// At a `wait until`, or at the head of a loop.
    Testing(usize),
    /// At a `goto`, or before a step that an `after` did not let begin.
    Before(usize),
    /// At a `wait on` that has its signal.
    Heard(usize),
    /// At a `race`, a `join` or a `timeout`.
    Forked(usize),
    /// In a `routine!`.
    Calling(usize),
    /// At a command that is running.
    Running(usize),
    /// At a timed `wait`.
    Waiting(usize),
    /// At a `wait on`.
    Hearing(usize),
    /// At its end.
    Done,
    /// At its end, by failing.
    Failed,
}

impl Point {
    /// The site that it is at, unless that is the start or the end.
    pub(crate) fn site(self) -> Option<usize> {
        match self {
            Self::Start | Self::Done | Self::Failed => None,
            Self::Testing(site)
            | Self::Before(site)
            | Self::Heard(site)
            | Self::Forked(site)
            | Self::Calling(site)
            | Self::Running(site)
            | Self::Waiting(site)
            | Self::Hearing(site) => Some(site),
        }
    }
}

/// What a slot is for, with the state, rule, thread or site that owns it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// A state's age, in `clocks`.
    Age(usize),
    /// A rule's span, in `clocks`.
    Span(usize),
    /// Whether a rule has fired, in `flags`.
    Fired(usize),
    /// What is left of a thread's `wait`, in `clocks`.
    Wait(usize),
    /// A thread's running command, in `commands`.
    Command(usize),
    /// The passes left of a `repeat`, or those made of a `for`, in `counters`.
    Passes(usize),
    /// The last arm of a `choose` plus one, or zero, in `picks`.
    Pick(usize),
    /// What was innermost in a region when a state was last left, in `histories`.
    History(usize, usize),
    /// What is left of a site's `timeout`, in `clocks`.
    Timeout(usize),
    /// The place of a branch.
    Branch(usize),
    /// A variable, for the site of the call whose routine declares it.
    Variable(Option<usize>, usize),
    /// What is left of a state's cooldown, in `clocks`.
    Cooldown(usize),
    /// The same, for the arm that has this site.
    ArmCooldown(usize),
    /// An argument as it was when its state was last left, for `history`.
    Remembered(usize),
}

/// Something that lasts while a thread is at a site.
#[derive(Clone, Copy)]
pub(crate) enum Held {
    /// A variable, as in [`Role::Variable`].
    Variable(Option<usize>, usize),
    /// The count of the `repeat` or `for` at this site.
    #[cfg_attr(
        not(feature = "serde"),
        expect(dead_code, reason = "only saves read it")
    )]
    Passes(usize),
    /// The pending `defer` at this site.
    Defer(usize),
    /// The `call` at this site, of a routine of the same brain.
    Call(usize),
}

impl Layout {
    /// The only state of a `routine!`, and so its thread.
    pub(crate) const ROUTINE: usize = Graph::ROOT + 1;

    /// The element of a slot, if the brain has it.
    pub(crate) fn slot(&self, role: Role) -> Option<usize> {
        let found = self.slots.binary_search_by_key(&role, |slot| slot.0);
        found.ok().map(|at| self.slots[at].1)
    }

    /// The thread and the point of a place.
    pub(crate) fn point(&self, place: usize) -> (usize, Point) {
        match self.places.binary_search_by_key(&place, |place| place.0) {
            Ok(at) => (self.places[at].1, self.places[at].2),
            Err(before) => (place - before, Point::Start),
        }
    }

    pub(crate) fn step(&self, site: usize) -> &'static Step {
        &self.graph.steps[self.sites[site].step]
    }

    /// The threads of the `race`, `join` or `timeout` at a site, in written order.
    pub(crate) fn branches(&self, site: usize) -> impl Iterator<Item = usize> {
        let threads = (self.graph.states.len()..).zip(self.forks);
        threads.filter_map(move |(thread, &fork)| (fork == site).then_some(thread))
    }

    /// The number of the guest that runs the `routine!` which is called at a site.
    pub(crate) fn guest_at(&self, site: usize) -> usize {
        self.graph.states.len() + site
    }

    /// The site and the index of each arm that has a cooldown. Those of one step are in written order.
    pub(crate) fn arms_with_cooldowns(&self) -> Vec<(usize, usize)> {
        let mut found: Vec<(usize, usize)> = Vec::new();
        let choice = |site: usize| (self.sites[site].caller, self.sites[site].step);
        for &(role, _) in self.slots {
            if let Role::ArmCooldown(site) = role {
                let earlier = found.iter().filter(|it| choice(it.0) == choice(site));
                let arms = self.step(site).kind.arms().iter().enumerate();
                let arm = arms
                    .filter(|(_, arm)| arm.cooldown.is_some())
                    .nth(earlier.count());
                found.extend(arm.map(|(index, _)| (site, index)));
            }
        }
        found
    }

    /// The state whose sequence reaches a site.
    pub(crate) fn state_of(&self, mut site: usize) -> usize {
        while let Some(caller) = self.sites[site].caller {
            site = caller;
        }
        self.step(site).state
    }

    /// The sites that a state's sequence reaches.
    pub(crate) fn sites_of(&self, state: usize) -> impl Iterator<Item = usize> {
        (0..self.sites.len()).filter(move |&site| self.state_of(site) == state)
    }

    /// What a site's own thread holds there, oldest first.
    pub(crate) fn held(&self, site: usize) -> Vec<Held> {
        let (thread, mut held) = (self.sites[site].thread, Vec::new());
        for inner in successors(Some(site), |&site| self.sites[site].holder) {
            let inner = &self.sites[inner];
            let Some(holder) = inner.holder.filter(|&it| self.sites[it].thread == thread) else {
                break;
            };
            let declared = |variable| Held::Variable(self.sites[holder].caller, variable);
            match self.step(holder).kind {
                // A call holds its arguments for the steps in it, and its result for those after it.
                StepKind::Call {
                    callee: Callee::Routine(routine),
                    ..
                } if inner.caller == Some(holder) => {
                    let arguments = self.graph.routines[routine].arguments.iter().rev();
                    held.extend(arguments.map(|&id| Held::Variable(Some(holder), id)));
                    held.push(Held::Call(holder));
                }
                StepKind::Call { variable, .. } | StepKind::Run { variable, .. } => {
                    held.extend(variable.map(declared));
                }
                StepKind::Let { variable, .. } => held.push(declared(variable)),
                StepKind::For { variable, .. } => {
                    held.extend([declared(variable), Held::Passes(holder)]);
                }
                StepKind::Repeat(_) => held.push(Held::Passes(holder)),
                StepKind::Defer => held.push(Held::Defer(holder)),
                _ => {}
            }
        }
        if let (Some(routine), Self::ROUTINE) = (&self.graph.exported, thread) {
            held.extend(
                routine
                    .arguments
                    .iter()
                    .rev()
                    .map(|&id| Held::Variable(None, id)),
            );
        }
        held.reverse();
        held
    }
}

#[cfg(feature = "serde")]
impl Layout {
    /// The number of a place, if the brain has it.
    pub(crate) fn place(&self, thread: usize, point: Point) -> Option<usize> {
        match self
            .places
            .binary_search_by_key(&(thread, point), |it| (it.1, it.2))
        {
            Ok(at) => Some(self.places[at].0),
            Err(before) => (point == Point::Start && thread < self.graph.states.len())
                .then_some(thread + before),
        }
    }

    /// The place of a brain that is owed repairs.
    pub(crate) fn owed_place(&self) -> usize {
        self.graph.states.len() + self.places.len()
    }
}
