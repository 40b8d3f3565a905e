//! Sentences about how states are entered and left.

use std::format;
use std::string::String;
use std::vec::Vec;

use super::{list, names, paragraph, place, rule_in, without};
use crate::review::change::comparison::{Comparison, Pair};
use crate::review::change::description::{ROOT, State};
use crate::review::change::flow::Flow;
use crate::review::change::markdown::code;

pub(super) fn initial(comparison: &Comparison<'_>, old: &State, new: &State) -> String {
    let subject = if new.name == ROOT {
        "The brain".into()
    } else {
        code(&new.name)
    };
    let starts = |state: &State| {
        state
            .initial
            .iter()
            .map(|it| it.state.clone())
            .collect::<Vec<_>>()
    };
    let (before, now) = (starts(old), starts(new));
    // Entry into a state may go on to the very state in it that the other line names.
    let brain = comparison.new.brain;
    let is_nested = |a: &str, b: &str| brain.contains(a, b) || brain.contains(b, a);
    let (first, effect) = match (&before[..], &now[..]) {
        ([], [to]) => return format!("{subject} now starts in {}.", code(to)),
        ([from], [to]) if !is_nested(from, to) => (
            format!(
                "{subject} now starts in {}, not in {}.",
                code(to),
                code(from)
            ),
            "That changes",
        ),
        _ => (
            paragraph([
                Some(format!(
                    "The `initial` lines of {} changed.",
                    place(&new.name)
                )),
                names(without(&now, &before)).map(|it| format!("They now name {it}.")),
                names(without(&before, &now)).map(|it| format!("They no longer name {it}.")),
            ]),
            "They decide",
        ),
    };

    let asks = |flow: &Flow<'_>, from: &State, target: &str| {
        (flow.entered_by(from, target).iter()).any(|it| it.name == new.name)
    };
    let rules = comparison.pairs.iter().filter(|Pair { old, new, .. }| {
        // With a record to go by, `history` does not ask `initial`.
        let targets = new
            .rule
            .targets
            .iter()
            .filter(|it| !it.text.contains("history "));
        targets
            .filter(|it| old.rule.targets.contains(it))
            .any(|it| {
                asks(&comparison.old, old.state, &it.state)
                    && asks(&comparison.new, new.state, &it.state)
            })
    });
    let gotos = comparison.kept_states().filter(|(old, new)| {
        let mut targets = new.gotos.iter().filter(|it| old.gotos.contains(it));
        targets.any(|it| asks(&comparison.old, old, it) && asks(&comparison.new, new, it))
    });
    let gotos = gotos.map(|(_, state)| format!("a `goto` in {}", place(&state.name)));
    let ways = list(rules.map(|it| rule_in(&it.new)).chain(gotos));
    paragraph([
        Some(first),
        ways.map(|it| format!("{effect} where the brain lands after {it}.")),
    ])
}

pub(super) fn in_and_out(comparison: &Comparison<'_>, said: &mut Vec<String>) {
    let Comparison { old, new, .. } = comparison;
    let kept = || comparison.kept_states().map(|(_, state)| &state.name);
    let lost = kept().filter(|it| old.can_reach(it) && !new.can_reach(it));
    said.extend(names(lost).map(|it| format!("{it} can no longer be reached.")));
    let won = kept().filter(|it| !old.can_reach(it) && new.can_reach(it));
    said.extend(names(won).map(|it| format!("{it} can now be reached.")));

    let is_open_leaf = |state: &State| state.children.is_empty() && !state.is_final;
    for state in new.brain.within(ROOT).into_iter().skip(1) {
        if !is_open_leaf(state) || !new.can_reach(&state.name) {
            continue;
        }
        let before = old.brain.states.get(&state.name);
        if before.is_some_and(|it| !is_open_leaf(it)) {
            continue;
        }
        let (before, now) = (before.map(|it| old.ways_out(it)), new.ways_out(state));
        let is_own = |ways: &[&str]| ways.contains(&&*state.name);
        let name = code(&state.name);
        said.extend(match (before, names(&now)) {
            (None, None) => Some(format!("{name} has no way out.")),
            (Some(before), None) if !before.is_empty() => {
                Some(format!("{name} now has no way out."))
            }
            (Some(before), Some(_)) if before.is_empty() => {
                Some(format!("{name} now has a way out."))
            }
            (Some(before), Some(others)) if is_own(&before) && !is_own(&now) => Some(format!(
                "{name} no longer has a way out of its own. Only {others} can lead out of it."
            )),
            _ => None,
        });
    }
}
