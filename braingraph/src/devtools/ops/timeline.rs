//! What an agent has done.

use core::time::Duration;

use super::operation::Operation;
use crate::devtools::error::Result;
use crate::devtools::history::{Action, History, Log, Moment};
use crate::devtools::session::Session;
use crate::observer::Cause;
use crate::recording::event::Progress;
use crate::std_prelude::*;
use crate::view::place::Place;

requests! {
    /// Gives an agent's last 64 transitions with their causes, and its last 256 of each of these: stays in
    /// states, stuns, signals, commands, and changes of its blackboard and variables.
    pub struct GetTimeline {
        /// The agent's id or name, from `list_agents`.
        pub agent: String,
        /// In a recording, the moment to look at. The default is its end.
        pub time: Option<f64>,
    }
}

answers! {
    /// An agent's recent past.
    pub struct Timeline {
        /// The time that it runs to. For an agent that has despawned, that of the despawn.
        pub time: f64,
        /// Nothing is known of what it did before this time.
        pub watched_since: f64,
        /// Oldest first.
        pub transitions: Vec<Transition>,
        /// The stays that have ended, in that order, and then those that go on.
        pub spans: Vec<Span>,
        /// The times for which a gate suspended a state, or with an empty `state` the whole brain.
        pub suspensions: Vec<Span>,
        /// Its signals and commands, oldest first.
        pub activity: Vec<Activity>,
        /// Oldest first. A value is read once a frame, after the agent's calls.
        pub changes: Vec<ValueChange>,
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
        /// The source file of the brain that it was made in.
        pub file: &'static str,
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

    /// A signal that came, or what became of a command.
    pub struct Activity {
        /// When.
        pub time: f64,
        /// What happened.
        pub kind: ActivityKind,
        /// The `Debug` text of the signal or the command.
        pub value: String,
        /// The id of the state that ran the command.
        pub state: Option<String>,
    }

    /// What happened to a signal or a command.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum ActivityKind {
        /// A signal came, and a rule or a `wait on` took it.
        Signal,
        /// A signal came, and was dropped.
        UnhandledSignal,
        /// A command was started.
        Started,
        /// It ended well.
        Done,
        /// It failed.
        Failed,
        /// The brain cancelled it.
        Cancelled,
    }

    /// A new value of a field of the blackboard, or of a variable.
    pub struct ValueChange {
        /// When.
        pub time: f64,
        /// The id of a variable's state. A field has none.
        pub state: Option<String>,
        /// Its name.
        pub name: &'static str,
        /// Its `Debug` text from then on.
        pub value: String,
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
            file: moment.from.graph.file,
            line,
        }
    }
}

fn activity(log: &Log) -> Vec<Activity> {
    use ActivityKind::{Cancelled, Done, Failed, Signal, Started, UnhandledSignal};

    let all = log.happenings.in_order().into_iter().flat_map(|it| {
        let (kinds, place): (&[_], _) = match &it.action {
            Action::Signal { is_handled: true } => (&[Signal], None),
            Action::Signal { is_handled: false } => (&[UnhandledSignal], None),
            Action::Command(place, progress) => {
                let kinds: &[_] = match progress {
                    Progress::Started => &[Started],
                    Progress::DoneAtOnce => &[Started, Done],
                    Progress::FailedAtOnce => &[Started, Failed],
                    Progress::Done => &[Done],
                    Progress::Failed => &[Failed],
                    Progress::Cancelled => &[Cancelled],
                };
                (kinds, Some(place))
            }
        };
        kinds.iter().map(move |&kind| Activity {
            time: it.time.as_secs_f64(),
            kind,
            value: it.text.clone(),
            state: place.map(Place::id),
        })
    });
    all.collect()
}

impl Operation for GetTimeline {
    type Answer = Timeline;

    fn answer(self, session: &mut Session<'_>) -> Result<Timeline> {
        let time = session.time(self.time)?;
        let History { log, now, .. } = session.history(&self.agent, time, None)?;
        let span = |place: &Place, from: Duration, to: Option<Duration>| Span {
            state: place.id(),
            depth: place.depth(),
            leaf: place.is_leaf(),
            from: from.as_secs_f64(),
            to: to.or(log.despawned).map(|to| to.as_secs_f64()),
        };
        let ended = log
            .spans
            .iter()
            .map(|(it, from, to)| span(it, *from, Some(*to)));
        let stays = log.facts.stays.iter().filter(|(it, _)| !it.is_root());
        let open = stays.map(|(place, stay)| span(place, stay.since.time, None));
        let changes = log.happenings.changes.iter().map(|it| ValueChange {
            time: it.time.as_secs_f64(),
            state: it.place.as_ref().map(Place::id),
            name: it.name,
            value: it.value.clone(),
        });
        Ok(Timeline {
            time: now.as_secs_f64(),
            watched_since: log.since.as_secs_f64(),
            transitions: log.moments.kept.iter().map(Transition::new).collect(),
            spans: ended.chain(open).collect(),
            suspensions: (log
                .suspensions
                .iter()
                .map(|(it, from, to)| span(it, *from, *to)))
            .collect(),
            activity: activity(log),
            changes: changes.collect(),
        })
    }
}
