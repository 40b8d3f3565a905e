//! The turn of a sequence or a branch.

use std::time::Duration;

use braingraph::Execute;

use super::Run;
use super::branch::{Branch, Task};
use crate::chart::{StateId, Step, Target};
use crate::coverage::Situation;

/// What follows a task.
pub enum Flow<'a> {
    /// Go on at once.
    On,
    /// Go on at once, with these steps first.
    Then(&'a [Step]),
    /// Go on with this task in the next turn.
    Yield(Task<'a>),
    /// Leave tasks, up to one that takes this.
    Leave(Exit),
    Goto(&'a Target),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    Fail,
    Break,
    Return(Option<u8>),
}

/// How the turn of a branch ends.
#[derive(Clone, Copy, PartialEq)]
pub enum Stop<'a> {
    Paused,
    Done,
    Left(Exit),
    Goto(&'a Target),
}

/// How the turn of a whole sequence ends.
#[derive(PartialEq)]
pub enum Outcome {
    Paused,
    Ended,
    /// By a `goto`.
    Left,
}

/// What lasts for one turn of a branch.
#[derive(Clone, Copy)]
pub struct Turn {
    pub state: StateId,
    pub dt: Duration,
    pub is_finishing: bool,
    pub left_over: Duration,
}

impl Turn {
    pub fn sleep<'a>(self, length: Duration) -> Flow<'a> {
        Flow::Yield(Task::Sleep(length.saturating_sub(self.left_over)))
    }
}

/// What follows when `step` fails.
pub fn failure(step: &Step) -> Flow<'_> {
    let otherwise = step.otherwise.as_deref();
    otherwise.map_or(Flow::Leave(Exit::Fail), Flow::Then)
}

impl<'a> Run<'_, 'a> {
    /// The sequence's turn in step 4.
    pub fn resume(&mut self, state: StateId, dt: Duration) {
        if self.take_turn(state, dt, false) == Outcome::Ended {
            self.complete(state);
        }
    }

    /// Polls the running commands, and goes on as far as it can without a step that takes time.
    pub fn finish(&mut self, state: StateId) -> Outcome {
        self.take_turn(state, Duration::ZERO, true)
    }

    pub fn is_running_command(&self, state: StateId) -> bool {
        let visit = self.brain.active.get(&state);
        visit.is_some_and(|visit| visit.sequence.is_running_command())
    }

    fn take_turn(&mut self, state: StateId, dt: Duration, is_finishing: bool) -> Outcome {
        let mut turn = Turn {
            state,
            dt,
            is_finishing,
            left_over: Duration::ZERO,
        };
        let mut sequence = std::mem::take(&mut self.visit(state).sequence);
        let stop = self.advance_branch(&mut sequence, &mut turn);
        self.visit(state).sequence = sequence;
        match stop {
            Stop::Paused => Outcome::Paused,
            Stop::Goto(target) => {
                self.going_from = Some(state);
                let arguments = self.arguments(state, target, false);
                self.transition(target, arguments, None);
                Outcome::Left
            }
            Stop::Done | Stop::Left(_) => {
                self.visit(state).failed = Some(stop != Stop::Done);
                Outcome::Ended
            }
        }
    }

    pub fn advance_branch(&mut self, branch: &mut Branch<'a>, turn: &mut Turn) -> Stop<'a> {
        if turn.is_finishing && !branch.is_running_command() {
            self.cover(Situation::BranchStoodStill);
            return Stop::Paused;
        }
        let mut flow = Flow::On;
        loop {
            match flow {
                Flow::Then(steps) => branch.tasks.push(Task::Braces(steps, Vec::new())),
                Flow::Yield(task) => {
                    branch.tasks.push(task);
                    return Stop::Paused;
                }
                Flow::Goto(target) => return Stop::Goto(target),
                Flow::On | Flow::Leave(_) => {}
            }
            self.calls.clone_from(&branch.calls);
            flow = match (branch.tasks.pop(), flow) {
                (None, Flow::Leave(exit)) => return Stop::Left(exit),
                (None, _) => return Stop::Done,
                (Some(task), Flow::Leave(exit)) => self.leave_task(task, exit, branch, turn.state),
                (Some(task), _) => self.work(task, branch, turn),
            };
        }
    }

    fn leave_task(
        &mut self,
        task: Task<'a>,
        exit: Exit,
        branch: &mut Branch<'a>,
        state: StateId,
    ) -> Flow<'a> {
        match (task, exit) {
            (Task::Braces(_, defers), _) if !defers.is_empty() => {
                self.cover(match exit {
                    Exit::Fail => Situation::DeferAtFailure,
                    Exit::Break => Situation::DeferAtBreak,
                    Exit::Return(_) => Situation::DeferAtReturn,
                });
                self.run_defers(state, branch, &defers);
                Flow::Leave(exit)
            }
            (Task::Repeat(..) | Task::Pass(..) | Task::Item(..), Exit::Break) => Flow::On,
            (Task::Cool(arm, time), _) => {
                self.cool_arm(state, branch, arm, time);
                Flow::Leave(exit)
            }
            (Task::Call(step), Exit::Fail) => {
                branch.calls.pop();
                self.cover(Situation::RoutineFailed);
                failure(step)
            }
            (Task::Call(step), Exit::Return(result)) => {
                branch.calls.pop();
                self.calls.clone_from(&branch.calls);
                if let (Some(sink), Some(result)) = (step.sink, result) {
                    self.cover(Situation::ResultStored);
                    self.store(state, sink, result);
                }
                Flow::On
            }
            _ => Flow::Leave(exit),
        }
    }

    fn work(&mut self, task: Task<'a>, branch: &mut Branch<'a>, turn: &mut Turn) -> Flow<'a> {
        let state = turn.state;
        match task {
            Task::Braces([], defers) => {
                if !defers.is_empty() {
                    self.cover(Situation::DeferAtEnd);
                }
                self.run_defers(state, branch, &defers);
                Flow::On
            }
            Task::Braces([step, rest @ ..], defers) => {
                branch.tasks.push(Task::Braces(rest, defers));
                self.begin(step, branch, *turn)
            }
            Task::Begin(step) => self.begin(step, branch, *turn),
            Task::Poll(step, command) => {
                let status = self.world.poll(&command);
                self.after_command(state, step, command, status)
            }
            Task::Sleep(left) if left > turn.dt => {
                Flow::Yield(Task::Sleep(left.saturating_sub(turn.dt)))
            }
            Task::Sleep(left) => {
                turn.left_over = turn.dt.saturating_sub(left);
                Flow::On
            }
            Task::Listen(_, false) => Flow::Yield(task),
            Task::Listen(_, true) | Task::Repeat(..=0, _) => Flow::On,
            Task::Repeat(left, body) => {
                branch.tasks.push(Task::Repeat(left - 1, body));
                Flow::Then(body)
            }
            Task::Pass(tag, condition, body) => {
                let place = (branch.calls.clone(), tag);
                if !self.holds(state, condition) {
                    Flow::On
                } else if self.visit(state).loops_begun.insert(place) {
                    branch.tasks.push(task);
                    Flow::Then(body)
                } else {
                    Flow::Yield(task)
                }
            }
            Task::Item(step, variable, body, position) => {
                let Some(item) = self.item(state, step, position) else {
                    return Flow::On;
                };
                self.assign(state, variable, item);
                branch
                    .tasks
                    .push(Task::Item(step, variable, body, position + 1));
                Flow::Then(body)
            }
            Task::Call(_) => {
                branch.calls.pop();
                Flow::On
            }
            Task::Fork(step, branches) => self.advance_fork(step, branches, branch, turn),
            Task::StartTimer(time) => turn.sleep(self.duration(state, time)),
            Task::Cool(arm, time) => {
                self.cool_arm(state, branch, arm, time);
                Flow::On
            }
            Task::Expire => Flow::Leave(Exit::Fail),
        }
    }
}
