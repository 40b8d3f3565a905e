//! From an instance to a save. Only what can still matter is written, so equal brains give equal saves.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::format::{self, Save, Timers};
use super::guests::Capture;
use super::value::Error;
use super::{
    Repair, Role, Saved, Slots, blackboard, cooldowns, history, picks, rules, threads, variables,
};
use crate::BrainState;
use crate::graph::State;

pub fn capture<B: Saved>(brain: &B) -> Result<Save, Error> {
    let (graph, slots) = (B::GRAPH, brain.slots());

    // What a repair has yet to enter is left out, and the next load finds it missing again.
    let owed = || slots.repairs.iter();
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
            timers: timers(&slots, state),
            variables: variables::capture(brain, state)
                .map_err(|error| error.inside(state.name))?,
            sequence: threads::capture(brain, state).map_err(|error| error.inside(state.name))?,
            embedded: None,
        });
    }
    let mut save = Save {
        brain: Some(graph.id.into()),
        root: brain.state().map(|_| timers(&slots, graph.root())),
        states,
        history: history::records(&slots),
        remembered: history::remembered(brain)?,
        cooldowns: cooldowns::capture(brain),
        picks: picks::capture(brain),
        cancel: Vec::new(),
        owed: slots.repairs.clean_ups().collect(),
        blackboard: blackboard::capture(brain.blackboard())?,
    };
    for (state, saved) in active.iter().zip(&mut save.states) {
        if hosts.contains(&state.index) {
            let guest = B::visit_guest(state.index, Capture(brain)).transpose();
            saved.embedded = guest
                .map_err(|error| error.inside(state.name))?
                .map(Box::new);
        }
    }
    Ok(save)
}

fn timers<B: Saved>(slots: &Slots<'_, B>, state: &State) -> Timers {
    let graph = B::GRAPH;
    let (mut spans, mut once) = (Vec::new(), Vec::new());
    for rule in graph.rules_of(state) {
        if let Some(clock) = B::LAYOUT.slot(Role::Span(rule.index)) {
            spans.push(format::Rule {
                held: slots.clocks[clock].time(),
                ..rules::describe(graph, rule)
            });
        }
        if let Some(flag) = B::LAYOUT.slot(Role::Fired(rule.index)) {
            once.push(format::Rule {
                fired: slots.flags[flag],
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
        age: B::LAYOUT
            .slot(Role::Age(state.index))
            .and_then(|clock| slots.clocks[clock].time()),
        spans,
        once,
    }
}
