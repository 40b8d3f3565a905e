//! Who rides, and what their records leave unsaid meanwhile.

use alloc::vec::Vec;

use super::effect::Effect;
use crate::crowd::roster::Roster;
use crate::crowd::slots::AgentRow;
use crate::crowd::{Game, Tier};

const WORD: usize = u64::BITS as usize;

/// The riders of all kinds. They keep their seats, which decide their turns as in plain ticking.
#[derive(Clone)]
pub(in crate::crowd) struct Lane<Signal> {
    /// The first tier that ticks in every frame.
    pub tier: Option<Tier>,
    /// A bit for each seat of that tier, which is set if a rider has it.
    seats: Vec<u64>,
    riders: usize,
    /// The turn of that tier's first seat, in the last frame that played.
    pub first_turn: u64,
    /// The kind and the place of each that has alighted, until its groups are told.
    pub(super) alighted: Vec<(u32, u32)>,
    pub(super) effects: Vec<Effect<Signal>>,
    /// Whether a frame has begun and not ended. Between frames, that means that a brain panicked.
    pub is_in_use: bool,
}

impl<Signal> Lane<Signal> {
    pub fn new(periods: &[u16]) -> Self {
        let tier = (0..=u8::MAX).zip(periods).find(|&(_, &period)| period == 1);
        Self {
            tier: tier.map(|(tier, _)| Tier(tier)),
            seats: Vec::new(),
            riders: 0,
            first_turn: 0,
            alighted: Vec::new(),
            effects: Vec::new(),
            is_in_use: false,
        }
    }

    /// Makes room for this many to ride.
    pub fn reserve(&mut self, agents: usize) {
        let words = self.seats.len().max(agents.div_ceil(WORD));
        self.seats.resize(words, 0);
        self.alighted.reserve(agents);
        self.effects.reserve(agents);
    }

    /// Whether the tier at this index has riders.
    pub fn runs_in(&self, tier: usize) -> bool {
        self.riders > 0 && self.tier.is_some_and(|own| usize::from(own.0) == tier)
    }

    /// Those of the first `len` seats that no rider has, in order.
    pub fn other_seats(&self, len: usize) -> impl Iterator<Item = usize> {
        let words = (0..len.div_ceil(WORD)).map(|word| {
            let mut others = !self.seats.get(word).copied().unwrap_or(0);
            core::iter::from_fn(move || {
                let bit = others.trailing_zeros() as usize;
                others &= others.checked_sub(1)?;
                Some(word * WORD + bit)
            })
        });
        words.flatten().take_while(move |&seat| seat < len)
    }

    /// Writes the number and the frame of a rider's last tick in its record.
    pub fn catch_up<Body>(&self, record: &mut AgentRow<Body>, frames: u32) {
        if record.frame != frames {
            (record.turn, record.frame) = (self.first_turn + seat(record) as u64, frames);
        }
    }

    /// Call it before a rider moves to the seat at `index`, which gives it another turn.
    pub fn move_seat<Body>(&mut self, record: &mut AgentRow<Body>, index: usize, frames: u32) {
        self.catch_up(record, frames);
        self.flip(seat(record));
        self.flip(index);
    }

    /// Brings a rider's record up to date, and leaves it to the queue.
    fn alight<Body>(&mut self, record: &mut AgentRow<Body>, now: u64, frames: u32) {
        self.catch_up(record, frames);
        (record.rides, record.since) = (false, now);
        self.flip(seat(record));
        self.riders -= 1;
        self.alighted.push((record.kind, record.place));
    }

    #[inline]
    fn flip(&mut self, seat: usize) {
        self.seats[seat / WORD] ^= 1 << (seat % WORD);
    }
}

fn seat<Body>(rider: &AgentRow<Body>) -> usize {
    rider.seat.expect("a rider has a seat").index()
}

impl<G: Game> Roster<G> {
    /// Makes a rider of an agent that has just ticked, if it is still there and seated in the lane.
    #[inline]
    pub(super) fn board(&mut self, slot: u32) -> Option<&AgentRow<G::Body>> {
        let lane = &mut self.lane;
        let record = self.slots.in_slot_mut(slot)?;
        let seat = record.seat.filter(|_| lane.tier == Some(record.tier))?;

        lane.flip(seat.index());
        lane.riders += 1;
        record.rides = true;
        Some(record)
    }

    /// Call it before a record's times are read or changed, or its seat is given up.
    #[inline]
    pub fn alight(&mut self, slot: u32) {
        let record = &mut self.slots[slot];
        if record.rides {
            self.lane.alight(record, self.now, self.frames);
        }
    }

    /// The groups are not told, so they must be cleared.
    pub(super) fn alight_all(&mut self) {
        for record in self.slots.iter_mut().filter(|record| record.rides) {
            self.lane.alight(record, self.now, self.frames);
        }
        self.lane.alighted.clear();
        self.lane.effects.clear();
    }
}
