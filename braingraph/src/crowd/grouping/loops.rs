//! The loop that each group is ticked by. All of them tick the same riders in the same order.

use alloc::vec::Vec;
use core::slice;

use super::block::{Mover, Rider, Span};
use super::effect::Notes;
use super::group::Group;
use super::shape::{ANY, List, Observed, Row, Shape, has_own_loop};
use super::sweep::{Changes, Setting, Sweep};
use crate::crowd::roster::Roster;
use crate::crowd::scene::Scene;
use crate::crowd::{CrowdObserver, Game, Member};

/// What the groups of a block are ticked with.
pub(super) struct Loops<'a, 's, 'w, G: Game, B: Member<G>> {
    pub setting: Setting<'a>,
    pub brains: &'a mut [B],
    pub params: &'a B::Params,
    pub roster: &'a mut Roster<G>,
    pub scene: &'a mut Scene<'s, 'w, G>,
    pub movers: &'a mut Vec<Mover<G::Body>>,
    pub notes: &'a mut Notes<G::Body>,
}

impl<G: Game, B: Member<G>> Loops<'_, '_, '_, G, B> {
    /// Ticks the group at `index`, but for its strays, and shortens its span to those that stay.
    pub fn tick_group(
        &mut self,
        index: usize,
        span: &mut Span,
        riders: &mut [Rider<G::Body>],
        is_row: bool,
    ) {
        let (group, riders) = (Group::from_index(index), &mut riders[span.range()]);
        span.len = self.sweep(group, riders, is_row);
    }

    /// Ticks each stray as a group of its own.
    pub fn tick_strays(&mut self) {
        while let Some(mut rider) = self.notes.strays.pop() {
            let group = Group::of(&self.brains[usize::from(rider.offset)], false);
            if self.sweep(group, slice::from_mut(&mut rider), false) == 1 {
                self.movers.push((rider, group.index()));
            }
        }
    }

    /// Gives how many stay in the group.
    fn sweep(&mut self, group: Group, riders: &mut [Rider<G::Body>], is_row: bool) -> usize {
        macro_rules! by_state {
            ($($state:literal)*) => {
                $(if const { has_own_loop::<B>($state) } {
                    if group.state == $state {
                        return self.sweep_in::<$state>(group, riders, is_row);
                    }
                })*
            };
        }
        if self.scene.observer.is_some() || self.roster.traces.is_on() {
            return self.run::<Observed>(group, riders);
        }
        if !group.is_suspended {
            by_state!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16);
            by_state!(17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32);
        }
        self.sweep_in::<ANY>(group, riders, is_row)
    }

    fn sweep_in<const STATE: usize>(
        &mut self,
        group: Group,
        riders: &mut [Rider<G::Body>],
        is_row: bool,
    ) -> usize {
        if !is_row {
            return self.run::<List<STATE>>(group, riders);
        }
        let stayers = self.run::<Row<STATE>>(group, riders);
        let Some(rest) = riders.get_mut(stayers + 1..) else {
            return stayers;
        };
        let more = self.run::<List<STATE>>(group, rest);
        riders[stayers..].copy_within(1..=more, 0);
        stayers + more
    }

    #[inline(always)]
    fn run<S: Shape>(&mut self, group: Group, riders: &mut [Rider<G::Body>]) -> usize {
        let changes = Changes {
            movers: self.movers,
            notes: self.notes,
        };
        let Scene { world, observer } = self.scene;
        let observer = observer.as_mut().map(|it| &mut **it as _);
        run::<G, B, S>(
            (group, self.setting, changes),
            riders,
            self.brains,
            self.params,
            self.roster,
            world,
            observer,
        )
    }
}

/// The references are parameters, for only then does the optimiser know that they do not overlap,
/// and so reads the world's and the params' fields once.
#[inline(never)]
fn run<'a, G: Game, B: Member<G>, S: Shape>(
    (group, setting, changes): (Group, Setting<'_>, Changes<'_, G::Body>),
    riders: &mut [Rider<G::Body>],
    brains: &mut [B],
    params: &B::Params,
    roster: &mut Roster<G>,
    world: &'a mut G::World<'_>,
    observer: Option<&'a mut dyn CrowdObserver<G::Body>>,
) -> usize {
    let sweep = Sweep {
        group: S::know::<B>(group),
        setting,
        params,
        roster,
        scene: Scene { world, observer },
        changes,
    };
    if S::IS_ROW {
        sweep.row::<S>(riders, brains)
    } else {
        sweep.list::<S>(riders, brains)
    }
}
