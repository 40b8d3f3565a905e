//! Naming a state, in a brain or in one that it embeds.

use core::cmp::Ordering;

use smallvec::SmallVec;

use crate::graph::{Callee, Graph, Rule, State, Step, StepKind};
use crate::inspect::View;
use crate::observer::Scope;
use crate::probe::Probe;
use crate::std_prelude::*;

/// The indexes of the host states, from the outside in, and then one into a table of the brain.
pub(crate) type Path = SmallVec<[usize; 4]>;

/// A state, and the way to its brain. Places sort in written order, with guests inside their hosts.
#[derive(Debug, Clone)]
pub(crate) struct Place {
    outermost: &'static Graph,
    hosts: SmallVec<[&'static State; 2]>,
    pub graph: &'static Graph,
    pub state: &'static State,
    /// The `routine!`, called from this state, whose steps and conditions are meant.
    pub routine: Option<&'static Graph>,
}

impl Place {
    pub fn root(graph: &'static Graph) -> Self {
        Self {
            outermost: graph,
            hosts: SmallVec::new(),
            graph,
            state: graph.root(),
            routine: None,
        }
    }

    /// The state at `index` in the brain that those `hosts` lead to, if there is one.
    pub fn find(graph: &'static Graph, hosts: &[usize], index: usize) -> Option<Self> {
        let mut place = Self::root(graph);
        for &host in hosts {
            place.state = place.graph.states.get(host)?;
            let guest = place.state.embedded()?;
            place = place.enter(guest);
        }
        place.state = place.graph.states.get(index)?;
        Some(place)
    }

    /// The root of the brain that an event happened in. For a `routine!`, the state that called it.
    pub fn of(scope: &Scope<'_>) -> Self {
        match scope.host {
            Some(host) if host.call.is_some() => {
                Self::of(host.scope).at(host.state).reading(scope.graph)
            }
            Some(host) => Self::of(host.scope).at(host.state).enter(scope.graph),
            None => Self::root(scope.graph),
        }
    }

    /// The same place, with `graph` for its steps: the brain's own tables, or a `routine!`'s.
    pub fn reading(&self, graph: &'static Graph) -> Self {
        Self {
            routine: graph.exported.is_some().then_some(graph),
            ..self.clone()
        }
    }

    /// The tables that hold its steps and conditions.
    pub fn tables(&self) -> &'static Graph {
        self.routine.unwrap_or(self.graph)
    }

