//! An agent's last transitions.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::sync::Arc;
use core::time::Duration;

use super::facts::{Evaluation, Facts, Stamp};
use super::happenings::push;
use super::samples::Cooldowns;
use crate::graph::{Condition, Step};
use crate::observer::Cause;
use crate::std_prelude::*;
use crate::view::place::Place;

const KEPT: usize = 64;
/// An agent flip-flops if two states or more were each left this often within the window.
const FLIPS: usize = 3;
pub const FLIP_WINDOW: Duration = Duration::from_secs(1);

#[derive(Debug, Default)]
pub struct Moments {
    pub kept: VecDeque<Moment>,
    /// How many transitions there have been.
    pub count: u64,
    /// How many rows of calls.
    calls: u64,
}

/// A transition, all that was known as it began, and how the entry of its target went on.
#[derive(Debug)]
pub struct Moment {
    pub number: u64,
    pub time: Duration,
    pub from: Place,
    pub to: Place,
    pub cause: Cause,
    /// Its choices are the first that the target made, in place of those of an earlier stay.
    pub facts: Facts,
    /// The `initial if` lines that were read.
    pub initials: Vec<(Place, Evaluation)>,
    /// As they were at the end of the frame.
    pub blackboard: Arc<[String]>,
    pub cooldowns: Cooldowns,
    at: Stamp,
    call: u64,
    has_frame_ended: bool,
}

impl Moments {
    /// None are kept, and their numbers go on.
    pub fn emptied(&self) -> Self {
        Self {
            kept: VecDeque::new(),
            ..*self
        }
    }

    pub fn begin_calls(&mut self) {
        self.calls += 1;
    }

    pub fn add(&mut self, from: Place, to: Place, cause: Cause, at: Stamp, known: &Facts) {
        let mut facts = known.clone();
        // A choice in a state that is being left may be what led here.
        (facts.choices)
            .retain(|_, it| !to.contains(&it.place) || known.stays.contains_key(&it.place));
        self.count += 1;
        let moment = Moment {
            number: self.count,
            time: at.time,
            from,
            to,
            cause,
            facts,
            initials: Vec::new(),
            blackboard: Arc::default(),
            cooldowns: Cooldowns::default(),
            at,
            call: self.calls,
            has_frame_ended: false,
        };
        push(&mut self.kept, KEPT, moment);
    }

    /// Takes a choice that has just been made. A state that a signal entered makes it a tick later.
    pub fn add_choice(&mut self, root: &Place, step: &Step, known: &Facts) {
        let key = root.path(step.index);
        let Some(choice) = known.choices.get(&key) else {
            return;
        };
        let recent = self
            .kept
            .iter_mut()
            .rev()
            .take_while(|it| it.call + 1 >= self.calls);
        for (age, moment) in recent.enumerate() {
            // A routine's steps do not say who called them.
            let is_its = moment.to.contains(&choice.place) || age == 0 && step.routine.is_some();
            let earlier = moment.facts.choices.get(&key);
            let is_cause = matches!(moment.cause, Cause::Goto(_))
                && earlier.is_some_and(|it| it.at.time == moment.time);
            if is_its && !is_cause && earlier.is_none_or(|it| it.at.order < moment.at.order) {
                moment.facts.choices.insert(key.clone(), choice.clone());
            }
        }
    }

    /// Takes a condition that has just been evaluated, if it is of an `initial` line.
    pub fn add_initial(&mut self, root: &Place, condition: &Condition, known: &Facts) {
        let Some(moment) = self.kept.back_mut().filter(|it| it.call == self.calls) else {
            return;
        };
        let reads = |place: &&Place| {
            (place.state.initial.iter()).any(|it| it.condition == Some(condition.index))
                && place.hosts() == root.hosts()
        };
        if let Some(place) = known.stays.keys().find(reads)
            && let Some(evaluation) = known.evaluation(place, condition.index)
        {
            moment.initials.push((place.clone(), evaluation.clone()));
        }
    }

    /// Whether that transition has happened, and the calls that could add its choice are over.
    pub fn is_complete(&self, number: u64) -> bool {
        let mut later = self.kept.iter().rev().take_while(|it| it.number >= number);
        self.count >= number && later.all(|it| it.number > number || it.call < self.calls)
    }

    /// The time of those that still lack their blackboard and cooldowns.
    pub fn unfinished_frame(&self) -> Option<Duration> {
        Some(self.kept.back().filter(|it| !it.has_frame_ended)?.time)
    }

    pub fn end_frame(&mut self, blackboard: &Arc<[String]>, cooldowns: &Cooldowns) {
        for moment in self
            .kept
            .iter_mut()
            .rev()
            .take_while(|it| !it.has_frame_ended)
        {
            (moment.blackboard, moment.cooldowns) = (blackboard.clone(), cooldowns.clone());
            moment.has_frame_ended = true;
        }
    }

    /// If the agent flip-flops: the states between which, each with the times at which it was left.
    pub fn flips(&self, now: Duration) -> Option<BTreeMap<&Place, Vec<Duration>>> {
        let recent = self.kept.iter().rev();
        let recent = recent.take_while(|it| now.saturating_sub(it.time) < FLIP_WINDOW);
        let mut exits = BTreeMap::<&Place, Vec<Duration>>::new();
        for moment in recent.filter(|it| it.from != it.to && !matches!(it.cause, Cause::Forced)) {
            exits.entry(&moment.from).or_default().push(moment.time);
        }
        exits.retain(|_, times| times.len() >= FLIPS);
        (exits.len() > 1).then_some(exits)
    }
}
