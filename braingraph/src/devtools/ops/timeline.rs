//! What an agent has done.

use core::time::Duration;

use super::Operation;
use crate::devtools::error::Result;
use crate::devtools::place::Place;
use crate::devtools::prelude::*;
use crate::devtools::session::Session;
use crate::devtools::watch::Moment;
use crate::observer::Cause;

requests! {
    /// Gives an agent's last 64 transitions with their causes, and its last 256 stays in states.
    pub struct GetTimeline {
        /// The agent's id or name, from `list_agents`.
        pub agent: String,
    }
}

answers! {
    /// An agent's recent past.
    pub struct Timeline {
        /// The time now.
        pub time: f64,
        /// Nothing is known of what it did before this time.
        pub watched_since: f64,
        /// Oldest first.
        pub transitions: Vec<Transition>,
        /// The stays that have ended, in that order, and then those that go on.
        pub spans: Vec<Span>,
    }

    /// A transition that was made.
    pub struct Transition {
        /// What `explain` takes as `transition`.
        pub number: u64,
        /// When.
        pub time: f64,
        /// The id of the innermost state that it left.
        pub from: String,
        /// The id of its target.
        pub to: String,
        /// The rule or `goto` as written, or `force`.
        pub cause: &'static str,
        /// The rule's id.
        pub rule: Option<String>,
        /// The source line of the rule or `goto`.
        pub line: Option<u32>,
    }

    /// A stay in a state.
    pub struct Span {
        /// The state's id.
        pub state: String,
        /// How many states are around it, without the roots.
        pub depth: usize,
        /// Whether it has no states inside it.
        pub leaf: bool,
        /// When it was entered, or first seen.
        pub from: f64,
        /// When it was left.
        pub to: Option<f64>,
    }
}

impl Transition {
    pub(super) fn new(moment: &Moment) -> Self {
        let (rule, line) = match moment.cause {
            Cause::Rule(rule) => (Some(moment.from.rule_id(rule)), Some(rule.line)),
            Cause::Goto(step) => (None, Some(step.line)),
            Cause::Forced => (None, None),
        };
        Self {
            number: moment.number,
            time: moment.time.as_secs_f64(),
            from: moment.from.id(),
            to: moment.to.id(),
            cause: moment.cause.label(),
            rule,
            line,
        }
    }
}

impl Operation for GetTimeline {
    type Answer = Timeline;

    fn answer(self, session: &mut Session<'_>) -> Result<Timeline> {
        let (key, now) = (session.agent(&self.agent)?, session.recorder.now);
        session.guide.read(&key, |subject| {
            let log = session.recorder.watch(subject);
            let span = |place: &Place, from: Duration, to: Option<Duration>| Span {
                state: place.id(),
                depth: place.depth(log.root.graph),
                leaf: place.is_leaf(),
                from: from.as_secs_f64(),
                to: to.map(|to| to.as_secs_f64()),
            };
            let ended = log
                .spans
                .iter()
                .map(|(it, from, to)| span(it, *from, Some(*to)));
            let stays = log.facts.stays.iter().filter(|(it, _)| !it.is_root());
            let open = stays.map(|(place, stay)| span(place, stay.since.time, None));
            Timeline {
                time: now.as_secs_f64(),
                watched_since: log.since.as_secs_f64(),
                transitions: log.moments.iter().map(Transition::new).collect(),
                spans: ended.chain(open).collect(),
            }
        })
    }
}
