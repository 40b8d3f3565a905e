//! The agents of one kind, in the order of their brains, which is the order that they tick in.

use alloc::vec::Vec;

use super::bits::Bits;
use crate::Report;
use crate::graph::Graph;
use crate::pace::tiers::Tier;

/// The little that the loop of the agents that tick in every frame reads and writes.
#[derive(Clone, Copy)]
pub struct Row {
    pub slot: u32,
    /// A copy of its record's. The loop writes a new one here, for the schedule to take up.
    pub tier: Tier,
    pub last_tick: LastTick,
}

/// What came of the last tick in that loop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct LastTick(pub u8);

impl LastTick {
    /// Whether the frame's number was odd. After a panic, it tells who has had the frame.
    pub const ODD: u8 = 1;
    pub const SUSPENDED: u8 = 2;
    pub const CHANGED: u8 = 4;
    /// The agent has joined the loop, and has had no tick in it.
    pub const NOT_YET: u8 = 8;
    pub const LOST: u8 = 16;

    #[inline]
    pub fn in_frame(frame: u64) -> Self {
        Self(u8::from(frame % 2 == 1))
    }

    #[inline(always)]
    pub fn with(self, flag: u8, is_set: bool) -> Self {
        Self(self.0 | (flag * u8::from(is_set)))
    }

    #[inline(always)]
    pub fn reporting(self, report: Report) -> Self {
        (self.with(Self::SUSPENDED, report.suspended)).with(Self::CHANGED, report.changed)
    }

    #[inline(always)]
    pub fn has(self, flag: u8) -> bool {
        self.0 & flag != 0
    }
}

#[derive(Clone, Default)]
pub struct Kind {
    pub rows: Vec<Row>,
    pub vacant: Bits,
    /// Those whose turn is [`EveryFrame`](super::records::Turn::EveryFrame).
    pub every_frame: Bits,
    /// The others that tick in this frame.
    pub due: Bits,
    /// Those that the loop has found to be lost, in another tier, or perhaps idle.
    pub noted: Bits,
    /// The sleepers that have a deadline, which a change of params may move.
    pub timed: Bits,
    /// Whether the brain has a gate that its report does not tell of.
    pub has_inner_gates: bool,
}

impl Kind {
    pub fn new(graph: &'static Graph) -> Self {
        let guests = graph.dependencies();
        let inner = guests.iter().flat_map(|guest| guest.states);
        let mut states = graph.states.iter().skip(Graph::ROOT + 1).chain(inner);
        Self {
            has_inner_gates: states.any(|state| state.gate.is_some()),
            ..Self::default()
        }
    }

    /// Gives the agent in `slot` the first vacant row.
    pub fn insert(&mut self, slot: u32) -> u32 {
        let row = Row {
            slot,
            tier: Tier(0),
            last_tick: LastTick(0),
        };
        let index = self.vacant.take_next(0).unwrap_or_else(|| {
            self.rows.push(row);
            let sets = [
                &mut self.vacant,
                &mut self.every_frame,
                &mut self.due,
                &mut self.noted,
                &mut self.timed,
            ];
            for set in sets {
                set.grow(self.rows.len());
            }
            self.rows.len() - 1
        });
        self.rows[index] = row;
        u32::try_from(index).expect("there are no more rows than slots")
    }
}
