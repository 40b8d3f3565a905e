//! The schedule's data, and how agents join and leave it.

use alloc::collections::{BTreeMap, BinaryHeap, VecDeque};
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::bits::Bits;
use super::id::AgentId;
use super::records::{NONE, Records, Turn};
use super::rows::{Kind, LastTick};
use crate::pace::tiers::{Phases, Tier};

/// The agents of one tier.
#[derive(Clone)]
pub struct TierLists {
    pub phases: Phases,
    /// The first slot in the list of each phase. The order in a list does not matter.
    pub firsts: Vec<u32>,
}

/// A time and a slot, without padding.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C, packed(4))]
pub struct Deadline(pub u64, pub u32);

#[derive(Clone)]
#[expect(clippy::struct_excessive_bools, reason = "the facts are independent")]
pub struct Schedule {
    pub records: Records,
    pub kinds: Vec<Kind>,
    pub tiers: Vec<TierLists>,
    /// How many frames have been played, and the nanoseconds of the last.
    pub frames: u64,
    pub dt: u64,
    /// Whether any phase that has its turn in this frame is crowded.
    pub is_uneven: bool,
    /// The slots that the next frame starts, and finds a tier for.
    pub arrivals: Bits,

    pub allows_sleep: bool,
    /// The deadlines of sleepers, with their slots. One that no longer holds is dropped when it is met.
    pub deadlines: BinaryHeap<Reverse<Deadline>>,

    /// How many slots the next frame searches for sleepers whose bodies are gone, and the first.
    pub to_search: u32,
    pub searched: u32,

    pub cap: Option<usize>,
    /// The two lines of those that wait for a tick. A stale handle is dropped at the head.
    pub woken: VecDeque<AgentId>,
    pub put_off: VecDeque<AgentId>,
    /// The lines take turns under a cap, so that neither can starve the other.
    pub woken_are_next: bool,
    /// Those that the last frame took from the line of the put off. They rejoin it in this order.
    pub served: Vec<AgentId>,
    /// Room to sort those that join that line.
    pub joining: Vec<(Reverse<u64>, u32)>,

    pub is_paused: bool,
    /// Frames that a paused crowd has been told to play.
    pub steps: u32,
    /// The ticks that single agents have been told to take, paused or not, by slot.
    pub agent_steps: BTreeMap<u32, u32>,
}

impl Schedule {
    pub fn new(periods: &[u16]) -> Self {
        let tiers = periods.iter().map(|&period| {
            let phases = Phases::new(period);
            let firsts = vec![NONE; phases.count()];
            TierLists { phases, firsts }
        });
        Self {
            records: Records::default(),
            kinds: Vec::new(),
            tiers: tiers.collect(),
            frames: 0,
            dt: 0,
            is_uneven: false,
            arrivals: Bits::default(),
            allows_sleep: true,
            deadlines: BinaryHeap::new(),
            to_search: 0,
            searched: 0,
            cap: None,
            woken: VecDeque::new(),
            put_off: VecDeque::new(),
            woken_are_next: false,
            served: Vec::new(),
            joining: Vec::new(),
            is_paused: false,
            steps: 0,
            agent_steps: BTreeMap::new(),
        }
    }

    /// Adds an agent, and gives its slot.
    pub fn insert(&mut self, kind: u32) -> u32 {
        /// Enough that a few signals more than ever before allocate nothing.
        const SPARE_WAKES: usize = 1024;

        let slot = self.records.insert(kind);
        self.records[slot].row = self.kinds[kind as usize].insert(slot);
        self.arrivals.grow(self.records.end() as usize);
        self.arrivals.insert(slot as usize);
        // So the agents whose bodies are gone never come to outnumber the rest.
        self.to_search = self.to_search.saturating_add(2);
        let spare = self.records.len().min(SPARE_WAKES);
        self.woken.reserve(spare.saturating_sub(self.woken.len()));
        slot
    }

    /// Gives an agent that is waiting a row in another kind.
    pub fn change_kind(&mut self, slot: u32, kind: u32) {
        let (own, row) = self.kind_of(slot);
        own.vacant.insert(row);
        let row = self.kinds[kind as usize].insert(slot);
        (self.records[slot].kind, self.records[slot].row) = (kind, row);
    }

    /// Removes an agent that is waiting.
    pub fn remove(&mut self, slot: u32) {
        let (own, row) = self.kind_of(slot);
        own.vacant.insert(row);
        own.due.remove(row);
        self.arrivals.remove(slot as usize);
        self.agent_steps.remove(&slot);
        self.records.remove(slot);
    }

    #[inline]
    pub fn kind_of(&mut self, slot: u32) -> (&mut Kind, usize) {
        let record = &self.records[slot];
        (&mut self.kinds[record.kind as usize], record.row as usize)
    }

    #[inline]
    pub fn last_tier(&self) -> Tier {
        Tier(u8::try_from(self.tiers.len() - 1).unwrap_or(u8::MAX))
    }

    #[inline]
    pub fn period(&self, slot: u32) -> u16 {
        let tier = self.records[slot].tier;
        self.tiers[usize::from(tier.0)].phases.period
    }

    /// Whether an agent is sure to tick in the next frame, and to be owed no more than that.
    #[inline]
    pub fn ticks_as_lone(&self, slot: u32) -> bool {
        self.records[slot].turn == Turn::EveryFrame && self.cap.is_none()
    }

    /// Has an agent that is not asleep tick in the next frame.
    #[inline]
    pub fn wake(&mut self, slot: u32) {
        if self.ticks_as_lone(slot) {
            // So that it is woken if it is moved to another tier before then.
            let (own, row) = self.kind_of(slot);
            own.rows[row].last_tick.0 |= LastTick::CHANGED;
        } else if !core::mem::replace(&mut self.records[slot].is_woken, true) {
            self.woken.push_back(self.records.id(slot));
        }
    }
}
