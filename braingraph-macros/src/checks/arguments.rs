//! Each argument of a state has a value, however the state is entered.

use crate::Diagnostics;
use crate::model::{Model, Reference, StateId, Variable};

pub fn check(model: &Model, diagnostics: &mut Diagnostics) {
    // A mistake that is already reported may have hidden an argument.
    if !model.is_sound {
        return;
    }
    for (id, state) in model.states.iter().enumerate() {
        defaults(model, id, diagnostics);
        let initial = state.initial.iter().map(|line| &line.target);
        let arms = model.rules_of(id).flat_map(|(_, rule)| &rule.arms);
        for target in initial.chain(arms.map(|arm| &arm.target)) {
            // One that leads elsewhere has its error already.
            if state.descendants.contains(&target.state)
                && stays_inside(model, id, target, diagnostics)
            {
                supplied(model, id, target, diagnostics);
            }
        }
        let by_rule = model
            .rules_of(id)
            .filter_map(|(_, rule)| rule.target.as_ref());
        let by_step = model.steps_of(id).filter_map(|(_, step)| step.target());
        for target in by_rule
            .chain(by_step)
            .filter(|it| !model.are_side_by_side(id, it.state))
        {
            supplied(model, id, target, diagnostics);
        }
    }
}

fn arguments(model: &Model, state: StateId) -> impl Iterator<Item = &Variable> {
    model.states[state]
        .arguments
        .iter()
        .map(|&id| &model.variables[id])
}

/// How many arguments a path must give. A default that is missing elsewhere has its own error.
fn required(model: &Model, state: StateId) -> usize {
    match model.parallel_parent(state) {
        Some(_) => 0,
        None => arguments(model, state)
            .take_while(|it| it.value.is_none())
            .count(),
    }
}

fn defaults(model: &Model, state: StateId, diagnostics: &mut Diagnostics) {
    let later = arguments(model, state).skip(required(model, state));
    for Variable { name, .. } in later.filter(|it| it.value.is_none()) {
        let message = match model.parallel_parent(state) {
            Some(parent) => format!(
                "a region is entered with its parent, so `{name}` needs a default: add `= value`, or move it to `{}`",
                model.states[parent].name
            ),
            None => format!(
                "`{name}` follows an argument with a default: move it before that one, or add `= value`"
            ),
        };
        diagnostics.error(name.span(), message);
    }
}

/// `initial` and `best` go on from a state that is entered already, and cannot enter it again.
fn stays_inside(
    model: &Model,
    source: StateId,
    target: &Reference,
    diagnostics: &mut Diagnostics,
) -> bool {
    let outer = target
        .given
        .first()
        .filter(|it| model.contains(it.0, source));
    if let Some((state, arguments)) = outer {
        let name = &model.states[*state].name;
        diagnostics.error(
            arguments.written.first,
            format!(
                "`{name}` has its arguments already when this line is read: leave out `{name}{}.`",
                arguments.label()
            ),
        );
    }
    outer.is_none()
}

fn supplied(model: &Model, source: StateId, target: &Reference, diagnostics: &mut Diagnostics) {
    let given = |state| target.given.iter().find(|it| it.0 == state).map(|it| &it.1);
    let is_afresh = |state| target.given.iter().any(|it| model.contains(it.0, state));
    let mut way: Vec<_> = model.lineage(target.state).collect();
    way.retain(|&state| !model.contains(state, source) || is_afresh(state));
    way.reverse();

    let count = |state| given(state).map_or(0, |it| it.values.len());
    let Some(&short) = way
        .iter()
        .find(|&&state| count(state) < required(model, state))
    else {
        return;
    };
    let mut form = Vec::new();
    for &state in &way {
        let values = given(state).into_iter().flat_map(|it| &it.values);
        let written = values.map(|it| it.code.label.clone());
        let lacking = arguments(model, state)
            .take(required(model, state))
            .skip(count(state));
        let list: Vec<_> = written
            .chain(lacking.map(|it| it.name.to_string()))
            .collect();
        let name = &model.states[state].name;
        if !list.is_empty() || given(state).is_some() {
            form.push(format!("{name}({})", list.join(", ")));
        } else if state == target.state {
            form.push(name.to_string());
        }
    }
    let lacking = &model.variables[model.states[short].arguments[count(short)]].name;
    diagnostics.error(
        given(short).map_or(target.name.span(), |it| it.written.first),
        format!(
            "this may enter `{}`, which needs its argument `{lacking}`: write `{}`, or give `{lacking}` a default",
            model.states[short].name,
            form.join(".")
        ),
    );
}
