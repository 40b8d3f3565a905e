//! Turns what one agent does into the parts of its record that have changed.
//!
//! A recorder writes those to its file, and the live debugger reads them at once.

use core::mem::{swap, take};
use core::time::Duration;

use super::brains::{Address, Brains};
use super::event::Event;
use super::format::{LARGEST_PART, Part, put};
use super::sample::Sampler;
use crate::graph::Graph;
use crate::observer::{self, Scope};
use crate::std_prelude::*;
use crate::view::place::Place;
use crate::view::{AgentRef, Source};

/// What the tracks of one game share.
#[derive(Debug, Default)]
pub struct Encoder {
    /// Game time: the sum of the frames so far.
    pub now: Duration,
    pub brains: Brains,
    row: Vec<u8>,
    text: String,
}

pub struct Change<'a> {
    pub part: Part,
    pub items: &'a [u8],
    /// Whether these are calls that only evaluated things, and came to the same as the last ones.
    pub is_repeat: bool,
}

impl<'a> Change<'a> {
    fn new(part: Part, items: &'a [u8]) -> Self {
        Self {
            part,
            items,
            is_repeat: false,
        }
    }
}

/// Takes the changes, with the brains that they name.
pub type Sink<'a> = dyn FnMut(Change<'_>, &Brains) + 'a;

#[derive(Debug, Default)]
pub struct Track {
    /// The brain that it had when it was last read.
    graph: Option<&'static Graph>,
    called_at: Option<Duration>,
    /// Whether an active state has a `tick` block, which changes values with no event.
    has_tick_block: bool,
    /// Whether one of those names the blackboard.
    ticks_blackboard: bool,
    calls: Calls,
    /// Each part as it was last given out.
    parts: [Option<Vec<u8>>; Part::ALL.len()],
}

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
struct Calls {
    events: Vec<u8>,
    graph: Option<&'static Graph>,
    scope: Inside,
    operands: u64,
    were_made: bool,
    /// Whether they did more than evaluate.
    have_acted: bool,
    have_changed_states: bool,
    end_in_stop: bool,
}

impl Track {
    #[cfg(feature = "devtools")]
    pub fn was_called(&self) -> bool {
        self.calls.were_made
    }

    /// Whether it has been read, and has since entered or left a state.
    pub fn has_moved_on(&self) -> bool {
        self.graph.is_some() && self.calls.have_changed_states
    }

