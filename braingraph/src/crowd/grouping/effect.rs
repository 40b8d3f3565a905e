//! What riders' ticks do to the crowd. Their order decides who gets which seat, which handle is
//! given out next and which letter comes first, so they are done in the order of plain ticking.

use alloc::vec::Vec;
use core::mem;

use super::block::BLOCK;
use super::lists::Rider;
use crate::crowd::pool::{AnyPool, Pool};
use crate::crowd::roster::Roster;
use crate::crowd::scene::Scene;
use crate::crowd::{AgentId, Game, Member, Tier};

#[derive(Clone)]
pub(super) struct Effect<Signal> {
    /// The rider's turn, and then the order in which its effects came about.
    order: (u64, usize),
    slot: u32,
    kind: EffectKind<Signal>,
}

#[derive(Clone)]
enum EffectKind<Signal> {
    Post(AgentId, Signal),
    Assign(Tier),
    Lose,
}

/// What a sweep leaves for later.
pub(super) struct Notes<Body> {
    /// The riders of this block that were not in their group's state, and are yet to tick.
    pub strays: Vec<Rider<Body>>,
    /// The slot that posted each new letter in the mailbox.
    senders: Vec<u32>,
    /// Slots with their new tiers, or with `None` if their bodies are gone.
    leavers: Vec<(u32, Option<Tier>)>,
}

impl<Body> Notes<Body> {
    pub fn new() -> Self {
        Self {
            strays: Vec::with_capacity(BLOCK),
            senders: Vec::new(),
            leavers: Vec::new(),
        }
    }

    pub fn reserve(&mut self, agents: usize) {
        self.senders.reserve(agents);
        self.leavers.reserve(agents);
    }

    pub fn clear(&mut self) {
        self.strays.clear();
        self.senders.clear();
        self.leavers.clear();
    }

    #[cold]
    #[inline(never)]
    pub fn stray(&mut self, rider: Rider<Body>) {
        self.strays.push(rider);
    }

    /// Notes that `slot` has brought the number of new letters up to `letters`.
    #[cold]
    #[inline(never)]
    pub fn posted(&mut self, slot: u32, letters: usize) {
        self.senders.resize(letters, slot);
    }

    #[cold]
    #[inline(never)]
    pub fn leaves(&mut self, slot: u32, tier: Option<Tier>) {
        self.leavers.push((slot, tier));
    }

    /// Turns the notes into the lane's effects, and takes the new letters back out of the mailbox.
    pub fn hand_over<G: Game>(&mut self, earlier_letters: usize, roster: &mut Roster<G>) {
        let letters = &mut roster.mail.letters;
        let letters = letters.drain(earlier_letters.min(letters.len())..);
        let posts = letters.map(|(to, signal)| EffectKind::Post(to, signal));
        let leavers = self.leavers.drain(..);
        let leavings =
            leavers.map(|(slot, tier)| (slot, tier.map_or(EffectKind::Lose, EffectKind::Assign)));

        let lane = &mut roster.lane;
        for (number, (slot, kind)) in self
            .senders
            .drain(..)
            .zip(posts)
            .chain(leavings)
            .enumerate()
        {
            let record = &mut roster.slots[slot];
            lane.catch_up(record, roster.frames);
            let order = (record.turn, number);
            lane.effects.push(Effect { order, slot, kind });
        }
        lane.effects.sort_unstable_by_key(|effect| effect.order);
    }
}

/// Ticks `batch` plainly, and does each of the lane's effects when its turn comes. Gives how many
/// agents were lost.
pub(super) fn tick_between_effects<G: Game, B: Member<G>>(
    pool: &mut Pool<B>,
    mut batch: &[u32],
    roster: &mut Roster<G>,
    scene: &mut Scene<'_, '_, G>,
) -> usize {
    let (mut lost, mut effects) = (0, mem::take(&mut roster.lane.effects));
    for Effect { order, slot, kind } in effects.drain(..) {
        let is_earlier = |&&other: &&u32| roster.slots[other].turn < order.0;
        let (earlier, later) = batch.split_at(batch.iter().take_while(is_earlier).count());
        lost += pool.tick(earlier, roster, scene);
        batch = later;

        match kind {
            EffectKind::Post(to, signal) => roster.mail.post(to, signal),
            EffectKind::Assign(tier) => roster.assign(slot, tier),
            EffectKind::Lose => {
                pool.lose(slot, roster);
                lost += 1;
            }
        }
    }
    roster.lane.effects = effects;
    lost + pool.tick(batch, roster, scene)
}
