//! The calls that run the whole crowd.

use alloc::vec::Vec;
use core::time::Duration;

use super::scene::Request;
use super::{Crowd, CrowdCall, CrowdError, Game};

/// What came of a [`frame`](CrowdCall::frame) or a [`deliver`](CrowdCall::deliver). It may be ignored.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct CrowdReport {
    /// The agents that were ticked.
    pub ticked: usize,
    /// The ticks that still wait in line, because of the cap or a pause.
    pub deferred: usize,
    /// The posted signals that reached a brain.
    pub delivered: usize,
    /// The posted signals that were dropped, because their agents were despawned or stopped.
    pub undelivered: usize,
    /// The agents that were despawned because their bodies were gone.
    pub lost: usize,
}

impl<G: Game> CrowdCall<'_, '_, G> {
    /// Delivers the mail, lets `dt` pass, and ticks each agent that is due or woken, once, with
    /// all the time that it is owed.
    ///
    /// The order of the ticks follows from the calls made so far, but may change between releases.
    pub fn frame(&mut self, dt: Duration) -> CrowdReport {
        let mut report = self.deliver();
        report.lost += self.seat_arrivals();

        let Crowd {
            registry,
            roster,
            queue,
        } = &mut *self.crowd;
        let batches = &mut registry.batches;
        batches.iter_mut().for_each(Vec::clear);
        queue.pick(roster, dt, |record| {
            batches[record.kind as usize].push(record.id.slot);
        });
        for (pool, batch) in registry.pools.iter_mut().zip(batches) {
            let lost = pool.tick(batch, roster, &mut self.scene);
            report.ticked += batch.len() - lost;
            report.lost += lost;
        }
        report.deferred = queue.len();
        report
    }

    /// Delivers the signals that have been posted, in order, and wakes their agents. No time passes.
    ///
    /// What is posted meanwhile waits for the next call, so brains that answer each other cannot
    /// hang the game.
    pub fn deliver(&mut self) -> CrowdReport {
        let mut report = CrowdReport::default();
        let waiting = self.crowd.roster.mail.letters.len();
        for _ in 0..waiting {
            let Some((to, signal)) = self.crowd.roster.mail.letters.pop_front() else {
                break;
            };
            match self.signal(to, signal) {
                Ok(_) => report.delivered += 1,
                Err(error) => {
                    report.undelivered += 1;
                    report.lost += usize::from(matches!(error, CrowdError::BodyGone(_)));
                }
            }
        }
        report
    }

    /// Asking for a tier before the first tick is what spreads a wave that is spawned together.
    /// The brains start first, since a game may go by their states. Gives how many bodies were gone.
    fn seat_arrivals(&mut self) -> usize {
        let mut lost = 0;
        for arrival in 0..self.crowd.roster.arrivals.len() {
            let agent = self.crowd.roster.arrivals[arrival];
            let record = self.crowd.roster.slots.get(agent);
            if !record.is_ok_and(|record| record.runs() && record.seat.is_none()) {
                continue;
            }
            if self.request(agent, Request::Start).is_err() {
                lost += 1;
                continue;
            }
            let roster = &mut self.crowd.roster;
            let record = &roster.slots[agent.slot];
            let tier = G::tier(
                self.scene.world,
                self.crowd.registry[record.kind].view(record, roster),
            );
            roster.assign(agent.slot, tier);
            roster.seat(agent.slot);
            roster.slots[agent.slot].frame = roster.frames;
        }
        self.crowd.roster.arrivals.clear();
        lost
    }
}
