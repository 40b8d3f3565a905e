//! Turns what one agent does into the parts of its record that have changed.
//!
//! A recorder writes those to its file, and the live debugger reads them at once.

use core::mem::{replace, swap, take};
use core::time::Duration;

use super::brains::Brains;
use super::calls::{Calls, last_evaluations};
use super::format::{LARGEST_PART, Part, put};
use super::sample::{Sampler, Status};
use crate::graph::Graph;
use crate::observer;
use crate::std_prelude::*;
use crate::view::place::Place;
use crate::view::{AgentRef, Source};

/// All but the calls, which are heard, and the game's details.
const OF_THE_BRAIN: [Part; 8] = [
    Part::Identity,
    Part::Status,
    Part::States,
    Part::Branches,
    Part::Cooldowns,
    Part::Variables,
    Part::Blackboard,
    Part::OwnParams,
];

/// What the tracks of one game share.
#[derive(Debug, Default)]
pub struct Encoder {
    /// Game time: the sum of the frames so far.
    pub now: Duration,
    pub frames: u64,
    pub brains: Brains,
    row: Vec<u8>,
    text: String,
}

impl Encoder {
    pub fn begin_frame(&mut self, dt: Duration) {
        (self.now, self.frames) = (self.now.saturating_add(dt), self.frames + 1);
    }

    /// With a buffer for it to fill.
    fn sampler<'a>(
        &'a mut self,
        source: Option<&'a dyn Source>,
        agent: &'a AgentRef<'a>,
        clock: Duration,
    ) -> (Sampler<'a>, &'a mut Vec<u8>) {
        let sampler = Sampler {
            source,
            agent,
            brains: &mut self.brains,
            text: &mut self.text,
            now: self.now,
            clock,
            active: None,
        };
        (sampler, &mut self.row)
    }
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
#[expect(clippy::struct_excessive_bools, reason = "the facts are independent")]
pub struct Track {
    /// The brain that it had when it was last read.
    graph: Option<&'static Graph>,
    /// And the innermost state of that brain's outermost region.
    innermost: usize,
    called_at: Option<Duration>,
    /// The frame of its last calls, and the frames between those and the ones before.
    called_in: u64,
    gap: u64,
    /// Whether every reader has its last calls, so that the same again need not be given.
    may_repeat: bool,
    is_asleep: bool,
    /// Whether an active state has a `tick` block, which changes values with no event.
    has_tick_block: bool,
    /// Whether one of those names the blackboard.
    ticks_blackboard: bool,
    calls: Calls,
    /// Each part as it was last given out.
    parts: [Option<Vec<u8>>; Part::ALL.len()],
    last_look: Option<Box<LastLook>>,
}

#[derive(Debug)]
struct LastLook {
    graph: &'static Graph,
    /// The length of the frame's events until then.
    events: usize,
    parts: [Vec<u8>; OF_THE_BRAIN.len()],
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

