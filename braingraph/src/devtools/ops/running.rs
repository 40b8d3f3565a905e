//! Where each branch of each sequence stands.

use core::time::Duration;

use super::condition::ConditionWhy;
use crate::devtools::history::{Branch, Log, PausedStep};
use crate::graph::StepKind;
use crate::std_prelude::*;

answers! {
    /// Where a sequence stands, or one branch of it.
    pub struct Running {
        /// The id of the state that holds it.
        pub state: String,
        /// The step's id.
        pub step: Option<String>,
        /// The step, as written.
        pub label: Option<&'static str>,
        /// Its source file.
        pub file: &'static str,
        /// Its source line.
        pub line: Option<u32>,
        /// When the sequence came to it, if that was heard.
        pub since: Option<f64>,
        /// The command that the game is carrying out.
        pub command: Option<String>,
        /// What a `wait until`, a `while` or the `if` of a `wait on` last found.
        pub condition: Option<ConditionWhy>,
        /// What is left of a `wait`.
        pub time_left: Option<f64>,
        /// The stack of calls, with each `race`, `join` and `timeout` on the way, outermost first.
        pub within: Vec<OuterStep>,
    }

    /// A `call`, `race`, `join` or `timeout` that is waiting for the steps in it.
    pub struct OuterStep {
        /// The step's id.
        pub step: String,
        /// The step, as written.
        pub label: &'static str,
        /// Its source line.
        pub line: u32,
        /// When the sequence came to it, if that was heard.
        pub since: Option<f64>,
        /// Which branch of a `race` or a `join` this is, from 1.
        pub branch: Option<usize>,
        /// What is left of a `timeout`.
        pub time_left: Option<f64>,
    }
}

impl Running {
    pub(super) fn all(log: &Log, now: Duration) -> Vec<Self> {
        // Branches are not read again after the calls in which an agent despawns.
        let is_active = |it: &&Branch| log.facts.stays.contains_key(&it.last.place);
        let branches = log.samples.branches.iter().filter(is_active);
        branches.map(|it| Self::new(it, log, now)).collect()
    }

    fn new(
        Branch {
            within,
            last,
            command,
        }: &Branch,
        log: &Log,
        now: Duration,
    ) -> Self {
        let condition = match last.step.kind {
            StepKind::WaitUntil(condition) => Some(condition),
            StepKind::Loop { condition, .. } | StepKind::WaitOn { condition, .. } => condition,
            _ => None,
        };
        let evaluation = condition.and_then(|it| log.facts.evaluation(&last.place, it));
        let here = OuterStep::new(last, log, now);
        Self {
            state: last.place.id(),
            step: Some(here.step),
            label: Some(here.label),
            file: last.place.tables().file,
            line: Some(here.line),
            since: here.since,
            command: command.clone(),
            condition: evaluation.map(ConditionWhy::heard),
            time_left: here.time_left,
            within: within
                .iter()
                .map(|it| OuterStep::new(it, log, now))
                .collect(),
        }
    }
}

impl OuterStep {
    fn new(paused: &PausedStep, log: &Log, now: Duration) -> Self {
        let PausedStep { place, step, .. } = paused;
        let left = |countdown| log.time_left(countdown, log.is_suspended(place), now);
        Self {
            step: place.step_id(step),
            label: step.label,
            line: step.line,
            since: log.facts.arrival(place, step).map(|it| it.as_secs_f64()),
            branch: paused.branch,
            time_left: paused.countdown.map(|it| left(it).as_secs_f64()),
        }
    }
}
