//! Signals that wait for a context.

use alloc::collections::VecDeque;

use super::{AgentId, Crowd, CrowdError, Game};

/// Signals on their way to agents: one queue for the whole crowd, so that order is kept.
///
/// A brain reaches it through [`Game::lend`], and other code through [`Crowd::mailbox`].
#[derive(Debug, Clone)]
pub struct Mailbox<S> {
    pub(super) letters: VecDeque<(AgentId, S)>,
}

impl<S> Mailbox<S> {
    /// Queues `signal` for the next [`frame`](super::CrowdCall::frame) or
    /// [`deliver`](super::CrowdCall::deliver). If the agent is despawned or stopped by then, the
    /// signal is dropped and counted as [`undelivered`](super::CrowdReport::undelivered).
    pub fn post(&mut self, to: AgentId, signal: S) {
        self.letters.push_back((to, signal));
    }
}

impl<S> Default for Mailbox<S> {
    fn default() -> Self {
        let letters = VecDeque::new();
        Self { letters }
    }
}

impl<G: Game> Crowd<G> {
    /// [`Mailbox::post`], after a check of the handle.
    ///
    /// # Errors
    ///
    /// If the handle is stale, or the agent is stopped.
    pub fn post(&mut self, to: AgentId, signal: G::Signal<'static>) -> Result<(), CrowdError> {
        self.roster.slots.get(to)?.check_not_stopped()?;
        self.mailbox().post(to, signal);
        Ok(())
    }

    /// The crowd's mailbox, for code that should post signals and do no more.
    pub fn mailbox(&mut self) -> &mut Mailbox<G::Signal<'static>> {
        &mut self.roster.mail
    }
}
