//! The present and the recent past of one agent, as its record has told them so far.

use alloc::collections::{BTreeSet, VecDeque};
use core::mem::{replace, take};
use core::time::Duration;

use super::events::{heard, operands, stop_begins};
use super::facts::{Facts, Stamp};
use super::happenings::{Happenings, push};
use super::moments::Moments;
use super::rows::{Numbers, items, only};
use super::samples::{self, Cooldowns, Countdown, Samples};
use crate::graph::Graph;
use crate::observer::EventKind;
use crate::recording::event::Event;
use crate::recording::format::Part;
use crate::recording::sample::{Identity, Status};
use crate::std_prelude::*;
use crate::view::place::Place;

const SPANS: usize = 256;

#[derive(Debug)]
pub struct Log {
    pub root: Place,
    pub since: Duration,
    pub despawned: Option<Duration>,
    pub facts: Facts,
    pub samples: Samples,
    pub happenings: Happenings,
    pub moments: Moments,
    /// The stays that have ended.
    pub spans: VecDeque<(Place, Duration, Duration)>,
    /// The times for which a gate was closed. The last may not have ended.
    pub suspensions: VecDeque<(Place, Duration, Option<Duration>)>,
    last_call: Option<Duration>,
    events: u64,
}

impl Log {
    pub fn new(graph: &'static Graph, since: Duration) -> Self {
        Self {
            root: Place::root(graph),
            since,
            despawned: None,
            facts: Facts::default(),
            samples: Samples::default(),
            happenings: Happenings::default(),
            moments: Moments::default(),
            spans: VecDeque::new(),
            suspensions: VecDeque::new(),
            last_call: None,
            events: 0,
        }
    }

    /// Whether its blackboard and variables at `time` are from before its calls of that frame.
    pub fn is_unread(&self, time: Duration) -> bool {
        self.samples.status.is_unread && self.last_call.is_some_and(|it| it <= time)
    }

    pub fn has_heard(&self) -> bool {
        self.last_call.is_some()
    }

