//! `race`, `join` and `timeout`.

use super::Run;
use super::branch::{Branch, Task};
use super::sequence::{Exit, Flow, Stop, Turn, failure};
use crate::chart::{Step, StepKind};
use crate::coverage::{Cause, Situation};

impl<'a> Run<'_, 'a> {
    /// Gives a turn to each of the branches, which `outer` waits for.
    pub fn advance_fork(
        &mut self,
        step: &'a Step,
        mut branches: Vec<Branch<'a>>,
        outer: &mut Branch<'a>,
        turn: &mut Turn,
    ) -> Flow<'a> {
        let is_join = matches!(step.kind, StepKind::Join(_));
        let mut place = 0;
        // Of the branches of a `join` that end in this turn, the last in time has the least left.
        let mut least = std::time::Duration::MAX;
        while place < branches.len() {
            // Time is left over here only in the turn in which the step begins.
            let mut own = *turn;
            let exit = match self.advance_branch(&mut branches[place], &mut own) {
                Stop::Paused => {
                    place += 1;
                    continue;
                }
                Stop::Goto(target) => {
                    outer.tasks.push(Task::Fork(step, branches));
                    return Flow::Goto(target);
                }
                Stop::Done => None,
                Stop::Left(exit) => Some(exit),
            };
            branches.remove(place);
            if is_join && exit.is_none() {
                least = least.min(own.left_over);
                own.left_over = least;
                if !branches.is_empty() {
                    continue;
                }
            }

            turn.left_over = own.left_over;
            if !own.left_over.is_zero() {
                self.cover(Situation::TimeLeftOverFromBranch);
            }
            if turn.is_finishing {
                self.cover(Situation::ForkEndedInFinishing);
            }
            let is_timer = matches!(step.kind, StepKind::Timeout(..)) && place == 1;
            let (cause, flow) = match exit {
                None => (Cause::Race, Flow::On),
                Some(Exit::Fail) if is_timer => (Cause::Timeout, failure(step)),
                Some(Exit::Fail) => (Cause::Failure, failure(step)),
                Some(exit @ Exit::Break) => (Cause::Break, Flow::Leave(exit)),
                Some(exit @ Exit::Return(_)) => (Cause::Return, Flow::Leave(exit)),
            };
            if is_join && exit.is_none() {
                self.cover(Situation::JoinDone);
            }
            self.cut_off_all(turn.state, branches, cause);
            return flow;
        }
        Flow::Yield(Task::Fork(step, branches))
    }
}
