//! Picks what the picture of a change shows: what changed, and as little else as places it.

mod flowchart;
mod labels;
mod text;

use std::collections::{BTreeMap, BTreeSet};
use std::format;
use std::string::String;
use std::vec::Vec;

use self::flowchart::{Arrow, Chart, Mark, Node};
use self::labels::{changed_lines, initial_label, label, order, other_nodes, targets, title};
use super::comparison::{Comparison, Placed};
use super::description::{Description, ROOT, State, Target};

/// Unchanged rules between the states that are shown are drawn up to this many arrows in all.
const ROOM_FOR_ARROWS: usize = 4;

/// The diagram in its fence, and what its marks mean.
pub(super) fn markdown(comparison: &Comparison<'_>) -> String {
    let mut picture = Picture {
        comparison,
        boxes: BTreeMap::new(),
        arrows: Vec::new(),
    };
    picture.add_states();
    picture.add_rules();
    picture.add_initials_and_gotos();
    picture.add_unchanged_rules();

    let mut nodes = picture.nodes(ROOT);
    nodes.extend(other_nodes(comparison.old.brain, comparison.new.brain));
    if nodes.is_empty() {
        return String::new();
    }
    let arrows = picture.arrows;
    match (Chart { nodes, arrows }).text() {
        Some(text) => format!(
            "```mermaid\n{text}```\n\n\
             Green `+` is added, red `−` is removed and yellow `~` is changed. \
             Most of what did not change is left out.\n\n"
        ),
        None => "The change is too large to draw.\n\n".into(),
    }
}

struct Picture<'a> {
    comparison: &'a Comparison<'a>,
    /// The states that are shown, each with its mark and lines.
    boxes: BTreeMap<&'a str, (Mark, Vec<String>)>,
    arrows: Vec<Arrow>,
}

impl<'a> Picture<'a> {
    fn add_states(&mut self) {
        let Comparison {
            old, new, renames, ..
        } = self.comparison;
        for (side, other, mark) in [(new, old, Mark::Added), (old, new, Mark::Removed)] {
            for state in side.brain.states.values() {
                if !other.brain.states.contains_key(&state.name) {
                    self.boxes.insert(&state.name, (mark, state.own_lines()));
                }
            }
        }
        for (before, now) in self.comparison.kept_states() {
            let name = now.name.as_str();
            let mut lines = changed_lines(&before.own_lines(), &now.own_lines());
            let old_name = renames.iter().find(|(_, to)| *to == name);
            lines.extend(old_name.map(|(from, _)| format!("was called {from}")));
            if before.parent != now.parent {
                lines.push(format!(
                    "was in {}",
                    title(before.parent.as_deref().unwrap_or(ROOT))
                ));
            }
            if Comparison::has_reordered_children(before, now) {
                lines.push(format!("new order: {}", now.children.join(", ")));
            }
            match (old.can_reach(name), new.can_reach(name)) {
                (true, false) => lines.push("can no longer be reached".into()),
                (false, true) => lines.push("can now be reached".into()),
                _ => {}
            }
            if !lines.is_empty() {
                self.boxes.insert(name, (Mark::Changed, lines));
            }
        }
    }

