//! A sequence's steps as a save refers to them.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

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

/// Changes when the text of a state's sequence does, layout and comments aside. It is part of the
/// format: 64-bit FNV-1a over the labels without spaces, and braces for the nesting.
pub fn fingerprint(graph: &Graph, state: &State) -> Option<String> {
    let StateKind::Sequence(steps) = state.kind else {
        return None;
    };
    let mut hash = Fnv(0xCBF2_9CE4_8422_2325);
    hash.steps(graph, steps);
    Some(format!("{:016x}", hash.0))
}

struct Fnv(u64);

impl Fnv {
    fn text(&mut self, text: &str) {
        for byte in text.bytes().filter(|byte| !byte.is_ascii_whitespace()) {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
        }
    }

    fn steps(&mut self, graph: &Graph, steps: &[usize]) {
        self.text("{");
        for step in steps.iter().map(|&index| &graph.steps[index]) {
            for label in [step.label]
                .into_iter()
                .chain(step.kind.arms().iter().map(|arm| arm.label))
            {
                self.text(label);
                self.text(";");
            }
            bodies(step).for_each(|body| self.steps(graph, body));
        }
        self.text("}");
    }
}
