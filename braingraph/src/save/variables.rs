//! The arguments and `let`s of active states.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::format::Variable;
use super::store::Store;
use super::value::{Error, Value};
use super::{Repair, Saved};
use crate::graph::{Graph, State};

/// One that a repair has yet to evaluate is left out, and the next load finds it missing again.
pub fn capture<B: Saved>(brain: &B, state: &State) -> Result<Vec<Variable>, Error> {
    let (repairs, mut variables) = (brain.slots().repairs, Vec::new());
    for &id in state.arguments.iter().chain(state.lets) {
        if !repairs
            .iter()
            .any(|it| matches!(*it, Repair::Evaluate(owed) if owed == id))
        {
            let name = B::GRAPH.variables[id].name;
            let value = brain
                .variable(None, id)
                .map_err(|error| error.inside(name))?;
            variables.push(Variable {
                name: name.into(),
                value,
            });
        }
    }
    Ok(variables)
}

/// Loads the variables of `state` that were saved, and gives the others.
pub fn restore(
    brain: &mut dyn Store,
    state: &State,
    saved: &[Variable],
) -> Result<Vec<usize>, String> {
    let (graph, mut unset) = (brain.__layout().graph, Vec::new());
    for (id, value) in pair(graph, &[state.arguments, state.lets].concat(), saved) {
        match value {
            Some(value) => brain.set_variable(None, id, value).map_err(|error| {
                let name = graph.variables[id].name;
                format!("the variable `{name}` of `{}`: {error}", state.name)
            })?,
            None => unset.push(id),
        }
    }
    check_defaults(graph, state, &unset)?;
    Ok(unset)
}

/// Each variable with its saved value. Those of one name pair in order, and present names before old ones.
pub fn pair<'a>(
    graph: &Graph,
    ids: &[usize],
    saved: &'a [Variable],
) -> Vec<(usize, Option<&'a Value>)> {
    let mut rest: Vec<_> = saved.iter().collect();
    let mut take = |names: &[&str]| {
        let at = rest
            .iter()
            .position(|it| names.contains(&it.name.as_str()))?;
        Some(&rest.remove(at).value)
    };
    let mut pairs: Vec<_> = ids
        .iter()
        .map(|&id| (id, take(&[graph.variables[id].name])))
        .collect();
    for (id, value) in &mut pairs {
        *value = value.or_else(|| take(graph.variables[*id].was));
    }
    pairs
}

/// Refuses to go on without a value for one of these variables of `state` that has none written.
fn check_defaults(graph: &Graph, state: &State, unset: &[usize]) -> Result<(), String> {
    let mut variables = unset.iter().map(|&id| &graph.variables[id]);
    match variables.find(|it| it.value.is_none()) {
        Some(argument) => Err(format!(
            "it has no value for the argument `{}` of `{}`: give that a default, or a `#[brain(was = \"…\")]` if it was renamed",
            argument.name, state.name
        )),
        None => Ok(()),
    }
}
