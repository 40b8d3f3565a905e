//! States that nothing leads to, and states that nothing leads out of.

use super::Linter;
use crate::diagnostics::Lint;
use crate::model::{History, Kind, Model, Query, ROOT, StateId};

impl Linter<'_> {
    pub fn unreachable_states(&mut self) {
        let reached = self.reachable;
        for (id, state) in self.model.states.iter().enumerate() {
            if !reached[id] && state.parent.is_some_and(|parent| reached[parent]) {
                let message = format!(
                    "state `{}` cannot be reached: lead to it with a rule, a `goto` or an `initial`, or remove it",
                    state.name
                );
                self.warn(
                    Lint::UnreachableState,
                    &state.notes.levels,
                    state.name.span(),
                    message,
                );
            }
        }
    }

    pub fn dead_ends(&mut self) {
        let reached = self.reachable;
        for (id, state) in self.model.states.iter().enumerate() {
            if reached[id] && is_idle(self.model, id) && !can_be_left_by_a_neighbour(self.model, id)
            {
                let message = format!(
                    "nothing can leave `{}`, and it does nothing: give it a rule or a block, or make it `final`",
                    state.name
                );
                self.warn(
                    Lint::DeadEnd,
                    &state.notes.levels,
                    state.name.span(),
                    message,
                );
            }
        }
    }
}

/// Whether it is a leaf in which no rule is searched and no block runs, and that no condition asks about.
fn is_idle(model: &Model, id: StateId) -> bool {
    let is_quiet = |id: StateId| {
        let state = &model.states[id];
        state.tick.is_none() && model.rules_of(id).all(|(_, rule)| rule.awaits_completion())
    };
    let state = &model.states[id];
    matches!(state.kind, Kind::Plain)
        && state.enter.is_none()
        && state.lets.is_empty()
        && state.gate.is_none()
        && !model.is_queried(Query::In, id)
        && model.lineage(id).all(is_quiet)
}

fn can_be_left_by_a_neighbour(model: &Model, id: StateId) -> bool {
    let mut parallels = model
        .lineage(id)
        .filter(|&state| model.states[state].is_parallel());
    parallels.any(|parallel| {
        let inside = &model.states[parallel].descendants;
        let neighbours = inside
            .clone()
            .filter(|&other| model.are_side_by_side(id, other));
        let mut targets = neighbours.flat_map(|other| model.targets_of(other));
        targets.any(|target| !inside.contains(&target.state))
    })
}

/// Which states can become active, if every condition can be true and can be false.
pub fn reachable(model: &Model) -> Vec<bool> {
    let mut active = vec![false; model.states.len()];
    let mut targeted = active.clone();
    let mut pending = vec![ROOT];
    while let Some(target) = pending
        .pop()
        .or_else(|| resumed(model, &active).find(|&state| !targeted[state]))
    {
        if std::mem::replace(&mut targeted[target], true) {
            continue;
        }
        // Entry goes on through `initial` from the target, but not from the states above it.
        let state = &model.states[target];
        pending.extend(state.initial.iter().map(|line| line.target.state));
        for id in model.lineage(target) {
            if model.states[id].is_parallel() {
                let regions = model.states[id].children.iter();
                pending.extend(regions.filter(|&&region| !model.contains(region, target)));
            }
            if !std::mem::replace(&mut active[id], true) {
                pending.extend(model.targets_of(id).map(|next| next.state));
            }
        }
    }
    active
}

/// The states at which a history transition can stop, so that their own `initial` decides.
fn resumed(model: &Model, active: &[bool]) -> impl Iterator<Item = StateId> {
    let rules = model.rules.iter().filter(|rule| active[rule.state]);
    let returns = rules.filter_map(|rule| Some((rule.history?, rule.target_state()?)));
    returns.flat_map(move |(history, target)| {
        let inside = model.states[target].descendants.clone();
        inside.filter(move |&state| match history {
            History::Shallow => active[state] && model.states[state].parent == Some(target),
            History::Deep => model.final_children(state).any(|child| active[child]),
        })
    })
}
