//! The calls that run the whole crowd.

use alloc::vec::Vec;
use core::mem;
use core::time::Duration;

use super::grouping::Work;
use super::scene::Request;
use super::{CrowdCall, CrowdError, Game};
use crate::runtime::IntoNanos;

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
        if mem::replace(&mut self.crowd.roster.lane.is_in_use, true) {
            // A panic has cut a frame short, and may have left groups half moved.
            self.crowd.empty_lane();
        }
        let mut report = self.deliver();
        report.lost += self.seat_arrivals();

        let crowd = &mut *self.crowd;
        let batches = &mut crowd.registry.batches;
        batches.iter_mut().for_each(Vec::clear);
        let plays = crowd.queue.pick(&mut crowd.roster, dt, |record| {
            batches[record.kind as usize].push(record.id.slot);
        });
        crowd.vacate_places();

        let (registry, roster) = (&mut crowd.registry, &mut crowd.roster);
        let kinds = registry.pools.iter_mut().zip(&mut registry.groups);
        for ((pool, groups), batch) in kinds.zip(&registry.batches) {
            let (riders, lost) = if let Some(groups) = groups {
                let work = Work {
                    batch,
                    dt: plays.then(|| Duration::from_nanos(dt.nanos())),
                    is_lane_open: crowd.queue.cap.is_none(),
                };
                groups.tick(&mut **pool, work, roster, &mut self.scene)
            } else {
                (0, pool.tick(batch, roster, &mut self.scene))
            };
            report.ticked += riders + batch.len() - lost;
            report.lost += lost;
        }
        report.deferred = crowd.queue.len();
        roster.lane.is_in_use = false;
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
