//! The events of one agent's calls, as they are gathered during a frame.

use core::time::Duration;

use super::brains::{Address, Brains};
use super::event::Event;
use super::format::{LARGEST_PART, nanos, put};
use crate::graph::Graph;
use crate::observer::{self, Scope};
use crate::std_prelude::*;
use crate::view::place::Place;

/// Which brain the last event was of.
#[derive(Debug, Default, PartialEq, Eq)]
enum Inside {
    #[default]
    Own,
    /// That which this state of the agent's own brain embeds. It is common, and so is told cheaply.
    Embedded(usize),
    Deeper(Address),
}

/// Those since the last update.
#[derive(Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "the facts are independent")]
pub struct Calls {
    pub events: Vec<u8>,
    /// The brain that was heard last.
    pub graph: Option<&'static Graph>,
    scope: Inside,
    operands: u64,
    pub were_made: bool,
    /// Whether they did more than evaluate.
    pub have_acted: bool,
    pub have_changed_states: bool,
    pub have_changed_brains: bool,
    pub end_in_stop: bool,
}

impl Calls {
    #[inline]
    pub fn hear(&mut self, event: observer::Event<'_>, now: Duration, brains: &mut Brains) {
        self.were_made = true;
        let Some(stored) = Event::of(event.kind, now, &mut self.operands) else {
            return;
        };
        let is_at_root = event.scope.host.is_none();
        let (outermost, is_same) = match (event.scope.host, &self.scope) {
            (None, Inside::Own) => (event.scope, true),
            (Some(host), &Inside::Embedded(state)) => (
                host.scope,
                host.state.index == state && host.call.is_none() && host.scope.host.is_none(),
            ),
            _ => (event.scope, false),
        };
        if !(is_same && self.graph.is_some_and(|it| it.is_same(outermost.graph))) {
            self.change_scope(event.scope, brains);
        }
        if !stored.is_evaluation() {
            self.have_acted = true;
            self.have_changed_states |= matches!(stored, Event::Entered(_) | Event::Exited(_));
            self.end_in_stop = is_at_root && matches!(stored, Event::Exited(Graph::ROOT));
        }
        // Past this, the states that it ends the frame in are still read.
        if self.events.len() < LARGEST_PART / 2 {
            put(&mut self.events, &stored);
        }
    }

    fn change_scope(&mut self, scope: &Scope<'_>, brains: &mut Brains) {
        let graph = outermost_brain(scope);
        let before = self.graph.replace(graph);
        if !before.is_some_and(|it| it.is_same(graph)) {
            self.have_changed_brains |= before.is_some();
            put(&mut self.events, &Event::Brain(brains.number(graph)));
            self.scope = Inside::Own;
        }
        let inside = match scope.host {
            None => Inside::Own,
            Some(host) if host.call.is_none() && host.scope.host.is_none() => {
                Inside::Embedded(host.state.index)
            }
            Some(_) => Inside::Deeper(brains.address(&Place::of(scope))),
        };
        if self.scope != inside && self.events.len() < LARGEST_PART / 2 {
            let event = match &inside {
                Inside::Own => Event::Brain(brains.number(graph)),
                Inside::Embedded(state) => Event::Embedded(*state),
                Inside::Deeper(address) => Event::Scope(address.clone()),
            };
            put(&mut self.events, &event);
            self.scope = inside;
        }
    }
}

/// The events of a row that follow the last one which did more than evaluate, as they would be
/// heard so much `later`.
pub fn last_evaluations(mut row: &[u8], later: Duration) -> Vec<u8> {
    let (mut kept, mut scope) = (Vec::new(), [&[][..]; 2]);
    while let Ok((event, rest)) = postcard::take_from_bytes::<Event<'_>>(row) {
        let bytes = &row[..row.len() - rest.len()];
        match event {
            Event::Timer(rule, deadline @ 1..) => {
                put(
                    &mut kept,
                    &Event::Timer(rule, deadline.saturating_add(nanos(later))),
                );
            }
            _ => kept.extend(bytes),
        }
        match event {
            Event::Brain(_) => scope = [bytes, &[]],
            Event::Embedded(_) | Event::Scope(_) => scope[1] = bytes,
            _ if event.is_evaluation() => {}
            _ => kept = scope.concat(),
        }
        row = rest;
    }
    kept
}

/// The brain that was called.
pub fn outermost_brain(mut scope: &Scope<'_>) -> &'static Graph {
    while let Some(host) = scope.host {
        scope = host.scope;
    }
    scope.graph
}
