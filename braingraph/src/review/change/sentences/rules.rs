//! Sentences about rules: what they interrupt, and which comes first.

use std::collections::BTreeSet;
use std::format;
use std::string::String;
use std::vec::Vec;

use super::{list, names, paragraph, place, rule_in, without};
use crate::review::change::comparison::{Comparison, Pair, Placed};
use crate::review::change::description::{Description, Rule, Target};
use crate::review::change::markdown::code;

pub(super) fn all(comparison: &Comparison<'_>, said: &mut Vec<String>) {
    let (old, new) = (comparison.old.brain, comparison.new.brain);
    for rule in &comparison.added {
        // The rules of a state that is new with all in it can only touch what is new.
        let within = new.within(&rule.state.name);
        if within.iter().any(|it| old.states.contains_key(&it.name)) {
            said.push(added(comparison, rule));
        }
    }
    for rule in &comparison.removed {
        if new.states.contains_key(&rule.state.name) {
            said.push(removed(comparison, rule));
        }
    }
    for pair in &comparison.pairs {
        said.extend(edited(comparison, pair));
        said.extend(reordered(comparison, pair));
    }
}

fn added(comparison: &Comparison<'_>, placed: &Placed<'_>) -> String {
    let Placed { state, rule, index } = *placed;
    let cover = comparison.new.cover(state, rule);
    let cover = cover
        .filter(|_| !state.children.is_empty())
        .unwrap_or_default();
    let is_kept =
        |later: &&Rule| (comparison.pairs.iter()).any(|it| std::ptr::eq(it.new.rule, *later));
    let later = state.rules[index + 1..].iter().filter(is_kept);
    let later = later.filter(|later| competes(rule, later));
    let inner = inner_rivals(comparison.new.brain, placed);
    paragraph([
        Some(format!(
            "{} has a new rule, {}.",
            place(&state.name),
            code(&rule.text())
        )),
        names(cover.interrupts).map(|it| format!("It can interrupt {it}.")),
        names(cover.waits_for).map(|it| format!("It waits for the committed {it}.")),
        list(later.map(|it| code(&it.text())).chain(inner))
            .map(|it| format!("It is tried before {it}.")),
    ])
}

/// The rules of inner states that have the same trigger, and so used to take it.
fn inner_rivals(brain: &Description, placed: &Placed<'_>) -> Vec<String> {
    let mut found = Vec::new();
    if matches!(placed.rule.keyword(), "on" | "when") {
        for state in brain.within(&placed.state.name).into_iter().skip(1) {
            let rules = state.rules.iter().enumerate();
            let same = rules.filter(|(_, rule)| rule.trigger == placed.rule.trigger);
            found.extend(same.map(|(index, rule)| rule_in(&Placed { state, index, rule })));
        }
    }
    found
}

/// Whether their order always counts. A state that ends tries its `done` and `failed` rules alone.
fn competes(a: &Rule, b: &Rule) -> bool {
    a.is_polled() == b.is_polled() && a.is_completion() == b.is_completion()
}

fn removed(comparison: &Comparison<'_>, placed: &Placed<'_>) -> String {
    let Placed { state, rule, .. } = *placed;
    let cover = comparison.old.cover(state, rule);
    let cover = cover
        .filter(|_| !state.children.is_empty())
        .unwrap_or_default();
    paragraph([
        Some(format!(
            "{} no longer has the rule {}.",
            place(&state.name),
            code(&rule.text())
        )),
        names(cover.interrupts).map(|it| format!("It could interrupt {it}.")),
    ])
}

