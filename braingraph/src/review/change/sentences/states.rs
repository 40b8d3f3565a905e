//! Sentences about states: which there are, where they stand, and of what kind they are.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::format;
use std::string::String;
use std::vec::Vec;

use super::rules::cover_change;
use super::ways::initial;
use super::{list, names, paragraph, place, rule_in};
use crate::review::change::comparison::{Comparison, Pair, Placed};
use crate::review::change::description::{Description, ROOT, State};
use crate::review::change::flow::Flow;
use crate::review::change::markdown::code;

pub(super) fn added_and_removed(comparison: &Comparison<'_>, said: &mut Vec<String>) {
    let (old, new) = (comparison.old.brain, comparison.new.brain);
    for (from, to) in comparison.renames {
        said.push(format!("{} is now called {}.", code(from), code(to)));
    }
    for (state, inner) in only_in(new, old) {
        let is_inside = |name: &str| new.contains(&state.name, name);
        let around: BTreeSet<_> = new.path(&state.name).skip(1).map(|it| &it.name).collect();
        let rules = comparison.pairs.iter();
        let outer = rules
            .filter(|it| around.contains(&it.new.state.name) && !it.is_edited())
            .filter(|it| {
                let cover = comparison.new.cover(it.new.state, it.new.rule);
                cover.is_some_and(|cover| cover.interrupts.into_iter().any(is_inside))
            });
        let is_reached = comparison.new.can_reach(&state.name);
        said.push(paragraph([
            Some(format!(
                "{} is a new state in {}{inner}.",
                code(&state.name),
                parent(state)
            )),
            list(state.rules.iter().map(|it| code(&it.text()))).map(|it| format!("It has {it}.")),
            list(outer.map(|it| rule_in(&it.new)))
                .map(|it| format!("It can be interrupted by {it}.")),
            (!is_reached).then(|| "It cannot be reached.".into()),
        ]));
    }
    for (state, inner) in only_in(old, new) {
        said.push(format!(
            "{} is gone from {}{inner}.",
            code(&state.name),
            parent(state)
        ));
    }
}

/// The outermost states that `other` lacks, each with words for those in it that it lacks too.
fn only_in<'a>(side: &'a Description, other: &Description) -> Vec<(&'a State, String)> {
    let lacks = |name: &String| !other.states.contains_key(name);
    let all = side.within(ROOT).into_iter();
    let outermost = all.filter(|it| lacks(&it.name) && !it.parent.as_ref().is_some_and(lacks));
    let with_inner = |state: &'a State| {
        let inner = side
            .within(&state.name)
            .into_iter()
            .skip(1)
            .map(|it| &it.name);
        let inner = names(inner.filter(|it| lacks(it)));
        (
            state,
            inner.map(|it| format!(", with {it}")).unwrap_or_default(),
        )
    };
    outermost.map(with_inner).collect()
}

fn parent(state: &State) -> String {
    place(state.parent.as_deref().unwrap_or(ROOT))
}

pub(super) fn changed(comparison: &Comparison<'_>, said: &mut Vec<String>) {
    let interruptions = LazyCell::new(|| interruptions(comparison));
    for (old, new) in comparison.kept_states() {
        let name = place(&new.name);
        if old.parent != new.parent {
            said.push(moved(old, new, interruptions.get(&*new.name)));
        }
        if old.committed != new.committed {
            said.push(committed(comparison, new));
        }
        for (was, is, kind) in [
            (old.parallel, new.parallel, "parallel"),
            (old.is_final, new.is_final, "final"),
        ] {
            let when = if is { "now" } else { "no longer" };
            said.extend((was != is).then(|| format!("{name} is {when} {kind}.")));
        }
        if old.cooldown != new.cooldown {
            said.push(cooldown(comparison, old, new));
        }
        if old.initial != new.initial && !new.initial.is_empty() {
            said.push(initial(comparison, old, new));
        } else if old.initial != new.initial && !new.children.is_empty() && !new.parallel {
            said.push(paragraph([Some(format!(
                "{name} no longer has an `initial`."
            ))]));
        }
        if Comparison::has_reordered_children(old, new) {
            said.push(match names(&new.children).filter(|_| new.parallel) {
                Some(order) => format!("The regions of {name} now run in the order {order}."),
                None => format!("The states in {name} are written in another order."),
            });
        }
    }
}