    /// The brain that was last heard in this frame.
    pub fn heard_brain(&self) -> Option<&'static Graph> {
        self.calls.graph
    }

    /// Its brain, if that has ended in this frame.
    pub fn ended_brain(&self) -> Option<&'static Graph> {
        let stopped = self.calls.graph.filter(|_| self.calls.end_in_stop);
        stopped.or(self.last_look.as_ref().map(|it| it.graph))
    }

    #[inline]
    pub fn begin_call(&mut self) {
        self.calls.were_made = true;
    }

    #[inline]
    pub fn hear(&mut self, event: observer::Event<'_>, encoder: &mut Encoder) {
        self.calls.hear(event, encoder.now, &mut encoder.brains);
    }

    /// Gives out its calls, and all that they may have changed. `reads_all` adds the rest.
    pub fn update(
        &mut self,
        (source, agent): (&dyn Source, &AgentRef<'_>),
        reads_all: bool,
        encoder: &mut Encoder,
        sink: &mut Sink<'_>,
    ) {
        (self.last_look, self.is_asleep) = (None, agent.asleep_for.is_some());
        let parts = self.give_calls_and_choose(agent, reads_all, encoder, sink);
        let clock = match agent.asleep_for {
            Some(_) => encoder.now.saturating_sub(agent.clocks_lag),
            None => self.called_at.unwrap_or(encoder.now),
        };
        let (mut sampler, row) = encoder.sampler(Some(source), agent, clock);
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

    /// Gives out its calls, and says which parts are worth reading after them.
    fn give_calls_and_choose(
        &mut self,
        agent: &AgentRef<'_>,
        reads_all: bool,
        encoder: &Encoder,
        sink: &mut Sink<'_>,
    ) -> &'static [Part] {
        use Part::{Blackboard, Branches, Cooldowns, States, Status, Variables};

        let is_its = |graph: &Graph| graph.is_same(agent.graph);
        let is_new = !self.graph.replace(agent.graph).is_some_and(is_its)
            || self.calls.have_changed_brains
            || !self.calls.graph.is_none_or(is_its);
        // A brain that the game has put back is in another state, with no event.
        let innermost = agent.brain.innermost_at(&[], agent.graph.root().region);
        let has_moved =
            replace(&mut self.innermost, innermost) != innermost || self.calls.have_changed_states;
        if is_new {
            self.parts = Default::default();
        } else if has_moved {
            // Its reader checks the events against these, so they are given even if they are the same.
            self.parts[States as usize] = None;
        }
        let (has_acted, usual_gap) = (self.calls.have_acted, self.gap);
        // A gate that closes or opens moves deadlines, and so does a pause.
        let is_different = self.give_calls(encoder, sink);
        let may_be_late = is_different || self.gap > usual_gap;
        let has = |part: Part| {
            self.parts[part as usize]
                .as_ref()
                .is_some_and(|it| !it.is_empty())
        };
        if reads_all {
            &Part::ALL
        } else if is_new || has_moved {
            &OF_THE_BRAIN
        } else if has_acted || may_be_late && [Branches, Cooldowns, Variables].into_iter().any(has)
        {
            &[Status, Branches, Cooldowns, Variables, Blackboard]
        } else if self.has_tick_block && has(Variables) {
            &[Status, Variables, Blackboard]
        } else if is_different || self.ticks_blackboard {
            // The game may have written to the blackboard, and so changed what a condition gives.
            &[Status, Blackboard]
        } else {
            &[Status]
        }
    }

    /// Says whether they held news.
    fn give_calls(&mut self, encoder: &Encoder, sink: &mut Sink<'_>) -> bool {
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
        self.gap = encoder.frames - replace(&mut self.called_in, encoder.frames);
        let last = &mut self.parts[Part::Calls as usize];
        let is_same = self.may_repeat && !have_acted && last.as_ref() == Some(&events);
        sink(
            Change {
                is_repeat: is_same,
                ..Change::new(Part::Calls, &events)
            },
            &encoder.brains,
        );
        if !is_same {
            swap(last.get_or_insert_default(), &mut events);
            self.may_repeat = true;
        }
        events.clear();
        self.calls.events = events;
        !is_same
    }

    /// Reads a brain that is about to end, in case the agent is gone by the end of the frame.
    pub fn take_last_look(&mut self, agent: &AgentRef<'_>, encoder: &mut Encoder) {
        // One that is stopped and then despawned has nothing left to show.
        if self.calls.end_in_stop && self.last_look.is_some() {
            return;
        }
        let (mut sampler, _) = encoder.sampler(None, agent, encoder.now);
        let parts = OF_THE_BRAIN.map(|part| {
            let mut row = Vec::new();
            sampler.read(part, &mut row);
            row
        });
        self.last_look = Some(Box::new(LastLook {
            graph: agent.graph,
            events: self.calls.events.len(),
            parts,
        }));
    }

    /// The kind that it had at its last look.
    #[cfg(feature = "devtools")]
    pub fn last_kind(&self) -> Option<String> {
        let identity = postcard::from_bytes(&self.last_look.as_ref()?.parts[0]);
        identity.ok().map(|it: super::sample::Identity| it.kind)
    }

    /// Gives out the end of an agent that can no longer be read.
    pub fn give_end(&mut self, encoder: &Encoder, sink: &mut Sink<'_>) {
        let (were_made, has_ended) = (self.calls.were_made, self.calls.end_in_stop);
        // After the look, it may have been started again.
        let look = self.last_look.take();
        let look = look.filter(|it| has_ended || it.events == self.calls.events.len());
        self.give_calls(encoder, sink);
        if let Some(look) = look {
            for (part, row) in OF_THE_BRAIN.into_iter().zip(&look.parts) {
                if row.len() <= LARGEST_PART {
                    sink(Change::new(part, row), &encoder.brains);
                }
            }
        } else if were_made {
            let status = Status {
                is_unread: true,
                ..Status::default()
            };
            let mut row = Vec::new();
            put(&mut row, &status);
            sink(Change::new(Part::Status, &row), &encoder.brains);
        }
    }

    /// Gives out again all that has been read, for a reader who begins here.
    pub fn summarise(&mut self, encoder: &Encoder, sink: &mut Sink<'_>) {
        self.may_repeat = false;
        for (part, items) in Part::ALL.into_iter().zip(&self.parts) {
            let items = match (part, items.as_deref().unwrap_or_default(), self.called_at) {
                // Nothing more will be heard of a sleeper, so what it last found is told again.
                (Part::Calls, row, Some(then)) if self.is_asleep => {
                    &last_evaluations(row, encoder.now.saturating_sub(then))
                }
                (Part::Calls, ..) => continue,
                (_, row, _) => row,
            };
            if !items.is_empty() {
                sink(Change::new(part, items), &encoder.brains);
            }
        }
    }
}

fn ticks_blackboard(place: &Place) -> bool {
    let (Some(block), Some(name)) = (place.state.tick, place.graph.blackboard_name) else {
        return false;
    };
    !place.is_embedded() && block.contains(name.trim_start_matches("r#"))
}
