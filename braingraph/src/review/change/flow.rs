//! What the language makes of a description, if any condition may be true or false.

use std::collections::BTreeSet;
use std::string::String;
use std::vec::Vec;

use super::description::{Description, ROOT, Rule, State};
use super::tokens::tokens;

pub(super) struct Flow<'a> {
    pub brain: &'a Description,
    reached: BTreeSet<&'a str>,
}

/// The states that a rule can cut short, and the committed states that make it wait.
#[derive(Default)]
pub(super) struct Cover<'a> {
    pub interrupts: Vec<&'a str>,
    pub waits_for: Vec<&'a str>,
}

impl<'a> Flow<'a> {
    pub fn new(brain: &'a Description) -> Self {
        let reached = BTreeSet::new();
        let mut flow = Self { brain, reached };
        flow.reached = (flow.entered(ROOT).iter().map(|it| it.name.as_str())).collect();
        let mut taken = BTreeSet::new();
        loop {
            let from_reached = flow.reached.iter().map(|name| brain.state(name));
            let ways = from_reached.flat_map(|from| flow.targets(from).map(move |to| (from, to)));
            let ways: Vec<_> = ways
                .filter(|(from, to)| taken.insert((&from.name, *to)))
                .collect();
            if ways.is_empty() {
                return flow;
            }
            for (from, to) in ways {
                let entered = flow.entered_by(from, to);
                let on_the_way = brain.path(to).chain(entered);
                flow.reached.extend(on_the_way.map(|it| it.name.as_str()));
            }
        }
    }

    pub fn can_reach(&self, name: &str) -> bool {
        self.reached.contains(name)
    }

