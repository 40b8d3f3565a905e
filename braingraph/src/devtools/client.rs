//! The way from any thread to the game's, and back.

use alloc::collections::VecDeque;
use alloc::sync::Arc;
use core::fmt::{self, Debug};
use core::sync::atomic::{AtomicU64, Ordering::Relaxed};
use core::time::Duration;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, TryRecvError, sync_channel};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::error::{Error, ErrorCode, Result};
use super::live::Wait;
use super::ops::Operation;
use super::session::Session;
use super::ticket::Ticket;
use crate::std_prelude::*;

/// The most requests that wait for the game's next frame.
const QUEUE: usize = 64;

/// Sends [operations](super::ops) to the game from any thread. The page and MCP each use one.
#[derive(Clone)]
pub struct Client(Arc<Inbox>);

struct Inbox {
    /// `None` once the game has gone.
    jobs: Mutex<Option<VecDeque<Box<dyn Job>>>>,
    /// Counts the game's calls, so that a long wait can be told from a stalled game.
    calls: AtomicU64,
    timeout: Duration,
    /// Wakes a viewer. A game looks for jobs in each frame.
    has_changed: Condvar,
    is_for_recording: bool,
}

/// An answer that is on its way. Dropping it does not take the request back.
#[derive(Debug)]
pub struct Pending<T> {
    client: Client,
    answer: Receiver<Result<T>>,
    ticket: Arc<Ticket>,
}

/// An operation of any type, with the way back to whoever sent it.
pub(super) trait Job: Send + Sync {
    fn ticket(&self) -> &Ticket;
    /// `None` if it has failed, and been answered.
    fn begin(&self, session: &mut Session<'_>) -> Option<Wait>;
    fn finish(self: Box<Self>, session: &mut Session<'_>);
}

struct Request<O: Operation> {
    operation: O,
    reply: SyncSender<Result<O::Answer>>,
    ticket: Arc<Ticket>,
}

impl Client {
    pub(super) fn for_game(timeout: Duration) -> Self {
        Self::new(timeout, false)
    }

    pub(super) fn for_recording(timeout: Duration) -> Self {
        Self::new(timeout, true)
    }

    fn new(timeout: Duration, is_for_recording: bool) -> Self {
        Self(Arc::new(Inbox {
            jobs: Mutex::new(Some(VecDeque::new())),
            calls: AtomicU64::new(0),
            timeout,
            has_changed: Condvar::new(),
            is_for_recording,
        }))
    }

    pub(super) fn is_for_recording(&self) -> bool {
        self.0.is_for_recording
    }

    /// Queues an operation for the game's next [`frame`](super::Devtools::frame).
    ///
    /// # Errors
    ///
    /// If 64 requests are waiting already, or the game has dropped its `Devtools`.
    pub fn send<O: Operation>(&self, operation: O) -> Result<Pending<O::Answer>> {
        self.send_with(operation, Arc::default())
    }

    /// The same, with a ticket by which the sender can follow it and stop it.
    pub(super) fn send_with<O: Operation>(
        &self,
        operation: O,
        ticket: Arc<Ticket>,
    ) -> Result<Pending<O::Answer>> {
        let mut jobs = self.lock();
        let jobs = jobs.as_mut().ok_or_else(closed)?;
        jobs.retain(|job| !job.ticket().is_claimed());
        if jobs.len() >= QUEUE {
            let message = "too many requests are waiting for the game: try again";
            return Err(Error::new(ErrorCode::Busy, message));
        }
        let (reply, answer) = sync_channel(1);
        jobs.push_back(Box::new(Request {
            operation,
            reply,
            ticket: ticket.clone(),
        }));
        self.0.has_changed.notify_one();
        let client = self.clone();
        Ok(Pending {
            client,
            answer,
            ticket,
        })
    }

    pub(super) fn count_call(&self) {
        self.0.calls.fetch_add(1, Relaxed);
    }

    /// The next job for the game. If a sender holds the lock, it waits for the next frame.
    pub(super) fn take(&self) -> Option<Box<dyn Job>> {
        let mut jobs = self.0.jobs.try_lock().ok()?;
        claim_next(jobs.as_mut()?)
    }

    /// The same, but it blocks until there is one. `None` once the client has been closed.
    pub(super) fn wait_for_job(&self) -> Option<Box<dyn Job>> {
        let mut jobs = self.lock();
        loop {
            self.count_call();
            if let Some(job) = claim_next(jobs.as_mut()?) {
                return Some(job);
            }
            jobs = self
                .0
                .has_changed
                .wait(jobs)
                .unwrap_or_else(PoisonError::into_inner);
        }
    }

    pub(super) fn close(&self) {
        *self.lock() = None;
        self.0.has_changed.notify_one();
    }

    fn lock(&self) -> MutexGuard<'_, Option<VecDeque<Box<dyn Job>>>> {
        self.0.jobs.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T> Pending<T> {
    /// The answer, if it has come. It is given once.
    pub fn try_take(&self) -> Option<Result<T>> {
        match self.answer.try_recv() {
            Ok(answer) => Some(answer),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(closed())),
        }
    }

    /// Blocks until the answer comes, so on the game's own thread it must have come already.
    ///
    /// # Errors
    ///
    /// The operation's own, or [`ErrorCode::Timeout`] if the game stops calling in. A request that
    /// the game had not begun by then is never carried out.
    pub fn wait(self) -> Result<T> {
        let Inbox { calls, timeout, .. } = &*self.client.0;
        let mut last = (calls.load(Relaxed), Instant::now());
        while last.1.elapsed() <= *timeout {
            match self.answer.recv_timeout(*timeout / 10) {
                Ok(answer) => return answer,
                Err(RecvTimeoutError::Disconnected) => return Err(closed()),
                Err(RecvTimeoutError::Timeout) if calls.load(Relaxed) == last.0 => {}
                Err(RecvTimeoutError::Timeout) => last = (calls.load(Relaxed), Instant::now()),
            }
        }
        let outcome = if self.ticket.claim() {
            "this request was dropped, and changed nothing"
        } else {
            "it had begun on this request"
        };
        let message = format!(
            "the game has not called `Devtools::frame` for {timeout:?}, so it may be loading, \
             hung or stopped in a debugger: {outcome}"
        );
        Err(Error::new(ErrorCode::Timeout, message))
    }
}

// The channel has room for the one answer, so sending fails only if nobody wants it any more.
impl<O: Operation> Job for Request<O> {
    fn ticket(&self) -> &Ticket {
        &self.ticket
    }

    fn begin(&self, session: &mut Session<'_>) -> Option<Wait> {
        let wait = self.operation.begin(session);
        wait.map_err(|error| self.reply.try_send(Err(error))).ok()
    }

    fn finish(self: Box<Self>, session: &mut Session<'_>) {
        let _ = self.reply.try_send(self.operation.answer(session));
    }
}

fn claim_next(jobs: &mut VecDeque<Box<dyn Job>>) -> Option<Box<dyn Job>> {
    core::iter::from_fn(|| jobs.pop_front()).find(|job| job.ticket().claim())
}

fn closed() -> Error {
    Error::new(ErrorCode::Closed, "the game has closed its debugger")
}

impl Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Client").finish_non_exhaustive()
    }
}
