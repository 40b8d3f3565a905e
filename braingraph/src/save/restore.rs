//! From a save to an instance. The brain may have been edited, and the data may be damaged: what an
//! edit explains is mended, and the rest is refused with the reason.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::configuration::{Configuration, check_brain, find};
use super::format::{self, At, CleanUp, Save, Task, Timers};
use super::guests::{Restore, Standing, embeds_none};
use super::sequence::is_unedited;
use super::store::Store;
use super::tree::Form;
use super::{
    Point, Repair, Role, Saved, SlotsMut, blackboard, clean_up, cooldowns, history, picks, refusal,
    rules, threads, variables,
};
use crate::graph::{Rule, State, StateKind};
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

    let mut unset = Vec::new();
    for state in active.states(graph) {
        let entry = saved.get(&state.index);
        let values = entry.map_or(&[][..], |entry| &entry.variables);
        unset.extend(variables::restore(&mut brain, state, values)?);
    }

    let orphans = save.cancel.into_iter().map(|orphan| CleanUp {
        state: orphan.state,
        tasks: Vec::from([Task::Cancel {
            routine: None,
            command: orphan.command,
        }]),
        variables: Vec::new(),
    });
    for owed in orphans.chain(save.owed) {
        let state = find(graph, &owed.state)?;
        if !saved.contains_key(&state.index) {
            return Err(format!(
                "`{}` is owed a clean-up, and is not active",
                state.name
            ));
        }
        owe(&mut brain, state, owed.tasks, owed.variables, &unset)?;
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
        // Inner states come later, and so have the last word.
        restore_state(&mut brain, state, entry, &unset)?;
        restore_inside(&mut brain.slots_mut(), state, &active, was_leaf, guest)?;
    }
    blackboard::restore(brain.blackboard_mut(), &save.blackboard, form)?;

    history::restore(&mut brain, &save.history, &save.remembered);
    for cooldown in &save.cooldowns {
        cooldowns::restore(&mut brain, cooldown)?;
    }
    for pick in &save.picks {
        picks::restore(&mut brain, pick)?;
    }
    brain.await_repairs();
    Ok(brain)
}

fn owe<B: Saved>(
    brain: &mut B,
    state: &State,
    tasks: Vec<Task>,
    variables: Vec<format::Variable>,
    unset: &[usize],
) -> Outcome {
    if let Some(owed) = clean_up::plan(brain, state, tasks, variables, unset)? {
        brain.slots_mut().repairs.push_clean_up(owed);
    }
    Ok(())
}

/// A state with no `entry` is new around one that has. The `unset` variables are new too.
fn restore_state<B: Saved>(
    brain: &mut B,
    state: &State,
    entry: Option<format::State>,
    unset: &[usize],
) -> Outcome {
    let mut point = Point::Start;
    let (timers, sequence) = entry.map(|it| (it.timers, it.sequence)).unzip();
    let is_new = timers.is_none();
    // An arrival evaluates the `let`s itself, after it has told the observer.
    let lets = if is_new { &[] } else { state.lets };
    for &id in state.arguments.iter().chain(lets) {
        if unset.contains(&id) {
            brain.slots_mut().repairs.push(Repair::Evaluate(id));
        }
    }
    if is_new {
        brain.slots_mut().repairs.push(Repair::Arrive(state.index));
    }
    restore_timers(&mut brain.slots_mut(), state, &timers.unwrap_or_default())?;

    if let Some(mut sequence) = sequence.flatten() {
        if is_unedited(B::GRAPH, state, &sequence.fingerprint) {
            return threads::restore(brain, state, sequence);
        }
        match (&state.kind, sequence.at) {
            (StateKind::Sequence(_), At::Done) => point = Point::Done,
            (StateKind::Sequence(_), At::Failed) => point = Point::Failed,
            (_, At::Running { command, .. }) if sequence.clean_up.is_empty() => {
                sequence.clean_up.push(Task::Cancel {
                    routine: None,
                    command,
                });
            }
            _ => {}
        }
        owe(brain, state, sequence.clean_up, sequence.variables, unset)?;
    }
    brain
        .go(state.index, point)
        .ok_or_else(|| threads::misplaced(state))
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
