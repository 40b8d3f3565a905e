//! Steps that must not reach their end, since a value would be missing there.

use crate::Diagnostics;
use crate::model::{Flows, Model, State};

pub fn check(model: &Model, diagnostics: &mut Diagnostics) {
    let mut flows = Flows::new(model);
    for step in &model.steps {
        if let (Some(variable), Some(otherwise)) = (step.kind.declared(), step.kind.otherwise())
            && flows.of(otherwise).goes_on
        {
            let in_routine = step.routine.is_some() || model.exported.is_some();
            let way = if in_routine { "return" } else { "goto" };
            let name = &model.variables[variable].name;
            let message = format!(
                "`{name}` has no value after its `else`, so that must leave: end it with `{way}`, `break` or `fail`"
            );
            diagnostics.error(name.span(), message);
        }
    }

    let body = model.states.iter().find_map(State::sequence);
    let exported = model.exported.iter().zip(body);
    let routines = model.routines.iter().map(|it| (it, &*it.steps));
    for (routine, steps) in routines.chain(exported) {
        if routine.output.is_some() && flows.of(steps).goes_on {
            let name = &routine.name;
            let message = format!(
                "`{name}` has a result, and can reach its end without one: end it with `return value;` or `fail;`"
            );
            diagnostics.error(name.span(), message);
        }
    }
}
