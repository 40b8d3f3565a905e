//! From an instance to a save. Only what can still matter is written, so equal brains give equal saves.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use super::format::{self, At, Orphan, Pick, Save, Sequence, Timers, Version, rule_key};
use super::guests::Guests;
use super::places::{place, point};
use super::sequence::{fingerprint, ordinal, repeats_around, steps};
use super::{Parts, Repair, Saved};
use crate::graph::{State, StepKind};
use crate::{BrainState, runtime};

pub fn capture<B: Saved>(brain: &B) -> Save<B> {
    // One `&mut` view of the arrays serves both ways, at the price of this copy.
    let (graph, mut host) = (B::GRAPH, brain.clone());
    let parts = host.parts();

    // What a repair has yet to enter is left out, and the next load finds it missing again.
    let owed = || parts.repairs.iter();
    let is_arriving = |state: &State| {
        owed().any(|repair| matches!(*repair, Repair::Arrive(at) if at == state.index))
    };
    let is_empty = |state: &State| {
        owed().any(|repair| matches!(*repair, Repair::Descend(at) if at == state.index))
    };
    let active = brain.active().map(|state| &graph.states[state.index()]);
    let active: Vec<_> = active.filter(|state| !is_arriving(state)).collect();
    let hosts = active
        .iter()
        .filter(|state| state.embedded().is_some() && !is_empty(state));
    let hosts: Vec<_> = hosts.map(|state| state.index).collect();

    let save_state = |&state: &&'static State| format::State {
        name: state.name.into(),
        leaf: !hosts.contains(&state.index)
            && !active
                .iter()
                .any(|other| state.descendants.contains(&other.index)),
        timers: timers(&parts, state),
        sequence: sequence(&parts, state),
    };
    let orphans = parts.repairs.iter().filter_map(|repair| match repair {
        Repair::Cancel(state, command) => Some(Orphan {
            state: graph.states[*state].name.into(),
            command: command.clone(),
        }),
        _ => None,
    });
    Save {
        version: Version::CURRENT,
        root: brain.state().map(|_| timers(&parts, graph.root())),
        states: active.iter().map(save_state).collect(),
        history: history(&parts),
        picks: picks(&parts).collect(),
        cancel: orphans.collect(),
        blackboard: brain.blackboard().clone(),
        embedded: Guests {
            host,
            states: hosts,
        },
    }
}

fn timers<B: Saved>(parts: &Parts<'_, B>, state: &State) -> Timers {
    let (graph, places) = (B::GRAPH, B::PLACES);
    let mut timers = Timers {
        age: place(places.ages, state.index).and_then(|clock| parts.clocks[clock].time()),
        ..Timers::default()
    };
    for rule in graph.rules_of(state) {
        if let Some(span) =
            place(places.spans, rule.index).and_then(|clock| parts.clocks[clock].time())
        {
            timers.spans.insert(rule_key(graph, rule), span);
        }
        if place(places.fired, rule.index).is_some_and(|flag| parts.flags[flag]) {
            timers.fired.push(rule_key(graph, rule));
        }
    }
    timers
}

fn sequence<B: Saved>(parts: &Parts<'_, B>, state: &State) -> Option<Sequence<B::Command>> {
    let (graph, places) = (B::GRAPH, B::PLACES);
    let cursor = parts.cursors[place(places.cursors, state.index)?];
    let paused = steps(graph, state)
        .iter()
        .find(|step| place(places.points, step.index) == cursor.try_into().ok());
    let at = match paused.map(|step| (&step.kind, ordinal(graph, step))) {
        None if cursor == point::DONE => At::Done,
        None if cursor == point::FAILED => At::Failed,
        None => At::Start,
        Some((StepKind::Run { .. }, step)) => At::Running {
            step,
            command: parts.commands[place(places.commands, state.index)?].clone()?,
        },
        Some((StepKind::Wait, step)) => At::Waiting {
            step,
            left: parts.clocks[place(places.waits, state.index)?].time()?,
        },
        Some((_, step)) => At::Testing { step },
    };
    let repeats = paused
        .into_iter()
        .flat_map(|step| repeats_around(graph, step));
    let repeats =
        repeats.filter_map(|repeat| Some(parts.counters[place(places.counters, repeat)?]));
    Some(Sequence {
        fingerprint: fingerprint(graph, state)?,
        at,
        repeats: repeats.collect(),
    })
}

fn history<B: Saved>(parts: &Parts<'_, B>) -> BTreeMap<String, Vec<String>> {
    let name = |index: usize| String::from(B::GRAPH.states[index].name);
    let mut history = BTreeMap::<_, Vec<_>>::new();
    for (&(state, _), &record) in B::PLACES.records.iter().zip(&*parts.records) {
        if record.is_some() {
            history
                .entry(name(state))
                .or_default()
                .push(name(runtime::index(record)));
        }
    }
    history
}

fn picks<B: Saved>(parts: &Parts<'_, B>) -> impl Iterator<Item = Pick> {
    let graph = B::GRAPH;
    B::PLACES.picks.iter().filter_map(move |&(step, place)| {
        let (step, arm) = (&graph.steps[step], parts.picks[place].checked_sub(1)?);
        let state = &graph.states[step.state];
        Some(Pick {
            state: state.name.into(),
            fingerprint: fingerprint(graph, state)?,
            step: ordinal(graph, step),
            arm,
        })
    })
}
