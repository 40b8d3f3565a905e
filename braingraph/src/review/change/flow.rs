//! What the language makes of a description, if any condition may be true or false.

use std::collections::BTreeSet;
use std::string::String;
use std::vec::Vec;

use super::description::{Description, ROOT, Rule, State};

pub(super) struct Flow<'a> {
    pub brain: &'a Description,
    reached: BTreeSet<&'a str>,
}

impl<'a> Flow<'a> {
    pub fn new(brain: &'a Description) -> Self {
        let reached = BTreeSet::new();
        let mut flow = Self { brain, reached };
        let mut waiting = flow.entered_by(brain.state(ROOT), ROOT);
        while let Some(state) = waiting.pop() {
            if !flow.reached.insert(&state.name) {
                continue;
            }
            let parent = brain.path(&state.name).nth(1);
            waiting.extend(parent);
            // A final state opens the way for its parent's `done`.
            for from in parent.filter(|_| state.is_final).into_iter().chain([state]) {
                waiting.extend(flow.targets(from).flat_map(|to| flow.entered_by(from, to)));
            }
        }
        flow
    }

    pub fn can_reach(&self, name: &str) -> bool {
        self.reached.contains(name)
    }

    /// The states whose `initial` may be asked when a transition from `from` enters `target`.
    pub fn entered_by(&self, from: &State, target: &str) -> Vec<&'a State> {
        let brain = self.brain;
        let (mut found, mut seen) = (Vec::new(), BTreeSet::new());
        // Each with a state that is active already, and so is not entered on the way.
        let mut waiting = Vec::from([(brain.state(target), from.name.as_str())]);
        while let Some((state, active)) = waiting.pop() {
            if !seen.insert(&state.name) {
                continue;
            }
            found.push(state);
            let on_the_way = (brain.path(&state.name).skip(1))
                .take_while(|outer| !brain.contains(&outer.name, active));
            for outer in on_the_way.filter(|outer| outer.parallel) {
                let others = (outer.children.iter()).filter(|it| !brain.contains(it, &state.name));
                waiting.extend(others.map(|region| (brain.state(region), outer.name.as_str())));
            }
            let next = first_states(state).into_iter();
            waiting.extend(next.map(|name| (brain.state(name), state.name.as_str())));
        }
        found
    }

    /// Where the state's rules and `goto`s can lead.
    fn targets(&self, state: &'a State) -> impl Iterator<Item = &'a str> {
        let rules = state.rules.iter().filter(|rule| self.can_end(state, rule));
        let targets = rules.flat_map(|rule| &rule.targets).map(|it| &it.state);
        targets.chain(&state.gotos).map(String::as_str)
    }

    /// False only for a `done` whose final state is never entered.
    fn can_end(&self, state: &State, rule: &Rule) -> bool {
        let is_taken = |child: &String| {
            self.brain.state(child).is_final
                && self.can_reach(child)
                && rule.ending().is_none_or(|ending| ending == child)
        };
        rule.keyword() != "done"
            || state.parallel
            || state.children.is_empty()
            || state.children.iter().any(is_taken)
    }

    /// The states whose rules or `goto`s can lead from `leaf` to another state.
    pub fn ways_out(&self, leaf: &State) -> Vec<&'a str> {
        let name = leaf.name.as_str();
        let leads_out = |state: &&'a State| {
            (self.brain.contains(&state.name, name) || self.are_side_by_side(&state.name, name))
                && (self.targets(state)).any(|to| to != name && !self.are_side_by_side(to, name))
        };
        let mut states: Vec<_> = self.brain.path(name).collect();
        if let Some(outermost) = states.iter().rposition(|it| it.parallel) {
            states.splice(..=outermost, self.brain.within(&states[outermost].name));
        }
        let states = states.into_iter().filter(leads_out);
        states.map(|state| state.name.as_str()).collect()
    }

    /// Whether the two lie in different regions of a parallel state.
    pub fn are_side_by_side(&self, a: &str, b: &str) -> bool {
        let shared = (self.brain.path(a)).find(|outer| self.brain.contains(&outer.name, b));
        shared.is_some_and(|outer| outer.parallel && outer.name != a && outer.name != b)
    }
}

/// The states in which entry can go on.
fn first_states(state: &State) -> Vec<&str> {
    let best = state.rules.iter().find(|rule| rule.keyword() == "best");
    let lines = match best {
        _ if state.parallel => &[],
        Some(best) if state.initial.is_empty() => &best.targets[..],
        _ => &state.initial,
    };
    if lines.is_empty() {
        state.children.iter().map(String::as_str).collect()
    } else {
        lines.iter().map(|line| line.state.as_str()).collect()
    }
}
