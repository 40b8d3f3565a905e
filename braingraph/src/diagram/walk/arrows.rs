//! The arrows that leave a state, and the one by which entry goes on.

use alloc::format;
use alloc::vec::Vec;

use super::text::entry_rule;
use super::{Brain, is_frame};
use crate::diagram::chart::{Edge, Line, Node, Role};
use crate::diagram::id::Id;
use crate::graph::{Initial, State, StepKind, Target};

impl Brain<'_> {
    /// One `initial` line is an arrow from the dot. Several get a box, where their order shows,
    /// and so does one with arguments.
    #[inline]
    pub(super) fn add_initial(&self, state: &State, frame: &mut Node, edges: &mut Vec<Edge>) {
        let target = |line: &Initial| &self.graph.states[line.target];
        if entry_rule(self.graph, state).is_some() {
            frame.initial = Some(frame.id.any());
            return;
        }
        if state.initial.len() < 2 && state.initial.iter().all(|line| line.label.is_empty()) {
            frame.initial = state.initial.first().map(|line| self.id(target(line)));
            return;
        }

        let mut choice = Node::new(frame.id.initial(), "initial".into(), Role::Pseudo);
        let mut arrows = Vec::new();
        for (number, line) in (1..).zip(state.initial) {
            let name = match line.label {
                "" => target(line).name,
                label => label,
            };
            choice.lines.push(Line::Drawn(match line.condition {
                Some(index) => {
                    format!("{number}. {name} if {}", self.graph.conditions[index].label)
                }
                None => format!("{number}. {name}"),
            }));
            edge_between(&mut arrows, choice.id.clone(), self.id(target(line)));
        }
        edges.extend(arrows);
        frame.initial = Some(choice.id.clone());
        frame.children.push(choice);
    }

    #[inline]
    pub(super) fn edges(&self, state: &State) -> Vec<Edge> {
        let mut gotos: Vec<_> = (self.graph.steps.iter())
            .filter_map(|step| match step.kind {
                StepKind::Goto(target) if step.state == state.index => Some(target),
                _ => None,
            })
            .collect();
        gotos.sort_unstable();
        gotos.dedup();
        let gotos = gotos
            .into_iter()
            .map(|target| (self.ends(state, target), "goto".into(), None));
        let rules = self.graph.rules_of(state).iter().flat_map(|rule| {
            let own = (rule.target).map(|to| {
                (
                    self.rule_ends(state, to),
                    self.label(rule),
                    self.effect(rule),
                )
            });
            let arms = (rule.arms.iter().enumerate()).map(|(index, arm)| {
                (
                    self.rule_ends(state, arm.target),
                    self.arm_label(rule, index),
                    None,
                )
            });
            own.into_iter().chain(arms)
        });

        let mut edges: Vec<Edge> = Vec::new();
        for ((from, to), label, effect) in gotos.chain(rules) {
            let edge = edge_between(&mut edges, from, to);
            edge.labels.push(label);
            edge.details.extend(effect);
        }
        edges
    }

    /// Mermaid 11 leaves no room between two frames for the long label of a target with arguments,
    /// so an arrow with one that leads into another frame begins at `any state`.
    #[inline]
    fn rule_ends(&self, state: &State, target: Target) -> (Id, Id) {
        let (from, to) = self.ends(state, target.state);
        let inner = &self.graph.states[target.state];
        let enters_frame = (self.graph.parent(inner)).is_some_and(|it| !it.contains(state.index));
        if enters_frame && is_frame(state) && !target.label.is_empty() {
            (self.id(state).any(), to)
        } else {
            (from, to)
        }
    }

    /// Where the arrow of a transition begins and ends.
    ///
    /// An arrow between a frame and its own contents cannot be read, so a pseudo-state stands in.
    #[inline]
    fn ends(&self, state: &State, target: usize) -> (Id, Id) {
        let target = &self.graph.states[target];
        let (from, to) = (self.id(state), self.id(target));
        if state.index == target.index {
            (from, to)
        } else if target.contains(state.index) {
            (from, to.restart())
        } else if state.contains(target.index) || self.is_pierced(state) {
            (from.any(), to)
        } else {
            (from, to)
        }
    }

    /// Whether an `initial` arrow from outside crosses the state's frame.
    ///
    /// Mermaid 11 leaves no room for labels at the border of a frame that is crossed. Rules cross
    /// frames too, but if they counted, one new rule would redraw others.
    #[inline]
    fn is_pierced(&self, state: &State) -> bool {
        (self.graph.ancestors(state))
            .flat_map(|outer| outer.initial)
            .any(|line| state.descendants.contains(&line.target))
    }
}

/// Finds or adds the one edge with these ends. Mermaid 11 draws only one loop on a state, and lets
/// the labels of twin edges overlap.
#[inline]
fn edge_between(edges: &mut Vec<Edge>, from: Id, to: Id) -> &mut Edge {
    let found = edges
        .iter()
        .position(|edge| edge.from == from && edge.to == to);
    let index = found.unwrap_or(edges.len());
    if found.is_none() {
        edges.push(Edge {
            from,
            to,
            labels: Vec::new(),
            details: Vec::new(),
        });
    }
    &mut edges[index]
}
