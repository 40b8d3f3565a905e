//! The words in a box and in a comment.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::Brain;
use crate::diagram::chart::Line;
use crate::diagram::outline::outline;
use crate::diagram::reached::mark;
use crate::diagram::statements::{INDENT, block, fields};
use crate::graph::{Embed, Graph, History, Rule, State, StateKind, Target};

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

    /// All that a state's box shows under its title.
    #[inline]
    pub(super) fn lines(&self, state: &State) -> Vec<Line> {
        let lets = (state.lets.iter()).map(|&it| format!("let {}", self.variable(it)));
        let gate = (state.gate).map(|it| format!("gate {}", self.graph.conditions[it].label));
        let texts = lets.chain(gate).chain(self.initial_lines(state));
        let mut lines: Vec<_> = texts.map(Line::Drawn).collect();
        match &state.kind {
            StateKind::Embed(embed) => lines.extend(embed_lines(embed).map(Line::Drawn)),
            StateKind::Sequence(steps) => lines.extend(outline(self.graph, self.reached, steps)),
            _ => {}
        }
        for rule in self.graph.rules_of(state) {
            self.add_rule(rule, &mut lines);
        }
        lines
    }

    /// None where the arrow from the dot says it all, in an overview too.
    #[inline]
    fn initial_lines(&self, state: &State) -> Vec<String> {
        if self.enters_by_best(state) {
            return ["initial by best".into()].into();
        }
        if let [only] = state.initial
            && only.label.is_empty()
            && only.condition.is_none()
            && self.graph.states[only.target].parent == Some(state.index)
        {
            return Vec::new();
        }
        let texts = state.initial.iter().map(|line| {
            let mut text = format!("initial {}", self.written(line.target, line.label));
            if let Some(index) = line.condition {
                text.extend([" if ", self.graph.conditions[index].label]);
            }
            text
        });
        texts.collect()
    }

    #[inline]
    fn add_rule(&self, rule: &Rule, lines: &mut Vec<Line>) {
        let result = match rule.target {
            Some(target) => self.result(target),
            None if rule.arms.is_empty() => " => {…}".into(),
            None => String::new(),
        };
        let missed = mark(self.reached.rule(self.graph, rule));
        lines.push(Line::Drawn(format!("{missed}{}{result}", rule.label)));
        for (index, arm) in rule.arms.iter().enumerate() {
            let missed = mark(self.reached.best_arm(self.graph, rule, index));
            let (label, result) = (arm.label, self.result(arm.target));
            lines.push(Line::Drawn(format!("{INDENT}{missed}{label}{result}")));
        }
        let effect = rule.effect.into_iter().flat_map(block);
        lines.extend(effect.map(|text| Line::Effect(format!("does: {text}"))));
    }

    #[inline]
    fn result(&self, target: Target) -> String {
        let history = match target.history {
            None => "",
            Some(History::Shallow) => "history ",
            Some(History::Deep) => "deep history ",
        };
        format!(" => {history}{}", self.written(target.state, target.label))
    }

    /// A target as it is written. Only one with arguments has a label.
    #[inline]
    fn written(&self, state: usize, label: &'static str) -> &'static str {
        match label {
            "" => self.graph.states[state].name,
            label => label,
        }
    }
}

/// The `embed` line, and the final states that make the host done.
#[inline]
fn embed_lines(embed: &Embed) -> impl Iterator<Item = String> {
    let graph = embed.graph;
    let line = match embed.params {
        Some(params) => format!("embed {}({params})", graph.name),
        None => format!("embed {}", graph.name),
    };
    let finals = graph.children(graph.root()).filter(|it| it.is_final());
    let names: Vec<_> = finals.map(|state| state.name).collect();
    let endings = (!names.is_empty()).then(|| format!("ends in {}", names.join(", ")));
    core::iter::once(line).chain(endings)
}

/// Each statement names its block, so that a changed line needs no context.
#[inline]
pub(super) fn blocks(state: &State) -> impl Iterator<Item = String> {
    let blocks = [
        ("enter", state.enter),
        ("tick", state.tick),
        ("exit", state.exit),
    ];
    let written = (blocks.into_iter()).filter_map(|(keyword, text)| Some((keyword, text?)));
    written.flat_map(|(keyword, text)| {
        let (step, body) = text.split_at(text.find('{').unwrap_or(0));
        let step = (!step.is_empty()).then(|| format!("{keyword}{}", step.trim_end()));
        let lines = block(body).into_iter();
        (step.into_iter()).chain(lines.map(move |line| format!("{keyword}: {line}")))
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
    let declared = params
        .chain(blackboard)
        .map(|(keyword, field)| match field.default {
            Some(default) => format!("{keyword} {}: {} = {default}", field.name, field.ty),
            None => format!("{keyword} {}: {}", field.name, field.ty),
        });
    settings.chain(declared.flat_map(|text| fields(&text)))
}
