//! Telling whether a kind is what it was when a save was written.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::graph::{Graph, StateKind};
use crate::record::Record;
use crate::save::fingerprint::fingerprint;

/// If this differs, what the save knows of the agents' next ticks may be wrong.
///
/// It leaves out files, lines and comments, so that two builds of one game agree.
pub fn of_kind(graph: &'static Graph, params: &dyn Record) -> String {
    let mut text = String::new();
    for field in params.fields() {
        text += &params
            .find(field.name)
            .map_or_else(String::new, |value| format!("{}={value:?};", field.name));
    }
    for graph in core::iter::once(graph).chain(graph.dependencies()) {
        text += &parts(graph).join("\0");
    }
    fingerprint(&text)
}

/// The text of all that decides when a brain next needs a tick.
fn parts(graph: &'static Graph) -> Vec<&'static str> {
    let mut parts = Vec::new();
    for state in graph.states {
        let (kind, params) = match &state.kind {
            StateKind::Plain => ("plain", None),
            StateKind::Composite => ("composite", None),
            StateKind::Parallel => ("parallel", None),
            StateKind::Final => ("final", None),
            StateKind::Sequence(_) => ("sequence", None),
            StateKind::Embed(embed) => (embed.graph.id, embed.params),
        };
        parts.extend([
            state.name,
            kind,
            if state.committed { "committed" } else { "" },
        ]);
        let parent = graph.parent(state).map(|parent| parent.name);
        let gate = state.gate.map(|gate| graph.conditions[gate].label);
        parts.extend(
            [parent, params, state.cooldown, state.tick, gate].map(Option::unwrap_or_default),
        );
        for rule in graph.rules_of(state) {
            parts.extend([rule.label, rule.target.map_or("", |target| target.label)]);
            parts.extend(rule.arms.iter().map(|arm| arm.label));
        }
    }
    for step in graph.steps {
        parts.push(step.label);
        parts.extend(step.kind.arms().iter().map(|arm| arm.label));
    }
    parts.extend(graph.conditions.iter().map(|it| it.label));
    parts.extend(
        graph
            .variables
            .iter()
            .flat_map(|it| [it.name, it.value.unwrap_or_default()]),
    );
    // An embedded brain that is given no params has its defaults.
    parts.extend(graph.params.iter().filter_map(|it| it.default));
    parts.extend(graph.blackboard.iter().map(|it| it.name));
    parts
}
