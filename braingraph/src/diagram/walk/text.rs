//! The words in a box, on an arrow and in a comment.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::Brain;
use crate::diagram::chart::Line;
use crate::diagram::outline::Outline;
use crate::diagram::reached::mark;
use crate::graph::{Graph, History, Rule, State, StateKind, Target, Trigger};

impl Brain<'_> {
    /// Such as `Hurt(by: Entity) (committed, cooldown 12s)`.
    #[inline]
    pub(super) fn title(&self, state: &State) -> String {
        let arguments: Vec<_> = (state.arguments.iter().map(|&it| self.variable(it))).collect();
        let marks = [
            state.committed.then(|| "committed".into()),
            matches!(state.kind, StateKind::Parallel).then(|| "parallel".into()),
            state.cooldown.map(|time| format!("cooldown {time}")),
        ];
        let marks: Vec<_> = marks.into_iter().flatten().collect();
        let mut title = String::from(state.name);
        for (opening, list) in [("(", arguments), (" (", marks)] {
            if !list.is_empty() {
                title.extend([opening, &list.join(", "), ")"]);
            }
        }
        title
    }

    #[inline]
    fn variable(&self, index: usize) -> String {
        let variable = &self.graph.variables[index];
        let keyword = if variable.is_mut { "mut " } else { "" };
        let mut text = format!("{keyword}{}: {}", variable.name, variable.ty);
        if let Some(value) = variable.value {
            text.extend([" = ", value]);
        }
        text
    }

    /// What gets no arrow: a state's `let`s, gate, sequence and reactions, and the head of a `best`.
    #[inline]
    pub(super) fn lines(&self, state: &State) -> Vec<Line> {
        let lets = state
            .lets
            .iter()
            .map(|&it| format!("let {}", self.variable(it)));
        let mut lines: Vec<_> = lets.map(Line::Drawn).collect();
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
        let entry = entry_rule(self.graph, &self.graph.states[rule.state]);
        let result = match (rule.target, &rule.trigger) {
            (Some(target), _) => result(target),
            _ if entry == Some(rule.index) => " (also at entry)".into(),
            (None, Trigger::Best(_)) => String::new(),
            (None, _) => " => {…}".into(),
        };
        let mark = mark(self.reached.rule(self.graph, rule));
        format!("{mark}{}. {}{result}", self.number(rule), rule.label)
    }

    /// Such as `2.1 best c.hunger()`, for the first arm of the second rule.
    #[inline]
    pub(super) fn arm_label(&self, rule: &Rule, index: usize) -> String {
        let arm = &rule.arms[index];
        let mark = mark(self.reached.best_arm(self.graph, rule, index));
        let (number, result) = (self.number(rule), result(arm.target));
        format!("{mark}{number}.{} best {}{result}", index + 1, arm.label)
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

/// What the head of an arrow does not tell of a target: its history and its arguments.
#[inline]
fn result(target: Target) -> String {
    let history = match target.history {
        None if target.label.is_empty() => return String::new(),
        None => "",
        Some(History::Shallow) => " history",
        Some(History::Deep) => " deep history",
    };
    let space = if target.label.is_empty() { "" } else { " " };
    format!(" =>{history}{space}{}", target.label)
}

/// The `best` rule that stands in for the state's `initial`, in [`Graph::rules`].
#[inline]
pub(super) fn entry_rule(graph: &Graph, state: &State) -> Option<usize> {
    let needs_one = state.initial.is_empty() && !matches!(state.kind, StateKind::Parallel);
    let first = graph
        .rules_of(state)
        .iter()
        .find(|rule| !rule.arms.is_empty());
    first.filter(|_| needs_one).map(|rule| rule.index)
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
