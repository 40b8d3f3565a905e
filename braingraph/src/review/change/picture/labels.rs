//! The words on the picture's arrows and in its boxes.

use std::collections::BTreeSet;
use std::format;
use std::string::String;
use std::vec::Vec;

use similar::{Algorithm, ChangeTag, capture_diff_slices};

use super::flowchart::{Mark, Node};
use crate::review::change::comparison::Placed;
use crate::review::change::description::{Description, Field, ROOT, State, Target};

pub(super) fn title(name: &str) -> &str {
    if name == ROOT { "the root" } else { name }
}

/// One for each arrow of the rule. A reaction has one arrow, with no target.
pub(super) fn targets<'a>(placed: &Placed<'a>) -> Vec<Option<&'a Target>> {
    match &placed.rule.targets[..] {
        [] => Vec::from([None]),
        targets => targets.iter().map(Some).collect(),
    }
}

pub(super) fn label(placed: &Placed<'_>, target: Option<&Target>) -> String {
    let mut text = placed.rule.trigger.clone();
    let Some(target) = target else {
        return text + " => {…}";
    };
    if !target.choice.is_empty() {
        text.extend([": ", &target.choice]);
    }
    if target.text != target.state {
        text.extend([" => ", &target.text]);
    }
    text
}

pub(super) fn order(placed: &Placed<'_>) -> Option<String> {
    let count = placed.state.rules.len();
    (count > 1).then(|| format!("(rule {} of {count})", placed.index + 1))
}

pub(super) fn initial_label(state: &State, index: usize) -> Vec<String> {
    let (line, count) = (&state.initial[index], state.initial.len());
    let mut text = format!("initial {}", line.text);
    if !line.choice.is_empty() {
        text.extend([" if ", &line.choice]);
    }
    let order = (count > 1).then(|| format!("(line {} of {count})", index + 1));
    [text].into_iter().chain(order).collect()
}

/// A box for the declarations, and one for each routine, if they changed.
pub(super) fn other_nodes(old: &Description, new: &Description) -> Vec<Node> {
    let declarations = |side: &Description| {
        let lines = |Field {
                         kind,
                         name,
                         ty,
                         default,
                         parts,
                     }: &Field| {
            let default = default
                .as_ref()
                .map(|it| format!(" = {it}"))
                .unwrap_or_default();
            let parts = parts.iter().map(|part| format!("{name} · {part}"));
            [format!("{kind} {name}: {ty}{default}")]
                .into_iter()
                .chain(parts)
                .collect::<Vec<_>>()
        };
        side.header
            .iter()
            .cloned()
            .chain(side.fields.iter().flat_map(lines))
            .collect::<Vec<_>>()
    };
    let lines = changed_lines(&declarations(old), &declarations(new));
    let mut nodes = Vec::from([Node::new(" ", "declarations", Mark::Changed, lines)]);

    let names: BTreeSet<_> = old
        .routines
        .iter()
        .chain(&new.routines)
        .map(|it| &it.name)
        .collect();
    for name in names {
        let [before, now] = [old, new].map(|side| side.routines.iter().find(|it| it.name == *name));
        let (mark, lines) = match (before, now) {
            (Some(before), Some(now)) => (Mark::Changed, changed_lines(&before.lines, &now.lines)),
            (None, Some(now)) => (Mark::Added, now.lines.clone()),
            (Some(before), None) => (Mark::Removed, before.lines.clone()),
            (None, None) => continue,
        };
        let title = format!("routine {name}");
        nodes.push(Node::new(&title, &title, mark, lines));
    }
    nodes.retain(|node| !node.lines.is_empty());
    nodes
}

/// The lines that went and came, each behind its sign.
pub(super) fn changed_lines(old: &[String], new: &[String]) -> Vec<String> {
    let ops = capture_diff_slices(Algorithm::Myers, old, new);
    let changes = ops.iter().flat_map(|op| op.iter_changes(old, new));
    let signed = changes.filter_map(|change| match change.tag() {
        ChangeTag::Equal => None,
        ChangeTag::Delete => Some(Mark::Removed.signed(&change.value())),
        ChangeTag::Insert => Some(Mark::Added.signed(&change.value())),
    });
    signed.collect()
}
