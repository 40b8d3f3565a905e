//! Pairs the rules of two descriptions.

use std::collections::{BTreeMap, BTreeSet};
use std::string::String;
use std::vec::Vec;

use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::description::{Description, ROOT, Rule, State};
use super::flow::Flow;
use super::renames::Renames;

/// Two descriptions, and what in one is what in the other.
pub(super) struct Comparison<'a> {
    /// Its states already have their new names.
    pub old: Flow<'a>,
    pub new: Flow<'a>,
    pub renames: &'a Renames,
    /// The rules that both sides have, changed or not, in the new order.
    pub pairs: Vec<Pair<'a>>,
    pub added: Vec<Placed<'a>>,
    pub removed: Vec<Placed<'a>>,
}

/// A rule, and where it stands.
#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    pub state: &'a State,
    pub index: usize,
    pub rule: &'a Rule,
}

#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    pub old: Placed<'a>,
    pub new: Placed<'a>,
    /// Whether it left its place among the other rules of its state.
    pub is_reordered: bool,
}

impl Pair<'_> {
    pub fn is_moved(&self) -> bool {
        self.old.state.name != self.new.state.name
    }

    pub fn is_edited(&self) -> bool {
        self.old.rule != self.new.rule
    }
}

impl<'a> Comparison<'a> {
    pub fn new(old: &'a Description, new: &'a Description, renames: &'a Renames) -> Self {
        let (mut removed, mut added, mut pairs) = (placed(old), placed(new), Vec::new());
        // The surest signs come first. Past the last, a rule counts as removed and another as added.
        let signs: [fn(&Placed<'_>, &Placed<'_>) -> bool; 5] = [
            |a, b| a.state.name == b.state.name && a.rule == b.rule,
            |a, b| a.state.name == b.state.name && a.rule.text() == b.rule.text(),
            |a, b| a.state.name == b.state.name && a.rule.trigger == b.rule.trigger,
            |a, b| a.rule == b.rule && !a.rule.is_completion(),
            |a, b| a.state.name == b.state.name && has_same_kind_and_targets(a.rule, b.rule),
        ];
        for is_same in signs {
            added.retain(|&new_rule| {
                let found = removed.iter().position(|old_rule| {
                    is_same(old_rule, &new_rule) && is_nearby(old, new, old_rule, &new_rule)
                });
                pairs.extend(found.map(|index| Pair {
                    old: removed.remove(index),
                    new: new_rule,
                    is_reordered: false,
                }));
                found.is_none()
            });
        }

        let mut by_state = BTreeMap::<_, Vec<_>>::new();
        for pair in pairs {
            by_state.entry(&pair.new.state.name).or_default().push(pair);
        }
        let pairs = (new.within(ROOT).into_iter())
            .filter_map(|state| by_state.remove(&state.name))
            .flat_map(in_new_order)
            .collect();
        Self {
            old: Flow::new(old),
            new: Flow::new(new),
            renames,
            pairs,
            added,
            removed,
        }
    }

    /// Each state that both sides have, as it was and as it is.
    pub fn kept_states(&self) -> impl Iterator<Item = (&'a State, &'a State)> + use<'a> {
        let old = self.old.brain;
        (self.new.brain.within(ROOT).into_iter())
            .filter_map(|state| Some((old.states.get(&state.name)?, state)))
    }

    /// Whether the children that a state had and still has are written in another order.
    pub fn has_reordered_children(old: &State, new: &State) -> bool {
        let shared = |a: &State, b: &State| -> Vec<String> {
            let others: BTreeSet<_> = b.children.iter().collect();
            let shared = a.children.iter().filter(|it| others.contains(it));
            shared.cloned().collect()
        };
        shared(old, new) != shared(new, old)
    }
}

fn placed(side: &Description) -> Vec<Placed<'_>> {
    let mut all = Vec::new();
    for state in side.within(ROOT) {
        let rules = state.rules.iter().enumerate();
        all.extend(rules.map(|(index, rule)| Placed { state, index, rule }));
    }
    all
}

fn has_same_kind_and_targets(a: &Rule, b: &Rule) -> bool {
    let states = |rule: &Rule| {
        rule.targets
            .iter()
            .map(|it| it.state.clone())
            .collect::<Vec<_>>()
    };
    let is_same_reaction = a.effect == b.effect || !a.targets.is_empty();
    a.keyword() == b.keyword()
        && (a.keyword() == "best" || states(a) == states(b) && is_same_reaction)
}

/// The same rule in a state that came or went is a rule of its own, unless one state lies in the other.
fn is_nearby(old: &Description, new: &Description, a: &Placed<'_>, b: &Placed<'_>) -> bool {
    let (from, to) = (&a.state.name, &b.state.name);
    let is_nested = |side: &Description| side.contains(from, to) || side.contains(to, from);
    is_nested(old) || is_nested(new) || new.states.contains_key(from) && old.states.contains_key(to)
}

/// One state's pairs, with the fewest marked as reordered that explain the new order.
fn in_new_order(mut pairs: Vec<Pair<'_>>) -> Vec<Pair<'_>> {
    pairs.sort_by_key(|pair| pair.new.index);

    let mut stayed: Vec<_> = pairs.iter_mut().filter(|it| !it.is_moved()).collect();
    let now: Vec<_> = stayed.iter().map(|pair| pair.old.index).collect();
    let mut before = now.clone();
    before.sort_unstable();
    for op in capture_diff_slices(Algorithm::Myers, &before, &now) {
        if !matches!(op, DiffOp::Equal { .. }) {
            (stayed[op.new_range()].iter_mut()).for_each(|pair| pair.is_reordered = true);
        }
    }
    pairs
}
