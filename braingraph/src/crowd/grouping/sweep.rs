//! Ticking the riders of one group.

use alloc::vec::Vec;
use core::marker::PhantomData;
use core::time::Duration;

use super::block::{Mover, Rider, Slots};
use super::effect::Notes;
use super::group::Group;
use super::shape::{Shape, TickIn};
use crate::crowd::roster::Roster;
use crate::crowd::scene::Scene;
use crate::crowd::{Agent, Game, Member, Tier};

/// What is the same for all the riders of a block.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub kind: &'a str,
    pub dt: Duration,
    pub tier: Tier,
    /// How many letters were in the mailbox before the first rider ticked.
    pub earlier_letters: usize,
    pub slots: &'a Slots,
}

/// Who has left the group, and what else has happened.
pub(super) struct Changes<'a, Body> {
    pub movers: &'a mut Vec<Mover<Body>>,
    pub notes: &'a mut Notes<Body>,
}

/// One pass over a group. All of it is inlined, so that what its maker knows of `group` is used.
pub(super) struct Sweep<'a, 'c, 's, 'w, G: Game, B: Member<G>> {
    pub group: Group,
    pub setting: Setting<'a>,
    pub params: &'a B::Params,
    pub roster: &'a mut Roster<G>,
    pub scene: Scene<'s, 'w, G>,
    pub changes: Changes<'c, G::Body>,
}

impl<G: Game, B: Member<G>> Sweep<'_, '_, '_, '_, G, B> {
    /// Ticks `riders`, moves those that stay in the group to the front, and gives their number.
    #[inline(always)]
    pub fn list<S: Shape>(mut self, riders: &mut [Rider<G::Body>], brains: &mut [B]) -> usize {
        let mut stayers = 0;
        for index in 0..riders.len() {
            let rider = riders[index];
            if self.step::<S>(rider, &mut brains[usize::from(rider.offset)]) {
                riders[stayers] = rider;
                stayers += 1;
            }
        }
        stayers
    }

    /// Ticks riders that stand in the order of their brains, until one leaves the group. Gives how
    /// many have stayed.
    #[inline(always)]
    pub fn row<S: Shape>(mut self, riders: &[Rider<G::Body>], brains: &mut [B]) -> usize {
        let brains = &mut brains[usize::from(riders[0].offset)..][..riders.len()];
        for index in 0..riders.len() {
            if !self.step::<S>(riders[index], &mut brains[index]) {
                return index;
            }
        }
        riders.len()
    }

    /// Ticks one rider, unless it is a stray. Says whether it stays in the group.
    #[inline(always)]
    fn step<S: Shape>(&mut self, rider: Rider<G::Body>, brain: &mut B) -> bool {
        let (setting, notes) = (self.setting, &mut *self.changes.notes);
        if brain.innermost(0) != self.group.state {
            notes.stray(rider);
            return false;
        }
        let (slot, body) = (setting.slots.of(&rider), rider.body);
        let (roster, call) = (&mut *self.roster, brain.with(self.params));
        let tick = TickIn::<S>(setting.dt, PhantomData);
        let letters = roster.mail.letters.len();
        let report = if S::IS_OBSERVED {
            let agent = (roster.slots[slot].id, body);
            self.scene.run(roster, agent, call, tick)
        } else {
            self.scene
                .run_unobserved(&mut roster.mail, body, call, tick)
        };
        if roster.mail.letters.len() != letters {
            let letters = roster.mail.letters.len();
            notes.posted(slot, letters.saturating_sub(setting.earlier_letters));
        }
        let Some(report) = report else {
            notes.leaves(slot, None);
            return true;
        };

        let agent = Agent {
            slot,
            body,
            tier: setting.tier,
            roster,
            kind: setting.kind,
            brain,
        };
        let tier = G::tier(self.scene.world, agent);
        if tier != setting.tier {
            notes.leaves(slot, Some(tier));
        }
        let group = Group::of(brain, report.suspended);
        if group != self.group {
            move_on(self.changes.movers, rider, group.index());
            return false;
        }
        true
    }
}

#[cold]
#[inline(never)]
fn move_on<Body>(movers: &mut Vec<Mover<Body>>, rider: Rider<Body>, group: usize) {
    movers.push((rider, group));
}
