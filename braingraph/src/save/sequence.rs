//! A sequence's steps as a save refers to them.

use alloc::string::String;
use alloc::vec::Vec;

use super::fingerprint::{self, spellings};
use crate::graph::{Graph, State, StateKind, Step, StepKind};

/// All the steps of a state, nested ones included. A save counts them in this order.
pub fn steps(graph: &Graph, state: &State) -> &'static [Step] {
    let before = |index: usize| graph.steps.partition_point(|step| step.state < index);
    &graph.steps[before(state.index)..before(state.index + 1)]
}

/// A step's place in [`steps`].
pub fn ordinal(graph: &Graph, step: &Step) -> u32 {
    let first = graph
        .steps
        .partition_point(|other| other.state < step.state);
    u32::try_from(step.index - first).unwrap_or(u32::MAX)
}

/// The lists of steps that are nested in `step`.
fn bodies(step: &Step) -> impl Iterator<Item = &'static [usize]> {
    let arms = step.kind.arms().iter().map(|arm| arm.steps);
    let body = step.kind.body().into_iter();
    body.chain(arms).chain(step.kind.otherwise())
}

/// The `repeat` steps around `step`, outermost first.
pub fn repeats_around(graph: &Graph, step: &Step) -> Vec<usize> {
    let mut repeats = Vec::new();
    let mut inner = step.index;
    for outer in graph.steps[..step.index]
        .iter()
        .rev()
        .take_while(|outer| outer.state == step.state)
    {
        if bodies(outer).any(|body| body.contains(&inner)) {
            inner = outer.index;
            repeats.extend(matches!(outer.kind, StepKind::Repeat(_)).then_some(inner));
        }
    }
    repeats.reverse();
    repeats
}

/// Changes when the text of a state's sequence does, layout and comments aside.
pub fn fingerprint(graph: &Graph, state: &State) -> Option<String> {
    text(graph, state).map(|text| fingerprint::fingerprint(&text))
}

/// Whether the state's sequence is the one with this fingerprint, but for declared renames.
pub fn is_unedited(graph: &Graph, state: &State, saved: &str) -> bool {
    text(graph, state).is_some_and(|text| {
        spellings(graph, &text).any(|text| fingerprint::fingerprint(&text) == saved)
    })
}

/// It is part of the format: the labels, and braces for the nesting.
fn text(graph: &Graph, state: &State) -> Option<String> {
    let StateKind::Sequence(steps) = state.kind else {
        return None;
    };
    let mut text = String::new();
    write_steps(&mut text, graph, steps);
    Some(text)
}

fn write_steps(text: &mut String, graph: &Graph, steps: &[usize]) {
    text.push('{');
    for step in steps.iter().map(|&index| &graph.steps[index]) {
        text.extend([step.label, ";"]);
        text.extend(step.kind.arms().iter().flat_map(|arm| [arm.label, ";"]));
        bodies(step).for_each(|body| write_steps(text, graph, body));
    }
    text.push('}');
}
