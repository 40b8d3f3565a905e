//! Changing a live variable, for the debugger.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde::Serialize;

use super::clean_up::reach;
use super::value::{Error, Value};
use super::{Layout, Point, Saved};
use crate::inspect::View;
use crate::runtime::Instance;
use crate::runtime::layout::Held;

/// Where a variable is: the guests that lead to its instance, and its role there.
type Address = (Vec<usize>, Option<usize>, usize);

/// Replaces the `mut` variable at `position` in [`View::variables`] of `state`. That lies in the brain
/// which the states `hosts` lead to, outermost first. After an error, nothing has changed.
pub fn set_variable<B: Saved>(
    brain: &mut B,
    hosts: &[usize],
    state: usize,
    position: usize,
    value: &impl Serialize,
) -> Result<(), String> {
    let missing = || String::from("no such variable is alive");
    let (path, caller, id) = find(brain, hosts, state, position).ok_or_else(missing)?;
    let store = reach(brain, &path).ok_or_else(missing)?;
    let variable = &store.__layout().graph.variables[id];
    if !variable.is_mut {
        return Err(format!("`{}` is not `mut`", variable.name));
    }
    typed_in(value)
        .and_then(|value| store.set_variable(caller, id, &value))
        .map_err(|error| format!("`{}` is a `{}`: {error}", variable.name, variable.ty))
}

/// A value that someone has typed. JSON's `null` comes as a unit, and means `None`.
pub fn typed_in(value: &impl Serialize) -> Result<Value, Error> {
    fn mend(value: &mut Value) {
        match value {
            Value::Unit => *value = Value::None,
            Value::Seq(items) => items.iter_mut().for_each(mend),
            Value::Map(entries) => entries.iter_mut().for_each(|entry| mend(&mut entry.1)),
            _ => {}
        }
    }
    let mut value = Value::of(value)?;
    mend(&mut value);
    Ok(value)
}

fn find<B: Saved>(brain: &B, hosts: &[usize], state: usize, position: usize) -> Option<Address> {
    let (mut view, mut instance): (_, &dyn Instance) = (View::of(brain), brain);
    for &host in hosts {
        view = view.embedded(view.graph().states.get(host)?)?;
        instance = instance.__guest(host)?;
    }
    let state = view.graph().states.get(state).filter(|it| view.is_in(it))?;
    let own = view.own_variables(state).into_iter();
    let mut all: Vec<_> = own
        .map(|it| (hosts.into(), None, it.declared.index))
        .collect();
    list(instance, hosts, state.index, &mut all);
    all.into_iter().nth(position)
}

/// The variables of a thread and of those that it waits for, in the order in which `inspect` has them.
fn list(instance: &dyn Instance, path: &[usize], thread: usize, all: &mut Vec<Address>) {
    let (layout, point) = (instance.__layout(), instance.point(thread));
    let Some(site) = point.and_then(Point::site) else {
        return;
    };
    for held in layout.held(site) {
        if let Held::Variable(caller, id) = held {
            all.push((path.into(), caller, id));
        }
    }
    let id = layout.guest_at(site);
    if let Some(routine) = instance.__guest(id) {
        list(routine, &[path, &[id]].concat(), Layout::ROUTINE, all);
    }
    for branch in layout.branches(site) {
        list(instance, path, branch, all);
    }
}
