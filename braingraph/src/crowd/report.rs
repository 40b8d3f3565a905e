//! What a frame reports.

/// What came of a [`frame`](super::CrowdCall::frame) or a [`deliver`](super::CrowdCall::deliver).
/// It may be ignored.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct CrowdReport {
    /// The agents that were ticked. One that played its time in several pieces counts once.
    pub ticked: usize,
    /// The ticks that still wait in line, because of the cap or a pause.
    pub deferred: usize,
    /// The posted signals that reached a brain.
    pub delivered: usize,
    /// The posted signals that were dropped, because their agents were despawned or stopped.
    pub undelivered: usize,
    /// The agents that were despawned because their bodies were gone. [`Game::lost`](super::Game::lost)
    /// hears of each.
    pub lost: usize,
    /// The calls in which a brain raised too many signals: see [`Report::overrun`](crate::Report::overrun).
    pub overruns: usize,
}
