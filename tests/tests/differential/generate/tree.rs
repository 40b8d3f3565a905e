//! States, and all in them but rules and steps.

use super::{Feature, Generator};
use crate::chart::{Condition, Header, Kind, State, StateId};

const MAX_DEPTH: usize = 5;

/// Past this many states, only leaves are added.
const ENOUGH_STATES: usize = 11;

impl Generator {
    /// A guest takes signals and params only if its host has them to give.
    pub fn brain(&mut self, embedding: Option<StateId>) {
        let host = embedding.map(|state| self.chart.header_of(state));
        let hears = host.is_none_or(|host| host.hears) && self.chance(85);
        let is_tuned = host.is_none_or(|host| host.pause.is_some()) && self.chance(60);
        let header = Header {
            hears,
            raises: hears && self.chance(60),
            counts: self.chance(60),
            pause: is_tuned.then(|| self.millis()),
        };
        let root = self.add(embedding, Kind::Composite);
        self.chart.states[root].header = Some(header);
        self.children(root);
    }

    fn add(&mut self, parent: Option<StateId>, kind: Kind) -> StateId {
        let id = self.chart.states.len();
        self.chart.states.push(State {
            parent,
            kind,
            ..State::default()
        });
        if let Some(parent) = parent {
            self.chart.states[parent].children.push(id);
        }
        id
    }

    fn children(&mut self, parent: StateId) {
        let is_parallel = self.chart.states[parent].kind == Kind::Parallel;
        for _ in 0..self.rng.choice([1, 2, 2, 2, 3]).unwrap() {
            self.state(parent, is_parallel);
        }
        // A finished brain does nothing, which makes for a dull script.
        let chance = if self.chart.states[parent].parent.is_none() {
            30
        } else {
            75
        };
        if !is_parallel && self.uses(Feature::Final, chance) {
            for _ in 0..self.rng.choice([1, 1, 2]).unwrap() {
                self.add(Some(parent), Kind::Final);
            }
        }
    }

    fn state(&mut self, parent: StateId, is_region: bool) {
        let may_nest = self.chart.lineage(parent).count() < MAX_DEPTH
            && self.chart.states.len() < ENOUGH_STATES;
        let kind = if may_nest && self.uses(Feature::Parallel, 22) {
            Kind::Parallel
        } else if may_nest && self.uses(Feature::Embed, 18) {
            Kind::Embed
        } else if may_nest && self.chance(if is_region { 60 } else { 35 }) {
            Kind::Composite
        } else if self.uses(Feature::Sequence, 65) {
            Kind::Sequence
        } else {
            Kind::Plain
        };
        let id = self.add(Some(parent), kind);
        self.chart.states[id].committed = self.uses(Feature::Committed, 15);
        match kind {
            Kind::Composite | Kind::Parallel => self.children(id),
            Kind::Embed => self.brain(Some(id)),
            _ => {}
        }
    }

    pub fn furnish(&mut self, id: StateId) {
        self.chart.states[id].enter = self.maybe(50, |this| this.block(id));
        self.chart.states[id].exit = self.maybe(50, |this| this.block(id));
        match self.chart.states[id].kind {
            Kind::Final => return,
            Kind::Composite => self.chart.states[id].initial = self.initial(id),
            Kind::Sequence => self.chart.states[id].sequence = self.sequence(id),
            _ => {}
        }
        if self.uses(Feature::Gate, 25) {
            self.chart.states[id].gate = Some(Condition::Not(Box::new(self.flag())));
        }
        if self.uses(Feature::Tick, 40) {
            self.chart.states[id].tick = Some(self.block(id));
        }
        self.chart.states[id].rules = self.rules(id);
    }

    fn initial(&mut self, id: StateId) -> Vec<(StateId, Option<Condition>)> {
        let mut targets: Vec<_> = self.chart.own_descendants(id).collect();
        targets.extend(self.chart.states[id].children.repeat(2));
        targets.retain(|&target| !self.chart.is_final(target));

        let conditional = self.rng.choice([0, 0, 0, 1, 2]).unwrap();
        let line = |place| {
            let target = *self.rng.choice(&targets).unwrap();
            (target, (place < conditional).then(|| self.condition(id)))
        };
        (0..=conditional).map(line).collect()
    }
}
