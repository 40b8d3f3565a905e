//! Picking the agents that a frame ticks.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::time::Duration;

use super::roster::Roster;
use super::slots::{AgentRow, Slots};
use super::{AgentId, Game};
use crate::runtime::IntoNanos;

/// Who waits for a tick. A line may hold stale handles, which are dropped at its head.
#[derive(Clone, Default)]
pub(super) struct Queue {
    pub cap: Option<usize>,
    pub is_paused: bool,
    /// Frames that a paused crowd has been told to play.
    pub steps: u32,
    /// Agents that have been told to tick once, paused or not.
    pub stepped: Vec<AgentId>,
    woken: VecDeque<AgentId>,
    /// Only a cap makes the due wait.
    due: VecDeque<AgentId>,
    /// The two lines take turns under a cap, so that neither can starve the other.
    woken_are_next: bool,
    /// Those that join the line of the due in this frame, each after the number of its last tick.
    joining: Vec<(u64, AgentId)>,
    /// The number of the last tick that was given.
    turns: u64,
}

impl Queue {
    pub fn wake<Body>(&mut self, record: &mut AgentRow<Body>) {
        if !core::mem::replace(&mut record.is_woken, true) {
            self.woken.push_back(record.id);
        }
    }

    /// Makes room to wake this many agents, so that a signal need not allocate.
    pub fn reserve(&mut self, agents: usize) {
        self.woken.reserve(agents.saturating_sub(self.woken.len()));
    }

    /// How many wait in line.
    pub fn len(&self) -> usize {
        self.woken.len() + self.due.len()
    }

    /// Lets `dt` pass, unless the crowd is paused, and hands each agent that is to tick to `take`,
    /// other than the riders. Says whether the frame plays.
    pub fn pick<G: Game>(
        &mut self,
        roster: &mut Roster<G>,
        dt: Duration,
        take: impl FnMut(&AgentRow<G::Body>),
    ) -> bool {
        let mut turns = Turns {
            earlier: self.turns,
            last: self.turns,
            take,
        };
        let plays = !self.is_paused || self.steps > 0;
        self.steps = self.steps.saturating_sub(1);

        // An agent that was told to step twice keeps its second step for the next frame.
        self.stepped.retain(|&agent| {
            if roster.slots.get(agent).is_ok_and(|it| !it.is_stopped) {
                roster.alight(agent.slot);
                let record = &mut roster.slots[agent.slot];
                let is_taken = turns.give(record);
                if is_taken && (record.is_paused || !plays) {
                    record.banked = record.banked.saturating_add(dt.nanos());
                }
                return !is_taken;
            }
            false
        });
        if plays {
            roster.now = roster.now.wrapping_add(dt.nanos());
            roster.frames = roster.frames.wrapping_add(1);
            self.turn_wheels(roster, &mut turns);
            roster.level();
            self.serve_lines(&mut roster.slots, &mut turns);
        } else {
            self.woken.retain(|&agent| roster.slots.get(agent).is_ok());
        }
        self.turns = turns.last;
        plays
    }

    fn turn_wheels<G: Game>(
        &mut self,
        roster: &mut Roster<G>,
        turns: &mut Turns<impl FnMut(&AgentRow<G::Body>)>,
    ) {
        for (tier, wheel) in roster.wheels.iter_mut().enumerate() {
            let due = wheel.turn();
            if roster.lane.runs_in(tier) {
                // Each seat has a turn, whether or not it is written down.
                let before = turns.last;
                for seat in roster.lane.other_seats(due.len()) {
                    turns.last = before + seat as u64;
                    turns.give(&mut roster.slots[due[seat]]);
                }
                (roster.lane.first_turn, turns.last) = (before + 1, before + due.len() as u64);
                continue;
            }
            for &slot in due {
                let record = &mut roster.slots[slot];
                if self.cap.is_none() {
                    turns.give(record);
                } else if !core::mem::replace(&mut record.is_due, true) {
                    self.joining.push((record.turn, record.id));
                }
            }
        }
        // In the order of their seats, the same agents would miss the cap every time.
        if self
            .cap
            .is_some_and(|cap| self.len() + self.joining.len() > cap)
        {
            self.joining.sort_unstable();
        }
        self.due
            .extend(self.joining.drain(..).map(|(_, agent)| agent));
    }

    fn serve_lines<Body>(
        &mut self,
        slots: &mut Slots<Body>,
        turns: &mut Turns<impl FnMut(&AgentRow<Body>)>,
    ) {
        let mut room = self.cap.map_or(usize::MAX, |cap| cap.max(1));
        while room > 0 {
            let is_woken = self.due.is_empty() || (self.woken_are_next && !self.woken.is_empty());
            let line = if is_woken {
                &mut self.woken
            } else {
                &mut self.due
            };
            let Some(agent) = line.pop_front() else { break };
            let Ok(record) = slots.get_mut(agent) else {
                continue;
            };
            if is_woken {
                record.is_woken = false;
            } else {
                record.is_due = false;
            }
            if record.runs() && !record.rides && turns.give(record) {
                room -= 1;
                self.woken_are_next = !is_woken;
            }
        }
    }
}

/// Numbers the ticks of a frame, and hands their agents to `take`.
struct Turns<F> {
    /// The number of the last tick before this frame.
    earlier: u64,
    last: u64,
    take: F,
}

impl<F> Turns<F> {
    /// Gives an agent the next turn, unless it has one in this frame. Says whether it did.
    #[inline]
    fn give<Body>(&mut self, record: &mut AgentRow<Body>) -> bool
    where
        F: FnMut(&AgentRow<Body>),
    {
        let is_new = record.turn <= self.earlier;
        if is_new {
            self.last += 1;
            record.turn = self.last;
            (self.take)(record);
        }
        is_new
    }
}
