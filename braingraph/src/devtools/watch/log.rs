//! The recent past of one agent.

use alloc::collections::{BTreeMap, VecDeque};
use core::time::Duration;

use super::cooldowns::Cooldowns;
use super::facts::{Facts, Stamp};
use crate::devtools::host::Subject;
use crate::devtools::ops::{Field, FlipFlop};
use crate::devtools::place::Place;
use crate::devtools::prelude::*;
use crate::devtools::text;
use crate::graph::Graph;
use crate::observer::{Cause, Event, EventKind};

const TRANSITIONS: usize = 64;
const SPANS: usize = 256;
const UNHANDLED: usize = 16;
/// An agent flip-flops if two states or more were each left this often within the window.
const FLIPS: usize = 3;
const FLIP_WINDOW: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub struct Log {
    pub root: Place,
    pub since: Duration,
    pub facts: Facts,
    pub moments: VecDeque<Moment>,
    /// The stays that have ended.
    pub spans: VecDeque<(Place, Duration, Duration)>,
    pub unhandled: VecDeque<(Duration, String)>,
    events: u64,
    is_settled: bool,
}

/// A transition, and all that was known as it began.
#[derive(Debug)]
pub struct Moment {
    pub number: u64,
    pub time: Duration,
    pub from: Place,
    pub to: Place,
    pub cause: Cause,
    pub facts: Facts,
    /// An observer cannot see the blackboard, so this is filled in after the frame.
    pub blackboard: Option<Vec<Field>>,
    /// So are these.
    pub cooldowns: Cooldowns,
}

impl Log {
    pub fn new(graph: &'static Graph, since: Duration) -> Self {
        Self {
            root: Place::root(graph),
            since,
            facts: Facts::default(),
            moments: VecDeque::new(),
            spans: VecDeque::new(),
            unhandled: VecDeque::new(),
            events: 0,
            is_settled: false,
        }
    }

    /// Starts afresh if the agent has been given another brain.
    pub fn follow(&mut self, graph: &'static Graph, now: Duration) {
        if !self.root.graph.is_same(graph) {
            *self = Self::new(graph, now);
        }
    }

    pub fn has_heard(&self) -> bool {
        self.events > 0
    }

    pub fn hear(&mut self, event: Event<'_>, time: Duration) {
        self.events += 1;
        let (root, at) = (Place::of(event.scope), self.stamp(time));
        self.facts.hear(&root, event.kind, at);
        match event.kind {
            // A `routine!` has no states of its own to show.
            _ if root.routine.is_some() => {}
            EventKind::Entered(state) => {
                self.leave(&root.at(state), time);
                self.facts.stay(root.at(state), at).is_exact = true;
            }
            EventKind::Exited(state) => self.leave(&root.at(state), time),
            EventKind::Transition { from, to, cause } => {
                // These are active, even if the watch began after they were entered.
                for state in root.graph.ancestors(from).chain([from]) {
                    self.facts.stay(root.at(state), at);
                }
                let moment = Moment {
                    number: self.moments.back().map_or(1, |last| last.number + 1),
                    time,
                    from: root.at(from),
                    to: root.at(to),
                    cause,
                    facts: self.facts.clone(),
                    blackboard: None,
                    cooldowns: Cooldowns::default(),
                };
                push(&mut self.moments, TRANSITIONS, moment);
                self.is_settled = false;
            }
            EventKind::Unhandled(signal) => {
                push(&mut self.unhandled, UNHANDLED, (time, text::debug(signal)));
            }
            _ => {}
        }
    }

    /// Catches up with the agent if it has moved, or is new.
    pub fn settle(&mut self, subject: &Subject<'_>, now: Duration) {
        if !self.is_settled {
            self.catch_up(subject, now);
        }
    }

    /// Reads what no observer is told: the blackboard, and states that changed unobserved.
    pub fn catch_up(&mut self, subject: &Subject<'_>, now: Duration) {
        self.follow(subject.graph, now);
        let active = subject.active();
        let left = self.facts.stays.keys().filter(|it| !active.contains(it));
        for place in left.cloned().collect::<Vec<_>>() {
            self.leave(&place, now);
        }
        for place in active {
            self.facts.stay(place, self.stamp(now));
        }
        let newest = self.moments.iter_mut().rev();
        for moment in newest.take_while(|moment| moment.blackboard.is_none()) {
            moment.blackboard = Some(Field::all(subject.blackboard));
            moment.cooldowns = Cooldowns::of(subject);
        }
        self.is_settled = true;
    }

    pub fn flip_flop(&self, now: Duration) -> Option<FlipFlop> {
        let recent = self.moments.iter().rev();
        let recent = recent.take_while(|it| now.saturating_sub(it.time) < FLIP_WINDOW);
        let mut exits = BTreeMap::<&Place, Vec<Duration>>::new();
        for moment in recent.filter(|it| it.from != it.to && !matches!(it.cause, Cause::Forced)) {
            exits.entry(&moment.from).or_default().push(moment.time);
        }
        exits.retain(|_, times| times.len() >= FLIPS);
        let times = exits.values().flatten();
        let within = times.clone().max()?.saturating_sub(*times.clone().min()?);
        (exits.len() > 1).then(|| FlipFlop {
            states: exits.keys().map(|place| place.id()).collect(),
            transitions: times.count(),
            within: within.as_secs_f64(),
        })
    }

    fn leave(&mut self, place: &Place, time: Duration) {
        if let Some(stay) = self.facts.stays.remove(place)
            && !place.is_root()
        {
            push(
                &mut self.spans,
                SPANS,
                (place.clone(), stay.since.time, time),
            );
        }
    }

    fn stamp(&self, time: Duration) -> Stamp {
        let order = self.events;
        Stamp { order, time }
    }
}

fn push<T>(ring: &mut VecDeque<T>, most: usize, item: T) {
    if ring.len() == most {
        ring.pop_front();
    }
    ring.push_back(item);
}
