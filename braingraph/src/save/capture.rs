//! From an instance to a save. Only what can still matter is written, so equal brains give equal saves.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use super::format::{self, At, Orphan, Pick, Save, Sequence, Timers};
use super::guests::Capture;
use super::places::{place, point};
use super::sequence::{fingerprint, ordinal, repeats_around, steps};
use super::value::{Error, Value};
use super::{Parts, Repair, Saved, blackboard, rules};
use crate::graph::{State, StepKind};
use crate::{BrainState, runtime};

pub fn capture<B: Saved>(brain: &B) -> Result<Save, Error> {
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

    let mut states = Vec::new();
    for state in &active {
        states.push(format::State {
            name: state.name.into(),
            leaf: !hosts.contains(&state.index)
                && !active
                    .iter()
                    .any(|other| state.descendants.contains(&other.index)),
            timers: timers(&parts, state),
            sequence: sequence(&parts, state)?,
            embedded: None,
        });
    }
    let mut cancel = Vec::new();
    for repair in owed() {
        if let Repair::Cancel(state, command) = repair {
            cancel.push(Orphan {
                state: graph.states[*state].name.into(),
                command: Value::of(command)?,
            });
        }
    }
    let mut save = Save {
        brain: Some(graph.id.into()),
        root: brain.state().map(|_| timers(&parts, graph.root())),
        states,
        history: history(&parts),
        picks: picks(&parts).collect(),
        cancel,
        blackboard: blackboard::capture(brain.blackboard())?,
    };
    for (state, saved) in active.iter().zip(&mut save.states) {
        if hosts.contains(&state.index) {
            let guest = host.visit_guest(state.index, Capture).transpose();
            saved.embedded = guest
                .map_err(|error| error.inside(state.name))?
                .map(Box::new);
        }
    }
    Ok(save)
}

fn timers<B: Saved>(parts: &Parts<'_, B>, state: &State) -> Timers {
    let (graph, places) = (B::GRAPH, B::PLACES);
    let (mut spans, mut once) = (Vec::new(), Vec::new());
    for rule in graph.rules_of(state) {
        if let Some(clock) = place(places.spans, rule.index) {
            spans.push(format::Rule {
                held: parts.clocks[clock].time(),
                ..rules::describe(graph, rule)
            });
        }
        if let Some(flag) = place(places.fired, rule.index) {
            once.push(format::Rule {
                fired: parts.flags[flag],
                ..rules::describe(graph, rule)
            });
        }
    }
    for list in [&mut spans, &mut once] {
        if !list.iter().any(|rule| rule.fired || rule.held.is_some()) {
            list.clear();
        }
    }
    Timers {
        age: place(places.ages, state.index).and_then(|clock| parts.clocks[clock].time()),
        spans,
        once,
    }
}

fn sequence<B: Saved>(parts: &Parts<'_, B>, state: &State) -> Result<Option<Sequence>, Error> {
    let mut failure = None;
    let sequence = position(parts, state, |command| {
        Value::of(command)
            .map_err(|error| failure = Some(error))
            .ok()
    });
    failure.map_or(Ok(sequence), |error| Err(error.inside(state.name)))
}

fn position<B: Saved>(
    parts: &Parts<'_, B>,
    state: &State,
    write: impl FnOnce(&B::Command) -> Option<Value>,
) -> Option<Sequence> {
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
            command: write(parts.commands[place(places.commands, state.index)?].as_ref()?)?,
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
