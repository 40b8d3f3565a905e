//! Rules, and the targets that the language allows.

use super::{Feature, Generator, Theme};
use crate::chart::{Chart, History, Kind, Rule, StateId, Time, Trigger};
use crate::shared::world::SIGNALS;

impl Generator {
    pub fn rules(&mut self, state: StateId) -> Vec<Rule> {
        let most = if self.theme == Theme::States { 3 } else { 1 };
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
            .map(|trigger| self.rule(state, trigger))
            .collect();
        // A deep sequence has many paths, so it should run many times.
        if self.theme == Theme::Steps && self.chart.states[state].kind == Kind::Sequence {
            rules.push(Rule {
                tag: self.tag(),
                trigger: Trigger::Done(None),
                condition: None,
                target: Some((state, None)),
                effect: None,
            });
        }
        rules
    }

    fn trigger(&mut self, state: StateId) -> Trigger {
        match self.rng.u8(..10) {
            0..3 if self.chart.header_of(state).hears => {
                let first = self.rng.u8(..SIGNALS);
                Trigger::On(first..=first + self.rng.u8(..2))
            }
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

    fn rule(&mut self, state: StateId, trigger: Trigger) -> Rule {
        let has_condition = matches!(trigger, Trigger::When(_)) || self.chance(30);
        let condition = has_condition.then(|| self.condition(state));
        let on_completion = matches!(trigger, Trigger::Done(_) | Trigger::Failed);
        let target = self.maybe(80, |this| {
            let target = this.target(state, on_completion);
            (target, this.history(state, target))
        });
        let effect = (target.is_none() || self.chance(30)).then(|| self.block(state));
        Rule {
            tag: self.tag(),
            trigger,
            condition,
            target,
            effect,
        }
    }

    pub fn target(&mut self, from: StateId, on_completion: bool) -> StateId {
        let chart = &self.chart;
        let mut targets = Vec::new();
        for target in chart.own_descendants(chart.root_of(from)) {
            let parent = chart.states[target].parent.unwrap();
            let is_near = chart.contains(parent, from);
            let is_barred_final =
                chart.is_final(target) && (!is_near || on_completion && parent == from);
            if !is_barred_final && !crosses_regions(chart, from, target) {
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
