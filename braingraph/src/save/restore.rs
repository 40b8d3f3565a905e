//! From a save to an instance. The brain may have been edited, and the data may be damaged: what an
//! edit explains is mended, and the rest is refused with the reason.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::configuration::{Configuration, check_brain, find, lookup};
use super::envelope::Form;
use super::format::{self, At, Pick, Save, Sequence, Timers};
use super::guests::{Restore, Standing, embeds_none};
use super::places::{place, point};
use super::sequence::{is_unedited, repeats_around, steps};
use super::value::Value;
use super::{Parts, Repair, Saved, blackboard, refusal, rules};
use crate::BrainState;
use crate::graph::{Rule, State, StateKind, Step, StepKind};
use crate::runtime::Clock;

type Outcome<T = ()> = Result<T, String>;

/// The error is a whole message, which names the brain.
pub fn load<B: Saved>(save: Save, form: Form) -> Outcome<B> {
    if let Some(name) = &save.brain {
        check_brain(B::GRAPH, name)?;
    }
    restore(save, form).map_err(|reason| refusal(B::GRAPH, &reason))
}

fn restore<B: Saved>(save: Save, form: Form) -> Outcome<B> {
    let (graph, mut brain) = (B::GRAPH, B::default());
    let mut saved = BTreeMap::new();
    for state in save.states {
        let found = find(graph, &state.name)?;
        if saved.insert(found.index, state).is_some() {
            return Err(format!("it lists `{}` twice", found.name));
        }
    }
    if save.root.is_some() == saved.is_empty() {
        return Err("it has states and no `root`, or a `root` and no states".into());
    }
    let active = Configuration::new(graph, saved.keys().map(|&index| &graph.states[index]))?;

    for orphan in save.cancel {
        let state = find(graph, &orphan.state)?;
        let command = read_command::<B>(state, &orphan.command)?;
        brain
            .parts()
            .repairs
            .push(Repair::Cancel(state.index, command));
    }
    if let Some(timers) = &save.root {
        restore_timers(&mut brain.parts(), graph.root(), timers)?;
    }
    for state in active.states(graph).skip(1) {
        let mut entry = saved.remove(&state.index);
        let was_leaf = entry.as_ref().is_some_and(|entry| entry.leaf);
        let guest = entry
            .as_mut()
            .and_then(|entry| entry.embedded.take())
            .map(|guest| {
                let standing = brain.visit_guest(state.index, Restore(*guest, form));
                let standing = standing.ok_or_else(|| embeds_none(state))?;
                standing.map_err(|reason| format!("in `{}`, {reason}", state.name))
            });
        let guest = guest.transpose()?;
        restore_state(&mut brain.parts(), state, entry)?;
        restore_inside(&mut brain.parts(), state, &active, was_leaf, guest)?;
    }
    blackboard::restore(brain.blackboard_mut(), &save.blackboard, form)?;

    let mut parts = brain.parts();
    for (region, slot) in parts.slots.iter_mut().enumerate() {
        *slot = B::State::from_index(active.innermost(graph, region));
    }
    for (state, leaves) in &save.history {
        restore_history(&mut parts, state, leaves);
    }
    save.picks
        .iter()
        .try_for_each(|pick| restore_pick(&mut parts, pick))?;
    Ok(brain)
}

fn read_command<B: Saved>(state: &State, command: &Value) -> Outcome<B::Command> {
    command
        .read()
        .map_err(|error| format!("the command that `{}` was running: {error}", state.name))
}

/// A state with no `entry` is new around one that has.
fn restore_state<B: Saved>(
    parts: &mut Parts<'_, B>,
    state: &State,
    entry: Option<format::State>,
) -> Outcome {
    let Some(entry) = entry else {
        parts.repairs.push(Repair::Arrive(state.index));
        return restore_timers(parts, state, &Timers::default());
    };
    restore_timers(parts, state, &entry.timers)?;

    let cursor = place(B::PLACES.cursors, state.index);
    let Some(sequence) = entry.sequence else {
        if let Some(cursor) = cursor {
            parts.cursors[cursor] = point::START;
        }
        return Ok(());
    };
    let command = match &sequence.at {
        At::Running { command, .. } => Some(read_command::<B>(state, command)?),
        _ => None,
    };
    if is_unedited(B::GRAPH, state, &sequence.fingerprint) {
        return restore_sequence(parts, state, &sequence, command)
            .ok_or_else(|| format!("the sequence of `{}` cannot be where it says", state.name));
    }
    if let Some(cursor) = cursor {
        parts.cursors[cursor] = match sequence.at {
            At::Done => point::DONE,
            At::Failed => point::FAILED,
            _ => point::START,
        };
    }
    if let Some(command) = command {
        parts.repairs.push(Repair::Cancel(state.index, command));
    }
    Ok(())
}

