//! History records, and the arguments that they enter states with.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use super::configuration::{Configuration, lookup};
use super::format::Variable;
use super::value::Error;
use super::{Role, Saved, Slots, variables};
use crate::BrainState;
use crate::graph::{State, StateKind};

type ByState<T> = BTreeMap<String, Vec<T>>;

pub fn records<B: Saved>(slots: &Slots<'_, B>) -> ByState<String> {
    let name = |index: usize| String::from(B::GRAPH.states[index].name);
    let mut history = ByState::new();
    for &(role, slot) in B::LAYOUT.slots {
        if let Role::History(state, _) = role
            && let Some(record) = slots.histories[slot]
        {
            history
                .entry(name(state))
                .or_default()
                .push(name(record.index()));
        }
    }
    history
}

pub fn remembered<B: Saved>(brain: &B) -> Result<ByState<Variable>, Error> {
    let mut remembered = ByState::new();
    for state in B::GRAPH.states {
        for &id in state.arguments {
            let cell = B::LAYOUT.slot(Role::Remembered(id));
            if let Some(value) = cell.and_then(|cell| brain.save_variable(cell)) {
                let name = B::GRAPH.variables[id].name;
                let value = value.map_err(|error| error.inside(name).inside(state.name))?;
                let list = remembered.entry(state.name.into()).or_default();
                list.push(Variable {
                    name: name.into(),
                    value,
                });
            }
        }
    }
    Ok(remembered)
}

/// What no longer fits is dropped, so that `initial` decides, as it does without a record.
pub fn restore<B: Saved>(brain: &mut B, records: &ByState<String>, remembered: &ByState<Variable>) {
    let graph = B::GRAPH;
    for (state, saved) in remembered {
        let arguments = lookup(graph, state).map_or(&[][..], |state| state.arguments);
        for (id, value) in variables::pair(graph, arguments, saved) {
            if let (Some(cell), Some(value)) = (B::LAYOUT.slot(Role::Remembered(id)), value) {
                // One that does not load stays empty, which drops each record that needs it.
                let _ = brain.load_variable(cell, id, value);
            }
        }
    }
    for (state, leaves) in records {
        if let Some(state) = lookup(graph, state) {
            restore_record(brain, state, leaves);
        }
    }
}

fn restore_record<B: Saved>(brain: &mut B, state: &State, leaves: &[String]) {
    let graph = B::GRAPH;
    let leaves = leaves.iter().filter_map(|name| lookup(graph, name));
    let recorded = Configuration::new(graph, leaves.filter(|leaf| state.contains(leaf.index)))
        .unwrap_or_default();
    let mut entered = recorded.states(graph).filter(|it| state.contains(it.index));
    // A parallel state enters all its regions, also those that are newer than the record.
    if entered.any(|it| {
        let mut regions = graph
            .children(it)
            .filter(|_| matches!(it.kind, StateKind::Parallel));
        lacks_argument(brain, it) || regions.any(|region| lacks_argument(brain, region))
    }) {
        return;
    }
    for &(role, slot) in B::LAYOUT.slots {
        if let Role::History(owner, region) = role
            && owner == state.index
        {
            brain.slots_mut().histories[slot] =
                B::State::from_index(recorded.innermost(graph, region));
        }
    }
}

fn lacks_argument<B: Saved>(brain: &B, state: &State) -> bool {
    let cells = state
        .arguments
        .iter()
        .map(|&id| B::LAYOUT.slot(Role::Remembered(id)));
    cells.flatten().any(|cell| brain.__variable(cell).is_none())
}
