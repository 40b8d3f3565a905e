//! Choosing the loop for each group. All of them tick the same riders in the same order.

use core::cell::Cell;
use core::slice;

use super::group::Group;
use super::lists::Rider;
use super::shape::{ANY, List, Observed, Row, Shape, has_own_loop};
use super::sweep::{Changes, Setting, sweep};
use crate::crowd::roster::Roster;
use crate::crowd::scene::Scene;
use crate::crowd::{Game, Member};

/// What the groups of a block are ticked with.
pub(super) struct Loops<'a, 's, 'w, G: Game, B: Member<G>> {
    pub setting: Setting<'a>,
    pub changes: Changes<'a, G::Body>,
    pub brains: &'a mut [B],
    pub params: &'a B::Params,
    pub roster: &'a mut Roster<G>,
    pub scene: &'a mut Scene<'s, 'w, G>,
}

impl<G: Game, B: Member<G>> Loops<'_, '_, '_, G, B> {
    /// Ticks each rider once, beginning with the group `leader`. Says whether any changed groups.
    pub fn tick(mut self, leader: usize, is_row: bool) -> bool {
        self.changes.lists.begin_frame();
        let mut has_changed = self.tick_group(leader, is_row);
        if !is_row {
            for group in 0..self.changes.lists.groups() {
                has_changed |= self.tick_group(group, false);
            }
        }
        // Each stray is a group of its own.
        while let Some(rider) = self.changes.notes.strays.pop() {
            let group = Group::of(&self.brains[usize::from(rider.offset)], false);
            if self.dispatch(group, slice::from_ref(&Cell::new(rider)), false) == 1 {
                self.changes.lists.join(rider, group.index());
            }
        }
        has_changed
    }

    #[inline(always)]
    fn tick_group(&mut self, index: usize, is_row: bool) -> bool {
        let due = self.changes.lists.due(index);
        if due.is_empty() {
            return false;
        }
        let stayers = self.dispatch(Group::from_index(index), due, is_row);
        self.changes.lists.close_ranks(index, stayers);
        stayers < due.len()
    }

    /// Ticks `riders`, but for strays. Those that stay move to the front. Gives their number.
    fn dispatch(&mut self, group: Group, riders: &[Cell<Rider<G::Body>>], is_row: bool) -> usize {
        macro_rules! by_state {
            ($($state:literal)*) => {
                $(if const { has_own_loop::<B>($state) } {
                    if group.state == $state {
                        return self.run_in::<$state>(group, riders, is_row);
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
        self.run_in::<ANY>(group, riders, is_row)
    }

    #[inline]
    fn run_in<const STATE: usize>(
        &mut self,
        group: Group,
        riders: &[Cell<Rider<G::Body>>],
        is_row: bool,
    ) -> usize {
        if !is_row {
            return self.run::<List<STATE>>(group, riders);
        }
        let stayers = self.run::<Row<STATE>>(group, riders);
        let Some(rest) = riders.get(stayers + 1..) else {
            return stayers;
        };
        let more = self.run::<List<STATE>>(group, rest);
        for (to, from) in riders[stayers..].iter().zip(&rest[..more]) {
            to.set(from.get());
        }
        stayers + more
    }

    #[inline(always)]
    fn run<S: Shape>(&mut self, group: Group, riders: &[Cell<Rider<G::Body>>]) -> usize {
        let Scene { world, observer } = self.scene;
        sweep::<G, B, S>(
            (group, &self.setting),
            riders,
            &mut self.changes,
            self.brains,
            self.params,
            self.roster,
            world,
            observer.as_mut().map(|it| &mut **it as _),
        )
    }
}