    /// The states whose `initial` may be asked when a transition from `from` enters `target`.
    pub fn entered_by(&self, from: &State, target: &str) -> Vec<&'a State> {
        let mut found = Vec::new();
        self.enter(target, &from.name, &mut found);
        found
    }

    /// The states whose `initial` may be asked when the state is entered at its top.
    fn entered(&self, name: &str) -> Vec<&'a State> {
        self.entered_by(self.brain.state(name), name)
    }

    /// `active` and the states around it are not entered on the way to `target`.
    fn enter(&self, target: &str, active: &str, found: &mut Vec<&'a State>) {
        let brain = self.brain;
        let mut seen = BTreeSet::new();
        let mut waiting = Vec::from([(brain.state(target), active)]);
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
        let states = self.brain.states.values().filter(leads_out);
        states.map(|state| state.name.as_str()).collect()
    }

    /// Whether the two lie in different regions of a parallel state.
    fn are_side_by_side(&self, a: &str, b: &str) -> bool {
        let shared = (self.brain.path(a)).find(|outer| self.brain.contains(&outer.name, b));
        shared.is_some_and(|outer| outer.parallel && outer.name != a && outer.name != b)
    }

    /// What a rule of `state` does to the leaves in it, or `None` if that cannot be told.
    pub fn cover(&self, state: &'a State, rule: &Rule) -> Option<Cover<'a>> {
        let brain = self.brain;
        let mut cover = Cover::default();
        if rule.is_completion() || rule.targets.is_empty() {
            return Some(cover);
        }
        let (inside, outside) = self.tested_states(rule)?;
        if self.repeats_a_trigger(state, rule) {
            return None;
        }

        let finishes = |name: &str| {
            let target = brain.state(name);
            target.is_final && target.parent.as_deref() == Some(ROOT)
        };
        let waits = rule.is_polled() && !rule.targets.iter().all(|it| finishes(&it.state));
        let within = brain.within(&state.name);
        let committed = within[1..].iter().filter(|it| waits && it.committed);
        let committed: Vec<_> = committed.map(|it| it.name.as_str()).collect();

        for leaf in &within {
            let name = leaf.name.as_str();
            let can_fire = leaf.children.is_empty()
                && !leaf.is_final
                && self.can_reach(name)
                && (inside.iter())
                    .all(|it| brain.contains(it, name) || self.are_side_by_side(it, name))
                && !outside.iter().any(|it| brain.contains(it, name))
                && (rule.targets.iter()).any(|it| self.leaves(state, rule, &it.state, name));
            if !can_fire {
                continue;
            }
            if let Some(holder) = committed.iter().find(|it| brain.contains(it, name)) {
                cover.waits_for.push(holder);
            } else if !committed.iter().any(|it| self.is_always_beside(it, name)) {
                cover.interrupts.push(name);
            }
        }
        cover.waits_for.dedup();
        Some(cover)
    }

    /// Whether `other` may be active for as long as `leaf` is, as a region is.
    fn is_always_beside(&self, other: &str, leaf: &str) -> bool {
        let has_no_rival = |outer: &State| {
            let rivals = outer.children.iter().filter(|it| self.can_reach(it));
            outer.parallel || rivals.count() == 1
        };
        let mut around = (self.brain.path(other).skip(1))
            .take_while(|outer| !self.brain.contains(&outer.name, leaf));
        self.are_side_by_side(other, leaf) && around.all(has_no_rival)
    }

    /// Whether the rule's transition to `target` can be made while `leaf` is active, and leaves it.
    fn leaves(&self, state: &State, rule: &Rule, target: &str, leaf: &str) -> bool {
        let brain = self.brain;
        let is_active = brain.contains(target, leaf);
        let is_inner = target != state.name && brain.contains(&state.name, target);
        let holds = is_active && is_inner && matches!(rule.keyword(), "when" | "best");
        let cools = is_active && target != state.name && brain.state(target).cooldown.is_some();
        !holds && !cools && !self.are_side_by_side(target, leaf)
    }

    /// Whether a transition that is tried earlier has the same trigger, or one that only lacks the `if`.
    fn repeats_a_trigger(&self, state: &State, rule: &Rule) -> bool {
        let earlier = (state.rules.iter()).take_while(|other| !std::ptr::eq(*other, rule));
        let outer = (self.brain.path(&state.name).skip(1)).flat_map(|outer| &outer.rules);
        let rivals = outer.filter(|other| other.keyword() != "after");
        earlier.chain(rivals).any(|other| {
            let rest = rule.trigger.strip_prefix(&other.trigger);
            let is_narrower = |rest: &str| {
                [" if ", " && ", " for "]
                    .iter()
                    .any(|it| rest.starts_with(it))
            };
            !other.targets.is_empty() && rest.is_some_and(|it| it.is_empty() || is_narrower(it))
        })
    }

    /// The states that the condition needs active, and those that it needs inactive.
    /// `None` if it tests a state in any other way than as an operand of a plain `&&` chain.
    fn tested_states(&self, rule: &Rule) -> Option<(Vec<&'a str>, Vec<&'a str>)> {
        let tested = |pair: &[&str]| {
            let state = self.brain.states.get(pair[1])?;
            ["in", "ready"]
                .contains(&pair[0])
                .then_some(state.name.as_str())
        };
        let mut arms = rule.targets.iter().map(|arm| tokens(&arm.choice));
        if arms.any(|arm| arm.windows(2).any(|pair| tested(pair).is_some())) {
            return None;
        }

        let words = tokens(&rule.trigger);
        let (mut inside, mut outside) = (Vec::new(), Vec::new());
        let (mut depth, mut has_or) = (0, false);
        for (index, pair) in words.windows(2).enumerate() {
            match pair[0] {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth -= 1,
                "|" => has_or |= depth == 0 && pair[1] == "|",
                _ => {}
            }
            let Some(name) = tested(pair) else { continue };
            let negations = words[..index].iter().rev().take_while(|it| **it == "!");
            match (depth, pair[0], negations.count()) {
                (0, "in", 0) => inside.push(name),
                (0, "in", 1) | (0, "ready", 0) => outside.push(name),
                (0, "ready", 1) => {}
                _ => return None,
            }
        }
        (!has_or || inside.is_empty() && outside.is_empty()).then_some((inside, outside))
    }
}

/// The states in which entry can go on.
pub(super) fn first_states(state: &State) -> Vec<&str> {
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
