//! Finds the states that only got another name.

use std::collections::{BTreeMap, BTreeSet};
use std::string::String;
use std::vec::Vec;

use super::description::{Description, ROOT, Rule, State, Target};
use super::tokens::{pieces, renamed};

/// The new name for each old one.
pub(super) type Renames = BTreeMap<String, String>;

/// A state that went and one that came are the same if they say the same, are entered in the same
/// ways, and no other state is like them.
pub(super) fn find(old: &Description, new: &Description) -> Renames {
    let is_unmatched = |name: &str| old.states.contains_key(name) != new.states.contains_key(name);
    let by_signature = |side: &Description| {
        let mut groups = BTreeMap::<_, Vec<String>>::new();
        let ways_in = ways_in(side);
        for state in side.states.values().filter(|it| is_unmatched(&it.name)) {
            let blank = |line: &String| renamed(line, |word| is_unmatched(word).then_some("?"));
            let lines: Vec<_> = (signature(state).iter())
                .chain(ways_in.get(&*state.name).into_iter().flatten())
                .map(blank)
                .collect();
            groups.entry(lines).or_default().push(state.name.clone());
        }
        groups
    };

    let came = by_signature(new);
    let pair = |(signature, went): (Vec<String>, Vec<String>)| {
        match (&went[..], &came.get(&signature)?[..]) {
            // With only its parent and its children to go by, there is no telling.
            ([from], [to]) if signature.len() > 2 => Some((from.clone(), to.clone())),
            _ => None,
        }
    };
    by_signature(old).into_iter().filter_map(pair).collect()
}

fn signature(state: &State) -> Vec<String> {
    let mut lines = Vec::from([
        state.parent.clone().unwrap_or_default(),
        state.children.join(" "),
    ]);
    lines.extend(state.own_lines());
    lines.extend(state.rules.iter().flat_map(Rule::lines));
    lines
}

/// For each state, the rules and `initial` lines that lead to it.
fn ways_in(side: &Description) -> BTreeMap<&str, Vec<String>> {
    let mut ways = BTreeMap::<_, Vec<String>>::new();
    for from in side.within(ROOT) {
        let rules = from.rules.iter().map(|it| (&*it.trigger, &it.targets));
        for (way, targets) in rules.chain([("initial", &from.initial)]) {
            let states: BTreeSet<_> = targets.iter().map(|it| it.state.as_str()).collect();
            for state in states {
                ways.entry(state)
                    .or_default()
                    .push([&from.name, ": ", way].concat());
            }
        }
    }
    ways
}

/// Gives the states their new names, wherever they are named.
pub(super) fn apply(renames: &Renames, mut side: Description) -> Description {
    let rename = |text: &mut String| {
        *text = renamed(text, |word| renames.get(word).map(String::as_str));
    };
    // In plain Rust, the same word may be a type or a constant that kept its name.
    let rename_in_code = |text: &mut String| {
        let mut pieces = pieces(text);
        for index in 2..pieces.len() {
            if ["in", "ready", "goto", "done"].contains(&pieces[index - 2])
                && let Some(name) = renames.get(pieces[index])
            {
                pieces[index] = name;
            }
        }
        *text = pieces.concat();
    };
    let rename_target = |target: &mut Target| {
        rename(&mut target.state);
        rename(&mut target.text);
        rename_in_code(&mut target.choice);
    };

    for mut state in std::mem::take(&mut side.states).into_values() {
        rename(&mut state.name);
        let names = (state.parent.iter_mut().chain(&mut state.children)).chain(&mut state.gotos);
        names.for_each(rename);
        state.gotos.sort();
        state.lines.iter_mut().for_each(rename_in_code);
        state.initial.iter_mut().for_each(rename_target);
        for rule in &mut state.rules {
            // The `A` of a host's `done A` is a state of the embedded brain.
            if state.embed.is_none() || rule.ending().is_none() {
                rename_in_code(&mut rule.trigger);
            }
            rule.targets.iter_mut().for_each(rename_target);
        }
        side.states.insert(state.name.clone(), state);
    }
    let routines = side.routines.iter_mut();
    (routines.flat_map(|routine| &mut routine.lines)).for_each(rename_in_code);
    side
}
