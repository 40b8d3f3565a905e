//! The calls that run the whole crowd.

use core::mem::take;
use core::time::Duration;

use super::call::CrowdCall;
use super::game::Game;
use super::pool::Frame;
use super::report::CrowdReport;
use super::request::Request;
use crate::pace::tiers::Tier;
use crate::runtime::IntoNanos;
use crate::schedule::Turn;

/// Lets the agents that a frame has not reached keep their time, if a panic ends it.
struct Unfinished<'c, 'a, 'w, G: Game> {
    call: &'c mut CrowdCall<'a, 'w, G>,
    /// The frame's time, until that has been added to the crowd's.
    dt: Option<u64>,
}

impl<G: Game> Drop for Unfinished<'_, '_, '_, G> {
    fn drop(&mut self) {
        let shared = &mut *self.call.stage.shared;
        if let Some(dt) = self.dt {
            shared.schedule.begin_frame(dt);
            shared.copies.clear();
        }
        shared.schedule.recover();
    }
}

impl<G: Game> CrowdCall<'_, '_, G> {
    /// Delivers the mail, lets `dt` pass, and gives each agent that is due or woken all the time
    /// that it is owed.
    ///
    /// The order of the ticks follows from the calls made so far, but may change between releases.
    pub fn frame(&mut self, dt: Duration) -> CrowdReport {
        let mut unfinished = Unfinished {
            call: self,
            dt: Some(dt.nanos()),
        };
        unfinished.call.prepare();
        unfinished.dt = None;
        unfinished.call.play(Duration::from_nanos(dt.nanos()));
        core::mem::forget(unfinished);
        self.stage.report.deferred = self.stage.shared.schedule.deferred();
        self.stage.report
    }

    /// Delivers the signals that have been posted, in order, and wakes their agents. No time passes.
    ///
    /// What is posted meanwhile waits for the next call, so brains that answer each other cannot
    /// hang the game.
    pub fn deliver(&mut self) -> CrowdReport {
        self.stage.report = CrowdReport::default();
        for _ in 0..self.stage.shared.mail.letters.len() {
            let Some(letter) = self.stage.shared.mail.letters.pop_front() else {
                break;
            };
            match self.signal(letter.to, letter.signal) {
                Ok(_) => self.stage.report.delivered += 1,
                Err(_) => self.stage.report.undelivered += 1,
            }
        }
        self.stage.report
    }

    /// Despawns every sleeper whose body is gone, and gives their number.
    ///
    /// A sleeper is not visited, so a frame finds these only by and by, as others are spawned.
    pub fn despawn_lost(&mut self) -> usize {
        self.stage.report = CrowdReport::default();
        self.search_for_lost(u32::MAX);
        self.stage.report.lost
    }

    /// What a frame does before its time passes.
    fn prepare(&mut self) {
        self.stage.report = self.deliver();
        let to_search = take(&mut self.stage.shared.schedule.to_search);
        self.search_for_lost(to_search);
        self.start_arrivals();
    }

    fn search_for_lost(&mut self, slots: u32) {
        let end = self.stage.shared.schedule.records.end();
        for _ in 0..slots.min(end) {
            let schedule = &mut self.stage.shared.schedule;
            let slot = schedule.searched % end;
            schedule.searched = slot + 1;
            let record = &schedule.records[slot];
            if record.turn == Turn::Asleep {
                self.registry[record.kind].find_body(slot, &mut self.stage);
            }
        }
    }

    /// Asking for a tier before the first tick is what spreads a wave that is spawned together.
    /// The brains start first, since a game may go by their states.
    fn start_arrivals(&mut self) {
        let mut start = 0;
        while let Some(index) = self.stage.shared.schedule.arrivals.next(start) {
            start = index;
            let slot = u32::try_from(index).expect("it is a slot");
            let record = &self.stage.shared.schedule.records[slot];
            let (pool, row) = (&mut self.registry[record.kind], record.row);
            if record.runs()
                && pool
                    .request(slot, Request::Start, &mut self.stage)
                    .is_some()
            {
                let tier = pool.tier(slot, &self.stage);
                (self.stage.shared.schedule).admit(slot, tier, pool.brain_mut(row).might_be_idle());
            }
            self.stage.shared.schedule.arrivals.remove(index);
        }
    }

    fn play(&mut self, dt: Duration) {
        let plays = self.stage.shared.schedule.begin_frame(dt.nanos());
        if plays {
            self.stage.shared.copies.clear();
            while let Some(slot) = self.stage.shared.schedule.next_expired() {
                self.reach_deadline(slot);
            }
            self.stage.shared.schedule.pick();
        }
        let schedule = &mut self.stage.shared.schedule;
        if !schedule.agent_steps.is_empty() {
            let mut steps = take(&mut schedule.agent_steps);
            steps.retain(|&slot, left| {
                let kept = if plays { schedule.dt } else { 0 };
                self.registry.end_sleep(slot, kept, schedule);
                schedule.step(slot, dt.nanos(), plays);
                *left -= 1;
                *left > 0
            });
            schedule.agent_steps = steps;
        }
        for &kind in &self.registry.order {
            let (pool, kind) = (&mut self.registry.pools[kind as usize], kind as usize);
            pool.tick(kind, Frame { dt, plays }, &mut self.stage);
        }
    }

    fn reach_deadline(&mut self, slot: u32) {
        let schedule = &mut self.stage.shared.schedule;
        let (period, kind) = (schedule.period(slot), schedule.records[slot].kind);
        let slept = schedule.reach_deadline(slot);
        self.registry.pass(slot, slept, schedule);
        if !matches!(period, 1 | Tier::NEVER)
            && self.registry[kind].find_body(slot, &mut self.stage)
        {
            // The player may have come near meanwhile.
            let tier = self.registry[kind].tier(slot, &self.stage);
            let schedule = &mut self.stage.shared.schedule;
            if tier.min(schedule.last_tier()) != schedule.records[slot].tier {
                schedule.wake(slot);
                schedule.move_to(slot, tier);
            }
        }
    }
}
