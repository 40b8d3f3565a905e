//! How each step begins.

use std::time::Duration;

use braingraph::{Answer, Execute, Status};

use super::Run;
use super::branch::{Branch, Task};
use super::sequence::{Exit, Flow, Turn, failure};
use crate::chart::{Item, ROOT, Routine, Sink, StateId, Step, StepKind, Time, Value};
use crate::coverage::Situation;

impl<'a> Run<'_, 'a> {
    pub fn begin(&mut self, step: &'a Step, branch: &mut Branch<'a>, turn: Turn) -> Flow<'a> {
        if turn.is_finishing && takes_time(step) {
            return Flow::Yield(Task::Begin(step));
        }
        self.reach(Item::Step(step.tag));
        let state = turn.state;
        let task = match &step.kind {
            StepKind::Repeat(count, body) => {
                self.read_argument(state, step.mentions_params);
                Task::Repeat(self.world.echo(*count), body)
            }
            StepKind::Loop(condition, body) => Task::Pass(step.tag, condition.as_ref(), body),
            StepKind::For(variable, body) => Task::Item(step, *variable, body, 0),
            StepKind::Race(branches) | StepKind::Join(branches) => {
                let branches = branches
                    .iter()
                    .map(|steps| Branch::new(steps, &branch.calls));
                Task::Fork(step, branches.collect())
            }
            StepKind::Timeout(time, body) => {
                let timer = Branch {
                    tasks: vec![Task::Expire, Task::StartTimer(*time)],
                    calls: branch.calls.clone(),
                };
                Task::Fork(step, vec![Branch::new(body, &branch.calls), timer])
            }
            StepKind::Defer(block) => {
                self.world.defer(block.tag);
                let Some(Task::Braces(_, defers)) = branch.tasks.last_mut() else {
                    unreachable!("a step is between braces");
                };
                defers.push(block);
                return Flow::On;
            }
            StepKind::Call(routine, values) => {
                let routine = &self.chart.routines[*routine];
                self.enter_routine(step, routine, values, branch, turn);
                Task::Braces(&routine.steps, Vec::new())
            }
            StepKind::Pick(picker, arms) => {
                let Some(place) = self.pick(state, step.tag, *picker, arms) else {
                    return failure(step);
                };
                let arm = &arms[place];
                branch
                    .tasks
                    .extend(arm.cooldown.map(|time| Task::Cool(arm.tag, time)));
                Task::Braces(&arm.steps, Vec::new())
            }
            _ => return self.begin_simple(step, turn),
        };
        branch.tasks.push(task);
        Flow::On
    }

    /// The steps that add no task to their branch unless they pause.
    fn begin_simple(&mut self, step: &'a Step, turn: Turn) -> Flow<'a> {
        let state = turn.state;
        match &step.kind {
            StepKind::Rust(block) => {
                self.run_block(state, Some(block));
                Flow::On
            }
            StepKind::Run => {
                self.read_argument(state, step.mentions_params);
                let command = self.world.command(step.tag);
                let status = self.world.start(&command);
                self.after_command(state, step, command, status)
            }
            StepKind::Wait(time) => turn.sleep(self.duration(state, *time)),
            StepKind::WaitBetween(low, high) => turn.sleep(self.between(state, *low, *high)),
            StepKind::WaitUntil(condition) => {
                if self.holds(state, Some(condition)) {
                    Flow::On
                } else {
                    Flow::Yield(Task::Begin(step))
                }
            }
            StepKind::WaitOn(listener) => Flow::Yield(Task::Listen(listener, false)),
            StepKind::If(condition, then, otherwise) => {
                let is_true = self.holds(state, Some(condition));
                Flow::Then(if is_true { then } else { otherwise })
            }
            StepKind::Let(value) => {
                let value = self.evaluate(state, *value);
                self.take(state, step, Some(value))
            }
            StepKind::Try(value) => {
                let input = self.input(state, *value);
                let value = self.world.option(input);
                self.take(state, step, value)
            }
            StepKind::Break => Flow::Leave(Exit::Break),
            StepKind::Fail => Flow::Leave(Exit::Fail),
            StepKind::Return(value) => {
                Flow::Leave(Exit::Return(value.map(|value| self.evaluate(state, value))))
            }
            StepKind::Goto(target) if self.is_blocked(state, target, Situation::GotoBlocked) => {
                Flow::Leave(Exit::Fail)
            }
            StepKind::Goto(target) => Flow::Goto(target),
            _ => unreachable!("`begin` has the others"),
        }
    }

    fn enter_routine(
        &mut self,
        step: &'a Step,
        routine: &Routine,
        values: &[Value],
        branch: &mut Branch<'a>,
        turn: Turn,
    ) {
        let state = turn.state;
        // All the arguments are one piece of Rust.
        self.read_argument(state, values.iter().any(|value| value.mentions_params));
        let values: Vec<_> = values
            .iter()
            .map(|&value| self.world.value(self.origin(state, value)))
            .collect();
        branch.tasks.push(Task::Call(step));
        branch.calls.push(step.tag);
        self.calls.push(step.tag);
        for (&argument, value) in routine.arguments.iter().zip(values) {
            self.assign(state, argument, value);
        }

        let chart = self.chart;
        let is_in_region = chart.lineage(state).any(|outer| chart.is_parallel(outer));
        let situations = [
            (
                routine.signature.owner.is_some(),
                Situation::OwnRoutineCalled,
            ),
            (
                routine.signature.owner.is_none(),
                Situation::ExportedRoutineCalled,
            ),
            (branch.calls.len() > 1, Situation::CallInRoutine),
            (is_in_region, Situation::CallInRegion),
            (chart.root_of(state) != ROOT, Situation::CallInEmbeddedBrain),
            (turn.is_finishing, Situation::CallInFinishing),
        ];
        for (_, situation) in situations.into_iter().filter(|pair| pair.0) {
            self.cover(situation);
        }
    }

    fn between(&mut self, state: StateId, low: Time, high: Time) -> Duration {
        let (low, high) = (self.duration(state, low), self.duration(state, high));
        let extra = (high.saturating_sub(low).as_nanos() * u128::from(self.world.draw())) >> 32;
        low + Duration::from_nanos(extra.try_into().unwrap())
    }

    /// Reads the list of a `for` anew.
    pub fn item(&mut self, state: StateId, step: &Step, position: usize) -> Option<u8> {
        self.read_argument(state, step.mentions_params);
        let list = self.world.list(());
        if position > list.len() {
            self.cover(Situation::ListShrank);
        }
        list.get(position).copied()
    }

    pub fn after_command(
        &mut self,
        state: StateId,
        step: &'a Step,
        command: u32,
        status: Status,
    ) -> Flow<'a> {
        match (status, step.sink) {
            (Status::Running, _) => Flow::Yield(Task::Poll(step, command)),
            (Status::Failed, _) => failure(step),
            (Status::Done, None) => Flow::On,
            (Status::Done, Some(sink)) => {
                let answer = self.world.answer(&command);
                self.cover(match (answer, sink) {
                    (None, _) => Situation::NoAnswer,
                    (_, Sink::Let(_)) => Situation::AnswerToLet,
                    (_, Sink::Variable(_)) => Situation::AnswerToVariable,
                    (_, Sink::Count) => Situation::AnswerToBlackboard,
                });
                self.take(state, step, answer)
            }
        }
    }

    /// Stores the step's value, or fails without one.
    fn take(&mut self, state: StateId, step: &'a Step, value: Option<u8>) -> Flow<'a> {
        let Some(value) = value else {
            return failure(step);
        };
        self.store(state, step.sink.unwrap(), value);
        Flow::On
    }
}

/// Whether a sequence that is finishing stops before `step`.
fn takes_time(step: &Step) -> bool {
    matches!(
        step.kind,
        StepKind::Run
            | StepKind::Wait(_)
            | StepKind::WaitBetween(..)
            | StepKind::WaitOn(_)
            | StepKind::Race(_)
            | StepKind::Join(_)
            | StepKind::Timeout(..)
    )
}
