//! Giving each command exactly one ending.

use core::fmt::Debug;

use super::Watch;
use crate::observer::CommandAction;
use crate::{Execute, Status};

/// What a sequence wants of its command.
pub enum Order<T> {
    /// Start this one.
    Start(T),
    /// Ask how the running one stands.
    Poll,
    /// Cancel the running one, if there is one.
    Cancel,
    /// Cancel this one, which a sequence was running before it was edited.
    Abandon(T),
}

/// Carries out `order` for the sequence of `state`. A command is in `running` for just as long as
/// it has had no ending.
#[inline(always)]
pub fn command<C: Execute<T> + ?Sized, T: Debug, W: Watch>(
    context: &mut C,
    running: &mut Option<T>,
    watch: &mut W,
    state: usize,
    order: Order<T>,
) -> Status {
    match order {
        Order::Start(command) => {
            let status = context.start(&command);
            if W::ON {
                watch.command(state, &command, CommandAction::Started(status));
            }
            if matches!(status, Status::Running) {
                *running = Some(command);
            }
            status
        }
        Order::Poll => {
            let Some(command) = running else {
                return Status::Failed;
            };
            let status = context.poll(command);
            if W::ON {
                watch.command(state, command, CommandAction::Polled(status));
            }
            if !matches!(status, Status::Running) {
                *running = None;
            }
            status
        }
        Order::Cancel => cancel(context, running.take(), watch, state),
        Order::Abandon(command) => cancel(context, Some(command), watch, state),
    }
}

#[inline(always)]
fn cancel<C: Execute<T> + ?Sized, T: Debug, W: Watch>(
    context: &mut C,
    command: Option<T>,
    watch: &mut W,
    state: usize,
) -> Status {
    if let Some(command) = command {
        context.cancel(&command);
        if W::ON {
            watch.command(state, &command, CommandAction::Cancelled);
        }
    }
    Status::Failed
}
