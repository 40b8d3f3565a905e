//! Where each branch of each sequence stands. It is read from the brain, watched or not.

use super::ConditionWhy;
use crate::devtools::host::Subject;
use crate::devtools::place::Place;
use crate::devtools::prelude::*;
use crate::devtools::text;
use crate::devtools::watch::Facts;
use crate::graph::StepKind;
use crate::inspect::{Branch, Frame, Pause, Sequence};

answers! {
    /// Where a sequence stands, or one branch of it.
    pub struct Running {
        /// The id of the state that holds it.
        pub state: String,
        /// The step's id.
        pub step: Option<String>,
        /// The step, as written.
        pub label: Option<&'static str>,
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
    pub(super) fn all(subject: &Subject<'_>, facts: &Facts) -> Vec<Self> {
        let mut all = Vec::new();
        for place in subject.active() {
            let view = place.view(subject.brain.view());
            if let Some(Sequence::Paused(branch)) = view.and_then(|it| it.sequence(place.state)) {
                Self::list(&place, &branch, Vec::new(), facts, &mut all);
            }
        }
        all
    }

    fn list(
        place: &Place,
        branch: &Branch<'_>,
        mut within: Vec<OuterStep>,
        facts: &Facts,
        all: &mut Vec<Self>,
    ) {
        let Some((last, calls)) = branch.frames.split_last() else {
            return;
        };
        within.extend(calls.iter().map(|it| OuterStep::new(place, it, facts)));
        let here = OuterStep::new(place, last, facts);
        if let Pause::Branches { branches, left } = &branch.pause {
            let is_numbered = !last.step.kind.branches().is_empty();
            for (number, inner) in (1..).zip(branches) {
                let Some(inner) = inner else { continue };
                let mut within = within.clone();
                within.push(OuterStep {
                    branch: is_numbered.then_some(number),
                    time_left: left.map(|left| left.as_secs_f64()),
                    ..here.clone()
                });
                Self::list(place, inner, within, facts, all);
            }
            return;
        }

        let condition = match last.step.kind {
            StepKind::WaitUntil(condition) => Some(condition),
            StepKind::Loop { condition, .. } | StepKind::WaitOn { condition, .. } => condition,
            _ => None,
        };
        let evaluation = condition.and_then(|it| facts.evaluation(&place.reading(last.graph), it));
        all.push(Self {
            state: place.id(),
            step: Some(here.step),
            label: Some(here.label),
            line: Some(here.line),
            since: here.since,
            command: match branch.pause {
                Pause::Command(command) => Some(text::debug(command)),
                _ => None,
            },
            condition: evaluation.map(ConditionWhy::heard),
            time_left: match branch.pause {
                Pause::Time(left) => Some(left.as_secs_f64()),
                _ => None,
            },
            within,
        });
    }
}

impl OuterStep {
    fn new(place: &Place, frame: &Frame<'_>, facts: &Facts) -> Self {
        let (place, step) = (place.reading(frame.graph), frame.step);
        Self {
            step: place.step_id(step),
            label: step.label,
            line: step.line,
            since: facts.arrival(&place, step).map(|it| it.as_secs_f64()),
            branch: None,
            time_left: None,
        }
    }
}
