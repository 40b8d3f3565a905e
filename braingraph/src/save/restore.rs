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
use super::sequence::{is_unedited, repeats_around, steps};
use super::value::Value;
use super::{Point, Repair, Role, Saved, SlotsMut, blackboard, refusal, rules};
use crate::BrainState;
use crate::graph::{Rule, State, StateKind, Step};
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
            .slots_mut()
            .repairs
            .push(Repair::Cancel(state.index, command));
    }
    if let Some(timers) = &save.root {
        restore_timers(&mut brain.slots_mut(), graph.root(), timers)?;
    }
    for state in active.states(graph).skip(1) {
        let mut entry = saved.remove(&state.index);
        let was_leaf = entry.as_ref().is_some_and(|entry| entry.leaf);
        let guest = entry
            .as_mut()
            .and_then(|entry| entry.embedded.take())
            .map(|guest| {
                let standing = B::visit_guest(state.index, Restore(&mut brain, *guest, form));
                let standing = standing.ok_or_else(|| embeds_none(state))?;
                standing.map_err(|reason| format!("in `{}`, {reason}", state.name))
            });
        let guest = guest.transpose()?;
        let point = restore_state(&mut brain.slots_mut(), state, entry)?;
        // Inner states come later, and so have the last word.
        let place = B::LAYOUT
            .place(state.index, point)
            .ok_or_else(|| misplaced(state))?;
        brain.set_place(state.region, place);
        restore_inside(&mut brain.slots_mut(), state, &active, was_leaf, guest)?;
    }
    blackboard::restore(brain.blackboard_mut(), &save.blackboard, form)?;

    let mut slots = brain.slots_mut();
    for (state, leaves) in &save.history {
        restore_history(&mut slots, state, leaves);
    }
    save.picks
        .iter()
        .try_for_each(|pick| restore_pick(&mut slots, pick))?;
    let place = brain.place(0);
    if brain.slots_mut().repairs.keep_place(place) {
        brain.set_place(0, B::LAYOUT.places.len() - 1);
    }
    Ok(brain)
}

fn misplaced(state: &State) -> String {
    format!("the sequence of `{}` cannot be where it says", state.name)
}

fn read_command<B: Saved>(state: &State, command: &Value) -> Outcome<B::Command> {
    command
        .read()
        .map_err(|error| format!("the command that `{}` was running: {error}", state.name))
}

/// Gives the point that its sequence is at. A state with no `entry` is new around one that has.
fn restore_state<B: Saved>(
    slots: &mut SlotsMut<'_, B>,
    state: &State,
    entry: Option<format::State>,
) -> Outcome<Point> {
    let Some(entry) = entry else {
        slots.repairs.push(Repair::Arrive(state.index));
        restore_timers(slots, state, &Timers::default())?;
        return Ok(Point::Start);
    };
    restore_timers(slots, state, &entry.timers)?;

    let Some(sequence) = entry.sequence else {
        return Ok(Point::Start);
    };
    let command = match &sequence.at {
        At::Running { command, .. } => Some(read_command::<B>(state, command)?),
        _ => None,
    };
    if is_unedited(B::GRAPH, state, &sequence.fingerprint) {
        return restore_sequence(slots, state, &sequence, command).ok_or_else(|| misplaced(state));
    }
    if let Some(command) = command {
        slots.repairs.push(Repair::Cancel(state.index, command));
    }
    Ok(match (&state.kind, sequence.at) {
        (StateKind::Sequence(_), At::Done) => Point::Done,
        (StateKind::Sequence(_), At::Failed) => Point::Failed,
        _ => Point::Start,
    })
}

/// Checks that all is active that must be inside `state`, and arranges to enter what is new.
fn restore_inside<B: Saved>(
    slots: &mut SlotsMut<'_, B>,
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
        slots.repairs.push(repair);
    }
    Ok(())
}

