//! A sequence's steps as a save refers to them.

use alloc::string::String;
use alloc::vec::Vec;
use core::iter::successors;

use super::fingerprint::{self, matches};
use crate::graph::{Callee, Graph, State, StateKind, Step, StepKind};
use crate::runtime::layout::Layout;

/// A step's place among all those of its sequence or routine, nested ones included.
fn ordinal(graph: &Graph, step: &Step) -> u32 {
    let before = graph.steps[..step.index].iter().rev();
    let own = before.take_while(|it| (it.state, it.routine) == (step.state, step.routine));
    u32::try_from(own.count()).unwrap_or(u32::MAX)
}

/// What a save calls a site: the `call` steps that lead to it, outermost first, and its own step.
pub fn name(layout: &Layout, site: usize) -> (Vec<u32>, u32) {
    let counted = |site| ordinal(layout.graph, layout.step(site));
    let callers = successors(layout.sites[site].caller, |&it| layout.sites[it].caller);
    let mut calls: Vec<_> = callers.map(counted).collect();
    calls.reverse();
    (calls, counted(site))
}

/// The site of a step of a state's sequence, or else of the routine that `caller` calls.
pub fn site(layout: &Layout, state: usize, caller: Option<usize>, ordinal: u32) -> Option<usize> {
    let sites = || {
        (0..layout.sites.len())
            .filter(|&it| layout.sites[it].caller == caller && layout.state_of(it) == state)
    };
    let first = sites().map(|it| layout.sites[it].step).min()?;
    let step = first.checked_add(usize::try_from(ordinal).ok()?)?;
    sites().find(|&it| layout.sites[it].step == step)
}

/// Changes when the text of a state's sequence does, or of a routine that it reaches, layout and comments aside.
pub fn fingerprint(graph: &Graph, state: &State) -> Option<String> {
    text(graph, state).map(|text| fingerprint::fingerprint(&text))
}

/// Whether the state's sequence is the one with this fingerprint, but for declared renames.
pub fn is_unedited(graph: &Graph, state: &State, saved: &str) -> bool {
    text(graph, state).is_some_and(|text| matches(graph, &text, saved))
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
        for branch in step.kind.branches() {
            text.push('|');
            write_steps(text, graph, branch);
        }
        if let StepKind::Call { callee, .. } = step.kind {
            write_routine(text, graph, callee);
        }
        let arms = step.kind.arms().iter().map(|arm| arm.steps);
        for body in step
            .kind
            .body()
            .into_iter()
            .chain(arms)
            .chain(step.kind.otherwise())
        {
            write_steps(text, graph, body);
        }
    }
    text.push('}');
}

fn write_routine(text: &mut String, graph: &Graph, callee: Callee) {
    match callee {
        Callee::Routine(id) => {
            text.push_str(graph.routines[id].label);
            write_steps(text, graph, graph.routines[id].steps);
        }
        Callee::External(graph) => {
            text.extend(graph.exported.map(|routine| routine.label));
            text.extend(
                graph
                    .states
                    .get(Layout::ROUTINE)
                    .and_then(|state| self::text(graph, state)),
            );
        }
    }
}
