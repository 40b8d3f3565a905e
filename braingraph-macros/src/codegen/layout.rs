//! Where an instance keeps each thing that it must remember.
//!
//! States that are never active together share their places, so an instance is as large as its
//! deepest path needs, however many states it has.

use std::collections::BTreeMap;

use crate::model::{Choice, History, Model, ROOT, RuleId, StateId, StepId, StepKind, Trigger};

/// How many of each shared place are in use.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub clocks: usize,
    pub flags: usize,
    pub cursors: usize,
    pub commands: usize,
    pub counters: usize,
}

impl Counts {
    fn max(self, other: Self) -> Self {
        Self {
            clocks: self.clocks.max(other.clocks),
            flags: self.flags.max(other.flags),
            cursors: self.cursors.max(other.cursors),
            commands: self.commands.max(other.commands),
            counters: self.counters.max(other.counters),
        }
    }
}

/// What is kept of a state for `history`.
pub struct Record {
    pub state: StateId,
    pub first: usize,
    /// The regions whose slots are copied, the state's own first.
    pub regions: Vec<usize>,
}

/// Each map leads from an owner to its index in one of the instance's, or the scratch's, arrays.
#[derive(Default)]
pub struct Layout {
    pub shared: Counts,
    /// Clocks: a state's age, the span of a `for`, and what is left of a `wait`.
    pub ages: BTreeMap<StateId, usize>,
    pub spans: BTreeMap<RuleId, usize>,
    pub waits: BTreeMap<StateId, usize>,
    /// Flags of rules that fire once, and whose state outlives their firing.
    pub fired: BTreeMap<RuleId, usize>,
    pub cursors: BTreeMap<StateId, usize>,
    pub commands: BTreeMap<StateId, usize>,
    pub counters: BTreeMap<StepId, usize>,
    /// The last pick of each `choose no_repeat`. These outlive their states, and so share nothing.
    pub picks: BTreeMap<StepId, usize>,
    pub records: Vec<Record>,
    pub records_length: usize,
    pub has_deep_history: bool,
    /// In the scratch: what each gate said in this tick.
    pub gates: BTreeMap<StateId, usize>,
    /// In the scratch: whether a state was entered while its parallel state was being swept.
    pub entered: BTreeMap<StateId, usize>,
}

fn take(count: &mut usize) -> usize {
    *count += 1;
    *count - 1
}

fn append(places: &mut BTreeMap<usize, usize>, owner: usize) {
    let next = places.len();
    places.entry(owner).or_insert(next);
}

impl Layout {
    pub fn new(model: &Model) -> Self {
        let mut layout = Self::default();
        layout.shared = layout.place_state(model, ROOT, Counts::default());
        layout.place_records(model);
        layout.place_scratch(model);
        layout
    }

    pub fn record_of(&self, id: StateId) -> Option<&Record> {
        self.records.iter().find(|record| record.state == id)
    }

    /// Places `id` and all below it after those `used`, and gives the most that are then in use.
    fn place_state(&mut self, model: &Model, id: StateId, mut used: Counts) -> Counts {
        let state = &model.states[id];
        for (rule_id, rule) in model.rules_of(id) {
            let needs_flag = match rule.trigger {
                Trigger::After(_) => {
                    self.ages
                        .entry(id)
                        .or_insert_with(|| take(&mut used.clocks));
                    rule.target.is_none() || model.leads_inwards(rule)
                }
                Trigger::When(Some(_)) => {
                    self.spans.insert(rule_id, take(&mut used.clocks));
                    false
                }
                _ => rule.awaits_completion() && rule.target.is_none(),
            };
            if needs_flag {
                self.fired.insert(rule_id, take(&mut used.flags));
            }
        }
        if let Some(steps) = state.sequence() {
            self.cursors.insert(id, take(&mut used.cursors));
            if model.steps_of(id).any(|(_, step)| step.is_timed()) {
                self.waits.insert(id, take(&mut used.clocks));
            }
            if model.declarations.commands.is_some()
                && model.steps_of(id).any(|(_, step)| step.is_run())
            {
                self.commands.insert(id, take(&mut used.commands));
            }
            used.counters = self.place_steps(model, steps, used.counters);
        }

        state.children.iter().fold(used, |most, &child| {
            let after = if state.is_parallel() { most } else { used };
            most.max(self.place_state(model, child, after))
        })
    }

    /// Like `place_state`, for the counters of nested `repeat`s.
    fn place_steps(&mut self, model: &Model, steps: &[StepId], used: usize) -> usize {
        steps.iter().fold(used, |most, &id| {
            let mut used = used;
            let kind = &model.steps[id].kind;
            match kind {
                StepKind::Repeat { .. } => drop(self.counters.insert(id, take(&mut used))),
                StepKind::Choice {
                    kind: Choice::NoRepeat,
                    ..
                } => append(&mut self.picks, id),
                _ => {}
            }
            let bodies = kind.bodies().into_iter();
            bodies.fold(most, |most, body| {
                most.max(self.place_steps(model, body, used))
            })
        })
    }

    fn place_records(&mut self, model: &Model) {
        let mut depths = vec![None; model.states.len()];
        for rule in &model.rules {
            if let Some(state) = rule.target_state() {
                depths[state] = rule.history.max(depths[state]);
            }
        }
        for (id, &history) in depths.iter().enumerate() {
            let Some(history) = history else { continue };
            self.has_deep_history |= history == History::Deep;
            let state = &model.states[id];
            let below = state
                .descendants
                .clone()
                .filter(|_| history == History::Deep);
            let nested = below.filter(|&id| model.parallel_parent(id).is_some());
            let regions: Vec<_> = [id]
                .into_iter()
                .chain(nested)
                .map(|id| model.states[id].region)
                .collect();
            let first = self.records_length;
            self.records_length += regions.len();
            self.records.push(Record {
                state: id,
                first,
                regions,
            });
        }
    }

    fn place_scratch(&mut self, model: &Model) {
        for (id, state) in model.states.iter().enumerate().skip(1) {
            if state.gate.is_some() {
                append(&mut self.gates, id);
            }
            if !state.is_parallel() {
                continue;
            }
            append(&mut self.entered, id);
            // One region's end can set off this state's `done`, and that can move another region.
            if model
                .rules_of(id)
                .any(|(_, rule)| rule.awaits_completion() && model.leads_inwards(rule))
            {
                state
                    .descendants
                    .clone()
                    .for_each(|below| append(&mut self.entered, below));
            }
        }
    }
}
