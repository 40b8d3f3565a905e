//! A sequence or a branch in progress, as a stack of tasks, and how it is cut off.

use std::time::Duration;

use braingraph::Execute;

use super::Run;
use super::cooldown::Owner;
use crate::chart::{Block, Condition, Listener, StateId, Step, Tag, Time, Variable};
use crate::coverage::{Cause, Situation, Work};

#[derive(Clone, Default)]
pub struct Branch<'a> {
    /// The innermost is last.
    pub tasks: Vec<Task<'a>>,
    /// The `call` steps that it is inside, from the outside in.
    pub calls: Vec<Tag>,
}

#[derive(Clone)]
pub enum Task<'a> {
    /// The steps that are left between two braces, and the `defer`s that were reached there.
    Braces(&'a [Step], Vec<&'a Block>),
    /// A step that is yet to begin, or a `wait until` that is to be tested again.
    Begin(&'a Step),
    /// A `run`, and its running command.
    Poll(&'a Step, u32),
    /// The time that is left of a `wait`.
    Sleep(Duration),
    /// A `wait on`, and whether it has its signal.
    Listen(&'a Listener, bool),
    /// The passes that are left of a `repeat`.
    Repeat(i32, &'a [Step]),
    /// The next pass of a `loop` or a `while`.
    Pass(Tag, Option<&'a Condition>, &'a [Step]),
    /// The next pass of a `for`, and its position in the list.
    Item(&'a Step, Variable, &'a [Step], usize),
    /// The `call` whose routine the tasks above belong to.
    Call(&'a Step),
    /// A `race`, a `join` or a `timeout`, and its branches that have not ended.
    Fork(&'a Step, Vec<Branch<'a>>),
    /// The `wait` of a `timeout`, which is yet to begin.
    StartTimer(Time),
    /// The cooldown of the arm whose steps the tasks above are.
    Cool(Tag, Time),
    /// The `fail` of a `timeout`.
    Expire,
}

impl<'a> Branch<'a> {
    pub fn new(steps: &'a [Step], calls: &[Tag]) -> Self {
        Self {
            tasks: vec![Task::Braces(steps, Vec::new())],
            calls: calls.to_vec(),
        }
    }

    pub fn is_running_command(&self) -> bool {
        match self.tasks.last() {
            Some(Task::Poll(..)) => true,
            Some(Task::Fork(_, branches)) => branches.iter().any(Self::is_running_command),
            _ => false,
        }
    }
}

impl<'a> Run<'_, 'a> {
    pub fn cut_off(&mut self, state: StateId, mut branch: Branch<'a>, cause: Cause) {
        while let Some(task) = branch.tasks.pop() {
            let work = match &task {
                Task::Braces(_, defers) if !defers.is_empty() => Some(Work::Defer),
                Task::Poll(..) => Some(Work::Command),
                Task::Sleep(_) => Some(Work::Wait),
                Task::Call(_) => Some(Work::Routine),
                Task::Fork(..) => Some(Work::Branches),
                _ => None,
            };
            if let Some(work) = work {
                self.cover(Situation::CutOff(work, cause));
            }
            match task {
                Task::Braces(_, defers) => self.run_defers(state, &branch, &defers),
                Task::Poll(_, command) => self.world.cancel(&command),
                Task::Cool(arm, time) => {
                    self.cover(Situation::ArmCutOff);
                    self.cool_arm(state, &branch, arm, time);
                }
                Task::Call(_) => drop(branch.calls.pop()),
                Task::Fork(_, branches) => self.cut_off_all(state, branches, cause),
                _ => {}
            }
        }
    }

    pub fn cut_off_all(&mut self, state: StateId, branches: Vec<Branch<'a>>, cause: Cause) {
        for branch in branches.into_iter().rev() {
            self.cut_off(state, branch, cause);
        }
    }

    pub fn cool_arm(&mut self, state: StateId, branch: &Branch<'a>, arm: Tag, time: Time) {
        self.calls.clone_from(&branch.calls);
        self.start_cooldown(state, Owner::Arm((branch.calls.clone(), arm)), time);
    }

    pub fn run_defers(&mut self, state: StateId, branch: &Branch<'a>, defers: &[&Block]) {
        self.calls.clone_from(&branch.calls);
        for block in defers.iter().rev() {
            self.read_argument(state, block.mentions_params());
            self.world.deferred(block.tag);
            self.perform(state, &block.actions);
        }
    }

    /// Shows a signal to each `wait on` of the state. Gives whether any took it.
    pub fn offer(&mut self, state: StateId, signal: u8) -> bool {
        let mut sequence = std::mem::take(&mut self.visit(state).sequence);
        self.signal = signal;
        let takers = self.offer_to(state, &mut sequence);
        self.visit(state).sequence = sequence;
        if takers > 1 {
            self.cover(Situation::SignalTakenTwice);
        }
        if takers > 0 && self.visit(state).gate == Some(false) {
            self.cover(Situation::SignalTakenWhileSuspended);
        }
        takers > 0
    }

    fn offer_to(&mut self, state: StateId, branch: &mut Branch<'a>) -> usize {
        match branch.tasks.last_mut() {
            Some(Task::Fork(_, branches)) => branches
                .iter_mut()
                .map(|inner| self.offer_to(state, inner))
                .sum(),
            Some(Task::Listen(listener, has_signal)) if listener.signals.contains(&self.signal) => {
                self.calls.clone_from(&branch.calls);
                if *has_signal {
                    self.cover(Situation::SecondSignalIgnored);
                    return 0;
                }
                *has_signal = self.holds(state, listener.condition.as_ref());
                if *has_signal {
                    self.run_block(state, listener.effect.as_ref());
                } else {
                    self.cover(Situation::SignalRefusedByGuard);
                }
                usize::from(*has_signal)
            }
            _ => 0,
        }
    }
}
