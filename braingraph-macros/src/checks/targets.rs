//! Where `initial` lines and transitions may lead.

use crate::Diagnostics;
use crate::model::{Model, Reference, Rule, StateId};

pub fn check(model: &Model, diagnostics: &mut Diagnostics) {
    let mut report = |target: &Reference, message: Option<String>| {
        if let Some(message) = message {
            diagnostics.error(target.name.span(), message);
        }
    };
    for (id, state) in model.states.iter().enumerate() {
        // The shape checks speak for a state with nowhere to begin.
        let has_start = state
            .children
            .iter()
            .any(|&child| !model.states[child].is_final());
        for line in state
            .initial
            .iter()
            .filter(|_| state.is_composite() && has_start)
        {
            report(&line.target, bad_initial(model, id, &line.target));
        }
    }
    for rule in &model.rules {
        if let Some(target) = &rule.target {
            let message = bad_history(model, rule, target)
                .or_else(|| done_for_ever(model, rule, target))
                .or_else(|| bad_transition(model, rule.state, target));
            report(target, message);
        }
    }
    for step in &model.steps {
        if let Some(target) = step.target() {
            report(target, bad_transition(model, step.state, target));
        }
    }
}

fn bad_initial(model: &Model, state: StateId, target: &Reference) -> Option<String> {
    let (owner, name) = (&model.states[state], &target.name);
    if !owner.descendants.contains(&target.state) {
        Some(format!(
            "`{name}` is not inside `{}`: `initial` names a descendant",
            owner.name
        ))
    } else if model.states[target.state].is_final() {
        Some(format!(
            "`{name}` is final, so entry cannot go on to it: reach it by a rule"
        ))
    } else {
        None
    }
}

fn bad_transition(model: &Model, from: StateId, target: &Reference) -> Option<String> {
    let name = &target.name;
    let parent = model.states[target.state].parent?;
    if model.are_side_by_side(from, target.state) {
        let parallel = &model.states[model.meeting_point(from, target.state)].name;
        Some(format!(
            "`{name}` is in another region of `{parallel}`: raise a signal for that region to take, \
             or write the rule in `{parallel}`"
        ))
    } else if model.states[target.state].is_final() && !model.contains(parent, from) {
        let parent = &model.states[parent].name;
        Some(format!(
            "`{name}` is final, so only a rule or `goto` inside `{parent}` may target it: move this there"
        ))
    } else {
        None
    }
}

fn done_for_ever(model: &Model, rule: &Rule, target: &Reference) -> Option<String> {
    let state = &model.states[target.state];
    (rule.awaits_completion() && state.is_final() && state.parent == Some(rule.state)).then(|| {
        let owner = &model.states[rule.state].name;
        format!(
            "`{}` would make `{owner}` done again, for ever: target another state",
            target.name
        )
    })
}

fn bad_history(model: &Model, rule: &Rule, target: &Reference) -> Option<String> {
    rule.history?;
    let name = &target.name;
    if model.states[target.state].children.is_empty() {
        Some(format!(
            "`{name}` has no children, and so no history: write `=> {name}`"
        ))
    } else if model.contains(target.state, rule.state) {
        Some(format!(
            "`history {name}` returns to `{name}`, so it is written outside it: move this rule out"
        ))
    } else {
        None
    }
}
