//! The loop that each group is ticked by. All of them tick the same riders in the same order.

use alloc::vec::Vec;
use core::slice;

use super::block::{Mover, Rider, Span};
use super::effect::Notes;
use super::group::Group;
use super::sweep::{Changes, Setting, Sweep};
use crate::Brain;
use crate::crowd::roster::Roster;
use crate::crowd::scene::Scene;
use crate::crowd::{Game, Member};
use crate::graph::{Graph, StateKind};

/// Stands for the state of a loop that serves any. The root has no loop of its own.
const ANY: usize = Graph::ROOT;
/// A larger brain gets no loops for its states, since each begins as a copy of its whole tick.
const MOST_STATES: usize = 32;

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
            return self.sweep_observed(group, riders);
        }
        if !group.is_suspended {
            by_state!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16);
            by_state!(17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32);
        }
        self.sweep_in::<ANY>(group, riders, is_row)
    }

    #[inline(never)]
    fn sweep_observed(&mut self, group: Group, riders: &mut [Rider<G::Body>]) -> usize {
        let sweep = Sweep::<G, B, true> {
            group,
            setting: self.setting,
            params: self.params,
            roster: self.roster,
            scene: self.scene,
            changes: Changes {
                movers: self.movers,
                notes: self.notes,
            },
        };
        sweep.list(riders, self.brains)
    }

    #[inline(always)]
    fn sweep_in<const STATE: usize>(
        &mut self,
        group: Group,
        riders: &mut [Rider<G::Body>],
        is_row: bool,
    ) -> usize {
        let mut stayers = 0;
        if is_row {
            stayers = self.run::<STATE, true>(group, riders);
            if stayers == riders.len() {
                return stayers;
            }
        }
        let rest = stayers + usize::from(is_row);
        let more = self.run::<STATE, false>(group, &mut riders[rest..]);
        if is_row {
            riders.copy_within(rest..rest + more, stayers);
        }
        stayers + more
    }

    #[inline(always)]
    fn run<const STATE: usize, const IS_ROW: bool>(
        &mut self,
        group: Group,
        riders: &mut [Rider<G::Body>],
    ) -> usize {
        let changes = Changes {
            movers: self.movers,
            notes: self.notes,
        };
        run::<G, B, STATE, IS_ROW>(
            (group, self.setting, changes),
            riders,
            self.brains,
            self.params,
            self.roster,
            self.scene.world,
        )
    }
}

/// The references are parameters, for only then does the optimiser know that they do not overlap,
/// and so reads the world's and the params' fields once.
#[inline(never)]
fn run<G: Game, B: Member<G>, const STATE: usize, const IS_ROW: bool>(
    (mut group, setting, changes): (Group, Setting<'_>, Changes<'_, G::Body>),
    riders: &mut [Rider<G::Body>],
    brains: &mut [B],
    params: &B::Params,
    roster: &mut Roster<G>,
    world: &mut G::World<'_>,
) -> usize {
    if STATE != ANY {
        // With these known, all that is left of the brain's tick is this state's arm.
        (group.state, group.is_suspended) = (STATE, false);
        if const { !has_phases::<B>(STATE) } {
            group.phase = 0;
        }
    }
    let observer = None;
    let sweep = Sweep::<G, B, false> {
        group,
        setting,
        params,
        roster,
        scene: &mut Scene { world, observer },
        changes,
    };
    if IS_ROW {
        let first = usize::from(riders[0].offset);
        sweep
            .row(riders, &mut brains[first..])
            .unwrap_or(riders.len())
    } else {
        sweep.list(riders, brains)
    }
}

/// Without optimising, a state's own loop would take time to compile and save none.
const fn has_own_loop<B: Brain>(state: usize) -> bool {
    let states = B::GRAPH.states;
    !cfg!(debug_assertions)
        && state < states.len()
        && states.len() <= MOST_STATES + 1
        && states[state].region == 0
        && !matches!(states[state].kind, StateKind::Composite)
}

const fn has_phases<B: Brain>(state: usize) -> bool {
    let states = B::GRAPH.states;
    state < states.len() && !matches!(states[state].kind, StateKind::Plain | StateKind::Final)
}
