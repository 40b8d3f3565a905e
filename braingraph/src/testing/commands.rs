use alloc::boxed::Box;
use alloc::format;
use alloc::vec::Vec;
use core::any::type_name;
use core::fmt::Debug;

use super::reply::AnyReply;
use crate::{Answer, Execute, Status};

/// Records the commands that a brain starts, and lets a test end them.
///
/// The brain learns of an ending when it next polls the command. If it cancels the command before
/// then, the command counts as cancelled.
///
/// Commands are told apart by their `Debug` text, so `T` need not be `PartialEq`. Where equal ones
/// run at once, each call ends one of them, and the first that the brain polls gets that ending.
///
/// # Panics
///
/// If a command gets a second ending, from the test or from the brain, or one without a start.
#[derive(Debug, Clone)]
pub struct Commands<T> {
    started: Vec<T>,
    running: Vec<T>,
    /// Those that the test has ended, and the brain has not polled since.
    unreported: Vec<Ended<T>>,
    /// Those whose ending the brain knows, in order.
    reported: Vec<(T, Ending)>,
    /// The one that was last reported as done, while the brain may ask for its result.
    answerable: Option<Ended<T>>,
}

#[derive(Debug, Clone)]
struct Ended<T> {
    command: T,
    ending: Ending,
    reply: Option<AnyReply>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Ending {
    Done,
    Failed,
    Cancelled,
}

impl<T> Default for Commands<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Commands<T> {
    /// A record in which nothing has started.
    pub const fn new() -> Self {
        Self {
            started: Vec::new(),
            running: Vec::new(),
            unreported: Vec::new(),
            reported: Vec::new(),
            answerable: None,
        }
    }

    /// The commands that neither the test nor the brain has ended, oldest first.
    pub fn running(&self) -> &[T] {
        &self.running
    }

    /// Every command that was ever started, in order.
    pub fn started(&self) -> &[T] {
        &self.started
    }
}

impl<T: Clone + Debug> Commands<T> {
    /// Every command that the brain has cancelled, in order.
    pub fn cancelled(&self) -> Vec<T> {
        (self.reported.iter())
            .filter(|(_, ending)| *ending == Ending::Cancelled)
            .map(|(command, _)| command.clone())
            .collect()
    }

    /// Ends a command well. It has no result, so a step that asks for one fails.
    ///
    /// # Panics
    ///
    /// If the command is not running.
    #[track_caller]
    pub fn finish(&mut self, command: &T) {
        self.end("finish", command, Ending::Done, None);
    }

    /// Ends a command well, with the result that [`Answer::answer`] then gives.
    ///
    /// # Panics
    ///
    /// If the command is not running. `answer` panics if the brain asks for a type other than `R`.
    #[track_caller]
    pub fn finish_with<R>(&mut self, command: &T, result: R)
    where
        R: Clone + Debug + Send + Sync + 'static,
    {
        let reply = AnyReply(Box::new(result));
        self.end("finish", command, Ending::Done, Some(reply));
    }

    /// Ends a command by failing, as when the game breaks it off.
    ///
    /// # Panics
    ///
    /// If the command is not running.
    #[track_caller]
    pub fn fail(&mut self, command: &T) {
        self.end("fail", command, Ending::Failed, None);
    }

    #[track_caller]
    fn end(&mut self, verb: &str, command: &T, ending: Ending, reply: Option<AnyReply>) {
        let Some(command) = self.take_running(command) else {
            self.panic_not_running(verb, command)
        };
        self.unreported.push(Ended {
            command,
            ending,
            reply,
        });
    }

    fn take_running(&mut self, command: &T) -> Option<T> {
        let index = self.running.iter().position(|it| is_same(it, command))?;
        Some(self.running.remove(index))
    }

    #[track_caller]
    fn panic_not_running(&self, verb: &str, command: &T) -> ! {
        let reported = self.reported.iter().map(|(it, ending)| (it, *ending));
        let unreported = self.unreported.iter().map(|it| (&it.command, it.ending));
        let last = (reported.chain(unreported)).rfind(|(it, _)| is_same(*it, command));
        let why = match last.map(|(_, ending)| ending) {
            None => "it was never started",
            Some(Ending::Done) => "it is already done, and a command gets one ending",
            Some(Ending::Failed) => "it has already failed, and a command gets one ending",
            Some(Ending::Cancelled) => "it was already cancelled, and a command gets one ending",
        };
        let running = &self.running;
        panic!("cannot {verb} `{command:?}`: {why}. Running now: {running:?}")
    }
}

impl<T: Clone + Debug> Execute<T> for Commands<T> {
    fn start(&mut self, command: &T) -> Status {
        self.started.push(command.clone());
        self.running.push(command.clone());
        Status::Running
    }

    #[track_caller]
    fn poll(&mut self, command: &T) -> Status {
        let found = (self.unreported.iter()).position(|it| is_same(&it.command, command));
        let Some(index) = found else {
            if !self.running.iter().any(|it| is_same(it, command)) {
                self.panic_not_running("poll", command);
            }
            return Status::Running;
        };
        let ended = self.unreported.remove(index);
        self.reported.push((command.clone(), ended.ending));
        self.answerable = (ended.ending == Ending::Done).then_some(ended);
        match self.answerable {
            Some(_) => Status::Done,
            None => Status::Failed,
        }
    }

    #[track_caller]
    fn cancel(&mut self, command: &T) {
        // Of equal commands a running one goes first, so that another branch still gets its ending.
        if self.take_running(command).is_none() {
            let found = (self.unreported.iter()).rposition(|it| is_same(&it.command, command));
            let Some(index) = found else {
                self.panic_not_running("cancel", command)
            };
            self.unreported.remove(index);
        }
        self.reported.push((command.clone(), Ending::Cancelled));
    }
}

impl<T: Clone + Debug, R: 'static> Answer<T, R> for Commands<T> {
    #[track_caller]
    fn answer(&mut self, command: &T) -> Option<R> {
        let Some(ended) = (self.answerable).take_if(|it| is_same(&it.command, command)) else {
            panic!("cannot answer `{command:?}`: it has one answer, right after `poll` gave `Done`")
        };
        match ended.reply?.take() {
            Ok(result) => Some(result),
            Err(given) => panic!(
                "the brain asks `{command:?}` for a `{}`, but `finish_with` gave a `{given}`",
                type_name::<R>()
            ),
        }
    }
}

fn is_same<T: Debug>(one: &T, other: &T) -> bool {
    format!("{one:?}") == format!("{other:?}")
}
