//! Exploring regions apart. Together, their situations would multiply.

use crate::ir::{Piece, Program};
use crate::model::{Model, StateId, Step, Trigger};

/// For each round of the search, the regions that stand still in it.
///
/// A region may stand still if the rest of the brain cannot tell where it is. Its turn is then only
/// Rust that could change anything. Each such region moves in a round of its own.
pub fn rounds(model: &Model, program: &Program) -> Vec<Vec<StateId>> {
    /// Telling whether a region is seen takes a walk of the brain.
    const MOST_REGIONS: usize = 32;

    let (mut unseen, mut rounds) = (Vec::new(), Vec::new());
    for id in 0..model.states.len() {
        if let Some(parallel) = model.parallel_parent(id)
            && model.regions <= MOST_REGIONS
            && !model.can_become_done(parallel)
            && !is_seen(model, program, id)
        {
            unseen.push(id);
        }
    }
    for &moving in &unseen {
        let mut frozen = unseen.clone();
        frozen.retain(|&region| !model.contains(region, moving));
        rounds.push(frozen);
    }
    if rounds.is_empty() {
        rounds.push(Vec::new());
    }
    rounds
}

/// Whether what happens outside `region` can depend on its place.
fn is_seen(model: &Model, program: &Program, region: StateId) -> bool {
    let is_inside = |state| model.contains(region, state);
    let (mut has_deadline, mut has_bound_deadline) = (false, false);
    let (mut may_yield, mut own_conditions) = (false, Vec::new());
    for rule in &model.rules {
        if matches!(rule.trigger, Trigger::After(_))
            && rule.target.is_some()
            && !is_inside(rule.state)
        {
            has_deadline = true;
            has_bound_deadline |= rule
                .condition
                .is_some_and(|id| model.conditions[id].binds());
        }
        may_yield |= !is_inside(rule.state)
            && model.contains(rule.state, region)
            && model.yields_to_committed(rule);
        own_conditions.extend(rule.condition.filter(|_| is_inside(rule.state)));
    }
    for (id, state) in model.states.iter().enumerate() {
        let is_seen = if is_inside(id) {
            // An `after` elsewhere polls its commands, and gives way to a `goto` that follows.
            let stops_deadline = has_bound_deadline
                || has_deadline && model.steps_of(id).any(|(_, it)| it.target().is_some());
            state.committed && may_yield
                || state.embed().is_some() && (may_yield || has_deadline)
                || stops_deadline && model.may_reach_step(id, Step::is_run)
                || model
                    .targets_of(id)
                    .any(|it| !is_inside(it.state) || !is_inside(it.fresh()))
        } else {
            model.contains(id, region) && model.targets_of(id).any(|it| is_inside(it.state))
        };
        if is_seen {
            return true;
        }
    }
    program
        .fragments
        .iter()
        .any(|fragment| match fragment.piece {
            Piece::Condition(id) => {
                let mut queries = model.conditions[id].queries.iter();
                queries.any(|(_, about)| is_inside(about.state)) && !own_conditions.contains(&id)
            }
            _ => false,
        })
}