/// Checks that all is active that must be inside `state`, and arranges to enter what is new.
fn restore_inside<B: Saved>(
    parts: &mut Parts<'_, B>,
    state: &State,
    active: &Configuration,
    was_leaf: bool,
    guest: Option<Standing>,
) -> Outcome {
    let children = || B::GRAPH.children(state);
    let holds_something = guest.is_some() || children().any(|child| active.contains(child));
    if !was_leaf && !holds_something {
        return Err(format!(
            "what was active inside `{}` is no longer inside it",
            state.name
        ));
    }
    let repairs = match state.kind {
        StateKind::Parallel => children()
            .filter(|region| !active.contains(region))
            .map(|region| Repair::Enter(region.index))
            .collect(),
        StateKind::Composite | StateKind::Embed(_) if !holds_something => {
            Vec::from([Repair::Descend(state.index)])
        }
        _ => match guest {
            Some(Standing::Unstarted) => {
                return Err(format!(
                    "the brain that `{}` embeds has not started",
                    state.name
                ));
            }
            Some(Standing::OwedRepairs) => Vec::from([Repair::Guest(state.index)]),
            _ => Vec::new(),
        },
    };
    for repair in repairs {
        parts.repairs.push(repair);
    }
    Ok(())
}

/// A rule that is none of the saved ones starts afresh.
fn restore_timers<B: Saved>(parts: &mut Parts<'_, B>, state: &State, timers: &Timers) -> Outcome {
    let (graph, places) = (B::GRAPH, B::PLACES);
    let clock = |time: Option<u64>| {
        time.map_or(Some(Clock::IDLE), Clock::at)
            .ok_or_else(|| format!("a time in `{}` is longer than a clock counts", state.name))
    };
    if let Some(age) = place(places.ages, state.index) {
        parts.clocks[age] = clock(timers.age)?;
    }
    // The place of each rule that has one, with what that rule remembered.
    let paired = |pairs, saved| {
        let rules = graph.rules_of(state).iter();
        let (rules, places): (Vec<&Rule>, Vec<_>) = rules
            .filter_map(|rule| Some((rule, place(pairs, rule.index)?)))
            .unzip();
        places.into_iter().zip(rules::pair(graph, &rules, saved))
    };
    for (span, saved) in paired(places.spans, &timers.spans) {
        parts.clocks[span] = clock(saved.and_then(|rule| rule.held))?;
    }
    for (flag, saved) in paired(places.fired, &timers.once) {
        parts.flags[flag] = saved.is_some_and(|rule| rule.fired);
    }
    Ok(())
}

fn step_at<B: Saved>(state: &State, ordinal: u32) -> Option<&'static Step> {
    steps(B::GRAPH, state).get(usize::try_from(ordinal).ok()?)
}

/// `None` if this sequence, which was not edited, could never have been there.
fn restore_sequence<B: Saved>(
    parts: &mut Parts<'_, B>,
    state: &State,
    sequence: &Sequence,
    command: Option<B::Command>,
) -> Option<()> {
    let places = B::PLACES;
    let cursor = place(places.cursors, state.index)?;
    let step_of = |ordinal, fits: fn(&StepKind) -> bool| {
        step_at::<B>(state, ordinal).filter(|step| fits(&step.kind))
    };
    let mut rest_at = |point| {
        parts.cursors[cursor] = point;
        sequence.repeats.is_empty().then_some(())
    };
    let step = match sequence.at {
        At::Start => return rest_at(point::START),
        At::Done => return rest_at(point::DONE),
        At::Failed => return rest_at(point::FAILED),
        At::Running { step, .. } => {
            parts.commands[place(places.commands, state.index)?] = command;
            step_of(step, |kind| matches!(kind, StepKind::Run { .. }))?
        }
        At::Waiting { step, left } => {
            parts.clocks[place(places.waits, state.index)?] = Clock::at(left)?;
            step_of(step, |kind| matches!(kind, StepKind::Wait))?
        }
        At::Testing { step } => step_of(step, |kind| {
            matches!(kind, StepKind::WaitUntil(_) | StepKind::Loop { .. })
        })?,
    };
    parts.cursors[cursor] = place(places.points, step.index)?.try_into().ok()?;

    let repeats = repeats_around(B::GRAPH, step);
    for (&repeat, &left) in repeats.iter().zip(&sequence.repeats) {
        parts.counters[place(places.counters, repeat)?] = left;
    }
    (repeats.len() == sequence.repeats.len()).then_some(())
}

/// A record that no longer fits is dropped, so that `initial` decides, as it does without one.
fn restore_history<B: Saved>(parts: &mut Parts<'_, B>, state: &str, leaves: &[String]) {
    let graph = B::GRAPH;
    let Some(state) = lookup(graph, state) else {
        return;
    };
    let leaves = leaves.iter().filter_map(|name| lookup(graph, name));
    let recorded = Configuration::new(graph, leaves.filter(|leaf| state.contains(leaf.index)))
        .unwrap_or_default();
    for (&(owner, region), record) in B::PLACES.records.iter().zip(&mut *parts.records) {
        if owner == state.index {
            *record = B::State::from_index(recorded.innermost(graph, region));
        }
    }
}

/// The pick of a sequence that is gone, or was edited, is forgotten.
fn restore_pick<B: Saved>(parts: &mut Parts<'_, B>, pick: &Pick) -> Outcome {
    let graph = B::GRAPH;
    let state = lookup(graph, &pick.state);
    let Some(state) = state.filter(|state| is_unedited(graph, state, &pick.fingerprint)) else {
        return Ok(());
    };
    let step = step_at::<B>(state, pick.step)
        .filter(|step| usize::from(pick.arm) < step.kind.arms().len());
    let place = step.and_then(|step| place(B::PLACES.picks, step.index));
    let place = place.ok_or_else(|| {
        format!(
            "`{}` has no such `choose` arm as it last picked",
            state.name
        )
    })?;
    parts.picks[place] = pick.arm + 1;
    Ok(())
}
