//! Whether stored tables are such as the macro makes, so that no operation on them can panic or hang.

use alloc::vec;

use crate::recording::tables::{StateKind, StepKind, Tables};
use crate::std_prelude::*;

/// These count the brains inside it too. Operations recurse, and spell out each embedded brain.
const DEEPEST: usize = 256;
const MOST_ROWS: usize = 200_000;

/// How large a brain is, with all that it embeds and calls.
#[derive(Debug, Clone, Copy, Default)]
pub struct Extent {
    depth: usize,
    rows: usize,
    is_routine: bool,
}

/// Gives its extent and each state's parent, if it is sound. `others` are the brains before it.
pub fn check(tables: &Tables<'_>, others: &[Extent]) -> Option<(Extent, Vec<Option<usize>>)> {
    let (parents, state_depth) = parents(tables)?;
    let mut extent = Extent {
        depth: 0,
        rows: tables.states.len() + tables.rules.len() + tables.steps.len(),
        is_routine: tables.exported.is_some(),
    };
    for (number, is_routine) in dependencies(tables) {
        let other = others
            .get(number)
            .filter(|it| it.is_routine == is_routine)?;
        extent.depth = extent.depth.max(other.depth);
        extent.rows = extent.rows.saturating_add(other.rows);
    }
    extent.depth += state_depth + step_depth(tables)?;
    let fits = extent.depth <= DEEPEST && extent.rows <= MOST_ROWS;
    (fits && are_indexes_in_range(tables)).then_some((extent, parents))
}

/// The number of each brain that it embeds or calls, and whether that is a `routine!`.
pub fn dependencies(tables: &Tables<'_>) -> impl Iterator<Item = (usize, bool)> {
    let embedded = tables.states.iter().filter_map(|it| match it.kind {
        StateKind::Embed(number) => Some((number, false)),
        _ => None,
    });
    embedded.chain(tables.steps.iter().filter_map(|it| match it.kind {
        StepKind::CallExported { brain, .. } => Some((brain, true)),
        _ => None,
    }))
}

/// With the depth of the tree.
fn parents(tables: &Tables<'_>) -> Option<(Vec<Option<usize>>, usize)> {
    let (mut parents, mut depth) = (Vec::new(), 0);
    // The states around the present one, each with the index at which it ends.
    let mut open: Vec<(usize, usize)> = Vec::new();
    for (index, state) in tables.states.iter().enumerate() {
        while open.pop_if(|(_, end)| *end <= index).is_some() {}
        let end = (index + 1).checked_add(state.descendants)?;
        let fits = match open.last() {
            Some(&(_, outer_end)) => end <= outer_end,
            None => end == tables.states.len(),
        };
        fits.then_some(())?;
        parents.push(open.last().map(|&(parent, _)| parent));
        open.push((index, end));
        depth = depth.max(open.len());
    }
    (depth > 0).then_some((parents, depth))
}

/// The depth of the steps, if each lies in at most one list, and after the step that has that.
fn step_depth(tables: &Tables<'_>) -> Option<usize> {
    let mut depths = vec![0; tables.steps.len()];
    let claim = |depths: &mut [usize], step: usize, depth: usize| {
        let slot = depths.get_mut(step).filter(|it| **it == 0)?;
        *slot = depth;
        Some(())
    };
    let sequences = tables.states.iter().filter_map(|it| match &it.kind {
        StateKind::Sequence(steps) => Some(steps),
        _ => None,
    });
    for &step in sequences
        .chain(tables.routines.iter().map(|it| &it.steps))
        .flatten()
    {
        claim(&mut depths, step, 1)?;
    }
    for (index, step) in tables.steps.iter().enumerate() {
        let arms = step.arms.iter().map(|it| &it.steps);
        let lists = [&step.body]
            .into_iter()
            .chain(&step.branches)
            .chain(arms)
            .chain(&step.otherwise);
        let depth = depths[index] + 1;
        for &inner in lists.flatten() {
            (inner > index).then(|| claim(&mut depths, inner, depth))??;
        }
    }
    Some(depths.into_iter().max().unwrap_or(0))
}

fn are_indexes_in_range(tables: &Tables<'_>) -> bool {
    let state = |index: usize| index < tables.states.len();
    let condition = |index: Option<usize>| index.is_none_or(|it| it < tables.conditions.len());
    let variables = |list: &[usize]| list.iter().all(|&it| it < tables.variables.len());
    let routine = |index: Option<usize>| index.is_none_or(|it| it < tables.routines.len());

    let states = tables.states.iter().all(|it| {
        condition(it.gate)
            && variables(&it.arguments)
            && variables(&it.lets)
            && (it.initial.iter()).all(|(to, only_if)| state(to.state) && condition(*only_if))
    });
    let rules = tables.rules.iter().all(|it| {
        state(it.state)
            && condition(it.condition)
            && it.target.is_none_or(|to| state(to.state))
            && (it.arms.iter()).all(|(_, only_if, to)| state(to.state) && condition(*only_if))
    });
    let steps = tables.steps.iter().all(|it| {
        let kind = match it.kind {
            StepKind::WaitUntil { condition: it } | StepKind::If { condition: it } => {
                condition(Some(it))
            }
            StepKind::Loop { condition: it } | StepKind::WaitOn { condition: it } => condition(it),
            StepKind::Goto { state: it } => state(it),
            StepKind::Let { variable } | StepKind::For { variable } => variables(&[variable]),
            StepKind::Run { variable } | StepKind::CallExported { variable, .. } => {
                variables(variable.as_slice())
            }
            StepKind::CallOwn {
                routine: it,
                variable,
            } => routine(Some(it)) && variables(variable.as_slice()),
            _ => true,
        };
        kind && state(it.state)
            && routine(it.routine)
            && it.arms.iter().all(|it| condition(it.condition))
    });
    let routines =
        (tables.routines.iter().chain(&tables.exported)).all(|it| variables(&it.arguments));
    states && rules && steps && routines && tables.rules.is_sorted_by_key(|it| it.state)
}