    /// Takes the next part of the agent's record. `None` if that is damaged.
    pub fn take(
        &mut self,
        part: Part,
        row: &[u8],
        time: Duration,
        brains: &[&'static Graph],
    ) -> Option<()> {
        let clock = self.clock(time).unwrap_or(time);
        let (graph, samples) = (self.root.graph, &mut self.samples);
        let numbers = Numbers { brains, graph };
        match part {
            Part::Calls => self.take_calls(row, time, brains)?,
            Part::Identity => {
                let mut identity: Identity = only(row)?;
                if identity.name.is_empty() {
                    identity.name = take(&mut samples.identity.name);
                }
                self.follow(brains.get(identity.brain)?, time);
                self.samples.identity = identity;
            }
            Part::Status => {
                let mut status: Status = only(row)?;
                if status.is_unread {
                    status.tier = samples.status.tier;
                    status.is_finished = samples.status.is_finished;
                }
                samples.status = status;
            }
            Part::States => {
                let active = items(row).map(|address| numbers.place(&address?));
                self.take_states(active.collect::<Option<_>>()?, time);
            }
            Part::Branches => samples.branches = samples::branches(row, numbers, clock)?,
            Part::Cooldowns => samples.cooldowns = samples::cooldowns(row, numbers, clock)?,
            Part::Variables => {
                let old = replace(&mut samples.variables, samples::variables(row, numbers)?);
                self.happenings
                    .compare_variables(time, &old, &samples.variables);
            }
            Part::Blackboard => {
                let old = replace(&mut samples.blackboard, items(row).collect::<Option<_>>()?);
                self.happenings
                    .compare_fields(time, graph.blackboard, &old, &samples.blackboard);
            }
            Part::OwnParams => samples.own_params = items(row).collect::<Option<_>>()?,
            Part::Details => {
                (samples.details, samples.details_time) =
                    (items(row).collect::<Option<_>>()?, time);
            }
        }
        Some(())
    }

    /// Follows the last part of a frame.
    pub fn end_frame(&mut self) {
        if let Some(time) = self.moments.unfinished_frame() {
            let cooldowns = self.cooldowns(time);
            self.moments.end_frame(&self.samples.blackboard, &cooldowns);
        }
    }

    /// If it is asleep, the time since its brain last ran.
    pub fn asleep_for(&self, now: Duration) -> Option<Duration> {
        let since = self.samples.status.asleep_since?;
        Some((self.sleepers_clock(now)).saturating_sub(Duration::from_nanos(since)))
    }

    fn sleepers_clock(&self, now: Duration) -> Duration {
        (self.samples.status.paused_at).map_or(now, Duration::from_nanos)
    }

    pub fn is_suspended(&self, place: &Place) -> bool {
        let closed = self.facts.closed_gates(&self.root);
        closed.iter().any(|(outer, _)| outer.contains(place))
    }

    /// The time that its clocks have reached. A sleeper's run on, and others move only in a call.
    fn clock(&self, now: Duration) -> Option<Duration> {
        let asleep = self.samples.status.asleep_since;
        asleep.map(|_| self.sleepers_clock(now)).or(self.last_call)
    }

    pub fn time_left(&self, countdown: Countdown, is_held: bool, now: Duration) -> Duration {
        let clock = self.clock(now).filter(|_| !is_held).unwrap_or_default();
        countdown
            .deadline
            .saturating_sub(clock.max(countdown.read_at))
    }

    pub fn cooldowns(&self, now: Duration) -> Cooldowns {
        let mut all = Cooldowns::default();
        for it in &self.samples.cooldowns {
            // A brain's own gates do not hold its cooldowns, but its host's do.
            let is_held = it.place.host().is_some_and(|host| self.is_suspended(&host));
            let left = self.time_left(it.countdown, is_held, now);
            match it.arm.map(|(step, arm)| (it.place.path(step), arm)) {
                _ if left.is_zero() => {}
                None => _ = all.states.insert(it.place.clone(), left),
                // An arm of a routine has a cooldown for each call. That of an active state wins.
                Some(key) if self.facts.stays.contains_key(&it.place) => {
                    all.arms.insert(key, left);
                }
                Some(key) => _ = all.arms.entry(key).or_insert(left),
            }
        }
        all
    }

    /// Starts afresh if the agent has been given another brain.
    fn follow(&mut self, graph: &'static Graph, now: Duration) {
        if !self.root.graph.is_same(graph) {
            *self = Self {
                samples: Samples {
                    identity: take(&mut self.samples.identity),
                    status: self.samples.status,
                    details: take(&mut self.samples.details),
                    details_time: self.samples.details_time,
                    ..Samples::default()
                },
                moments: self.moments.emptied(),
                last_call: self.last_call,
                ..Self::new(graph, now)
            };
        }
    }

    fn take_calls(&mut self, row: &[u8], time: Duration, brains: &[&'static Graph]) -> Option<()> {
        self.last_call = Some(time);
        self.moments.begin_calls();
        // The exits of a despawn are passed over, so that the agent's last moment can be shown. If it
        // was only stopped, its states are read next, and found to be none.
        let stop = stop_begins(items(row).flatten()).unwrap_or(usize::MAX);
        let mut scope = self.root.clone();
        for (place, event) in items(row).enumerate() {
            match event? {
                Event::Brain(number) => {
                    self.follow(brains.get(number)?, time);
                    scope = self.root.clone();
                }
                Event::Embedded(host) => {
                    scope = Place::find(self.root.graph, &[host], Graph::ROOT)?;
                }
                Event::Scope(address) => {
                    scope = Numbers {
                        brains,
                        graph: self.root.graph,
                    }
                    .place(&address)?;
                }
                Event::Exited(_) if place >= stop => {}
                Event::Signal(signal) => self.happenings.add_signal(time, signal),
                Event::Unhandled => self.happenings.mark_unhandled(),
                Event::Command {
                    state,
                    command,
                    progress,
                } => {
                    let place = scope.at(scope.tables().states.get(state)?);
                    self.happenings.add_command(time, place, progress, command);
                }
                event => {
                    for operand in operands(&event) {
                        self.hear(&scope, heard(&operand, scope.tables(), time)?, time);
                    }
                    self.hear(&scope, heard(&event, scope.tables(), time)?, time);
                }
            }
        }
        self.note_suspensions(time);
        Some(())
    }

    fn hear(&mut self, root: &Place, event: EventKind<'_>, time: Duration) {
        self.events += 1;
        let at = self.stamp(time);
        self.facts.hear(root, event, at);
        match event {
            EventKind::Choice { step, .. } => self.moments.add_choice(root, step, &self.facts),
            // A `routine!` has no states of its own to show.
            _ if root.routine.is_some() => {}
            EventKind::Entered(state) => {
                self.samples.status.is_finished &= root.is_embedded();
                self.leave(&root.at(state), time);
                self.facts.stay(root.at(state), at).is_exact = true;
            }
            EventKind::Exited(state) => self.leave(&root.at(state), time),
            EventKind::Transition { from, to, cause } => {
                // These are active, even if the record began after they were entered.
                for state in root.graph.ancestors(from).chain([from]) {
                    self.facts.stay(root.at(state), at);
                }
                self.moments
                    .add(root.at(from), root.at(to), cause, at, &self.facts);
            }
            // Its status is not read again if it despawns in this frame.
            EventKind::Done { state, .. } if state.parent.is_none() && !root.is_embedded() => {
                self.samples.status.is_finished = true;
            }
            EventKind::Condition { condition, .. } => {
                self.moments.add_initial(root, condition, &self.facts);
            }
            _ => {}
        }
    }

    /// States can change unobserved, as when a brain is loaded.
    fn take_states(&mut self, active: BTreeSet<Place>, time: Duration) {
        let left = self.facts.stays.keys().filter(|it| !active.contains(it));
        for place in left.cloned().collect::<Vec<_>>() {
            self.leave(&place, time);
        }
        for place in active {
            self.facts.stay(place, self.stamp(time));
        }
        self.note_suspensions(time);
    }

    fn note_suspensions(&mut self, time: Duration) {
        let mut closed = self.facts.closed_gates(&self.root);
        for (place, _, end) in self.suspensions.iter_mut().filter(|it| it.2.is_none()) {
            match closed.iter().position(|(it, _)| *it == place) {
                Some(index) => _ = closed.swap_remove(index),
                None => *end = Some(time),
            }
        }
        for (place, _) in closed {
            push(&mut self.suspensions, SPANS, (place.clone(), time, None));
        }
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
