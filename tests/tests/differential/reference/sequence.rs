//! Sequences, as a stack of what is left to do.

use std::collections::BTreeSet;
use std::time::Duration;

use braingraph::{Execute, Status};

use super::Run;
use crate::chart::{Condition, Item, StateId, Step, StepKind, Tag};

#[derive(Clone, Copy)]
pub enum Task<'a> {
    Begin(&'a Step),
    /// A running command, and its `else`.
    Poll(Tag, Option<&'a [Step]>),
    /// The time that is left of a `wait`.
    Sleep(Duration),
    /// The passes that are left of a `repeat`.
    Repeat(i32, &'a [Step]),
    /// The next pass of a `loop` or a `while`.
    Pass(Tag, Option<&'a Condition>, &'a [Step]),
}

enum Flow<'a> {
    /// Go on at once, with these steps first.
    Then(&'a [Step]),
    /// Go on with this task in the next turn.
    Yield(Task<'a>),
    Fail,
    Goto(StateId),
}

const ON: Flow<'_> = Flow::Then(&[]);

/// How a turn ends.
#[derive(PartialEq)]
pub enum Outcome {
    Paused,
    Ended,
    /// By a `goto`.
    Left,
}

/// What lasts for one turn of a sequence.
struct Turn {
    state: StateId,
    dt: Duration,
    is_finishing: bool,
    left_over: Duration,
    loops_begun: BTreeSet<Tag>,
}

/// In the order of a stack.
pub fn tasks(steps: &[Step]) -> impl Iterator<Item = Task<'_>> {
    steps.iter().rev().map(Task::Begin)
}

impl<'a> Run<'_, 'a> {
    /// The sequence's turn in step 4.
    pub fn resume(&mut self, state: StateId, dt: Duration) {
        if self.take_turn(state, dt, false) == Outcome::Ended {
            self.complete(state);
        }
    }

    /// Polls the running command, and goes on as far as it can without a `run` or a timed `wait`.
    pub fn finish(&mut self, state: StateId) -> Outcome {
        self.take_turn(state, Duration::ZERO, true)
    }

    pub fn is_running_command(&self, state: StateId) -> bool {
        let visit = self.brain.active.get(&state);
        visit.is_some_and(|visit| matches!(visit.tasks.last(), Some(Task::Poll(..))))
    }

    fn take_turn(&mut self, state: StateId, dt: Duration, is_finishing: bool) -> Outcome {
        let mut turn = Turn {
            state,
            dt,
            is_finishing,
            left_over: Duration::ZERO,
            loops_begun: BTreeSet::new(),
        };
        let failed = loop {
            let Some(task) = self.visit(state).tasks.pop() else {
                break false;
            };
            match self.work(task, &mut turn) {
                Flow::Then(steps) => self.visit(state).tasks.extend(tasks(steps)),
                Flow::Yield(task) => {
                    self.visit(state).tasks.push(task);
                    return Outcome::Paused;
                }
                Flow::Goto(target) => {
                    self.transition(target, None, None);
                    return Outcome::Left;
                }
                Flow::Fail => break true,
            }
        };
        self.visit(state).failed = Some(failed);
        Outcome::Ended
    }

    fn work(&mut self, task: Task<'a>, turn: &mut Turn) -> Flow<'a> {
        let state = turn.state;
        match task {
            Task::Begin(step) => self.begin(step, turn),
            Task::Poll(command, otherwise) => {
                after_command(self.world.poll(&command), command, otherwise)
            }
            Task::Sleep(left) if left > turn.dt => {
                Flow::Yield(Task::Sleep(left.saturating_sub(turn.dt)))
            }
            Task::Sleep(left) => {
                turn.left_over = turn.dt.saturating_sub(left);
                ON
            }
            Task::Repeat(..=0, _) => ON,
            Task::Repeat(left, body) => {
                self.visit(state).tasks.push(Task::Repeat(left - 1, body));
                Flow::Then(body)
            }
            Task::Pass(tag, condition, body) => {
                if !self.holds(state, condition) {
                    ON
                } else if turn.loops_begun.insert(tag) {
                    self.visit(state).tasks.push(task);
                    Flow::Then(body)
                } else {
                    Flow::Yield(task)
                }
            }
        }
    }

    fn begin(&mut self, step: &'a Step, turn: &mut Turn) -> Flow<'a> {
        let takes_time = matches!(
            step.kind,
            StepKind::Run(_) | StepKind::Wait(_) | StepKind::WaitBetween(..)
        );
        if turn.is_finishing && takes_time {
            return Flow::Yield(Task::Begin(step));
        }
        self.reach(Item::Step(step.tag));
        let (state, left_over) = (turn.state, turn.left_over);
        let sleep = |length: Duration| Flow::Yield(Task::Sleep(length.saturating_sub(left_over)));
        match &step.kind {
            StepKind::Rust(block) => {
                self.run_block(state, Some(block));
                ON
            }
            StepKind::Run(otherwise) => {
                self.read_argument(state, step.mentions_params);
                let command = self.world.echo(step.tag);
                after_command(self.world.start(&command), command, otherwise.as_deref())
            }
            StepKind::Wait(time) => sleep(self.duration(state, *time)),
            StepKind::WaitBetween(low, high) => {
                let (low, high) = (self.duration(state, *low), self.duration(state, *high));
                let extra =
                    (high.saturating_sub(low).as_nanos() * u128::from(self.world.draw())) >> 32;
                sleep(low + Duration::from_nanos(extra.try_into().unwrap()))
            }
            StepKind::WaitUntil(condition) => {
                if self.holds(state, Some(condition)) {
                    ON
                } else {
                    Flow::Yield(Task::Begin(step))
                }
            }
            StepKind::If(condition, then, otherwise) => {
                Flow::Then(if self.holds(state, Some(condition)) {
                    then
                } else {
                    otherwise
                })
            }
            StepKind::Repeat(count, body) => {
                self.read_argument(state, step.mentions_params);
                self.work(Task::Repeat(self.world.echo(*count), body), turn)
            }
            StepKind::Loop(condition, body) => {
                self.work(Task::Pass(step.tag, condition.as_ref(), body), turn)
            }
            StepKind::Break => {
                while let Some(Task::Begin(_)) = self.visit(state).tasks.pop() {}
                ON
            }
            StepKind::Pick(picker, arms, otherwise) => {
                match self.pick(state, step.tag, *picker, arms) {
                    Some(arm) => Flow::Then(&arms[arm].steps),
                    None => otherwise.as_deref().map_or(Flow::Fail, Flow::Then),
                }
            }
            StepKind::Goto(target) => Flow::Goto(*target),
        }
    }
}

fn after_command(status: Status, command: Tag, otherwise: Option<&[Step]>) -> Flow<'_> {
    match status {
        Status::Running => Flow::Yield(Task::Poll(command, otherwise)),
        Status::Done => ON,
        Status::Failed => otherwise.map_or(Flow::Fail, Flow::Then),
    }
}