fn edited(comparison: &Comparison<'_>, pair: &Pair<'_>) -> Option<String> {
    let (old, new) = (&pair.old, &pair.new);
    let (before, now) = (code(&old.rule.text()), code(&new.rule.text()));
    let (from, to) = (place(&old.state.name), place(&new.state.name));
    let first = if pair.is_moved() {
        format!("The rule {now} moved from {from} to {to}.")
    } else if let Some(arms) = edited_arms(old.rule, new.rule) {
        format!("In the `best` rule of {to}, {arms}.")
    } else if before != now {
        format!("In {to}, {before} is now {now}.")
    } else if pair.is_edited() {
        format!("The effect of {} changed.", rule_in(new))
    } else {
        return None;
    };

    let effect = (before != now && old.rule.effect != new.rule.effect)
        .then(|| "Its effect changed too.".into());
    // A clock and a span belong to the rule's state.
    let clock = (pair.is_moved() && new.rule.keyword() == "after")
        .then(|| format!("Its time now counts from the entry of {to}."));
    let (more, fewer) = cover_change(comparison, pair).unwrap_or_default();
    let is_kept = |name: &&str| comparison.new.can_reach(name);
    Some(paragraph([
        Some(first),
        effect,
        clock,
        names(more).map(|it| format!("It can now also interrupt {it}.")),
        names(fewer.into_iter().filter(is_kept)).map(|it| format!("It no longer interrupts {it}.")),
    ]))
}

/// What changed in a `best` rule whose head stayed, and whose other arms kept their order.
fn edited_arms(old: &Rule, new: &Rule) -> Option<String> {
    let (before, now) = (&old.targets, &new.targets);
    let is_in_order = (before.iter().filter(|it| now.contains(it)))
        .eq(now.iter().filter(|it| before.contains(it)));
    if new.keyword() != "best" || old.trigger != new.trigger || !is_in_order {
        return None;
    }
    let text = |arm: &Target| code(&format!("{} => {}", arm.choice, arm.text));
    let came =
        without(now, before).map(|arm| match before.iter().find(|it| it.state == arm.state) {
            Some(was) => format!("{} is now {}", text(was), text(arm)),
            None => format!("the arm {} is new", text(arm)),
        });
    let went = before
        .iter()
        .filter(|arm| now.iter().all(|it| it.state != arm.state));
    list(came.chain(went.map(|arm| format!("the arm {} is gone", text(arm)))))
}

/// The leaves that the rule can interrupt now and could not, and those that it could and cannot.
pub(super) fn cover_change<'a>(
    comparison: &Comparison<'a>,
    pair: &Pair<'a>,
) -> Option<(Vec<&'a str>, Vec<&'a str>)> {
    let before = comparison
        .old
        .cover(pair.old.state, pair.old.rule)?
        .interrupts;
    let now = comparison
        .new
        .cover(pair.new.state, pair.new.rule)?
        .interrupts;
    // A state that got children is no leaf, and yet is interrupted with them.
    let is_leaf = |name: &&str| {
        let sides = [comparison.old.brain, comparison.new.brain];
        (sides.iter().filter_map(|side| side.states.get(*name))).all(|it| it.children.is_empty())
    };
    let only_in = |these: &[&'a str], others: &[&'a str]| {
        let others: BTreeSet<_> = others.iter().collect();
        let own = these.iter().filter(|it| !others.contains(it));
        own.copied().filter(is_leaf).collect()
    };
    Some((only_in(&now, &before), only_in(&before, &now)))
}

fn reordered(comparison: &Comparison<'_>, pair: &Pair<'_>) -> Option<String> {
    if !pair.is_reordered {
        return None;
    }
    let state = &pair.new.state.name;
    let others = comparison.pairs.iter().filter(|other| {
        other.new.state.name == *state
            && !other.is_moved()
            && pair.new.index.cmp(&other.new.index) != pair.old.index.cmp(&other.old.index)
    });
    let others: Vec<_> = others.map(|other| other.new).collect();
    let is_polled = pair.new.rule.is_polled();
    let passed = |is_now_first: bool| {
        let passed = others.iter().filter(|other| {
            competes(pair.new.rule, other.rule) && (pair.new.index < other.index) == is_now_first
        });
        list(passed.map(|other| code(&other.rule.text())))
    };
    let order = match (passed(true), passed(false)) {
        (Some(later), Some(earlier)) => format!("is now tried after {earlier}, and before {later}"),
        (Some(later), None) => format!("is now tried before {later}"),
        (None, Some(earlier)) => format!("is now tried after {earlier}"),
        (None, None) if others.iter().any(|it| it.rule.is_polled() == is_polled) => {
            "changed its place".into()
        }
        (None, None) => {
            "changed its place. That has no effect, since signals and ticks try different rules"
                .into()
        }
    };
    Some(format!(
        "In {}, {} {order}.",
        place(state),
        code(&pair.new.rule.text())
    ))
}