/// A rule that is none of the saved ones starts afresh.
fn restore_timers<B: Saved>(
    slots: &mut SlotsMut<'_, B>,
    state: &State,
    timers: &Timers,
) -> Outcome {
    let graph = B::GRAPH;
    let clock = |time: Option<u64>| {
        time.map_or(Some(Clock::IDLE), Clock::at)
            .ok_or_else(|| format!("a time in `{}` is longer than a clock counts", state.name))
    };
    if let Some(age) = B::LAYOUT.slot(Role::Age(state.index)) {
        slots.clocks[age] = clock(timers.age)?;
    }
    // The slot of each rule that has one, with what that rule remembered.
    let paired = |role: fn(usize) -> Role, saved| {
        let rules = graph.rules_of(state).iter();
        let (rules, elements): (Vec<&Rule>, Vec<_>) = rules
            .filter_map(|rule| Some((rule, B::LAYOUT.slot(role(rule.index))?)))
            .unzip();
        elements.into_iter().zip(rules::pair(graph, &rules, saved))
    };
    for (span, saved) in paired(Role::Span, &timers.spans) {
        slots.clocks[span] = clock(saved.and_then(|rule| rule.held))?;
    }
    for (flag, saved) in paired(Role::Fired, &timers.once) {
        slots.flags[flag] = saved.is_some_and(|rule| rule.fired);
    }
    Ok(())
}

fn step_at<B: Saved>(state: &State, ordinal: u32) -> Option<&'static Step> {
    steps(B::GRAPH, state).get(usize::try_from(ordinal).ok()?)
}

/// `None` if this sequence, which was not edited, could never have been there.
fn restore_sequence<B: Saved>(
    slots: &mut SlotsMut<'_, B>,
    state: &State,
    sequence: &Sequence,
    command: Option<B::Command>,
) -> Option<Point> {
    let at_rest = |point| sequence.repeats.is_empty().then_some(point);
    let (step, point): (_, fn(usize) -> Point) = match sequence.at {
        At::Start => return at_rest(Point::Start),
        At::Done => return at_rest(Point::Done),
        At::Failed => return at_rest(Point::Failed),
        At::Running { step, .. } => {
            slots.commands[B::LAYOUT.slot(Role::Command(state.index))?] = command;
            (step, Point::Running)
        }
        At::Waiting { step, left } => {
            slots.clocks[B::LAYOUT.slot(Role::Wait(state.index))?] = Clock::at(left)?;
            (step, Point::Waiting)
        }
        At::Testing { step } => (step, Point::Testing),
    };
    let step = step_at::<B>(state, step)?;
    let repeats = repeats_around(B::GRAPH, step);
    for (&repeat, &left) in repeats.iter().zip(&sequence.repeats) {
        slots.counters[B::LAYOUT.slot(Role::Passes(repeat))?] = left;
    }
    (repeats.len() == sequence.repeats.len()).then_some(point(step.index))
}

/// A record that no longer fits is dropped, so that `initial` decides, as it does without one.
fn restore_history<B: Saved>(slots: &mut SlotsMut<'_, B>, state: &str, leaves: &[String]) {
    let graph = B::GRAPH;
    let Some(state) = lookup(graph, state) else {
        return;
    };
    let leaves = leaves.iter().filter_map(|name| lookup(graph, name));
    let recorded = Configuration::new(graph, leaves.filter(|leaf| state.contains(leaf.index)))
        .unwrap_or_default();
    for &(role, slot) in B::LAYOUT.slots {
        if let Role::History(owner, region) = role
            && owner == state.index
        {
            slots.histories[slot] = B::State::from_index(recorded.innermost(graph, region));
        }
    }
}

/// The pick of a sequence that is gone, or was edited, is forgotten.
fn restore_pick<B: Saved>(slots: &mut SlotsMut<'_, B>, pick: &Pick) -> Outcome {
    let graph = B::GRAPH;
    let state = lookup(graph, &pick.state);
    let Some(state) = state.filter(|state| is_unedited(graph, state, &pick.fingerprint)) else {
        return Ok(());
    };
    let step = step_at::<B>(state, pick.step)
        .filter(|step| usize::from(pick.arm) < step.kind.arms().len());
    let slot = step.and_then(|step| B::LAYOUT.slot(Role::Pick(step.index)));
    let slot = slot.ok_or_else(|| {
        format!(
            "`{}` has no such `choose` arm as it last picked",
            state.name
        )
    })?;
    slots.picks[slot] = pick.arm + 1;
    Ok(())
}