    /// Its brain, if the last thing that was heard is that this stopped.
    pub fn stopped_brain(&self) -> Option<&'static Graph> {
        self.calls.graph.filter(|_| self.calls.end_in_stop)
    }

    #[inline]
    pub fn begin_call(&mut self) {
        self.calls.were_made = true;
    }

    #[inline]
    pub fn hear(&mut self, event: observer::Event<'_>, encoder: &mut Encoder) {
        let calls = &mut self.calls;
        calls.were_made = true;
        let Some(stored) = Event::of(event.kind, encoder.now, &mut calls.operands) else {
            return;
        };
        let is_at_root = event.scope.host.is_none();
        let (outermost, is_same) = match (event.scope.host, &calls.scope) {
            (None, Inside::Own) => (event.scope, true),
            (Some(host), &Inside::Embedded(state)) => (
                host.scope,
                host.state.index == state && host.call.is_none() && host.scope.host.is_none(),
            ),
            _ => (event.scope, false),
        };
        if !(is_same && calls.graph.is_some_and(|it| it.is_same(outermost.graph))) {
            calls.change_scope(event.scope, &mut encoder.brains);
        }
        if !stored.is_evaluation() {
            calls.have_acted = true;
            calls.have_changed_states |= matches!(stored, Event::Entered(_) | Event::Exited(_));
            calls.end_in_stop = is_at_root && matches!(stored, Event::Exited(Graph::ROOT));
        }
        // Past this, the states that it ends the frame in are still read.
        if calls.events.len() < LARGEST_PART / 2 {
            put(&mut calls.events, &stored);
        }
    }

    /// Gives out its calls, and all that they may have changed. `reads_all` adds the rest.
    pub fn update(
        &mut self,
        (source, agent): (&dyn Source, &AgentRef<'_>),
        reads_all: bool,
        encoder: &mut Encoder,
        sink: &mut Sink<'_>,
    ) {
        use Part::{
            Blackboard, Branches, Cooldowns, Identity, OwnParams, States, Status, Variables,
        };

        let is_new = !self
            .graph
            .replace(agent.graph)
            .is_some_and(|it| it.is_same(agent.graph));
        let has_moved = self.calls.have_changed_states;
        if is_new {
            self.parts = Default::default();
        } else if has_moved {
            // Its reader checks the events against these, so they are given even if they are the same.
            self.parts[Part::States as usize] = None;
        }
        let has_acted = self.calls.have_acted;
        let is_different = self.give_calls(encoder, sink);
        let has = |part: Part| {
            self.parts[part as usize]
                .as_ref()
                .is_some_and(|it| !it.is_empty())
        };
        let parts: &[Part] = if reads_all {
            &Part::ALL
        } else if is_new || has_moved {
            &[
                Identity, Status, States, Branches, Cooldowns, Variables, Blackboard, OwnParams,
            ]
        } else if has_acted || is_different && [Branches, Cooldowns, Variables].into_iter().any(has)
        {
            // A gate that closes or opens moves deadlines.
            &[Status, Branches, Cooldowns, Variables, Blackboard]
        } else if self.has_tick_block && has(Variables) {
            &[Status, Variables, Blackboard]
        } else if is_different || self.ticks_blackboard {
            // The game may have written to the blackboard, and so changed what a condition gives.
            &[Status, Blackboard]
        } else {
            &[Status]
        };

        let Encoder {
            now,
            brains,
            row,
            text,
        } = encoder;
        let mut sampler = Sampler {
            source,
            agent,
            brains,
            text,
            now: *now,
            clock: match agent.asleep_for {
                Some(_) => now.saturating_sub(agent.clocks_lag),
                None => self.called_at.unwrap_or(*now),
            },
            active: None,
        };
        for &part in parts.iter().filter(|&&it| it != Part::Calls) {
            row.clear();
            sampler.read(part, row);
            if let (Part::States, Some(active)) = (part, &sampler.active) {
                self.has_tick_block = active.iter().any(|it| it.state.tick.is_some());
                self.ticks_blackboard = active.iter().any(ticks_blackboard);
            }
            let last = &mut self.parts[part as usize];
            if last.as_ref() != Some(row) && row.len() <= LARGEST_PART {
                sink(Change::new(part, row), sampler.brains);
                last.get_or_insert_default().clone_from(row);
            }
        }
    }

    /// Gives out its calls alone, as for an agent that is gone. Says whether they held news.
    pub fn give_calls(&mut self, encoder: &Encoder, sink: &mut Sink<'_>) -> bool {
        let Calls {
            mut events,
            were_made,
            have_acted,
            ..
        } = take(&mut self.calls);
        if !were_made {
            return false;
        }
        self.called_at = Some(encoder.now);
        let last = &mut self.parts[Part::Calls as usize];
        let is_same = !have_acted && last.as_ref() == Some(&events);
        sink(
            Change {
                is_repeat: is_same,
                ..Change::new(Part::Calls, &events)
            },
            &encoder.brains,
        );
        if !is_same {
            swap(last.get_or_insert_default(), &mut events);
        }
        events.clear();
        self.calls.events = events;
        !is_same
    }

    /// Gives out again all that has been read, for a reader who begins here.
    pub fn summarise(&mut self, encoder: &Encoder, sink: &mut Sink<'_>) {
        self.parts[Part::Calls as usize] = None;
        for (part, items) in Part::ALL.into_iter().zip(&self.parts) {
            if let Some(items) = items.as_ref().filter(|it| !it.is_empty()) {
                sink(Change::new(part, items), &encoder.brains);
            }
        }
    }
}

impl Calls {
    fn change_scope(&mut self, scope: &Scope<'_>, brains: &mut Brains) {
        let graph = outermost_brain(scope);
        if !self
            .graph
            .replace(graph)
            .is_some_and(|it| it.is_same(graph))
        {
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

fn ticks_blackboard(place: &Place) -> bool {
    let (Some(block), Some(name)) = (place.state.tick, place.graph.blackboard_name) else {
        return false;
    };
    !place.is_embedded() && block.contains(name.trim_start_matches("r#"))
}

/// The brain that was called.
pub fn outermost_brain(mut scope: &Scope<'_>) -> &'static Graph {
    while let Some(host) = scope.host {
        scope = host.scope;
    }
    scope.graph
}
