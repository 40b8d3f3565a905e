//! Rules, and the targets that the language allows.

use super::{Feature, Generator, Theme};
use crate::chart::{Chart, Condition, History, Kind, Rule, StateId, Target, Time, Trigger};
use crate::shared::world::SIGNALS;

impl Generator {
    pub fn rules(&mut self, state: StateId) -> Vec<Rule> {
        let most = if self.theme == Theme::States { 2 } else { 1 };
        let mut triggers: Vec<_> = (0..self.rng.u8(..=most))
            .map(|_| self.trigger(state))
            .collect();
        if self.chart.states[state].header.is_none() && can_end(&self.chart, state) {
            for _ in 0..self.rng.choice([0, 1, 1, 2, 3]).unwrap() {
                triggers.push(self.ending(state));
            }
        }
        // A short `after` over a sequence is often due while a command runs.
        if self.has(Feature::Run)
            && !self.is_calm
            && has_sequence(&self.chart, state)
            && self.uses(
                Feature::After,
                if self.theme == Theme::Steps { 20 } else { 30 },
            )
        {
            triggers.push(Trigger::After(Time::Millis(self.rng.u64(1..30))));
        }
        self.rng.shuffle(&mut triggers);
        let mut rules: Vec<_> = triggers
            .into_iter()
            .map(|trigger| self.rule(state, trigger, None))
            .collect();
        let written = &self.chart.states[state];
        if written.kind == Kind::Composite
            && (written.initial.is_empty() || self.uses(Feature::Best, 20))
        {
            let place = self.rng.usize(..=rules.len());
            rules.insert(place, self.best_rule(state));
        }
        // A deep sequence has many paths, so it should run many times.
        if self.theme == Theme::Steps && self.chart.states[state].kind == Kind::Sequence {
            rules.push(Rule {
                tag: self.tag(),
                trigger: Trigger::Done(None),
                condition: None,
                target: Some(Target::bare(state)),
                effect: None,
            });
        }
        rules
    }

    pub fn trigger(&mut self, state: StateId) -> Trigger {
        match self.rng.u8(..10) {
            0..3 if self.chart.header_of(state).hears => {
                let first = self.rng.u8(..SIGNALS);
                Trigger::On(first..=first + self.rng.u8(..2))
            }
            _ if self.is_calm => Trigger::After(self.time(state)),
            3..5 if self.has(Feature::After) => Trigger::After(self.time(state)),
            5..7 if self.has(Feature::For) => Trigger::When(Some(self.time(state))),
            _ => Trigger::When(None),
        }
    }

    fn ending(&mut self, state: StateId) -> Trigger {
        let kind = self.chart.states[state].kind;
        match kind {
            Kind::Sequence if self.chance(35) => Trigger::Failed,
            _ if self.chance(35) => Trigger::Done(self.rng.choice(finals(&self.chart, state))),
            _ => Trigger::Done(None),
        }
    }

    /// It leads `to` that state, if one is given.
    pub fn rule(&mut self, state: StateId, trigger: Trigger, to: Option<StateId>) -> Rule {
        let outer = self.visible.clone();
        let has_condition = matches!(trigger, Trigger::When(_)) || self.chance(30);
        let binds = has_condition && self.uses(Feature::Bindings, 30);
        let condition = has_condition.then(|| {
            if binds {
                self.binding_condition(state)
            } else {
                self.condition(state)
            }
        });
        let on_completion = matches!(trigger, Trigger::Done(_) | Trigger::Failed);
        let to = to.or_else(|| self.maybe(80, |this| this.target(state, on_completion)));
        let mut target = to.map(|to| Target {
            history: self.history(state, to),
            ..self.way_to(state, to, true)
        });
        // The language leaves open whether a condition that binds, when it is only tested, reads
        // an `embed` argument for the sake of the rule's arguments.
        if binds && !condition.as_ref().is_some_and(Condition::mentions_params) {
            let given = target.iter_mut().flat_map(|target| &mut target.given);
            for value in given.flat_map(|given| &mut given.1) {
                value.mentions_params = false;
            }
        }
        let effect = (target.is_none() || self.chance(if binds { 60 } else { 25 }))
            .then(|| self.block(state));
        self.visible = outer;
        Rule {
            tag: self.tag(),
            trigger,
            condition,
            target,
            effect,
        }
    }

    pub fn goto_target(&mut self, from: StateId) -> Target {
        let state = self.target(from, false);
        self.way_to(from, state, true)
    }

    fn target(&mut self, from: StateId, on_completion: bool) -> StateId {
        let chart = &self.chart;
        let mut targets = Vec::new();
        for target in chart.own_descendants(chart.root_of(from)) {
            let parent = chart.states[target].parent.unwrap();
            let is_near = chart.contains(parent, from);
            let is_barred_final =
                chart.is_final(target) && (!is_near || on_completion && parent == from);
            if self.can_name(target) && !is_barred_final && !crosses_regions(chart, from, target) {
                // Near targets keep a region or a composite state alive long enough to end.
                let is_kin = parent == from || Some(parent) == chart.states[from].parent;
                targets.extend(std::iter::repeat_n(target, if is_kin { 4 } else { 1 }));
            }
        }
        self.rng.choice(targets).unwrap()
    }

    fn history(&mut self, from: StateId, target: StateId) -> Option<History> {
        let is_allowed = matches!(
            self.chart.states[target].kind,
            Kind::Composite | Kind::Parallel
        ) && !self.chart.contains(target, from);
        let is_used = is_allowed && self.uses(Feature::History, 65);
        self.rng
            .choice([History::Shallow, History::Deep])
            .filter(|_| is_used)
    }
}

fn has_sequence(chart: &Chart, state: StateId) -> bool {
    let mut states = chart.descendants(state).chain([state]);
    states.any(|inner| chart.states[inner].kind == Kind::Sequence)
}

fn crosses_regions(chart: &Chart, from: StateId, target: StateId) -> bool {
    let common = chart
        .lineage(from)
        .find(|&outer| chart.contains(outer, target))
        .unwrap();
    common != from && common != target && chart.states[common].kind == Kind::Parallel
}

/// The final states that `done` may name.
fn finals(chart: &Chart, state: StateId) -> Vec<StateId> {
    let children = &chart.states[state].children;
    match chart.states[state].kind {
        Kind::Embed => finals(chart, children[0]),
        _ => children
            .iter()
            .copied()
            .filter(|&child| chart.is_final(child))
            .collect(),
    }
}

fn can_end(chart: &Chart, state: StateId) -> bool {
    match chart.states[state].kind {
        Kind::Sequence => true,
        Kind::Parallel => chart.states[state]
            .children
            .iter()
            .all(|&region| can_end(chart, region)),
        _ => !finals(chart, state).is_empty(),
    }
}
