//! All of a crowd that is the same for every kind: records, seats, the clock, mail and traces.

use alloc::vec::Vec;

use super::grouping::Lane;
use super::slots::Slots;
use super::trace::Traces;
use super::wheel::Wheel;
use super::{AgentId, Game, Mailbox, Tier};

pub(super) struct Roster<G: Game> {
    pub slots: Slots<G::Body>,
    pub wheels: Vec<Wheel>,
    last_tier: u8,
    /// Agents that the next frame finds a tier and a seat for.
    pub arrivals: Vec<AgentId>,
    /// Nanoseconds. It wraps, so that what is owed stays right however long a crowd runs.
    pub now: u64,
    /// How many frames have been played. It wraps too.
    pub frames: u32,
    pub mail: Mailbox<G::Signal<'static>>,
    pub traces: Traces,
    pub lane: Lane<G::Signal<'static>>,
}

impl<G: Game> Roster<G> {
    pub fn new(periods: &[u16]) -> Self {
        Self {
            slots: Slots::new(),
            wheels: periods.iter().copied().map(Wheel::new).collect(),
            last_tier: u8::try_from(periods.len() - 1).unwrap_or(u8::MAX),
            arrivals: Vec::new(),
            now: 0,
            frames: 0,
            mail: Mailbox::default(),
            traces: Traces::default(),
            lane: Lane::new(periods),
        }
    }

    pub fn admit(&mut self, body: G::Body, kind: u32, place: u32) -> AgentId {
        let agent = self.slots.insert(body, kind, place, self.now);
        self.traces.fit(agent);
        self.arrivals.push(agent);
        agent
    }

    pub fn dismiss(&mut self, agent: AgentId) {
        self.unseat(agent.slot);
        self.traces.clear(agent);
        self.slots.remove(agent);
    }

    /// Gives an agent a tier, and a seat in it if it had one in another.
    #[inline(always)]
    pub fn assign(&mut self, slot: u32, tier: Tier) {
        let tier = Tier(tier.0.min(self.last_tier));
        if self.slots[slot].tier != tier {
            self.reseat(slot, tier);
        }
    }

    /// Evens out the buckets that have just had their turn. Who moves ticks early, and never late.
    pub fn level(&mut self) {
        for wheel in 0..self.wheels.len() {
            while let Some(slot) = self.wheels[wheel].surplus() {
                self.reseat(slot, self.slots[slot].tier);
            }
        }
    }

    #[cold]
    fn reseat(&mut self, slot: u32, tier: Tier) {
        let was_seated = self.slots[slot].seat.is_some();
        self.unseat(slot);
        self.slots[slot].tier = tier;
        if was_seated {
            self.seat(slot);
        }
    }

    pub fn seat(&mut self, slot: u32) {
        let record = &mut self.slots[slot];
        record.seat = Some(self.wheels[usize::from(record.tier.0)].join(slot));
    }

    pub fn unseat(&mut self, slot: u32) {
        self.alight(slot);
        let record = &mut self.slots[slot];
        if let Some(seat) = record.seat.take()
            && let Some(moved) = self.wheels[usize::from(record.tier.0)].leave(seat)
        {
            let moved = &mut self.slots[moved];
            if moved.rides {
                self.lane.move_seat(moved, seat.index(), self.frames);
            }
            moved.seat = Some(seat);
        }
    }
}

impl<G: Game> Clone for Roster<G> {
    fn clone(&self) -> Self {
        Self {
            slots: self.slots.clone(),
            wheels: self.wheels.clone(),
            last_tier: self.last_tier,
            arrivals: self.arrivals.clone(),
            now: self.now,
            frames: self.frames,
            mail: self.mail.clone(),
            traces: self.traces.clone(),
            lane: self.lane.clone(),
        }
    }
}
