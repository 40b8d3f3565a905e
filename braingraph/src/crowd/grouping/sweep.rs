//! Ticking the riders of one group.

use core::cell::Cell;
use core::marker::PhantomData;
use core::time::Duration;

use super::block::Places;
use super::effect::Notes;
use super::group::Group;
use super::lists::{OpenLists, Rider};
use super::shape::{Shape, TickIn};
use crate::crowd::roster::Roster;
use crate::crowd::scene::Scene;
use crate::crowd::{Agent, CrowdObserver, Game, Member, Tier};

/// What is the same for all the riders of a block.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub kind: &'a str,
    pub dt: Duration,
    pub tier: Tier,
    /// How many letters were in the mailbox before the first rider ticked.
    pub earlier_letters: usize,
    pub places: &'a Places,
}

/// Where a sweep puts what is out of the ordinary. That is done out of line, to keep its loop small.
pub(super) struct Changes<'a, Body> {
    pub lists: OpenLists<'a, Body>,
    pub notes: &'a mut Notes<Body>,
}

impl<Body: Copy> Changes<'_, Body> {
    #[cold]
    #[inline(never)]
    fn regroup(&mut self, rider: Rider<Body>, group: usize) {
        self.lists.join(rider, group);
    }
}

/// Ticks `riders`, but for strays. Those that stay in the group move to the front. Gives their number.
///
/// The references are parameters, for only then does the optimiser know that they do not overlap,
/// and so reads the world's and the params' fields once.
#[inline(never)]
#[expect(clippy::too_many_arguments, reason = "a struct would hide that")]
pub(super) fn sweep<'a, G: Game, B: Member<G>, S: Shape>(
    (group, setting): (Group, &Setting<'_>),
    riders: &[Cell<Rider<G::Body>>],
    changes: &mut Changes<'_, G::Body>,
    brains: &mut [B],
    params: &B::Params,
    roster: &mut Roster<G>,
    world: &'a mut G::World<'_>,
    observer: Option<&'a mut dyn CrowdObserver<G::Body>>,
) -> usize {
    let mut sweep = Sweep {
        group: S::know::<B>(group),
        setting: *setting,
        params,
        roster,
        scene: Scene { world, observer },
    };
    if S::IS_ROW {
        let brains = &mut brains[usize::from(riders[0].get().offset)..][..riders.len()];
        for index in 0..riders.len() {
            if !sweep.step::<S>(riders[index].get(), &mut brains[index], changes) {
                return index;
            }
        }
        return riders.len();
    }
    let mut stayers = 0;
    for rider in riders {
        let rider = rider.get();
        if sweep.step::<S>(rider, &mut brains[usize::from(rider.offset)], changes) {
            riders[stayers].set(rider);
            stayers += 1;
        }
    }
    stayers
}

struct Sweep<'a, 's, 'w, G: Game, B: Member<G>> {
    group: Group,
    setting: Setting<'a>,
    params: &'a B::Params,
    roster: &'a mut Roster<G>,
    scene: Scene<'s, 'w, G>,
}

impl<G: Game, B: Member<G>> Sweep<'_, '_, '_, G, B> {
    /// Ticks one rider, unless it is a stray. Says whether it stays in the group.
    #[inline(always)]
    fn step<S: Shape>(
        &mut self,
        rider: Rider<G::Body>,
        brain: &mut B,
        changes: &mut Changes<'_, G::Body>,
    ) -> bool {
        let setting = self.setting;
        if !brain.is_innermost(self.group.state) {
            changes.notes.stray(rider);
            return false;
        }
        let (slot, body) = (setting.places.slot_of(&rider), rider.body);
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
            changes
                .notes
                .posted(slot, letters.saturating_sub(setting.earlier_letters));
        }
        let Some(report) = report else {
            changes.notes.leaves(slot, None);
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
            changes.notes.leaves(slot, Some(tier));
        }
        if !self.group.holds(brain, report.suspended) {
            changes.regroup(rider, Group::of(brain, report.suspended).index());
            return false;
        }
        true
    }
}