/// The rules that can interrupt a state now and could not, and those that could and cannot.
#[derive(Default)]
struct Interruptions<'a> {
    more: Vec<Placed<'a>>,
    fewer: Vec<Placed<'a>>,
}

/// Those of all states at once, since one edit can move thousands.
fn interruptions<'a>(comparison: &Comparison<'a>) -> BTreeMap<&'a str, Interruptions<'a>> {
    let with_outer = |leaves: &[&str]| -> BTreeSet<&'a str> {
        let states = leaves.iter().flat_map(|it| comparison.new.brain.path(it));
        states.map(|it| it.name.as_str()).collect()
    };
    let covered = |flow: &Flow<'a>, rule: &Placed<'a>| {
        let cover = flow.cover(rule.state, rule.rule).unwrap_or_default();
        with_outer(&cover.interrupts)
    };
    let mut found = BTreeMap::<_, Interruptions<'a>>::new();
    for pair in &comparison.pairs {
        let (more, fewer) = cover_change(comparison, pair).unwrap_or_default();
        for &name in with_outer(&more).difference(&covered(&comparison.old, &pair.old)) {
            found.entry(name).or_default().more.push(pair.new);
        }
        for &name in with_outer(&fewer).difference(&covered(&comparison.new, &pair.new)) {
            found.entry(name).or_default().fewer.push(pair.new);
        }
    }
    found
}

fn moved(old: &State, new: &State, rules: Option<&Interruptions<'_>>) -> String {
    let more = rules.into_iter().flat_map(|it| &it.more).map(rule_in);
    let fewer = rules.into_iter().flat_map(|it| &it.fewer).map(rule_in);
    paragraph([
        Some(format!(
            "{} moved from {} to {}.",
            code(&new.name),
            parent(old),
            parent(new)
        )),
        list(more).map(|it| format!("It can now be interrupted by {it}.")),
        list(fewer).map(|it| format!("It is no longer interrupted by {it}.")),
    ])
}

fn committed(comparison: &Comparison<'_>, state: &State) -> String {
    let is_affected = |pair: &&Pair<'_>| {
        let old = comparison.old.cover(pair.old.state, pair.old.rule)?;
        let new = comparison.new.cover(pair.new.state, pair.new.rule)?;
        let (waiting, free) = if state.committed {
            (new, old)
        } else {
            (old, new)
        };
        let is_inside = |name: &&str| comparison.new.brain.contains(&state.name, name);
        Some(waiting.waits_for.contains(&&*state.name) && free.interrupts.iter().any(is_inside))
    };
    let rules = comparison
        .pairs
        .iter()
        .filter(|it| is_affected(it) == Some(true));
    let rules = list(rules.map(|it| rule_in(&it.new)));
    let name = code(&state.name);
    match (state.committed, rules) {
        (true, Some(rules)) => format!("{name} is now committed, so {rules} must wait for it."),
        (true, None) => format!("{name} is now committed."),
        (false, Some(rules)) => {
            format!("{name} is no longer committed, so {rules} can now interrupt it.")
        }
        (false, None) => format!("{name} is no longer committed."),
    }
}

fn cooldown(comparison: &Comparison<'_>, old: &State, new: &State) -> String {
    let name = code(&new.name);
    let first = match (
        old.cooldown.as_deref().map(code),
        new.cooldown.as_deref().map(code),
    ) {
        (Some(was), Some(is)) => format!("The cooldown of {name} is now {is}, not {was}."),
        (None, Some(is)) => format!("{name} now has a cooldown of {is}."),
        (_, None) => return format!("{name} no longer has a cooldown."),
    };
    let brain = comparison.new.brain;
    let rules = comparison.pairs.iter().map(|it| &it.new).filter(|it| {
        !brain.contains(&new.name, &it.state.name)
            && it.rule.keyword() != "best"
            && (it.rule.targets.iter()).any(|target| brain.contains(&new.name, &target.state))
    });
    let rules = list(rules.map(rule_in));
    paragraph([
        Some(first),
        rules.map(|it| format!("After it is left, that holds back {it}.")),
    ])
}
