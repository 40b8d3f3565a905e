//! Giving each command exactly one ending.

use core::fmt::Debug;

use super::events;
use crate::observer::CommandAction;
use crate::{Answer, Execute, Observation, Status};

/// What a sequence wants of its command.
pub enum Order<T> {
    /// Start this one.
    Start(T),
    /// Ask how the running one stands.
    Poll,
    /// Like `Start`, but one that is done stays in its slot, for [`answer`].
    StartQuery(T),
    /// Like `Poll`, in the same way.
    PollQuery,
    /// Cancel the running one, if there is one.
    Cancel,
    /// Cancel this one, which a sequence was running before it was edited.
    Abandon(T),
}

/// Carries out `order` for the sequence of `state`. A command is in `running` for just as long as
/// it has had no ending.
#[inline(always)]
pub fn command<C: Execute<T> + ?Sized, T: Debug, O: Observation>(
    context: &mut C,
    running: &mut Option<T>,
    observation: &mut O,
    state: usize,
    order: Order<T>,
) -> Status {
    let is_query = matches!(order, Order::StartQuery(_) | Order::PollQuery);
    match order {
        Order::Start(command) | Order::StartQuery(command) => {
            let status = context.start(&command);
            if O::ON {
                events::command(observation, state, &command, CommandAction::Started(status));
            }
            if matches!(
                (status, is_query),
                (Status::Running, _) | (Status::Done, true)
            ) {
                *running = Some(command);
            }
            status
        }
        Order::Poll | Order::PollQuery => {
            let Some(command) = running else {
                unreachable!("a sequence waits for a command that it has not started")
            };
            let status = context.poll(command);
            if O::ON {
                events::command(observation, state, command, CommandAction::Polled(status));
            }
            if !matches!(
                (status, is_query),
                (Status::Running, _) | (Status::Done, true)
            ) {
                *running = None;
            }
            status
        }
        Order::Cancel => cancel(context, running.take(), observation, state),
        Order::Abandon(command) => cancel(context, Some(command), observation, state),
    }
}

/// Asks for the answer to a command that is done, and forgets the command.
#[inline]
pub fn answer<C: Answer<T, R> + ?Sized, T, R>(context: &mut C, done: &mut Option<T>) -> Option<R> {
    context.answer(&done.take()?)
}

#[inline(always)]
fn cancel<C: Execute<T> + ?Sized, T: Debug, O: Observation>(
    context: &mut C,
    command: Option<T>,
    observation: &mut O,
    state: usize,
) -> Status {
    if let Some(command) = command {
        context.cancel(&command);
        if O::ON {
            events::command(observation, state, &command, CommandAction::Cancelled);
        }
    }
    Status::Failed
}
