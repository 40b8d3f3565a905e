//! The requests that the game has begun on, and answers in a later frame.

use super::client::Job;
use super::live::Wait;
use super::session::Session;
use crate::std_prelude::*;

/// The most requests that wait. Any more are answered with what is known.
const MOST_WAITING: usize = 64;

#[derive(Default)]
pub(super) struct Waiting(Vec<Begun>);

struct Begun {
    job: Box<dyn Job>,
    wait: Wait,
    /// Its share of the frames that are still to be played.
    steps: u32,
}

impl Waiting {
    /// Begins on a request, and answers it unless it must wait.
    pub fn begin(&mut self, job: Box<dyn Job>, session: &mut Session<'_>) {
        let steps = |session: &mut Session<'_>| session.live().map_or(0, |it| it.control.steps);
        let before = steps(session);
        // A pause has ended the steps that were under way, so later frames are not theirs.
        if before == 0 {
            self.answer_those_due(session);
        }
        let Some(wait) = job.begin(session) else {
            return;
        };
        let steps = steps(session).saturating_sub(before);
        let begun = Begun { job, wait, steps };
        if begun.is_over(session) || self.0.len() == MOST_WAITING {
            begun.job.finish(session);
        } else {
            self.0.push(begun);
        }
    }

    pub fn answer_those_due(&mut self, session: &mut Session<'_>) {
        let is_due = |it: &Begun, session: &mut Session<'_>| {
            it.job.ticket().is_stopped() || it.is_over(session)
        };
        while let Some(index) = self.0.iter().position(|it| is_due(it, session)) {
            let Begun { job, steps, .. } = self.0.remove(index);
            if let Ok(live) = session.live() {
                live.control.steps = live.control.steps.saturating_sub(steps);
                live.control.played_for_answer = job.ticket().played();
            }
            job.finish(session);
        }
    }

    /// Counts a frame for the oldest step that has any left.
    pub fn count_frame(&mut self) {
        if let Some(begun) = self.0.iter_mut().find(|it| it.steps > 0) {
            begun.steps -= 1;
            begun.job.ticket().count_frame();
        }
    }
}

impl Begun {
    fn is_over(&self, session: &mut Session<'_>) -> bool {
        session.live().is_ok_and(|it| self.wait.is_over(it))
    }
}