    fn add_rules(&mut self) {
        let comparison = self.comparison;
        for pair in &comparison.pairs {
            let (old, new) = (&pair.old, &pair.new);
            let ends = |it: &Placed<'a>| {
                it.rule
                    .targets
                    .iter()
                    .map(|it| &it.state)
                    .collect::<Vec<_>>()
            };
            if pair.is_moved() || ends(old) != ends(new) && new.rule.keyword() != "best" {
                self.add_rule(old, Mark::Removed);
                self.add_rule(new, Mark::Added);
            } else if pair.is_edited() || pair.is_reordered {
                self.add_changed_rule(old, new, pair.is_reordered);
            }
        }
        for (rules, mark) in [
            (&comparison.added, Mark::Added),
            (&comparison.removed, Mark::Removed),
        ] {
            for rule in rules {
                self.add_rule(rule, mark);
            }
        }
    }

    fn add_rule(&mut self, placed: &Placed<'a>, mark: Mark) {
        for target in targets(placed) {
            let mut lines = Vec::from([label(placed, target)]);
            lines.extend(order(placed));
            if mark != Mark::Same {
                lines.extend(placed.rule.effect.iter().map(|it| format!("does: {it}")));
            }
            self.add_arrow(
                placed.state,
                target.map(|it| it.state.as_str()),
                mark,
                lines,
            );
        }
    }

    fn add_changed_rule(&mut self, old: &Placed<'a>, new: &Placed<'a>, is_reordered: bool) {
        let state = |target: Option<&'a Target>| target.map(|it| it.state.as_str());
        let (before, now) = (targets(old), targets(new));
        let drawn = self.arrows.len();
        for only_order_changed in [false, true] {
            for &target in &now {
                let text = label(new, target);
                let was = before.iter().find(|it| state(**it) == state(target));
                let was = was.map(|&it| label(old, it));
                let mut notes = changed_lines(&old.rule.effect, &new.rule.effect);
                notes.splice(
                    0..0,
                    was.iter()
                        .filter(|it| **it != text)
                        .map(|it| format!("was: {it}")),
                );
                notes.extend(is_reordered.then(|| format!("was rule {}", old.index + 1)));
                notes.extend(only_order_changed.then(|| "the arms are in a new order".into()));
                if was.is_none() || !notes.is_empty() {
                    let mark = if was.is_some() {
                        Mark::Changed
                    } else {
                        Mark::Added
                    };
                    let lines = [text].into_iter().chain(order(new)).chain(notes).collect();
                    self.add_arrow(new.state, state(target), mark, lines);
                }
            }
            for &gone in before
                .iter()
                .filter(|it| !now.iter().any(|now| state(*now) == state(**it)))
            {
                self.add_arrow(
                    old.state,
                    state(gone),
                    Mark::Removed,
                    [label(old, gone)].into(),
                );
            }
            if self.arrows.len() > drawn {
                break;
            }
        }
    }

    fn add_initials_and_gotos(&mut self) {
        let (old, new) = (self.comparison.old.brain, self.comparison.new.brain);
        for (side, other, mark) in [(new, old, Mark::Added), (old, new, Mark::Removed)] {
            for state in side.within(ROOT) {
                let twin = other.states.get(&state.name);
                for (index, line) in state.initial.iter().enumerate() {
                    let place = twin.and_then(|twin| twin.initial.iter().position(|it| it == line));
                    let is_reordered = twin.is_some_and(|twin| {
                        twin.initial.iter().all(|it| state.initial.contains(it))
                            && twin.initial.len() == state.initial.len()
                    });
                    let mark = match place {
                        None => mark,
                        Some(place) if place != index && is_reordered && mark == Mark::Added => {
                            Mark::Changed
                        }
                        Some(_) => continue,
                    };
                    let lines = initial_label(state, index);
                    self.add_arrow(state, Some(&line.state), mark, lines);
                }
                for target in &state.gotos {
                    if !twin.is_some_and(|twin| twin.gotos.contains(target)) {
                        self.add_arrow(state, Some(target), mark, ["goto".into()].into());
                    }
                }
            }
        }
    }

    fn add_unchanged_rules(&mut self) {
        let is_shown = |name: &String| self.boxes.contains_key(name.as_str());
        let pairs = self.comparison.pairs.iter();
        let same = pairs.filter(|it| !(it.is_edited() || it.is_moved() || it.is_reordered));
        let rules = same.map(|it| it.new).filter(|it| {
            is_shown(&it.state.name) && matches!(&it.rule.targets[..], [to] if is_shown(&to.state))
        });
        let rules: Vec<_> = rules.collect();
        if self.arrows.len() + rules.len() <= ROOM_FOR_ARROWS {
            for rule in &rules {
                self.add_rule(rule, Mark::Same);
            }
        }
    }

    fn add_arrow(&mut self, from: &'a State, to: Option<&'a str>, mark: Mark, lines: Vec<String>) {
        for name in to.into_iter().chain([from.name.as_str()]) {
            self.boxes.entry(name).or_insert((Mark::Same, Vec::new()));
        }
        let (from, to) = (from.name.clone(), to.map(String::from));
        self.arrows.push(Arrow {
            from,
            to,
            mark,
            lines,
        });
    }

    /// The state's box if it is shown, and those of the states in it, framed unless it is the root.
    fn nodes(&self, name: &str) -> Vec<Node> {
        let (old, new) = (self.comparison.old.brain, self.comparison.new.brain);
        let children = |side: &'a Description| {
            side.states
                .get(name)
                .into_iter()
                .flat_map(|it| &it.children)
        };
        let gone = children(old).filter(|it| !new.states.contains_key(*it));
        let inner: Vec<_> = (children(new).chain(gone))
            .flat_map(|it| self.nodes(it))
            .collect();

        let own = self.boxes.get(name).map(|(mark, lines)| {
            let shown: BTreeSet<_> = inner.iter().map(|node| &node.key).collect();
            let folded = children(new).filter(|it| !shown.contains(it) && name != ROOT);
            let folded: Vec<_> = folded.map(String::as_str).collect();
            let also = if inner.is_empty() {
                "holds"
            } else {
                "also holds"
            };
            let folded = (!folded.is_empty()).then(|| format!("({also} {})", folded.join(", ")));
            Node::new(
                name,
                title(name),
                *mark,
                lines.iter().cloned().chain(folded).collect(),
            )
        });
        if name == ROOT || inner.is_empty() {
            return own.into_iter().chain(inner).collect();
        }
        let mut frame = Node::new(name, name, Mark::Same, Vec::new());
        frame.children = own.into_iter().chain(inner).collect();
        Vec::from([frame])
    }
}
