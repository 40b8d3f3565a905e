//! The language, interpreted as plainly as it is written. It shares no code with the macro or the
//! runtime, and makes no attempt to be fast or small.

mod arguments;
mod best;
mod branch;
mod calls;
mod choice;
mod code;
mod completion;
mod cooldown;
mod fork;
mod search;
mod sequence;
mod steps;
mod timeout;
mod transition;
mod variables;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use braingraph::Report;

use crate::chart::{Chart, Item, Kind, ROOT, StateId, Tag};
use crate::coverage::{Reached, Situation};
use crate::shared::script::{Call, Subject};
use crate::shared::world::World;

/// A step or a variable, after the `call` steps that lead to it.
type Place = (Vec<Tag>, Tag);

#[derive(Clone)]
pub struct Reference<'a> {
    chart: &'a Chart,
    is_observed: bool,
    /// Shared by this brain and its clones.
    reached: &'a RefCell<Reached>,
    active: BTreeMap<StateId, Visit<'a>>,
    memories: BTreeMap<StateId, Memory>,
    entries: u64,
    /// The variables of states, and what conditions bind. They outlive their state, for an effect.
    values: BTreeMap<Tag, u8>,
}

/// What lasts from a state's entry to its exit.
#[derive(Clone, Default)]
struct Visit<'a> {
    /// How many entries came before this one.
    serial: u64,
    clock: Duration,
    skips_advance: bool,
    /// What its gate said in this tick.
    gate: Option<bool>,
    /// The `after`, `done` and `failed` rules that have fired.
    spent: BTreeSet<Tag>,
    /// How long the condition of each `when … for` has been true.
    spans: BTreeMap<Tag, Duration>,
    sequence: branch::Branch<'a>,
    variables: BTreeMap<Place, u8>,
    /// The loops that have begun a pass in this tick.
    loops_begun: BTreeSet<Place>,
    /// Once its sequence has ended, whether it failed.
    failed: Option<bool>,
}

/// What a brain keeps until it begins anew, under its root.
#[derive(Clone, Default)]
struct Memory {
    count: u8,
    /// For each state, all that was active when it was last left.
    histories: BTreeMap<StateId, BTreeSet<StateId>>,
    last_picks: BTreeMap<Place, usize>,
    /// Each state's arguments when it was last left.
    arguments: arguments::Arguments,
    cooldowns: BTreeMap<cooldown::Owner, cooldown::Cooldown>,
}

/// One call in progress.
struct Run<'r, 'a> {
    brain: &'r mut Reference<'a>,
    chart: &'a Chart,
    world: &'r mut World,
    report: Report,
    queue: VecDeque<u8>,
    raised: usize,
    /// The states that became done while raised signals were waiting.
    pending: BTreeSet<StateId>,
    /// Whether this call is a tick that has moved the clocks.
    has_advanced: bool,
    /// The `call` steps that lead to the Rust that is running.
    calls: Vec<Tag>,
    /// The signal that a `wait on` is shown.
    signal: u8,
    /// The state whose `goto` is being made.
    going_from: Option<StateId>,
}

impl<'a> Reference<'a> {
    pub fn new(chart: &'a Chart, is_observed: bool, reached: &'a RefCell<Reached>) -> Self {
        Self {
            chart,
            is_observed,
            reached,
            active: BTreeMap::new(),
            memories: BTreeMap::new(),
            entries: 0,
            values: BTreeMap::new(),
        }
    }

    fn is_active(&self, state: StateId) -> bool {
        self.active.contains_key(&state)
    }

    fn active_children(&self, state: StateId) -> Vec<StateId> {
        let children = self.chart.states[state].children.iter().copied();
        children.filter(|&child| self.is_active(child)).collect()
    }

    fn is_done(&self, state: StateId) -> bool {
        let mut children = self.active_children(state).into_iter();
        match self.chart.states[state].kind {
            Kind::Plain | Kind::Final => false,
            Kind::Sequence => self.active[&state].failed.is_some(),
            Kind::Composite => children.any(|child| self.chart.is_final(child)),
            Kind::Parallel | Kind::Embed => children.all(|child| self.is_done(child)),
        }
    }

    /// Whether `state` is the root of a brain that has finished.
    fn has_finished(&self, state: StateId) -> bool {
        self.chart.states[state].header.is_some() && self.is_done(state)
    }
}

impl Subject for Reference<'_> {
    fn state_count(&self) -> usize {
        self.chart.own_descendants(ROOT).count()
    }

    fn call(&mut self, call: Call, world: &mut World) -> Report {
        let run = Run {
            chart: self.chart,
            brain: self,
            world,
            report: Report::default(),
            queue: VecDeque::new(),
            raised: 0,
            pending: BTreeSet::new(),
            has_advanced: false,
            calls: Vec::new(),
            signal: 0,
            going_from: None,
        };
        run.make(call)
    }

    fn reset(&mut self) {
        self.active.clear();
        self.memories.clear();
        self.values.clear();
    }

    fn view(&self) -> (Option<String>, Vec<String>, bool) {
        let active: Vec<_> = self
            .chart
            .own_descendants(ROOT)
            .filter(|&state| self.is_active(state))
            .collect();
        let parallel = active
            .iter()
            .find(|&&state| self.chart.states[state].kind == Kind::Parallel);
        let name = |state: &StateId| format!("S{state}");
        (
            parallel.or(active.last()).map(name),
            active.iter().map(name).collect(),
            self.has_finished(ROOT),
        )
    }
}

impl<'a> Run<'_, 'a> {
    fn visit(&mut self, state: StateId) -> &mut Visit<'a> {
        self.brain.active.get_mut(&state).expect("an active state")
    }

    fn memory(&mut self, state: StateId) -> &mut Memory {
        self.brain
            .memories
            .entry(self.chart.root_of(state))
            .or_default()
    }

    fn reach(&self, item: Item) {
        self.brain.reached.borrow_mut().items.insert(item);
    }

    fn cover(&self, situation: Situation) {
        self.brain.reached.borrow_mut().situations.insert(situation);
    }

    fn cover_if(&self, is_reached: bool, situation: Situation) {
        if is_reached {
            self.cover(situation);
        }
    }

    fn tell_observer(&self, line: String) {
        if self.brain.is_observed {
            self.world.note(line);
        }
    }
}
