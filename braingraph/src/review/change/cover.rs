//! Which states a rule can interrupt.

use std::vec::Vec;

use super::description::{ROOT, Rule, State};
use super::flow::Flow;
use super::tokens::tokens;

/// The states that a rule can cut short, and the committed states that make it wait.
#[derive(Default)]
pub(super) struct Cover<'a> {
    pub interrupts: Vec<&'a str>,
    pub waits_for: Vec<&'a str>,
}

impl<'a> Flow<'a> {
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
            } else if committed.iter().any(|it| self.is_always_beside(it, name)) {
                return None;
            } else {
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
