//! Signals that wait for a context.

use alloc::collections::VecDeque;

use crate::schedule::id::AgentId;

/// Signals on their way to agents: one queue for the whole crowd, so that order is kept.
///
/// A brain reaches it through [`Game::lend`](super::Game::lend), and other code through
/// [`Crowd::mailbox`](super::Crowd::mailbox).
#[derive(Debug, Clone)]
pub struct Mailbox<S> {
    pub(crate) letters: VecDeque<Letter<S>>,
}

#[derive(Debug, Clone)]
pub(crate) struct Letter<S> {
    pub to: AgentId,
    pub signal: S,
    /// Its sender's row, and its place in the queue as it was posted.
    order: (usize, usize),
}

impl<S> Mailbox<S> {
    /// Queues `signal` for the next [`frame`](super::CrowdCall::frame) or
    /// [`deliver`](super::CrowdCall::deliver). If the agent is despawned or stopped by then, the
    /// signal is dropped and counted as [`undelivered`](super::CrowdReport::undelivered).
    pub fn post(&mut self, to: AgentId, signal: S) {
        let order = (0, self.letters.len());
        self.letters.push_back(Letter { to, signal, order });
    }

    /// Notes who has posted all but the first `earlier` letters.
    #[inline(always)]
    pub(super) fn sign(&mut self, earlier: usize, row: usize) {
        if self.letters.len() > earlier {
            crate::runtime::cold();
            (self.letters.range_mut(earlier..)).for_each(|letter| letter.order.0 = row);
        }
    }

    /// Puts all but the first `earlier` letters in the order of their senders' rows.
    pub(super) fn sort_after(&mut self, earlier: usize) {
        if self.letters.len() > earlier {
            self.letters.make_contiguous()[earlier..].sort_unstable_by_key(|letter| letter.order);
        }
    }
}

impl<S> Default for Mailbox<S> {
    fn default() -> Self {
        let letters = VecDeque::new();
        Self { letters }
    }
}