    /// The brain that it is in, given the outermost one.
    pub fn view<'a>(&self, outermost: View<'a>) -> Option<View<'a>> {
        let mut hosts = self.hosts.iter();
        hosts.try_fold(outermost, |view, host| view.embedded(host))
    }

    /// Another state of the same brain. The states of a `routine!` stand for its caller.
    pub fn at(&self, state: &'static State) -> Self {
        if self.routine.is_some() {
            return self.clone();
        }
        Self {
            state,
            // `clone` goes an item at a time, and a list of agents comes here for each state of each.
            hosts: SmallVec::from_slice(&self.hosts),
            ..*self
        }
    }

    pub fn at_index(&self, index: usize) -> Self {
        self.at(&self.tables().states[index])
    }

    fn enter(mut self, graph: &'static Graph) -> Self {
        self.hosts.push(self.state);
        (self.graph, self.state) = (graph, graph.root());
        self
    }

    /// The states directly inside it. An embedded brain's root is its host's only child.
    pub fn children(&self) -> impl Iterator<Item = Self> {
        let guest = self.state.embedded().map(|graph| self.clone().enter(graph));
        let own = self.graph.children(self.state).map(|child| self.at(child));
        guest.into_iter().chain(own)
    }

    /// Visits it and all that is inside it, in written order.
    pub fn walk(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        self.children().for_each(|child| child.walk(visit));
    }

    /// The same, for the states that are active.
    pub fn walk_active(&self, brain: &dyn Probe, visit: &mut impl FnMut(&Self)) {
        let innermost = brain.innermost_at(&self.hosts(), self.state.region);
        if innermost != Graph::ROOT && self.state.contains(innermost) {
            visit(self);
            self.children()
                .for_each(|child| child.walk_active(brain, visit));
        }
    }

    /// The state that embeds its brain.
    pub fn host(&self) -> Option<Self> {
        let mut hosts = self.hosts.clone();
        let state = hosts.pop()?;
        let graph = hosts
            .last()
            .and_then(|it| it.embedded())
            .unwrap_or(self.outermost);
        Some(Self {
            hosts,
            graph,
            state,
            routine: None,
            ..*self
        })
    }

    /// The indexes of its host states, from the outside in.
    pub fn hosts(&self) -> Path {
        match *self.hosts {
            [] => Path::new(),
            _ => self.hosts.iter().map(|host| host.index).collect(),
        }
    }

    pub fn is_root(&self) -> bool {
        self.state.parent.is_none()
    }

    pub fn is_embedded(&self) -> bool {
        !self.hosts.is_empty()
    }

    pub fn is_leaf(&self) -> bool {
        self.state.descendants.is_empty() && self.state.embedded().is_none()
    }

    /// How many states are around it, without the roots.
    pub fn depth(&self) -> usize {
        let (mut graph, mut depth) = (self.outermost, 0);
        for state in self.hosts.iter().chain([&self.state]) {
            depth += graph.ancestors(state).count();
            graph = state.embedded().unwrap_or(graph);
        }
        depth.saturating_sub(1)
    }

    /// Whether `other` is this state, or lies inside it.
    pub fn contains(&self, other: &Self) -> bool {
        let mut theirs = other.indexes();
        self.hosts
            .iter()
            .all(|host| theirs.next() == Some(host.index))
            && theirs.next().is_some_and(|it| self.state.contains(it))
    }

    /// The key of an entry in one of its brain's tables.
    pub fn path(&self, index: usize) -> Path {
        let hosts = self.hosts.iter().map(|host| host.index);
        let routine = self.routine.map(|it| core::ptr::from_ref(it).addr());
        hosts.chain(routine).chain([index]).collect()
    }

    /// Such as `Chase` or `Hunt/Chase`. A root has no name of its own: `Hunt/`.
    pub fn id(&self) -> String {
        self.prefix() + if self.is_root() { "" } else { self.state.name }
    }

    pub fn rule_id(&self, rule: &Rule) -> String {
        format!("{}#{}", self.prefix(), rule.index)
    }

    pub fn step_id(&self, step: &Step) -> String {
        format!("{}{}@{}", self.prefix(), self.routine_id(), step.index)
    }

    /// The name of its `routine!`, with a number if an earlier one has that name too.
    fn routine_id(&self) -> String {
        let Some(routine) = self.routine else {
            return String::new();
        };
        let called = called_routines(self.graph);
        let earlier = called.iter().take_while(|it| !it.is_same(routine));
        match earlier.filter(|it| it.name == routine.name).count() {
            0 => routine.name.into(),
            namesakes => format!("{}.{}", routine.name, namesakes + 1),
        }
    }

    fn prefix(&self) -> String {
        let names = self.hosts.iter().flat_map(|host| [host.name, "/"]);
        names.collect()
    }

    fn indexes(&self) -> impl Iterator<Item = usize> {
        let states = self.hosts.iter().chain([&self.state]);
        states.map(|state| state.index)
    }
}

/// Each `routine!` that a brain calls, directly or through others, once.
pub(crate) fn called_routines(graph: &'static Graph) -> Vec<&'static Graph> {
    fn gather(graph: &'static Graph, found: &mut Vec<&'static Graph>) {
        for step in graph.steps {
            if let StepKind::Call {
                callee: Callee::External(callee),
                ..
            } = step.kind
                && !found.iter().any(|it| it.is_same(callee))
            {
                found.push(callee);
                gather(callee, found);
            }
        }
    }

    let mut found = Vec::new();
    gather(graph, &mut found);
    found
}

/// The id of every state of a brain and its guests, without the roots.
pub(crate) fn state_ids(graph: &'static Graph) -> Vec<String> {
    let mut ids = Vec::new();
    Place::root(graph).walk(&mut |place| ids.extend((!place.is_root()).then(|| place.id())));
    ids
}

impl Ord for Place {
    fn cmp(&self, other: &Self) -> Ordering {
        if !self.is_embedded() && !other.is_embedded() {
            return self.state.index.cmp(&other.state.index);
        }
        self.indexes().cmp(other.indexes())
    }
}

impl PartialOrd for Place {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Place {}
