//! States, and all in them but rules and steps.

use super::{Feature, Generator, Theme};
use crate::chart::{
    Argument, Condition, Header, Kind, ROOT, State, StateId, Step, StepKind, Target, Time,
};

const MAX_DEPTH: usize = 5;

/// The size of a small brain, and of each part that is added to a large one.
pub const ENOUGH_STATES: usize = 8;

impl Generator {
    /// A guest takes signals only if its host has them to give.
    pub fn brain(&mut self, embedding: Option<StateId>) {
        let host = embedding.map(|state| self.chart.header_of(state));
        let hears = host.is_none_or(|host| host.hears) && self.chance(85);
        let is_tuned = self.chance(if host.is_some() { 75 } else { 60 });
        let argument = host
            .filter(|_| is_tuned)
            .map(|host| match self.rng.u8(..4) {
                0 if host.pause.is_some() => Argument::Field,
                1 | 2 if host.pause.is_some() => Argument::Copied,
                _ => Argument::Built,
            });
        let header = Header {
            hears,
            raises: hears && self.chance(60),
            counts: self.chance(60),
            pause: is_tuned.then(|| self.millis()),
            argument,
        };
        let root = self.add(embedding, Kind::Composite);
        self.chart.states[root].header = Some(header);
        self.children(root);
    }

    /// Adds to the root until the brain has 60 to 100 states of its own.
    pub fn enlarge(&mut self) {
        let size = self.rng.usize(60..=68);
        while self.chart.own_descendants(ROOT).count() < size {
            self.enough_states = self.chart.states.len() + ENOUGH_STATES;
            self.state(ROOT, false);
        }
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
        let counts = if self.theme == Theme::Steps && !is_parallel {
            [1, 1, 1, 2, 2]
        } else {
            [1, 2, 2, 2, 3]
        };
        for _ in 0..self.rng.choice(counts).unwrap() {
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
        let is_shared = self.chart.root_of(parent) == ROOT && !self.is_in_variant;
        if self.chart.is_variant && is_shared && !is_parallel && self.chance(50) {
            let id = self.chart.states.len();
            self.is_in_variant = true;
            self.state(parent, false);
            self.is_in_variant = false;
            self.chart.states[id].is_added = true;
        }
    }

    fn state(&mut self, parent: StateId, is_region: bool) {
        let may_nest = self.chart.lineage(parent).count() < MAX_DEPTH
            && self.chart.states.len() < self.enough_states;
        // A guest's guest has the most involved params.
        let embed = if self.chart.root_of(parent) == ROOT {
            20
        } else {
            40
        };
        let (parallel, sequence) = match self.theme {
            Theme::States => (22, 60),
            Theme::Regions => (60, 90),
            Theme::Steps => (20, 95),
        };
        let kind = if may_nest && self.uses(Feature::Parallel, parallel) {
            Kind::Parallel
        } else if may_nest && self.uses(Feature::Embed, embed) {
            Kind::Embed
        } else if may_nest
            && self.theme != Theme::Steps
            && self.chance(if is_region && self.theme == Theme::States {
                60
            } else {
                35
            })
        {
            Kind::Composite
        } else if self.uses(Feature::Sequence, sequence) {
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
        self.look_from(id);
        self.chart.states[id].enter = self.maybe(35, |this| this.block(id));
        self.chart.states[id].exit = self.maybe(35, |this| this.block(id));
        match self.chart.states[id].kind {
            Kind::Final => {
                if let Some(block) = self.raising_block(id) {
                    self.chart.states[id].enter = Some(block);
                }
                return;
            }
            Kind::Composite => self.chart.states[id].initial = self.initial(id),
            Kind::Sequence => {
                let wait = self.is_calm.then(|| self.first_wait());
                self.chart.states[id].sequence =
                    wait.into_iter().chain(self.sequence(id)).collect();
            }
            Kind::Embed => self.chart.states[id].embed_variable = self.any_visible(|_| true),
            _ => {}
        }
        self.look_from(id);
        if self.uses(Feature::Gate, 25) {
            let mut gate = Condition::Not(Box::new(self.flag()));
            if self.chance(30) {
                gate = Condition::Or(Box::new(self.condition(id)), Box::new(gate));
            }
            self.chart.states[id].gate = Some(gate);
        }
        if self.uses(Feature::Tick, 25) {
            self.chart.states[id].tick = Some(self.block(id));
        }
        self.chart.states[id].rules = self.rules(id);
    }

    /// Without it, many a calm brain's sequence would end and begin again in every tick.
    fn first_wait(&mut self) -> Step {
        let step = |tag, kind| Step {
            tag,
            kind,
            sink: None,
            otherwise: None,
            mentions_params: false,
        };
        let wait = step(self.tag(), StepKind::Wait(Time::Millis(self.millis())));
        if self.chance(60) {
            return wait;
        }
        let limit = Time::Millis(self.millis() * 2);
        step(self.tag(), StepKind::Timeout(limit, vec![wait]))
    }

    fn initial(&mut self, id: StateId) -> Vec<(Target, Option<Condition>)> {
        let targets = self.inner_targets(id);
        let children = self.chart.states[id].children.iter();
        if children.filter(|child| targets.contains(child)).count() > 1
            && self.uses(Feature::Best, 25)
        {
            return Vec::new();
        }
        let conditional = self.rng.choice([0, 0, 0, 1, 2]).unwrap();
        let line = |place| {
            let target = *self.rng.choice(&targets).unwrap();
            (
                self.way_to(id, target, false),
                (place < conditional).then(|| self.condition(id)),
            )
        };
        (0..=conditional).map(line).collect()
    }
}
