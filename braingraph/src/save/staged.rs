//! Arguments for a `force`, which the debugger gives by name.
//!
//! Their cells may hold other variables until the old states have been left. So they wait beside the
//! repairs, and the `force` takes them between its exits and its entries.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use core::hash::{Hash, Hasher};
use core::iter::once;

use serde::Serialize;

use super::Saved;
use super::edit::typed_in;
use super::store::Store;
use super::value::Value;
use crate::brain::{is_active, outermost_to_enter};
use crate::graph::{Graph, State};
use crate::runtime::Staged;

#[derive(Debug, Clone)]
pub struct Arguments {
    target: usize,
    /// By variable.
    values: BTreeMap<usize, Value>,
}

/// Checks `arguments`, and keeps them for the next `force`, which must be to `target`.
///
/// A name is that of an argument of the target or of a state around it, the innermost first, or is
/// written as `State.name`. A state that is given one is entered afresh. After an error, nothing has changed.
pub fn stage_arguments<B: Saved, V: Serialize>(
    brain: &mut B,
    target: usize,
    arguments: impl IntoIterator<Item = (impl AsRef<str>, V)>,
) -> Result<(), String> {
    let graph = B::GRAPH;
    let state = graph.states.get(target).filter(|_| target != Graph::ROOT);
    let state = state.ok_or("there is no such state")?;
    let (mut values, mut trial) = (BTreeMap::new(), B::default());
    for (name, value) in arguments {
        let name = name.as_ref();
        let id = find(graph, state, name).ok_or_else(|| {
            format!(
                "`{}` is no argument of `{}` or of a state around it",
                name.escape_debug(),
                state.name
            )
        })?;
        let value = typed_in(&value)
            .and_then(|value| trial.set_variable(None, id, &value).map(|()| value))
            .map_err(|error| format!("`{name}` is a `{}`: {error}", graph.variables[id].ty))?;
        if values.insert(id, value).is_some() {
            return Err(format!("`{name}` is given twice"));
        }
    }
    let arguments = Arguments { target, values };
    arguments.top(brain)?;
    drop_arguments(brain);
    if !arguments.values.is_empty() {
        brain.slots_mut().repairs.stage(arguments);
    }
    Ok(())
}

/// A state and its ancestors, innermost first.
fn lineage(graph: &'static Graph, state: &'static State) -> impl Iterator<Item = &'static State> {
    once(state).chain(graph.ancestors(state))
}

fn find(graph: &'static Graph, target: &'static State, name: &str) -> Option<usize> {
    let (owner, name) = name
        .split_once('.')
        .map_or((None, name), |(owner, name)| (Some(owner), name));
    let states = lineage(graph, target).filter(|it| owner.is_none_or(|owner| it.name == owner));
    let mut ids = states.flat_map(|state| state.arguments).copied();
    ids.find(|&id| graph.variables[id].name == name)
}

impl Arguments {
    /// How many of a state's first arguments are given.
    fn count(&self, state: &State) -> usize {
        let ids = state.arguments.iter();
        ids.take_while(|id| self.values.contains_key(id)).count()
    }

    /// The outermost state to enter, if each from there to the target has what it needs.
    fn top<B: Saved>(&self, brain: &B) -> Result<usize, String> {
        let (graph, target) = (B::GRAPH, &B::GRAPH.states[self.target]);
        if self.values.is_empty() && is_active(brain, target) {
            return Ok(target.index);
        }
        let is_given = |id: &usize| self.values.contains_key(id);
        let given = lineage(graph, target).filter(|state| state.arguments.iter().any(is_given));
        let top = outermost_to_enter(brain, given.last().unwrap_or(target).index).index;
        for state in lineage(graph, target).take_while(|state| state.index >= top) {
            let rest = &state.arguments[self.count(state)..];
            let Some(first) = rest.first().map(|&id| &graph.variables[id]) else {
                continue;
            };
            let reason = if first.value.is_none() {
                "which has no default"
            } else if rest.iter().any(is_given) {
                "since a later one is given"
            } else {
                continue;
            };
            return Err(format!(
                "`{}` needs its argument `{}: {}`, {reason}",
                state.name, first.name, first.ty
            ));
        }
        Ok(top)
    }
}

/// Says what a `force` to `target` is to do, and drops arguments that it will not take.
pub fn plan_force<B: Saved>(brain: &mut B, target: usize) -> Staged {
    let staged = brain.slots().repairs.staged();
    let plan = match staged
        .filter(|it| it.target == target)
        .map(|it| it.top(brain))
    {
        Some(Ok(top)) => return Staged::Enter(top),
        Some(Err(_)) => Staged::TooFew,
        None => Staged::Nothing,
    };
    drop_arguments(brain);
    plan
}

/// Puts the staged arguments of `state` in their cells, and counts them. With none staged for any
/// state, it gives `otherwise`.
pub fn take_arguments<B: Saved>(brain: &mut B, state: usize, otherwise: u16) -> u16 {
    let Some(staged) = brain.slots_mut().repairs.unstage() else {
        return otherwise;
    };
    let mut count = 0;
    for &id in B::GRAPH.states[state].arguments {
        // Each has loaded once already, when it was staged.
        if let Some(value) = staged.values.get(&id) {
            count += u16::from(brain.set_variable(None, id, value).is_ok());
        }
    }
    brain.slots_mut().repairs.stage(staged);
    count
}

/// Forgets the staged arguments.
pub fn drop_arguments<B: Saved>(brain: &mut B) {
    brain.slots_mut().repairs.unstage();
}

/// A brain may derive these. Values are compared as they print, so that NaN equals itself.
impl PartialEq for Arguments {
    fn eq(&self, other: &Self) -> bool {
        format!("{self:?}") == format!("{other:?}")
    }
}

impl Eq for Arguments {}

impl Hash for Arguments {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.target.hash(hasher);
    }
}
