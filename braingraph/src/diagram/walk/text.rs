//! The words in a box, on an arrow and in a comment.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::Brain;
use crate::diagram::chart::Line;
use crate::diagram::outline::Outline;
use crate::diagram::reached::mark;
use crate::graph::{Graph, History, Rule, State, StateKind};

impl Brain<'_> {
    /// What a state does that is no transition: its gate, its sequence and its reactions.
    #[inline]
    pub(super) fn lines(&self, state: &State) -> Vec<Line> {
        let mut lines = Vec::new();
        if let Some(gate) = state.gate {
            lines.push(Line::Drawn(format!(
                "gate {}",
                self.graph.conditions[gate].label
            )));
        }
        if let StateKind::Sequence(steps) = state.kind {
            lines.extend(self.outline().lines(steps));
        }
        for rule in self.graph.rules_of(state) {
            if rule.target.is_none() {
                lines.push(Line::Drawn(self.label(rule)));
                lines.extend(self.effect(rule).map(Line::Detail));
            }
        }
        lines
    }

    #[inline]
    pub(super) fn outline(&self) -> Outline<'_> {
        Outline {
            graph: self.graph,
            reached: self.reached,
        }
    }

    #[inline]
    pub(super) fn label(&self, rule: &Rule) -> String {
        let result = match rule.target.map(|target| target.history) {
            None => " => {…}",
            Some(None) => "",
            Some(Some(History::Shallow)) => " => history",
            Some(Some(History::Deep)) => " => deep history",
        };
        let mark = mark(self.reached.rule(self.graph, rule));
        format!("{mark}{}. {}{result}", self.number(rule), rule.label)
    }

    #[inline]
    pub(super) fn effect(&self, rule: &Rule) -> Option<String> {
        Some(format!("{}. does {}", self.number(rule), rule.effect?))
    }

    #[inline]
    fn number(&self, rule: &Rule) -> usize {
        rule.index - self.graph.states[rule.state].rules.start + 1
    }
}

#[inline]
pub(super) fn title(state: &State) -> String {
    let marks = match (state.committed, matches!(state.kind, StateKind::Parallel)) {
        (false, false) => "",
        (true, false) => " (committed)",
        (false, true) => " (parallel)",
        (true, true) => " (committed, parallel)",
    };
    format!("{}{marks}", state.name)
}

#[inline]
pub(super) fn blocks(state: &State) -> impl Iterator<Item = String> {
    let blocks = [
        ("enter", state.enter),
        ("tick", state.tick),
        ("exit", state.exit),
    ];
    blocks.into_iter().filter_map(|(keyword, block)| {
        let block = block?;
        let space = if block.starts_with('(') { "" } else { " " };
        Some(format!("{keyword}{space}{block}"))
    })
}

/// All that a block declares beside its root state.
#[inline]
pub(super) fn declarations(graph: &Graph) -> impl Iterator<Item = String> {
    let kind = if graph.exported.is_some() {
        "routine"
    } else {
        "brain"
    };
    let settings = [
        (kind, Some(graph.header)),
        ("id", (graph.id != graph.name).then_some(graph.id)),
        ("signals", graph.signals),
        ("commands", graph.commands),
        ("random", graph.random),
    ];
    let settings =
        (settings.into_iter()).filter_map(|(keyword, text)| Some(format!("{keyword} {}", text?)));

    let params = graph.params.iter().map(|field| ("param", field));
    let blackboard = graph.blackboard.iter().map(|field| ("blackboard", field));
    let fields = params
        .chain(blackboard)
        .map(|(keyword, field)| match field.default {
            Some(default) => format!("{keyword} {}: {} = {default}", field.name, field.ty),
            None => format!("{keyword} {}: {}", field.name, field.ty),
        });
    settings.chain(fields)
}
