//! An observer's events, as they are stored.

use alloc::borrow::Cow;
use core::mem::take;
use core::time::Duration;

use serde::{Deserialize, Serialize};

use super::brains::Address;
use super::format::nanos;
use crate::Status;
use crate::observer::{self, CommandAction, EventKind, PassReason};
use crate::std_prelude::*;
use crate::view::text;

/// How many operands have their bits in [`Event::Condition`].
pub const OPERAND_BITS: usize = 32;

/// An [`EventKind`], with places in the tables for its references.
#[derive(Debug, Serialize, Deserialize)]
pub enum Event<'a> {
    /// Those that follow are of this brain, at its root. Each row of events begins so.
    Brain(usize),
    /// Those that follow are of the brain that this state of the agent's own embeds.
    Embedded(usize),
    /// Those that follow are of the embedded brain with this root, or of this `routine!`.
    Scope(Address),
    Entered(usize),
    Exited(usize),
    Transition {
        from: usize,
        to: usize,
        cause: Cause,
    },
    Reaction(usize),
    Held(usize),
    PassedOver(usize, Reason),
    /// A rule, and when its time comes, or zero once it has. That is the same in each tick.
    Timer(usize, u64),
    /// One that comes too late in its condition to have bits there.
    Operand {
        condition: usize,
        index: usize,
        value: bool,
    },
    Condition {
        condition: usize,
        value: bool,
        /// Two bits for each, from the lowest: whether it was evaluated, and what it gave.
        operands: u64,
    },
    Step(usize),
    Command {
        state: usize,
        command: String,
        progress: Progress,
    },
    Choice {
        step: usize,
        weights: Cow<'a, [Option<f64>]>,
        passed_over: Option<usize>,
        picked: Option<usize>,
    },
    Scores {
        rule: usize,
        scores: Cow<'a, [Option<f64>]>,
        picked: Option<usize>,
    },
    Done {
        state: usize,
        failed: bool,
    },
    Signal(String),
    /// The last signal matched no rule.
    Unhandled,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub enum Cause {
    Rule(usize),
    Goto(usize),
    Forced,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub enum Reason {
    Holding,
    Committed,
    Ended,
    Cooling,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub enum Progress {
    Started,
    DoneAtOnce,
    FailedAtOnce,
    Done,
    Failed,
    Cancelled,
}

impl<'a> Event<'a> {
    /// `None` for the poll of a command that goes on, which tells nothing new. Also for most
    /// operands, which wait in `operands` for their condition.
    #[inline(always)]
    pub fn of(event: EventKind<'a>, now: Duration, operands: &mut u64) -> Option<Self> {
        Some(match event {
            EventKind::Entered(state) => Self::Entered(state.index),
            EventKind::Exited(state) => Self::Exited(state.index),
            EventKind::Transition { from, to, cause } => Self::Transition {
                from: from.index,
                to: to.index,
                cause: match cause {
                    observer::Cause::Rule(rule) => Cause::Rule(rule.index),
                    observer::Cause::Goto(step) => Cause::Goto(step.index),
                    observer::Cause::Forced => Cause::Forced,
                },
            },
            EventKind::Reaction(rule) => Self::Reaction(rule.index),
            EventKind::Held(rule) => Self::Held(rule.index),
            EventKind::PassedOver { rule, reason } => Self::PassedOver(
                rule.index,
                match reason {
                    PassReason::Holding => Reason::Holding,
                    PassReason::Committed => Reason::Committed,
                    PassReason::Ended => Reason::Ended,
                    PassReason::Cooling => Reason::Cooling,
                },
            ),
            EventKind::Timer { rule, left } => {
                let deadline = if left.is_zero() {
                    left
                } else {
                    now.saturating_add(left)
                };
                Self::Timer(rule.index, nanos(deadline))
            }
            EventKind::Operand {
                index: index @ ..OPERAND_BITS,
                value,
                ..
            } => {
                *operands |= (1 | u64::from(value) << 1) << (2 * index);
                return None;
            }
            EventKind::Operand {
                condition,
                index,
                value,
            } => Self::Operand {
                condition: condition.index,
                index,
                value,
            },
            EventKind::Condition { condition, value } => Self::Condition {
                condition: condition.index,
                value,
                operands: take(operands),
            },
            EventKind::Step(step) => Self::Step(step.index),
            EventKind::Command {
                state,
                command,
                action,
            } => Self::Command {
                progress: Progress::of(action)?,
                state: state.index,
                command: text::debug(command),
            },
            EventKind::Choice {
                step,
                weights,
                passed_over,
                picked,
            } => Self::Choice {
                step: step.index,
                weights: weights.into(),
                passed_over,
                picked,
            },
            EventKind::Scores {
                rule,
                scores,
                picked,
            } => Self::Scores {
                rule: rule.index,
                scores: scores.into(),
                picked,
            },
            EventKind::Done { state, failed } => Self::Done {
                state: state.index,
                failed,
            },
            EventKind::Signal(signal) => Self::Signal(text::debug(signal)),
            EventKind::Unhandled(_) => Self::Unhandled,
        })
    }

    /// Whether it only says what was looked at. Hearing such an event again changes only its time.
    #[inline]
    pub fn is_evaluation(&self) -> bool {
        matches!(
            self,
            Self::Held(_)
                | Self::PassedOver(..)
                | Self::Timer(..)
                | Self::Operand { .. }
                | Self::Condition { .. }
                | Self::Scores { .. }
        )
    }
}

impl Progress {
    fn of(action: CommandAction) -> Option<Self> {
        Some(match action {
            CommandAction::Started(Status::Running) => Self::Started,
            CommandAction::Started(Status::Done) => Self::DoneAtOnce,
            CommandAction::Started(Status::Failed) => Self::FailedAtOnce,
            CommandAction::Polled(Status::Running) => return None,
            CommandAction::Polled(Status::Done) => Self::Done,
            CommandAction::Polled(Status::Failed) => Self::Failed,
            CommandAction::Cancelled => Self::Cancelled,
        })
    }
}
